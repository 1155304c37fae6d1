#include "tests/support/depot.h"

#include "demo/builder.h"
#include "map/bsp/tree.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

enum { POSES_A_SECOND = 4 };

Stage *depot_stage(void)
{
    Stage *stage = stage_open(repository_path("samples/cstrike/maps/de_depot.bsp"), NULL, NULL, NULL);
    cr_assert(stage && stage->layers);
    return stage;
}

const char *depot_copy(const char *sample, const char *name)
{
    g_autofree char *path = g_build_filename(repository_path("samples/cstrike"), sample, NULL);
    g_autofree char *bytes = NULL;
    size_t size;
    cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
    return scratch_write(name, bytes, (gssize)size);
}

Timeline *depot_timeline(DemoKind kind)
{
    Timeline *timeline = timeline_new();
    timeline->kind = kind;
    timeline_add_part(timeline, "de_depot", "cstrike", 0);
    return timeline;
}

PersonId depot_add_player(Timeline *timeline, const char *name, Side side, Vec3 feet, double until)
{
    const PersonId id = timeline_add_person(timeline, (int)timeline->person_count + 1,
                                            (Status){.name = name, .side = side, .alive = true});
    feet.z += STANDING_HALF_HEIGHT;
    for (int i = 0; i <= until * POSES_A_SECOND; i++)
        track_add(&timeline->people[id].track, (Pose){.time = (float)i / POSES_A_SECOND, .origin = feet});
    return id;
}

void depot_kill(Timeline *timeline, double time, PersonId killer, PersonId victim)
{
    Person *person = &timeline->people[victim];
    Status status = person->statuses[person->status_count - 1];
    status.time = time;
    status.alive = false;
    timeline_set_status(timeline, victim, status);
    person->track.count = track_count_until(&person->track, time);
    track_end(&person->track);
    Event *kill = timeline_add_event(timeline, time, EVENT_KILL, killer, victim);
    kill->has_position = true;
    kill->position = person->track.poses[person->track.count - 1].origin;
}

Replay *depot_replay(Timeline *timeline, double duration)
{
    timeline_end_part(timeline, duration);
    Replay *replay = g_new(Replay, 1);
    *replay = (Replay){
        .timeline = timeline, match_new(timeline, &(MatchOptions){0}), g_new(Stage *, 1), g_ptr_array_new()};
    replay->stages[0] = depot_stage();
    return replay;
}
