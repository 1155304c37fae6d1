/* Where a team's players went in one round. */
#include "analysis/scouting/watch.h"

#define STEP_SECONDS 0.25
#define FOLLOWED_MIN_SHARE 0.75

/* A walk keeps a spot where it leaves the straight line by this much. */
#define WALK_STEP_UNITS 48.0F
#define WALK_BEND_UNITS 16.0F
/* Nobody runs or falls this far in a step. */
#define WALK_BREAK_UNITS 400.0F

/* Holds are looked for from when players have left the spawn until the first kill, within these limits. */
#define HOLD_FROM_SECONDS 8.0
#define HOLD_UNTIL_MIN_SECONDS 20.0
#define HOLD_UNTIL_MAX_SECONDS 40.0
#define HOLD_MIN_SECONDS 3.0
#define HOLD_RADIUS_UNITS 110.0F

#define ALONE_UNITS 1000.0F
enum { ALONE_MIN_TEAMMATES = 2 };

/* His poses from the start of play until he dies, one for each step at which the demo has him. */
typedef struct {
    PersonId person;
    GArray *poses;
    int steps_alive;
    bool died;
} Course;

static const Pose *pose_of(const Course *course, guint index)
{
    return &g_array_index(course->poses, Pose, index);
}

static Course course_of(const Watch *watch, PersonId person)
{
    const Span play = watch->notes->play;
    Course course = {.person = person, .poses = g_array_new(false, false, sizeof(Pose))};
    for (int step = 1; play.from + step * STEP_SECONDS <= play.to; step++) {
        const double time = play.from + step * STEP_SECONDS;
        if (!watch_is_alive(watch, person, time))
            break;
        course.steps_alive++;
        Pose pose;
        if (watch_pose(watch, person, time, &pose)) {
            pose.time = (float)time;
            g_array_append_val(course.poses, pose);
        }
    }
    course.died = !watch_is_alive(watch, person, play.to);
    return course;
}

static void walk_extend(GArray *spots, Spot next)
{
    if (spots->len >= 2) {
        const Spot *last = &g_array_index(spots, Spot, spots->len - 1);
        const float before = vec3_distance(last[-1].position, last->position),
                    after = vec3_distance(last->position, next.position);
        const Vec3 on_line = vec3_lerp(last[-1].position, next.position, before / (before + after));
        const bool is_one_floor = last[-1].layer == last->layer && last->layer == next.layer;
        if (is_one_floor && vec3_distance(on_line, last->position) < WALK_BEND_UNITS &&
            before < WALK_BREAK_UNITS)
            g_array_set_size(spots, spots->len - 1);
    }
    g_array_append_val(spots, next);
}

static Walk *begin_walk(const Watch *watch, PersonId person, bool after_plant)
{
    GArray *walks = watch->notes->walks;
    const Walk walk = {.player = watch->replay->match->player_of[person],
                       .spots = g_array_new(false, false, sizeof(Spot)),
                       .after_plant = after_plant};
    g_array_append_val(walks, walk);
    return &g_array_index(walks, Walk, walks->len - 1);
}

static void note_walks(const Watch *watch, const Course *course)
{
    Walk *walk = NULL;
    Vec3 kept = {0};
    for (guint i = 0; i < course->poses->len; i++) {
        const Pose *pose = pose_of(course, i);
        const Vec3 feet = pose_feet(pose);
        const bool after_plant = watch->plant && pose->time > watch->plant->time;
        if (!walk || vec3_distance(pose->origin, pose[-1].origin) > WALK_BREAK_UNITS) {
            walk = begin_walk(watch, course->person, after_plant);
        } else if (vec3_distance(feet, kept) < WALK_STEP_UNITS) {
            continue;
        } else if (after_plant != walk->after_plant) {
            walk = begin_walk(watch, course->person, after_plant);
            walk_extend(walk->spots, watch_spot(watch, kept));
        }
        walk_extend(walk->spots, watch_spot(watch, feet));
        kept = feet;
    }
    if (walk)
        walk->ends_in_death = course->died;
}

typedef struct {
    const char *place;
    PersonId person;
    const Pose *pose;
} Arrival;

static void keep_earlier(GArray *arrivals, Arrival arrival)
{
    for (guint i = 0; i < arrivals->len; i++) {
        Arrival *known = &g_array_index(arrivals, Arrival, i);
        if (known->place == arrival.place) {
            *known = arrival.pose->time < known->pose->time ? arrival : *known;
            return;
        }
    }
    g_array_append_val(arrivals, arrival);
}

