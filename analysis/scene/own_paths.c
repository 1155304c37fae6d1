#include "analysis/scene/own_paths.h"

#include "demo/builder.h"

static void copy_own_poses(const Match *match, Perspective perspective, PersonId id, Track *copy)
{
    const Track *track = &match->timeline->people[id].track;
    for (size_t i = 0; i < track->count; i++) {
        const Side own = perspective_side_at(match, perspective, track->poses[i].time);
        if (own == SIDE_NONE || own == match_side_of(match, id, track->poses[i].time))
            track_add(copy, track->poses[i]);
        else if (copy->count)
            track_end(copy);
    }
}

Timeline *own_paths_new(const Match *match, Perspective perspective)
{
    const Timeline *timeline = match->timeline;
    Timeline *paths = timeline_new();
    for (size_t p = 0; p < timeline->part_count; p++) {
        const Part *part = &timeline->parts[p];
        timeline_add_part(paths, part->map, part->game, part->span.from)->map_crc = part->map_crc;
        for (PersonId id = 0; id < (PersonId)timeline->person_count; id++) {
            const Person *person = &timeline->people[id];
            if (person->part != (int)p)
                continue;
            const PersonId copy = timeline_add_person(paths, person->index, person->statuses[0]);
            copy_own_poses(match, perspective, id, &paths->people[copy].track);
        }
        timeline_end_part(paths, part->span.to);
    }
    return paths;
}
