#include "analysis/scene/sight.h"

/* A fixed beat rather than each player's own poses, whose times would depend on how he moves unseen. */
#define LOOKS_PER_SECOND 20.0
#define LOOKS_PER_SECOND_AT_THINGS 5.0
#define FIELD_OF_VIEW_DEGREES 90
#define SCREEN_HEIGHT_SHARE 0.75F
#define ABOVE_THE_FLOOR_UNITS 12.0F

static Watcher watcher_of(const Pose *pose, const Status *status)
{
    const float yaw = pose->yaw * RADIANS_PER_DEGREE, pitch = pose->pitch * RADIANS_PER_DEGREE;
    const float sin_yaw = sinf(yaw), cos_yaw = cosf(yaw), sin_pitch = sinf(pitch), cos_pitch = cosf(pitch);
    const bool zoomed = status->fov > 0 && status->fov < FIELD_OF_VIEW_DEGREES;
    return (Watcher){
        .eyes = pose_eyes(pose),
        .forward = {cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch},
        .right = {sin_yaw, -cos_yaw, 0},
        .up = {sin_pitch * cos_yaw, sin_pitch * sin_yaw, cos_pitch},
        .half_width = zoomed ? tanf((float)status->fov / 2 * RADIANS_PER_DEGREE) : 1,
    };
}

void lookout_at(const Replay *replay, Perspective perspective, double time, Lookout *lookout)
{
    const Timeline *timeline = replay->timeline;
    lookout->side = perspective_side_at(replay->match, perspective, time);
    lookout->watcher_count = lookout->smoke_count = 0;
    obstacles_at(replay, time, &lookout->obstacles);
    for (size_t i = 0; i < timeline->person_count && lookout->watcher_count < SCENE_MAX_PLAYERS; i++) {
        const Status *status = person_status_at(&timeline->people[i], time);
        Pose pose;
        if (status && status->alive && status->side == lookout->side &&
            track_pose_at(&timeline->people[i].track, time, &pose) && !(pose.flags & POSE_FIX))
            lookout->watchers[lookout->watcher_count++] = watcher_of(&pose, status);
    }
    for (size_t i = COUNT_UNTIL(timeline->smokes, timeline->smoke_count, span.from, time);
         i > 0 && time - timeline->smokes[i - 1].span.from < LONGEST_EFFECT_SECONDS; i--)
        if (time < timeline->smokes[i - 1].span.to && lookout->smoke_count < G_N_ELEMENTS(lookout->smokes))
            lookout->smokes[lookout->smoke_count++] = timeline->smokes[i - 1].centre;
}

static bool in_field_of_view(const Watcher *watcher, Vec3 point)
{
    const Vec3 way = vec3_sub(point, watcher->eyes);
    const float reach = vec3_dot(way, watcher->forward) * watcher->half_width;
    return fabsf(vec3_dot(way, watcher->right)) <= reach &&
           fabsf(vec3_dot(way, watcher->up)) <= reach * SCREEN_HEIGHT_SHARE;
}

static bool smoke_between(const Lookout *lookout, Vec3 from, Vec3 to)
{
    const Vec3 way = vec3_sub(to, from);
    for (size_t i = 0; i < lookout->smoke_count; i++) {
        const float along =
            vec3_dot(vec3_sub(lookout->smokes[i], from), way) / greater(vec3_dot(way, way), 1);
        if (vec3_distance(vec3_lerp(from, to, CLAMP(along, 0, 1)), lookout->smokes[i]) < SMOKE_RADIUS_UNITS)
            return true;
    }
    return false;
}

bool lookout_sees(const Lookout *lookout, Vec3 point)
{
    for (size_t i = 0; lookout->obstacles.bsp && i < lookout->watcher_count; i++) {
        const Watcher *watcher = &lookout->watchers[i];
        if (in_field_of_view(watcher, point) && !smoke_between(lookout, watcher->eyes, point) &&
            obstacles_trace(&lookout->obstacles, watcher->eyes, point) >= 1)
            return true;
    }
    return false;
}

static bool sees_enemy(const Lookout *lookout, const Person *person, double time)
{
    const Status *status = person_status_at(person, time);
    Pose pose;
    return status && status->alive && status->side != lookout->side &&
           track_pose_at(&person->track, time, &pose) && !(pose.flags & POSE_FIX) &&
           (lookout_sees(lookout, pose_eyes(&pose)) || lookout_sees(lookout, pose.origin));
}

static void note_seen(GArray *spans, double time)
{
    Span *last = spans->len ? &g_array_index(spans, Span, spans->len - 1) : NULL;
    if (last && time - last->to < 1.5 / LOOKS_PER_SECOND)
        last->to = time;
    else
        g_array_append_vals(spans, &(Span){time, time}, 1);
}

SightLog *sight_log_new(const Replay *replay, Perspective perspective, const SightLog *earlier)
{
    const Timeline *timeline = replay->timeline;
    const int64_t first_look = (int64_t)ceil(replay_window(replay).from * LOOKS_PER_SECOND);
    SightLog *log = g_new(SightLog, 1);
    *log = (SightLog){g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref), first_look, first_look,
                      perspective_side_at(replay->match, perspective, timeline->duration)};
    if (earlier && earlier->first_look == first_look && earlier->side == log->side) {
        for (guint i = 0; i < earlier->spans->len; i++)
            g_ptr_array_add(log->spans, g_array_copy(earlier->spans->pdata[i]));
        log->next_look = earlier->next_look;
    }
    while (log->spans->len < timeline->person_count)
        g_ptr_array_add(log->spans, g_array_new(FALSE, FALSE, sizeof(Span)));
    for (; (double)log->next_look <= timeline->duration * LOOKS_PER_SECOND; log->next_look++) {
        const double time = (double)log->next_look / LOOKS_PER_SECOND;
        Lookout lookout;
        lookout_at(replay, perspective, time, &lookout);
        for (size_t i = 0; lookout.watcher_count > 0 && i < timeline->person_count; i++)
            if (sees_enemy(&lookout, &timeline->people[i], time))
                note_seen(log->spans->pdata[i], time);
    }
    return log;
}

void sight_log_free(SightLog *log)
{
    if (log)
        g_ptr_array_unref(log->spans);
    g_free(log);
}

/* A cloud is seen from outside, and must not hide itself. */
static void ignore_smoke_at(Lookout *lookout, Vec3 point)
{
    for (size_t i = lookout->smoke_count; i > 0; i--)
        if (vec3_distance(lookout->smokes[i - 1], point) < 1)
            lookout->smokes[i - 1] = lookout->smokes[--lookout->smoke_count];
}

double sight_first_seen(const Replay *replay, Perspective perspective, Vec3 point, Span span)
{
    const double until = fmin(span.to, replay->timeline->duration);
    for (int look = 0;; look++) {
        const double time = span.from + look / LOOKS_PER_SECOND_AT_THINGS;
        if (!(time <= until))
            return INFINITY;
        Lookout lookout;
        lookout_at(replay, perspective, time, &lookout);
        ignore_smoke_at(&lookout, point);
        if (lookout_sees(&lookout, vec3_add(point, (Vec3){0, 0, ABOVE_THE_FLOOR_UNITS})))
            return time;
    }
}
