#include "analysis/layers/plan.h"

#include "analysis/layers/layers_private.h"
#include "map/bsp/occluders.h"

#include <string.h>

#define BAND_UNITS 32.0F
#define SAME_SPOT_UNITS 2.0F
/* No eyes are further above a floor, even in a jump. */
#define HIGHEST_EYES_UNITS 128.0F
enum { MOST_BANDS = 32 };

/* Where a level plane cuts the face; false if it misses. */
static bool cut_face(const Face *face, Vec3 origin, float z, Wall *wall)
{
    int found = 0;
    for (int i = 0; i < face->corner_count && found < 2; i++) {
        const Vec3 from = vec3_add(face->corners[i], origin);
        const Vec3 to = vec3_add(face->corners[(i + 1) % face->corner_count], origin);
        if ((from.z <= z) != (to.z <= z))
            *(from.z <= z ? &wall->a : &wall->b) =
                vec3_xy(vec3_lerp(from, to, (z - from.z) / (to.z - from.z)));
        found += (from.z <= z) != (to.z <= z);
    }
    return found == 2 && vec2_distance(wall->a, wall->b) >= 1;
}

/* Cuts it in bands, and joins those that are alike: an upright rectangle is one wall. */
static void add_face(GArray *walls, const Face *face, Vec3 origin, float highest)
{
    Box box = BOX_EMPTY;
    for (int i = 0; i < face->corner_count; i++)
        box = box_extend(box, vec3_add(face->corners[i], origin));
    const float height = lesser(box.max.z, highest) - box.min.z;
    const int bands = height >= 1 ? (int)lesser(ceilf(height / BAND_UNITS), MOST_BANDS) : 0;
    const guint first = walls->len;
    for (int band = 0; band < bands; band++) {
        Wall wall = {.low = box.min.z + height * (float)band / (float)bands,
                     .high = box.min.z + height * (float)(band + 1) / (float)bands};
        if (!cut_face(face, origin, (wall.low + wall.high) / 2, &wall))
            continue;
        Wall *below = walls->len > first ? &g_array_index(walls, Wall, walls->len - 1) : NULL;
        if (below && vec2_distance(below->a, wall.a) + vec2_distance(below->b, wall.b) < SAME_SPOT_UNITS)
            below->high = wall.high;
        else
            g_array_append_val(walls, wall);
    }
}

static bool is_wall(const Brush *brush)
{
    return !brush->entity || (brush_stops_sight(brush) && brush->solidity != SOLID_NEVER &&
                              !strstr(brush->entity->classname, "door") && !entity_is_train(brush->entity));
}

GArray *plan_walls(const Layers *layers)
{
    float highest = -INFINITY;
    for (int layer = 0; layer < layers->count; layer++)
        highest = greater(highest, layers->layers[layer].max_height + HIGHEST_EYES_UNITS);
    GArray *walls = g_array_new(false, false, sizeof(Wall));
    const Bsp *bsp = layers->bsp;
    for (const Brush *brush = bsp->brushes; brush < bsp->brushes + bsp->brush_count; brush++) {
        const Model *model = &bsp->models[brush->model];
        for (size_t i = 0; i < model->face_count && is_wall(brush); i++)
            if (model->faces[i].corner_count && model->faces[i].texture->kind != TEXTURE_LIQUID)
                add_face(walls, &model->faces[i], brush->origin, highest);
    }
    return walls;
}

static const Tile *stride_from(const Grid *grid, const Tile *tile, Way way)
{
    FOR_TILES (next, grid, grid_beside(grid, tile->cell, (int)way)) {
        if (tile_is_support(next) && tiles_connect(tile, next) && tiles_are_a_stride_apart(tile, next))
            return next;
    }
    return NULL;
}

GArray *plan_walk_spots(const Layers *layers, float *spacing)
{
    const Grid *grid = &layers->grid;
    g_autofree int *place_of = g_new0(int, grid->tile_count + 1);
    for (size_t i = 0; i < grid->tile_count; i++)
        place_of[i + 1] = place_of[i] + tile_is_support(&grid->tiles[i]);
    GArray *spots = g_array_new(false, false, sizeof(WalkSpot));
    for (size_t i = 0; i < grid->tile_count; i++) {
        const Tile *tile = &grid->tiles[i];
        if (!tile_is_support(tile))
            continue;
        WalkSpot spot = {.feet = tile_position(grid, tile), .layer = tile->layer};
        for (Way way = 0; way < WAY_COUNT; way++) {
            const Tile *next = stride_from(grid, tile, way);
            spot.links[way] = next ? place_of[next - grid->tiles] - place_of[i] : 0;
        }
        g_array_append_val(spots, spot);
    }
    *spacing = CELL_UNITS;
    return spots;
}
