/* A team's grenades in one round: where each went off, and how it left the hand. */
#include "analysis/combat/combat.h"
#include "analysis/scouting/watch.h"

/* One that is first seen further from its thrower was thrown out of view, some time before. */
#define RELEASE_MAX_UNITS 160.0F
/* A grenade starts this far before his eyes. */
#define HAND_UNITS 16.0F
#define LEVEL_THROW_SPEED 600.0F
#define SAME_MOMENT_SECONDS 0.01
#define GAIT_SECONDS 0.1
#define WALKING_MIN_SPEED 30.0F
#define RUNNING_MIN_SPEED 150.0F

static Weapon grenade_of(EventKind kind)
{
    switch (kind) {
    case EVENT_HE_DETONATE: return WEAPON_HEGRENADE;
    case EVENT_FLASH_DETONATE: return WEAPON_FLASHBANG;
    case EVENT_SMOKE_DETONATE: return WEAPON_SMOKEGRENADE;
    default: return WEAPON_UNKNOWN;
    }
}

static const Grenade *flight_to(const Timeline *timeline, const Event *blast)
{
    for (size_t i = COUNT_UNTIL(timeline->grenades, timeline->grenade_count, flight.from, blast->time);
         i-- > 0;) {
        const Grenade *grenade = &timeline->grenades[i];
        if (grenade->thrower == blast->actor && grenade->kind == grenade_of(blast->kind) &&
            fabs(grenade->flight.to - blast->time) < SAME_MOMENT_SECONDS)
            return grenade;
    }
    return NULL;
}

/* It left his hand between two snapshots, and how far it has come tells when. NAN if that was not seen. */
static double release_time(const Track *thrower, const Grenade *grenade)
{
    const Pose *first = &grenade->path.poses[0];
    Pose pose;
    if (!track_pose_at(thrower, first->time, &pose))
        return NAN;
    const float gap = vec3_distance(pose_eyes(&pose), first->origin);
    return gap > RELEASE_MAX_UNITS ? NAN : first->time - greater(gap - HAND_UNITS, 0) / LEVEL_THROW_SPEED;
}

/* The game adds the thrower's speed to the grenade's, so his gait is part of the throw. */
static void add_release(const Watch *watch, Deed *deed, const Grenade *grenade)
{
    const Track *track = &watch->replay->timeline->people[grenade->thrower].track;
    const double time = release_time(track, grenade);
    Pose pose, before;
    if (isnan(time) || !track_pose_at(track, time, &pose) ||
        !track_pose_at(track, time - GAIT_SECONDS, &before) || (pose.flags & POSE_FIX))
        return;
    watch_locate(watch, deed, &pose);
    const float speed = vec2_distance(vec3_xy(before.origin), vec3_xy(pose.origin)) / (float)GAIT_SECONDS;
    deed->gait = speed >= RUNNING_MIN_SPEED   ? GAIT_RUNNING
                 : speed >= WALKING_MIN_SPEED ? GAIT_WALKING
                                              : GAIT_STILL;
    deed->jumping = pose.flags & POSE_JUMPING;
}

static int16_t count_blinded(const Watch *watch, const Event *flash)
{
    const Blindness *blindness = replay_combat(watch->replay)->blindness;
    if (!blindness_is_known(blindness, watch->notes->play))
        return HEADS_UNKNOWN;
    int16_t blinded = 0;
    for (size_t i = 0; i < blindness->blinding_count; i++) {
        const Blinding *blinding = &blindness->blindings[i];
        if (blinding->flash == (size_t)(flash - watch->replay->timeline->events) &&
            blinding->relation == RELATION_ENEMY && blinding->alpha == UINT8_MAX)
            blinded++;
    }
    return blinded;
}

/* A flashbang that goes off in the air belongs to the place below it. */
static Vec3 ground_under(const Stage *stage, Vec3 position)
{
    Floor floor;
    if (stage->layers && layers_floor_under(stage->layers, position, &floor))
        position.z = floor.z;
    return position;
}

void watch_throws(const Watch *watch)
{
    size_t count = 0;
    const Event *events = match_events_in(watch->replay->match, watch->round, &count);
    for (const Event *blast = events; blast < events + count; blast++) {
        if (!grenade_of(blast->kind) || !blast->has_position || !watch_has_member(watch, blast->actor))
            continue;
        const Grenade *grenade = flight_to(watch->replay->timeline, blast);
        const double thrown = grenade ? grenade->flight.from : blast->time;
        if (thrown < watch->notes->play.from || thrown > watch->notes->play.to)
            continue;
        Deed *deed = watch_note(watch, DEED_THROW, blast->actor, thrown);
        deed->weapon = grenade_of(blast->kind);
        deed->has_target = true;
        deed->target = watch_spot(watch, ground_under(watch->stage, blast->position));
        deed->target_place = watch_place(watch, deed->target.position);
        if (grenade)
            add_release(watch, deed, grenade);
        if (deed->weapon == WEAPON_FLASHBANG)
            deed->heads = count_blinded(watch, blast);
    }
}