/* Nobody arrives where one of them began the round. */
static void note_arrivals(const Watch *watch, const Course *courses)
{
    g_autoptr(GArray) arrivals = g_array_new(false, false, sizeof(Arrival));
    for (const Course *course = courses; course < courses + watch->members->len; course++) {
        for (guint i = 0; i < course->poses->len; i++) {
            const Pose *pose = pose_of(course, i);
            const bool has_moved = i == 0 || vec3_distance(pose->origin, pose[-1].origin) > 0;
            const char *place = has_moved ? watch_place(watch, pose_feet(pose)) : NULL;
            if (place)
                keep_earlier(arrivals, (Arrival){place, course->person, pose});
        }
    }
    for (guint i = 0; i < arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        if (arrival->pose->time - watch->notes->play.from > 2 * STEP_SECONDS)
            watch_locate(watch, watch_note(watch, DEED_ARRIVAL, arrival->person, arrival->pose->time),
                         arrival->pose);
    }
}

/* The middle of his longest stay within HOLD_RADIUS_UNITS of one spot. */
static void note_hold(const Watch *watch, const Course *course)
{
    const double start = watch->notes->play.from;
    const double quiet = CLAMP(watch->first_kill - start, HOLD_UNTIL_MIN_SECONDS, HOLD_UNTIL_MAX_SECONDS);
    const double until = fmin(start + quiet, watch->plant ? watch->plant->time : INFINITY);
    const Pose *hold = NULL;
    double longest = HOLD_MIN_SECONDS;
    for (guint first = 0; first < course->poses->len && pose_of(course, first)->time < until; first++) {
        const Pose *from = pose_of(course, first);
        guint last = first;
        while (last + 1 < course->poses->len && pose_of(course, last + 1)->time <= until &&
               vec3_distance(from->origin, pose_of(course, last + 1)->origin) <= HOLD_RADIUS_UNITS)
            last++;
        const double stay = pose_of(course, last)->time - from->time;
        if (from->time >= start + HOLD_FROM_SECONDS && stay >= longest) {
            longest = stay;
            hold = pose_of(course, (first + last) / 2);
        }
    }
    if (hold)
        watch_locate(watch, watch_note(watch, DEED_HOLD, course->person, hold->time), hold);
}

static bool living_pose(const Watch *watch, PersonId person, double time, Pose *pose)
{
    return watch_is_alive(watch, person, time) && watch_pose(watch, person, time, pose);
}

static void note_post_plant(const Watch *watch, PersonId person)
{
    const double time = watch->plant ? watch->plant->time + POST_PLANT_SECONDS : INFINITY;
    Pose pose;
    if (time <= watch->notes->play.to && living_pose(watch, person, time, &pose))
        watch_locate(watch, watch_note(watch, DEED_POST_PLANT, person, time), &pose);
}

static void note_if_alone(const Watch *watch, PersonId person)
{
    const double time = watch->first_kill - STEP_SECONDS;
    Pose own, other;
    if (!living_pose(watch, person, time, &own))
        return;
    int far_teammates = 0;
    for (guint i = 0; i < watch->members->len; i++) {
        const PersonId teammate = watch_member(watch, i);
        if (teammate == person || !watch_is_alive(watch, teammate, time))
            continue;
        if (!watch_pose(watch, teammate, time, &other) ||
            vec3_distance(own.origin, other.origin) < ALONE_UNITS)
            return;
        far_teammates++;
    }
    if (far_teammates >= ALONE_MIN_TEAMMATES)
        watch_locate(watch, watch_note(watch, DEED_ALONE, person, time), &own);
}

void watch_movement(const Watch *watch)
{
    const guint count = watch->members->len;
    g_autofree Course *courses = g_new(Course, count);
    double known = 0, alive = 0;
    for (guint i = 0; i < count; i++) {
        courses[i] = course_of(watch, watch_member(watch, i));
        known += courses[i].poses->len;
        alive += courses[i].steps_alive;
        note_walks(watch, &courses[i]);
    }
    watch->notes->is_followed = alive > 0 && known >= FOLLOWED_MIN_SHARE * alive;
    if (watch->notes->is_followed)
        note_arrivals(watch, courses);
    for (guint i = 0; i < count; i++) {
        if (watch->notes->is_followed) {
            note_hold(watch, &courses[i]);
            note_post_plant(watch, courses[i].person);
            note_if_alone(watch, courses[i].person);
        }
        g_array_unref(courses[i].poses);
    }
}
