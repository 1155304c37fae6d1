#include "analysis/layers/ground/climbs.h"

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/mesh/polygon.h"

enum { SKIN_LADDER = -16, MAX_TRAIN_STOPS = 256, MAX_CLIMBS = 8192 };

#define DEFAULT_LIP_UNITS 8.0F
#define DEFAULT_PUSH_UNITS_PER_SECOND 100.0F

static void add(GArray *climbs, ClimbKind kind, Box box)
{
    const Climb climb = {kind, box};
    if (climbs->len < MAX_CLIMBS)
        g_array_append_val(climbs, climb);
}

/* Where the feet are while the body touches the box. */
static Box touching(Box box)
{
    const Vec3 body = {PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, 0};
    box = (Box){vec3_sub(box.min, body), vec3_add(box.max, body)};
    box.min.z -= 2 * STANDING_HALF_HEIGHT;
    return box;
}

/* An ordinary door is too thin to ride on. */
static void add_ride(GArray *climbs, Box box, Vec3 travel)
{
    if (lesser(box.max.x - box.min.x, box.max.y - box.min.y) >= 2 * PLAYER_HALF_WIDTH)
        add(climbs, CLIMB_LIFT, box_union(box, box_move(box, travel)));
}

static void add_train(GArray *climbs, const Bsp *bsp, const Brush *train)
{
    const Entity *first = entity_target(bsp, train->entity), *stop = first;
    for (int i = 0; stop && i < MAX_TRAIN_STOPS; i++) {
        const Entity *next = entity_target(bsp, stop);
        if (next)
            add_ride(climbs,
                     box_move(bsp->models[train->model].box, train_origin_at(bsp, train->entity, stop)),
                     vec3_sub(next->origin, stop->origin));
        stop = next == first ? NULL : next;
    }
}

static void add_mover(GArray *climbs, const Bsp *bsp, const Brush *brush)
{
    const Entity *entity = brush->entity;
    const Vec3 size = vec3_sub(brush->box.max, brush->box.min);
    if (entity_is_train(entity)) {
        add_train(climbs, bsp, brush);
    } else if (g_str_has_prefix(entity->classname, "func_plat")) {
        const float height = entity_number(entity, "height", 0);
        add_ride(climbs, brush->box, (Vec3){0, 0, height != 0 ? -height : DEFAULT_LIP_UNITS - size.z});
    } else if (entity_is(entity, "func_door") || entity_is(entity, "momentary_door")) {
        const Vec3 way = entity_direction(entity);
        const float length = fabsf(way.x * size.x) + fabsf(way.y * size.y) + fabsf(way.z * size.z);
        add_ride(climbs, brush->box, vec3_scale(way, length - entity_number(entity, "lip", 0)));
    }
}

static void add_push(GArray *climbs, const Brush *brush)
{
    const float speed = entity_number(brush->entity, "speed", DEFAULT_PUSH_UNITS_PER_SECOND);
    const float upward = greater(entity_direction(brush->entity).z * speed, 0);
    Box box = touching(brush->box);
    box.max.z += upward * upward / (2 * GRAVITY_UNITS_PER_SECOND2);
    add(climbs, CLIMB_PUSH, box);
}

static void add_pools(GArray *climbs, const Model *world)
{
    for (const Face *face = world->faces; face < world->faces + world->face_count; face++) {
        if (face->texture->kind != TEXTURE_LIQUID || !face_looks_up(face))
            continue;
        Polygon polygon;
        polygon_of_face(&polygon, face, (Vec3){0});
        Box box = polygon_box(&polygon);
        box.min.z -= HEADROOM_UNITS;
        add(climbs, CLIMB_WATER, box);
    }
}

GArray *climbs_find(const Bsp *bsp)
{
    GArray *climbs = g_array_new(false, false, sizeof(Climb));
    for (const Brush *brush = bsp->brushes + 1; brush < bsp->brushes + bsp->brush_count; brush++) {
        if (entity_is(brush->entity, "func_ladder") || entity_number(brush->entity, "skin", 0) == SKIN_LADDER)
            add(climbs, CLIMB_LADDER, touching(brush->box));
        else if (entity_is(brush->entity, "trigger_push"))
            add_push(climbs, brush);
        else if (brush->liquid)
            add(climbs, CLIMB_WATER, brush->box);
        else if (brush->solidity == SOLID_AT_TIMES)
            add_mover(climbs, bsp, brush);
    }
    add_pools(climbs, &bsp->models[0]);
    return climbs;
}
