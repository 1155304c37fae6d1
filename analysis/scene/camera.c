#include "analysis/scene/camera.h"

#include "analysis/scene/source_private.h"

#define STEPS_PER_SECOND 4.0
enum { EASE_PASSES = 2, YAW_SAMPLES = 4 };
#define ROOM_UNITS 220.0F
#define TOO_WIDE_SHARE 1.3F
#define YAW_SAMPLE_SECONDS 0.06

/* Steps before (negative) and after a moment. */
typedef struct {
    int first, last;
} Window;

/* A box is first widened over one window and then averaged over the other. */
typedef struct {
    Window widen, ease;
} Easing;

/* Widening by as much as the easing then averages over keeps everyone in frame throughout. */
static const Easing FORESEEING = {{-9, 9}, {-4, 4}};

/* Live, and for what a team has seen: looking ahead would point the camera at enemies before they appear. */
static const Easing REACTING = {{-12, -1}, {-2, 0}};

typedef struct {
    Box *boxes;
    size_t count;
    int64_t first_step;
} BoxTrack;

struct Camera {
    BoxTrack own, seen;
};

/* Around the players of one side; with SIDE_NONE, around all that the scene shows. */
static Box box_of_interest(const Scene *scene, Side side)
{
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < scene->player_count; i++)
        if (scene_player_is_placed(&scene->players[i]) &&
            (side == SIDE_NONE || scene->players[i].side == side))
            box = box_extend(box, scene->players[i].spot.position);
    return scene->bomb.has_spot && side == SIDE_NONE ? box_extend(box, scene->bomb.spot.position) : box;
}

static Box box_at_step(const BoxTrack *track, int64_t step)
{
    return track->boxes[CLAMP(step, 0, (int64_t)track->count - 1)];
}

static Box mix(Box a, Box b, float share)
{
    return (Box){vec3_lerp(a.min, b.min, share), vec3_lerp(a.max, b.max, share)};
}

static Box widest_around(const BoxTrack *track, int64_t step, Window window)
{
    Box box = BOX_EMPTY;
    for (int i = window.first; i <= window.last; i++)
        box = box_union(box, box_at_step(track, step + i));
    return box;
}

static Box mean_around(const BoxTrack *track, int64_t step, Window window)
{
    Box mean = box_at_step(track, step + window.first);
    for (int i = 1; i <= window.last - window.first; i++)
        mean = mix(mean, box_at_step(track, step + window.first + i), 1.0F / (float)(i + 1));
    return mean;
}

static void filter(BoxTrack *track, Box (*around)(const BoxTrack *track, int64_t step, Window window),
                   Window window)
{
    Box *filtered = g_new(Box, track->count);
    for (size_t i = 0; i < track->count; i++)
        filtered[i] = around(track, (int64_t)i, window);
    g_free(track->boxes);
    track->boxes = filtered;
}

static float girth(Box box)
{
    return box.max.x - box.min.x + box.max.y - box.min.y;
}

/* Keeps a roomy frame until someone would leave it or it has become far too wide. A camera that never rests
 * is tiring to watch, and takes several times the bit rate. */
static void hold_still(BoxTrack *track)
{
    Box held = BOX_EMPTY;
    for (size_t i = 0; i < track->count; i++) {
        const Box needed = track->boxes[i], roomy = box_grow(needed, ROOM_UNITS);
        const bool fits =
            box_contains_xy(held, vec3_xy(needed.min)) && box_contains_xy(held, vec3_xy(needed.max));
        if (!fits || girth(held) > TOO_WIDE_SHARE * girth(roomy))
            held = roomy;
        track->boxes[i] = held;
    }
}

static BoxTrack box_track(const SceneSource *source, Box map_bounds, bool own_only, Easing easing)
{
    g_autofree Scene *scene = g_new(Scene, 1);
    /* Live, the last steps lie in the future. They are made from earlier ones alone. */
    const double end = ceil(source->window.to * STEPS_PER_SECOND) + (source->replay->is_live ? 2 : 0);
    BoxTrack track = {.first_step = (int64_t)(source->window.from * STEPS_PER_SECOND)};
    track.count = (size_t)fmax(end - (double)track.first_step, 1);
    track.boxes = g_new(Box, track.count);
    Box last = map_bounds;
    for (size_t i = 0; i < track.count; i++) {
        scene_at(source, fmin((double)(track.first_step + (int64_t)i) / STEPS_PER_SECOND, source->window.to),
                 scene);
        const Box box = box_of_interest(scene, own_only ? scene->seen_by : SIDE_NONE);
        track.boxes[i] = last = box_is_empty(box) ? last : box;
    }
    filter(&track, widest_around, easing.widen);
    hold_still(&track);
    for (int pass = 0; pass < EASE_PASSES; pass++)
        filter(&track, mean_around, easing.ease);
    return track;
}

Camera *camera_new(const SceneSource *source, Box map_bounds)
{
    Camera *camera = g_new0(Camera, 1);
    camera->own = box_track(source, map_bounds, true, source->replay->is_live ? REACTING : FORESEEING);
    if (source->perspective.kind != PERSPECTIVE_ALL)
        camera->seen = box_track(source, map_bounds, false, REACTING);
    return camera;
}

void camera_free(Camera *camera)
{
    if (!camera)
        return;
    g_free(camera->own.boxes);
    g_free(camera->seen.boxes);
    g_free(camera);
}

static Box box_at(const BoxTrack *track, double time)
{
    const double step = time * STEPS_PER_SECOND - (double)track->first_step;
    const int64_t whole = (int64_t)floor(step);
    return track->count
               ? mix(box_at_step(track, whole), box_at_step(track, whole + 1), (float)(step - floor(step)))
               : BOX_EMPTY;
}

Box camera_box_at(const Camera *camera, double time)
{
    return box_union(box_at(&camera->own, time), box_at(&camera->seen, time));
}

float scene_steady_yaw(const Scene *scene)
{
    const Followed *now = &scene->followed;
    float turn = 0, weights = 0;
    for (int i = -YAW_SAMPLES; i <= (scene->source->replay->is_live ? 0 : YAW_SAMPLES); i++) {
        const Followed then = follow_at(scene->source->follow, fmax(scene->time + i * YAW_SAMPLE_SECONDS, 0));
        const float weight = (float)(YAW_SAMPLES + 1 - ABS(i));
        if (then.has_pose && then.person == now->person)
            turn += weight * angle_between(now->pose.yaw, then.pose.yaw);
        weights += weight;
    }
    return now->pose.yaw + turn / weights;
}
