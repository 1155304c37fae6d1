#include "tests/support/skirmish.h"

#include "tests/support/program.h"

#include <criterion/criterion.h>

#define POSES_PER_SECOND 20
#define ORIGIN_ABOVE_FEET 36.03F

const Replay *sample_replay(void)
{
    static Replay *replay;
    if (!replay)
        replay = replay_open((const char *const[]){sample_demo(), NULL}, &(ReplayOptions){0}, NULL);
    cr_assert_not_null(replay);
    return replay;
}

const Replay *league_replay(void)
{
    static Replay *replay;
    if (!replay)
        replay = replay_open((const char *const[]){repository_path("samples/league.dem.xz"), NULL},
                             &(ReplayOptions){0}, NULL);
    cr_assert_not_null(replay);
    return replay;
}

PersonId skirmish_join(Skirmish *skirmish, const char *name, Side side)
{
    Timeline *timeline = skirmish->timeline;
    const Status status = {.name = name, .side = side, .alive = true, .health = 100, .weapon = WEAPON_AK47};
    return timeline_add_person(timeline, (int)timeline->person_count + 1, status);
}

Skirmish *skirmish_new(void)
{
    Skirmish *skirmish = g_new0(Skirmish, 1);
    skirmish->timeline = timeline_new();
    skirmish->warnings = g_ptr_array_new_with_free_func(g_free);
    timeline_add_part(skirmish->timeline, "de_depot", "cstrike", 0);
    skirmish->tom = skirmish_join(skirmish, "Tom", SIDE_T);
    skirmish->tia = skirmish_join(skirmish, "Tia", SIDE_T);
    skirmish->cal = skirmish_join(skirmish, "Cal", SIDE_CT);
    skirmish_start_round(skirmish, 0);
    return skirmish;
}

void skirmish_free(Skirmish *skirmish)
{
    scene_source_free(skirmish->source);
    replay_clear_estimates(&skirmish->replay);
    g_clear_pointer(&skirmish->replay.match, match_free);
    timeline_free(skirmish->timeline);
    g_ptr_array_unref(skirmish->warnings);
    g_free(skirmish);
}

void skirmish_walk(Skirmish *skirmish, PersonId person, Span span, Vec3 from, Vec3 to, float yaw)
{
    Track *track = &skirmish->timeline->people[person].track;
    const int steps = (int)lround((span.to - span.from) * POSES_PER_SECOND);
    for (int step = 0; step <= steps; step++) {
        const Vec3 feet = vec3_lerp(from, to, (float)step / (float)steps);
        track_add(track, (Pose){.time = (float)(span.from + (double)step / POSES_PER_SECOND),
                                .origin = vec3_add(feet, (Vec3){0, 0, ORIGIN_ABOVE_FEET}),
                                .yaw = yaw});
    }
    track_end(track);
}

void skirmish_stand(Skirmish *skirmish, PersonId person, Span span, Vec3 feet, float yaw)
{
    skirmish_walk(skirmish, person, span, feet, feet, yaw);
}

Status *skirmish_change(Skirmish *skirmish, PersonId person, double time)
{
    Person *who = &skirmish->timeline->people[person];
    Status status = who->statuses[who->status_count - 1];
    if (status.time < time) {
        status.time = time;
        APPEND(who->statuses, who->status_count, status);
    }
    return &who->statuses[who->status_count - 1];
}

Event *skirmish_kill(Skirmish *skirmish, double time, PersonId killer, PersonId victim)
{
    skirmish_change(skirmish, victim, time)->alive = false;
    Event *kill = timeline_add_event(skirmish->timeline, time, EVENT_KILL, killer, victim);
    kill->weapon = WEAPON_AK47;
    return kill;
}

void skirmish_detonate(Skirmish *skirmish, double time, EventKind kind, PersonId thrower, Vec3 position)
{
    Event *burst = timeline_add_event(skirmish->timeline, time, kind, thrower, NOBODY);
    burst->has_position = true;
    burst->position = position;
}

void skirmish_set_bomb(Skirmish *skirmish, double time, BombState state, PersonId person, Vec3 position)
{
    Timeline *timeline = skirmish->timeline;
    double planted_at = NAN;
    if (state >= BOMB_PLANTED)
        planted_at =
            timeline->bomb_count ? fmin(timeline->bomb[timeline->bomb_count - 1].planted_at, time) : time;
    APPEND(timeline->bomb, timeline->bomb_count,
           (BombStatus){time, state, person, state >= BOMB_DROPPED, position, planted_at});
}

void skirmish_end_round(Skirmish *skirmish, double time, Side winner, RoundReason reason)
{
    ServerRound *round = &skirmish->timeline->rounds[skirmish->timeline->round_count - 1];
    round->end = time;
    round->winner = winner;
    round->reason = reason;
}

void skirmish_start_round(Skirmish *skirmish, double time)
{
    Timeline *timeline = skirmish->timeline;
    ServerRound last = {0};
    if (timeline->round_count > 0) {
        ServerRound *round = &timeline->rounds[timeline->round_count - 1];
        if (isnan(round->end))
            skirmish_end_round(skirmish, time, SIDE_T, REASON_UNKNOWN);
        round->close = time;
        last = *round;
    }
    APPEND(timeline->rounds, timeline->round_count,
           (ServerRound){.start = time,
                         .freeze_end = time + 1,
                         .end = NAN,
                         .close = SKIRMISH_SECONDS,
                         .clock_zero = time + 106,
                         .score_t = last.score_t + (last.winner == SIDE_T),
                         .score_ct = last.score_ct + (last.winner == SIDE_CT),
                         .start_seen = true});
}

static void finish_on(Skirmish *skirmish, Side side, Stage **stages)
{
    timeline_end_part(skirmish->timeline, SKIRMISH_SECONDS);
    Match *match = match_new(skirmish->timeline, &(MatchOptions){.fuse_seconds = 35, .live = skirmish->live});
    skirmish->replay = (Replay){.timeline = skirmish->timeline, .match = match, .stages = stages};
    const SceneOptions options = {
        .perspective = {.kind = side == SIDE_NONE ? PERSPECTIVE_ALL : PERSPECTIVE_SIDE, .side = side}};
    skirmish->source = scene_source_new(&skirmish->replay, &options, skirmish->warnings, NULL);
    cr_assert_not_null(skirmish->source);
}

void skirmish_finish(Skirmish *skirmish, Side side)
{
    static Stage *stages[1];
    if (!stages[0])
        stages[0] = depot_stage();
    finish_on(skirmish, side, stages);
}

void skirmish_finish_without_map(Skirmish *skirmish, Side side)
{
    static Map nothing_found = {.name = "de_depot"};
    static Stage stage = {.map = &nothing_found};
    static Stage *stages[] = {&stage};
    finish_on(skirmish, side, stages);
}

void skirmish_finish_with_vip(Skirmish *skirmish)
{
    skirmish_finish(skirmish, SIDE_NONE);
    skirmish->replay.stages[0]->rules_out_vip = false;
}

const Scene *skirmish_scene(Skirmish *skirmish, double time)
{
    scene_at(skirmish->source, time, &skirmish->scene);
    return &skirmish->scene;
}

const ScenePlayer *skirmish_player(Skirmish *skirmish, PersonId person, double time)
{
    return scene_player(skirmish_scene(skirmish, time), person);
}
