#include "analysis/layers/plan.h"

#include "analysis/layers/layers_private.h"

#include <string.h>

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
