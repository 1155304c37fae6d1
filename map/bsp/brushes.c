/* What each class of brush entity does. Visibility goes by class: invisible volumes may wear any texture. */
#include "map/bsp.h"

enum { RENDER_OPAQUE = 0, RENDER_CUT_OUT = 4, RENDER_ADDITIVE = 5 };
enum { FLAG_STARTS_OFF = 1, FLAG_PASSABLE = 8, FLAG_NOT_SOLID = 64, FLAG_VISUAL_CONVEYOR = 2 };
enum { SKIN_WATER = -3, SKIN_LAVA = -5 };

/* Light that is only added hides nothing behind it. */
#define ADDITIVE_OPACITY 0.4F

typedef struct {
    const char *classname;
    Solidity solidity;
    unsigned passable_flag;
} VisibleClass;

static const VisibleClass VISIBLE_CLASSES[] = {
    {"func_wall", SOLID_ALWAYS, 0},
    {"func_conveyor", SOLID_ALWAYS, FLAG_VISUAL_CONVEYOR},
    {"func_healthcharger", SOLID_ALWAYS, 0},
    {"func_recharge", SOLID_ALWAYS, 0},
    {"func_wall_toggle", SOLID_AT_TIMES, 0},
    {"func_breakable", SOLID_AT_TIMES, 0},
    {"func_door", SOLID_AT_TIMES, FLAG_PASSABLE},
    {"func_door_rotating", SOLID_AT_TIMES, FLAG_PASSABLE},
    {"func_train", SOLID_AT_TIMES, FLAG_PASSABLE},
    {"func_tracktrain", SOLID_AT_TIMES, FLAG_PASSABLE},
    {"func_trackchange", SOLID_AT_TIMES, 0},
    {"func_trackautochange", SOLID_AT_TIMES, 0},
    {"momentary_door", SOLID_AT_TIMES, 0},
    {"momentary_rot_button", SOLID_AT_TIMES, 0},
    {"func_plat", SOLID_AT_TIMES, 0},
    {"func_platrot", SOLID_AT_TIMES, 0},
    {"func_rotating", SOLID_AT_TIMES, FLAG_NOT_SOLID},
    {"func_pendulum", SOLID_AT_TIMES, FLAG_PASSABLE},
    {"func_button", SOLID_AT_TIMES, 0},
    {"func_rot_button", SOLID_AT_TIMES, 0},
    {"func_pushable", SOLID_AT_TIMES, 0},
    {"func_vehicle", SOLID_AT_TIMES, 0},
    {"func_guntarget", SOLID_AT_TIMES, 0},
    {"func_tank", SOLID_AT_TIMES, 0},
    {"func_tanklaser", SOLID_AT_TIMES, 0},
    {"func_tankmortar", SOLID_AT_TIMES, 0},
    {"func_tankrocket", SOLID_AT_TIMES, 0},
    {"func_illusionary", SOLID_NEVER, 0},
    {"func_water", SOLID_NEVER, 0},
};

static const VisibleClass *visible_class_of(const Entity *entity)
{
    for (size_t i = 0; i < G_N_ELEMENTS(VISIBLE_CLASSES); i++)
        if (entity_is(entity, VISIBLE_CLASSES[i].classname))
            return &VISIBLE_CLASSES[i];
    return NULL;
}

static float opacity_of(const Entity *entity, int mode)
{
    if (entity_is(entity, "func_wall_toggle") && entity_has_flag(entity, FLAG_STARTS_OFF))
        return 0;
    if (mode == RENDER_OPAQUE)
        return 1;
    const float amount = lesser(greater(entity_number(entity, "renderamt", 0) / 255, 0), 1);
    if (mode == RENDER_CUT_OUT)
        return amount > 0 ? 1 : 0;
    return mode == RENDER_ADDITIVE ? amount * ADDITIVE_OPACITY : amount;
}

static bool has_holed_texture(const Model *model)
{
    for (size_t i = 0; i < model->face_count; i++)
        if (model->faces[i].texture->kind == TEXTURE_HOLED)
            return true;
    return false;
}

bool entity_is_train(const Entity *entity)
{
    return entity_is(entity, "func_train") || entity_is(entity, "func_tracktrain") ||
           entity_is(entity, "func_vehicle");
}

Vec3 train_origin_at(const Bsp *bsp, const Entity *train, const Entity *stop)
{
    if (entity_is(train, "func_train"))
        return vec3_sub(stop->origin, box_centre(bsp->models[train->model].box));
    const float height =
        lesser(greater(entity_number(train, "height", 0), -MAP_EXTENT_UNITS), MAP_EXTENT_UNITS);
    return vec3_add(stop->origin, (Vec3){0, 0, height});
}

static Brush brush_of(const Bsp *bsp, const Entity *entity)
{
    const Model *model = &bsp->models[entity->model];
    const Entity *first_stop = entity_is_train(entity) ? entity_target(bsp, entity) : NULL;
    Brush brush = {.entity = entity, .model = entity->model};
    brush.origin = first_stop ? train_origin_at(bsp, entity, first_stop) : entity->origin;
    brush.box = box_move(model->box, brush.origin);

    const VisibleClass *class = visible_class_of(entity);
    if (!class)
        return brush;
    const int mode = (int)entity_number(entity, "rendermode", RENDER_OPAQUE);
    const int skin = (int)entity_number(entity, "skin", 0);
    brush.liquid = skin <= SKIN_WATER && skin >= SKIN_LAVA;
    brush.solidity =
        brush.liquid || entity_has_flag(entity, class->passable_flag) ? SOLID_NEVER : class->solidity;
    brush.opacity = opacity_of(entity, mode);
    brush.cut_out = mode == RENDER_CUT_OUT && has_holed_texture(model);
    return brush;
}

void brushes_place(Bsp *bsp)
{
    bsp->brushes = g_new(Brush, bsp->entity_count + 1);
    bsp->brushes[bsp->brush_count++] =
        (Brush){.box = bsp->models[0].box, .solidity = SOLID_ALWAYS, .opacity = 1};
    for (size_t i = 0; i < bsp->entity_count; i++)
        if (bsp->entities[i].model != NO_MODEL)
            bsp->brushes[bsp->brush_count++] = brush_of(bsp, &bsp->entities[i]);
}
