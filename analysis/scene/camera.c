#include "analysis/scene/camera.h"

#include "analysis/scene/story.h"

#define STEPS_PER_SECOND 4.0
enum { EASE_STEPS = 4, EASE_PASSES = 2, YAW_SAMPLES = 4 };
#define YAW_SAMPLE_SECONDS 0.06

struct Camera {
    Box *boxes;
    size_t count;
};

static Box box_of_interest(const Scene *scene)
{
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < scene->player_count; i++)
        if (scene_player_is_placed(&scene->players[i]))
            box = box_extend(box, scene->players[i].spot.position);
    return scene->bomb.has_spot ? box_extend(box, scene->bomb.spot.position) : box;
}

static Box box_at_step(const Camera *camera, int64_t step)
{
    return camera->boxes[CLAMP(step, 0, (int64_t)camera->count - 1)];
}

static Box mix(Box a, Box b, float share)
{
    return (Box){vec3_lerp(a.min, b.min, share), vec3_lerp(a.max, b.max, share)};
}

static Box widest_around(const Camera *camera, int64_t step)
{
    const int reach = EASE_STEPS * EASE_PASSES + 1;
    Box box = BOX_EMPTY;
    for (int i = -reach; i <= reach; i++)
        box = box_union(box, box_at_step(camera, step + i));
    return box;
}

static Box mean_around(const Camera *camera, int64_t step)
{
    Box mean = box_at_step(camera, step - EASE_STEPS);
    for (int i = 1; i <= 2 * EASE_STEPS; i++)
        mean = mix(mean, box_at_step(camera, step - EASE_STEPS + i), 1.0F / (float)(i + 1));
    return mean;
}

static void filter(Camera *camera, Box (*around)(const Camera *camera, int64_t step))
{
    Box *filtered = g_new(Box, camera->count);
    for (size_t i = 0; i < camera->count; i++)
        filtered[i] = around(camera, (int64_t)i);
    g_free(camera->boxes);
    camera->boxes = filtered;
}

Camera *camera_new(const Story *story, Box map_bounds)
{
    g_autofree Scene *scene = g_new(Scene, 1);
    Camera *camera = g_new(Camera, 1);
    camera->count = (size_t)fmax(ceil(story->replay->timeline->duration * STEPS_PER_SECOND), 1);
    camera->boxes = g_new(Box, camera->count);
    Box last = map_bounds;
    for (size_t i = 0; i < camera->count; i++) {
        scene_at(story, (double)i / STEPS_PER_SECOND, scene);
        const Box box = box_of_interest(scene);
        camera->boxes[i] = last = box_is_empty(box) ? last : box;
    }
    /* Widening by as much as the easing then averages over keeps everyone in frame throughout. */
    filter(camera, widest_around);
    for (int pass = 0; pass < EASE_PASSES; pass++)
        filter(camera, mean_around);
    return camera;
}

void camera_free(Camera *camera)
{
    if (camera)
        g_free(camera->boxes);
    g_free(camera);
}

Box camera_box_at(const Camera *camera, double time)
{
    const double step = time * STEPS_PER_SECOND;
    const int64_t whole = (int64_t)floor(step);
    return mix(box_at_step(camera, whole), box_at_step(camera, whole + 1), (float)(step - floor(step)));
}

float camera_steady_yaw(const Story *story, const Scene *scene)
{
    const Followed *now = &scene->followed;
    float turn = 0, weights = 0;
    for (int i = -YAW_SAMPLES; i <= YAW_SAMPLES; i++) {
        const Followed then = follow_at(story->follow, fmax(scene->time + i * YAW_SAMPLE_SECONDS, 0));
        const float weight = (float)(YAW_SAMPLES + 1 - ABS(i));
        if (then.has_pose && then.person == now->person)
            turn += weight * angle_between(now->pose.yaw, then.pose.yaw);
        weights += weight;
    }
    return now->pose.yaw + turn / weights;
}
