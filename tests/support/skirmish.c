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

static PersonId add_player(Timeline *timeline, const char *name, Side side)
{
    const Status status = {.name = name, .side = side, .alive = true, .health = 100, .weapon = WEAPON_AK47};
    return timeline_add_person(timeline, (int)timeline->person_count + 1, status);
}

Skirmish *skirmish_new(void)
{
    Skirmish *skirmish = g_new0(Skirmish, 1);
    skirmish->timeline = timeline_new();
    skirmish->warnings = g_ptr_array_new_with_free_func(g_free);
    timeline_add_part(skirmish->timeline, "de_depot", "cstrike", 0);
    skirmish->tom = add_player(skirmish->timeline, "Tom", SIDE_T);
    skirmish->tia = add_player(skirmish->timeline, "Tia", SIDE_T);
    skirmish->cal = add_player(skirmish->timeline, "Cal", SIDE_CT);
    skirmish_start_round(skirmish, 0);
    return skirmish;
}

void skirmish_free(Skirmish *skirmish)
{
    story_free(skirmish->story);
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

void skirmish_kill(Skirmish *skirmish, double time, PersonId killer, PersonId victim)
{
    Status status = *person_status_at(&skirmish->timeline->people[victim], time);
    status.time = time;
    status.alive = false;
    timeline_set_status(skirmish->timeline, victim, status);
    timeline_add_event(skirmish->timeline, time, EVENT_KILL, killer, victim)->weapon = WEAPON_AK47;
}

void skirmish_start_round(Skirmish *skirmish, double time)
{
    Timeline *timeline = skirmish->timeline;
    if (timeline->round_count > 0) {
        ServerRound *last = &timeline->rounds[timeline->round_count - 1];
        last->close = last->end = time;
        last->winner = SIDE_T;
    }
    APPEND(timeline->rounds, timeline->round_count,
           (ServerRound){.start = time,
                         .freeze_end = time + 1,
                         .end = NAN,
                         .close = SKIRMISH_SECONDS,
                         .clock_zero = time + 106,
                         .score_t = (int)timeline->round_count,
                         .start_seen = true});
}

static void tell_on(Skirmish *skirmish, Side side, Stage **stages)
{
    timeline_end_part(skirmish->timeline, SKIRMISH_SECONDS);
    Match *match = match_new(skirmish->timeline, &(MatchOptions){.fuse_seconds = 35});
    skirmish->replay = (Replay){.timeline = skirmish->timeline, .match = match, .stages = stages};
    const StoryOptions options = {
        .perspective = {.kind = side == SIDE_NONE ? PERSPECTIVE_ALL : PERSPECTIVE_SIDE, .side = side}};
    skirmish->story = story_new(&skirmish->replay, &options, skirmish->warnings, NULL);
    cr_assert_not_null(skirmish->story);
}

void skirmish_tell(Skirmish *skirmish, Side side)
{
    tell_on(skirmish, side, sample_replay()->stages);
}

void skirmish_tell_without_map(Skirmish *skirmish, Side side)
{
    static Map nothing_found = {.name = "de_depot"};
    static Stage stage = {.map = &nothing_found};
    static Stage *stages[] = {&stage};
    tell_on(skirmish, side, stages);
}

const Scene *skirmish_scene(Skirmish *skirmish, double time)
{
    scene_at(skirmish->story, time, &skirmish->scene);
    return &skirmish->scene;
}

const ScenePlayer *skirmish_player(Skirmish *skirmish, PersonId person, double time)
{
    return scene_player(skirmish_scene(skirmish, time), person);
}
