#include "render/review/doors.h"

#include "analysis/scene/scene_source.h"
#include "analysis/scene/sight.h"
#include "map/bsp/occluders.h"

/* A door's rim lies in its frame, so it is looked for this far from its middle to its rim. */
#define INSIDE_RIM_SHARE 0.8F
/* Further off it cuts no player's cone, and looking costs time. */
#define NOTICE_UNITS 800.0F

static void turn(float *a, float *b, float degrees)
{
    const float sine = sinf(degrees * RADIANS_PER_DEGREE), cosine = cosf(degrees * RADIANS_PER_DEGREE);
    const float turned = *a * cosine - *b * sine;
    *b = *b * cosine + *a * sine;
    *a = turned;
}

static Vec3 into_world(const BrushPlacement *door, Vec3 point)
{
    turn(&point.y, &point.z, door->angles.z);
    turn(&point.z, &point.x, door->angles.x);
    turn(&point.x, &point.y, door->angles.y);
    return vec3_add(point, door->origin);
}

static bool is_near_a_watcher(const Lookout *lookout, Vec3 point, float units)
{
    for (size_t i = 0; i < lookout->watcher_count; i++)
        if (vec3_distance(lookout->watchers[i].eyes, point) < units)
            return true;
    return false;
}

/* Whether the middle of the space that the door fills there is in view, or one of its ends. */
static bool sees_place_of(const Lookout *lookout, const BrushPlacement *door)
{
    const Box box = lookout->obstacles.bsp->models[door->brush_model].box;
    const Vec3 middle = box_centre(box), half = vec3_scale(vec3_sub(box.max, middle), INSIDE_RIM_SHARE);
    const Vec3 centre = into_world(door, middle), along = {half.x, half.y, 0};
    return is_near_a_watcher(lookout, centre, NOTICE_UNITS + vec3_distance(middle, box.max)) &&
           (lookout_sees(lookout, centre) ||
            lookout_sees(lookout, into_world(door, vec3_add(middle, along))) ||
            lookout_sees(lookout, into_world(door, vec3_sub(middle, along))));
}

/* They see it where it is, or see that it is not where they left it. It must not hide itself meanwhile. */
static bool notices(Lookout *lookout, size_t index, const BrushPlacement *believed)
{
    const BrushPlacement real = lookout->obstacles.doors[index];
    lookout->obstacles.doors[index].present = false;
    const bool noticed = (real.present && sees_place_of(lookout, &real)) ||
                         (believed->present && sees_place_of(lookout, believed));
    lookout->obstacles.doors[index] = real;
    return noticed;
}

static bool stands_alike(const BrushPlacement *a, const BrushPlacement *b)
{
    return a->present == b->present && vec3_distance(a->origin, b->origin) == 0 &&
           vec3_distance(a->angles, b->angles) == 0;
}

/* Until it has moved, it stands where the map puts it. NULL if it stops no sight. */
static BrushPlacement *known_placement(DoorLog *log, const Bsp *bsp, int model)
{
    Obstacles *known = &log->known;
    const Brush *brush = (size_t)model < bsp->model_count ? bsp->occluders->by_model[model] : NULL;
    for (size_t i = 0; brush && i < known->door_count; i++)
        if (known->doors[i].brush_model == model)
            return &known->doors[i];
    if (!brush || known->door_count == DOORS_MAX)
        return NULL;
    known->doors[known->door_count] = (BrushPlacement){model, brush->origin, .present = true};
    return &known->doors[known->door_count++];
}

static void add_change(DoorLog *log, const BrushPlacement *door, size_t row)
{
    const int32_t fields[SERIES_MOST_FIELDS] = {(int32_t)row,
                                                door->brush_model,
                                                series_round(door->origin.x),
                                                series_round(door->origin.y),
                                                series_round(door->origin.z),
                                                series_round(door->angles.x),
                                                series_round(door->angles.y),
                                                series_round(door->angles.z),
                                                door->present};
    series_set(&log->changes, log->changes.rows, fields);
}

void door_log_add(DoorLog *log, const Scene *scene, size_t row)
{
    const Replay *replay = scene_source_replay(scene->source);
    const Side side = scene->seen_by;
    Lookout lookout;
    obstacles_at(replay, scene->time, &lookout.obstacles);
    bool has_eyes = false;
    for (size_t i = 0; lookout.obstacles.bsp && i < lookout.obstacles.door_count; i++) {
        const BrushPlacement *real = &lookout.obstacles.doors[i];
        BrushPlacement *known = known_placement(log, lookout.obstacles.bsp, real->brush_model);
        if (!known || stands_alike(known, real))
            continue;
        if (side != SIDE_NONE && !has_eyes) {
            const Perspective perspective = {.kind = PERSPECTIVE_SIDE, .side = side};
            lookout_at(replay, perspective, scene->time, &lookout);
            has_eyes = true;
        }
        if (side == SIDE_NONE || notices(&lookout, i, known)) {
            *known = *real;
            add_change(log, real, row);
        }
    }
}

json_t *door_log_finish(DoorLog *log)
{
    return series_finish(&log->changes, log->changes.rows);
}
