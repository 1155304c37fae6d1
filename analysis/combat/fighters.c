#include "analysis/combat/fighters.h"

#define POSE_AGE_MAX_SECONDS 0.25

const char *relation_name(Relation relation)
{
    static const char *const NAMES[] = {NULL, "enemy", "teammate", "self"};
    return NAMES[relation];
}

Relation fighters_relation(const Timeline *timeline, PersonId one, PersonId other, double time)
{
    if (one == NOBODY || other == NOBODY)
        return RELATION_NONE;
    if (one == other)
        return RELATION_SELF;
    const Side side = person_last_status(&timeline->people[one], time)->side;
    return side != SIDE_NONE && side == person_last_status(&timeline->people[other], time)->side
               ? RELATION_TEAMMATE
               : RELATION_ENEMY;
}

bool fighter_pose(const Timeline *timeline, PersonId person, double time, Pose *pose)
{
    const Track *track = &timeline->people[person].track;
    const size_t passed = track_count_until(track, time);
    const Pose *last = passed ? &track->poses[passed - 1] : NULL;
    if (!last || last->flags & POSE_FIX || time - last->time > POSE_AGE_MAX_SECONDS)
        return false;
    const bool goes_on = passed < track->count && last[1].time <= time + COMBAT_LOOKAHEAD_SECONDS;
    if (!goes_on || !track_pose_at(track, time, pose))
        *pose = *last;
    return true;
}

bool fighter_lives(const Timeline *timeline, PersonId person, double time)
{
    const Status *status = person_status_at(&timeline->people[person], time);
    return status && status->alive;
}

double fighter_life_start(const Timeline *timeline, PersonId person, double time)
{
    const size_t rounds = COUNT_UNTIL(timeline->rounds, timeline->round_count, start, time);
    const double round_start = rounds ? timeline->rounds[rounds - 1].start : 0;
    const Status *first = timeline->people[person].statuses;
    const Status *status = person_last_status(&timeline->people[person], time);
    while (status > first && status->time > round_start && (!status->alive || status[-1].alive))
        status--;
    return MAX(status->time, round_start);
}

bool is_told_after_skip(const Timeline *timeline, double time)
{
    const double just_before = nextafter(time, -INFINITY);
    return timeline_skip_in(timeline, (Span){just_before, just_before}) != NULL;
}

Vec3 fighter_aim(const Pose *pose)
{
    return vec3_from_angles(pose->yaw, pose->pitch);
}
