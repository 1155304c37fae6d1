#include "demo/builder.h"

#include "demo/motion.h"

/* The wire's own precision is about this. */
#define SAME_PLACE_UNITS 0.25F
#define SAME_AIM_DEGREES 0.25F

enum { STRING_BLOCK_BYTES = 4096 };

/* Not NULL, so that `items + count` is defined for every list. */
static void *empty_list(void)
{
    return g_malloc(1);
}

Timeline *timeline_new(void)
{
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.parts = empty_list(),
                           .people = empty_list(),
                           .events = empty_list(),
                           .rounds = empty_list(),
                           .revisions = empty_list(),
                           .shots = empty_list(),
                           .injuries = empty_list(),
                           .sounds = empty_list(),
                           .readouts = empty_list(),
                           .whiteouts = empty_list(),
                           .loose_weapons = empty_list(),
                           .grenades = empty_list(),
                           .smokes = empty_list(),
                           .bomb = empty_list(),
                           .hostages = empty_list(),
                           .movers = empty_list(),
                           .observer = empty_list(),
                           .picks = empty_list(),
                           .texts = empty_list(),
                           .skips = empty_list(),
                           .clock = empty_list(),
                           .camera.poses = empty_list()};
    timeline->warnings = g_ptr_array_new_with_free_func(g_free);
    timeline->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    for (size_t i = 0; i < timeline->person_count; i++) {
        g_free(timeline->people[i].track.poses);
        g_free(timeline->people[i].statuses);
    }
    for (size_t i = 0; i < timeline->grenade_count; i++)
        g_free(timeline->grenades[i].path.poses);
    for (size_t i = 0; i < timeline->hostage_count; i++)
        g_free(timeline->hostages[i].track.poses);
    for (size_t i = 0; i < timeline->mover_count; i++)
        g_free(timeline->movers[i].states);
    void *const lists[] = {
        timeline->parts,         timeline->people,   timeline->events,   timeline->rounds,
        timeline->shots,         timeline->grenades, timeline->smokes,   timeline->bomb,
        timeline->hostages,      timeline->movers,   timeline->observer, timeline->picks,
        timeline->texts,         timeline->skips,    timeline->clock,    timeline->camera.poses,
        timeline->injuries,      timeline->sounds,   timeline->readouts, timeline->whiteouts,
        timeline->loose_weapons, timeline->revisions};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_free(lists[i]);
    g_ptr_array_unref(timeline->warnings);
    g_string_chunk_free(timeline->strings);
    g_free(timeline);
}

const char *timeline_intern(Timeline *timeline, const char *text)
{
    return text ? g_string_chunk_insert_const(timeline->strings, text) : NULL;
}

void timeline_warn(Timeline *timeline, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(timeline->warnings, text, g_str_equal, NULL))
        g_ptr_array_add(timeline->warnings, g_steal_pointer(&text));
}

Part *timeline_add_part(Timeline *timeline, const char *map, const char *game, double from)
{
    const Part part = {.span = {from, INFINITY},
                       .map = timeline_intern(timeline, map),
                       .game = timeline_intern(timeline, game),
                       .demo_path = "",
                       .recorder = NOBODY,
                       .starts_file = timeline->part_count == 0};
    APPEND(timeline->parts, timeline->part_count, part);
    return &timeline->parts[timeline->part_count - 1];
}

void timeline_end_part(Timeline *timeline, double time)
{
    const int part = (int)timeline->part_count - 1;
    timeline->parts[part].span.to = timeline->duration = time;
    for (size_t i = timeline->person_count; i-- > 0 && timeline->people[i].part == part;)
        if (isinf(timeline->people[i].present.to))
            timeline->people[i].present.to = nextafter(time, INFINITY);
}

Event *timeline_add_event(Timeline *timeline, double time, EventKind kind, PersonId actor, PersonId target)
{
    size_t place = timeline->event_count;
    while (place > 0 && timeline->events[place - 1].time > time)
        place--;
    INSERT(timeline->events, timeline->event_count, place,
           (Event){.time = time, .kind = kind, .actor = actor, .target = target, .assister = NOBODY});
    return &timeline->events[place];
}

PersonId timeline_add_person(Timeline *timeline, int index, Status first)
{
    const Person person = {.index = index,
                           .part = MAX((int)timeline->part_count - 1, 0),
                           .present = {first.time, INFINITY},
                           .track.poses = empty_list()};
    const PersonId id = (PersonId)timeline->person_count;
    APPEND(timeline->people, timeline->person_count, person);
    timeline_set_status(timeline, id, first);
    return id;
}

void timeline_set_status(Timeline *timeline, PersonId id, Status status)
{
    Person *person = &timeline->people[id];
    if (person->status_count) {
        const Status *last = &person->statuses[person->status_count - 1];
        if (status_same(last, &status))
            return;
        if (last->time >= status.time)
            person->status_count--;
    }
    status.name = timeline_intern(timeline, status.name);
    status.name_bytes = timeline_intern(timeline, status.name_bytes);
    APPEND(person->statuses, person->status_count, status);
}

void track_add(Track *track, Pose pose)
{
    if (track->count && track->poses[track->count - 1].time >= pose.time) {
        Pose *last = &track->poses[track->count - 1];
        pose.flags |= last->flags & (POSE_CUT | POSE_LAST) ? POSE_CUT : 0;
        pose.time = last->time;
        *last = pose;
        return;
    }
    if (track->count == 0 || track->poses[track->count - 1].flags & POSE_LAST)
        pose.flags |= POSE_CUT;
    APPEND(track->poses, track->count, pose);
}

static bool adds_nothing(const Pose *before, const Pose *pose, const Pose *after)
{
    if (after->time - before->time > POSE_STEP_MAX_SECONDS || after->time <= pose->time ||
        pose->flags != after->flags || pose->flags != before->flags || pose->flags & (POSE_CUT | POSE_LAST))
        return false;
    const Pose guess = pose_between(before, after, pose->time);
    const Vec3 miss = vec3_sub(guess.origin, pose->origin);
    return vec3_dot(miss, miss) <= SAME_PLACE_UNITS * SAME_PLACE_UNITS &&
           fabsf(guess.pitch - pose->pitch) <= SAME_AIM_DEGREES &&
           fabsf(angle_between(guess.yaw, pose->yaw)) <= SAME_AIM_DEGREES;
}

/* Moves the poses that only repeat a recent position onto the way from there to the next. */
static void fill_in_repeats(Track *track, const Pose *next)
{
    Pose *last = &track->poses[track->count - 1], *fresh = last;
    if (next->flags & POSE_CUT || last->flags & POSE_LAST || same_vector(last->origin, next->origin))
        return;
    while (!(fresh->flags & POSE_CUT) && same_vector(fresh[-1].origin, last->origin)) {
        fresh--;
        if (next->time - fresh->time > REVISION_SECONDS)
            return;
    }
    for (Pose *repeat = fresh + 1; repeat <= last && repeat->time < next->time; repeat++) {
        const Pose moving = pose_between(fresh, next, repeat->time);
        repeat->origin = vec3_add(repeat->origin, vec3_sub(pose_feet(&moving), pose_feet(repeat)));
    }
}

void track_add_observed(Track *track, const Pose *pose)
{
    if (track->count)
        fill_in_repeats(track, pose);
    const size_t count = track->count;
    if (count >= 2 && adds_nothing(&track->poses[count - 2], &track->poses[count - 1], pose))
        track->poses[count - 1] = *pose;
    else
        track_add(track, *pose);
}

void track_end(Track *track)
{
    if (track->count)
        track->poses[track->count - 1].flags |= POSE_LAST;
}
