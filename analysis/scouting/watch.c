#include "analysis/scouting/watch.h"

#include "analysis/stats/tactics.h"
#include "map/bsp.h"

#include <string.h>

/* A POV demo tells of a teammate who is out of view about once a second. */
#define POSE_MAX_AGE_SECONDS 3.0

bool watch_has_member(const Watch *watch, PersonId person)
{
    for (guint i = 0; i < watch->members->len; i++)
        if (watch_member(watch, i) == person)
            return true;
    return false;
}

bool watch_is_alive(const Watch *watch, PersonId person, double time)
{
    const Status *status = person_status_at(&watch->replay->timeline->people[person], time);
    return status && status->alive;
}

bool watch_pose(const Watch *watch, PersonId person, double time, Pose *pose)
{
    const Track *track = &watch->replay->timeline->people[person].track;
    if (!track_pose_at(track, time, pose)) {
        const size_t passed = track_count_until(track, time);
        if (!passed || time - track->poses[passed - 1].time > POSE_MAX_AGE_SECONDS)
            return false;
        *pose = track->poses[passed - 1];
    }
    return within_map(pose->origin);
}

Spot watch_spot(const Watch *watch, Vec3 feet)
{
    return (Spot){feet, stage_layer_at(watch->stage, feet)};
}

const char *watch_place(const Watch *watch, Vec3 feet)
{
    const char *callout = map_place_at(watch->stage->map, feet);
    if (callout)
        return g_intern_string(callout);
    g_autofree char *site = tactic_site_at(watch->stage, feet);
    g_autofree char *name = site && strlen(site) == 1 ? g_strconcat(site, " Site", NULL) : g_strdup(site);
    return g_intern_string(name);
}

Deed *watch_note(const Watch *watch, DeedKind kind, PersonId person, double time)
{
    GArray *deeds = watch->notes->deeds;
    const Deed deed = {.round = watch->notes,
                       .kind = kind,
                       .player = person == NOBODY ? WHOLE_TEAM : watch->replay->match->player_of[person],
                       .seconds = (float)(time - watch->notes->play.from),
                       .yaw = NAN,
                       .pitch = NAN,
                       .heads = HEADS_UNKNOWN};
    g_array_append_val(deeds, deed);
    return &g_array_index(deeds, Deed, deeds->len - 1);
}

void watch_locate(const Watch *watch, Deed *deed, const Pose *pose)
{
    deed->has_spot = true;
    deed->spot = watch_spot(watch, pose_feet(pose));
    deed->label = watch_place(watch, deed->spot.position);
    deed->ducking = pose->flags & POSE_DUCKING;
    if (!(pose->flags & POSE_FIX)) {
        deed->yaw = angle_between(0, pose->yaw);
        deed->pitch = pose->pitch;
    }
}
