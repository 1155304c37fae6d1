#include "analysis/scene/sight.h"
#include "analysis/scene/source_private.h"

#define KILL_FEED_SECONDS 7.0
#define SKIP_NOTICE_SECONDS 2.0
#define HOSTAGE_CHEST_UNITS 48.0F

static void place_player(const SceneSource *source, double time, ScenePlayer *player)
{
    const Person *person = &source->replay->timeline->people[player->person];
    const Marker marker = history_marker_at(&source->histories[player->person], person, time);
    if (marker.kind == MARKER_NONE || (marker.kind != MARKER_DEAD && !player->alive))
        return;
    const Layers *layers = replay_stage_at(source->replay, time)->layers;
    player->marker = marker.kind;
    player->opacity = marker.opacity;
    player->spot = source_spot(source, marker.feet, time);
    if (!scene_player_is_placed(player))
        return;
    player->origin = marker.pose.origin;
    player->eye_height = pose_eyes(&marker.pose).z - marker.feet.z;
    player->has_aim = !(marker.pose.flags & POSE_FIX);
    player->yaw = marker.pose.yaw;
    player->pitch = marker.pose.pitch;
    player->in_passage = layers && layers_in_passage(layers, marker.feet);
}

/* Who lives is on everybody's scoreboard. What an enemy holds shows only while he does; his health never. */
static void equip_player(const SceneSource *source, double time, const Status *status, ScenePlayer *player)
{
    const bool own = source_is_own(source, player->person, time);
    player->health = own || !player->alive ? status->health : HEALTH_UNKNOWN;
    if (!player->alive || !(own || player->marker == MARKER_LIVE))
        return;
    player->weapon = status->weapon;
    player->has_bomb = status->has_bomb;
    player->has_kit = status->has_kit;
    player->is_vip = status->is_vip && !replay_stage_at(source->replay, time)->rules_out_vip;
}

static void insert_by_number(Scene *scene, const ScenePlayer *player)
{
    size_t at = scene->player_count++;
    for (; at > 0 && scene->players[at - 1].number > player->number; at--)
        scene->players[at] = scene->players[at - 1];
    scene->players[at] = *player;
}

static void add_players(const SceneSource *source, Scene *scene)
{
    const Timeline *timeline = source->replay->timeline;
    scene->player_count = 0;
    for (size_t i = 0; i < timeline->person_count && scene->player_count < SCENE_MAX_PLAYERS; i++) {
        const Status *status = roster_listed_status(source->roster, (PersonId)i, scene->time);
        if (!status)
            continue;
        ScenePlayer player = {.person = (PersonId)i,
                              .side = status->side,
                              .alive = status->alive,
                              .life_unknown = status->life_unknown};
        roster_describe(source->roster, scene, status, &player);
        place_player(source, scene->time, &player);
        equip_player(source, scene->time, status, &player);
        insert_by_number(scene, &player);
    }
}

/* Hostages are on the rescuers' radar. For the others, one that walks would give its rescuer away. */
static bool hostage_is_known(const SceneSource *source, double time, Vec3 feet)
{
    if (scene_source_side_at(source, time) != SIDE_T)
        return true;
    Lookout lookout;
    lookout_at(source->replay, source->perspective, time, &lookout);
    return lookout_sees(&lookout, vec3_add(feet, (Vec3){0, 0, HOSTAGE_CHEST_UNITS}));
}

static void add_hostages(const SceneSource *source, Scene *scene)
{
    const Timeline *timeline = source->replay->timeline;
    scene->hostage_count = 0;
    for (size_t i = 0; i < timeline->hostage_count && scene->hostage_count < SCENE_MAX_HOSTAGES; i++) {
        const Hostage *hostage = &timeline->hostages[i];
        Pose pose;
        if (scene->time >= hostage->span.from && scene->time < hostage->span.to &&
            track_pose_at(&hostage->track, scene->time, &pose) &&
            hostage_is_known(source, scene->time, pose.origin))
            scene->hostages[scene->hostage_count++] = source_spot(source, pose.origin, scene->time);
    }
}

static const char *name_at(const SceneSource *source, PersonId person, double time)
{
    const Person *who = &source->replay->timeline->people[person];
    const size_t past = COUNT_UNTIL(who->statuses, who->status_count, time, time);
    return roster_short_name(source->roster, &who->statuses[MAX(past, 1) - 1]);
}

static SceneKill feed_line(const SceneSource *source, const Event *kill)
{
    const bool has_killer = kill->actor != NOBODY && kill->actor != kill->target;
    return (SceneKill){.id = (size_t)(kill - source->replay->timeline->events),
                       .time = kill->time,
                       .weapon = kill->weapon,
                       .headshot = kill->headshot,
                       .killer = has_killer ? name_at(source, kill->actor, kill->time) : NULL,
                       .victim = name_at(source, kill->target, kill->time),
                       .killer_side = match_side_of(source->replay->match, kill->actor, kill->time),
                       .victim_side = match_side_of(source->replay->match, kill->target, kill->time)};
}

static void add_kill_feed(const SceneSource *source, Scene *scene)
{
    const Timeline *timeline = source->replay->timeline;
    const double since = fmax(scene->time - KILL_FEED_SECONDS, scene->beginning);
    const size_t end = COUNT_UNTIL(timeline->events, timeline->event_count, time, scene->time);
    scene->kill_count = 0;
    for (size_t i = COUNT_UNTIL(timeline->events, timeline->event_count, time, since); i < end; i++) {
        const Event *kill = &timeline->events[i];
        if (kill->kind != EVENT_KILL || kill->target == NOBODY ||
            roster_leaves_out(source->roster, kill->target, kill->time))
            continue;
        if (scene->kill_count == SCENE_MAX_KILLS)
            memmove(scene->kills, scene->kills + 1, --scene->kill_count * sizeof *scene->kills);
        scene->kills[scene->kill_count++] = feed_line(source, kill);
    }
}

void scene_at(const SceneSource *source, double time, Scene *scene)
{
    const Replay *replay = source->replay;
    scene->source = source;
    scene->time = time;
    scene->part = timeline_part_at(replay->timeline, time);
    scene->beginning = replay_beginning_at(replay, time);
    scene->stage = replay->stages[scene->part];
    scene->map = replay->timeline->parts[scene->part].map;
    scene->seen_by = scene_source_side_at(source, time);
    scene->may_look_ahead = !replay->is_live && scene->seen_by == SIDE_NONE;
    scene->play_missing =
        timeline_skip_in(replay->timeline, (Span){time - SKIP_NOTICE_SECONDS, time}) != NULL;
    scene->followed = follow_at(source->follow, time);
    add_players(source, scene);
    add_hostages(source, scene);
    add_kill_feed(source, scene);
    scene_add_bomb(source, scene);
    scene_add_effects(source, scene);
    scene_add_match(source, scene);
}

bool scene_player_is_placed(const ScenePlayer *player)
{
    return player->marker == MARKER_LIVE || player->marker == MARKER_FROZEN;
}

const ScenePlayer *scene_player(const Scene *scene, PersonId person)
{
    for (size_t i = 0; i < scene->player_count; i++)
        if (scene->players[i].person == person)
            return &scene->players[i];
    return NULL;
}
