#include "analysis/layers/grouping/islands.h"

#include "analysis/layers/grouping/overlap.h"

enum { ISLAND_MAX_TILES = 2 * OVERLAP_MIN_CELLS, ROOF_MIN_CELLS = 48 };

#define CRATE_MAX_UNITS 136.0F
#define ROOF_MAX_LIFT_UNITS 256.0F

static void gather(const Grid *grid, Tile *start, bool *met, GPtrArray *island)
{
    g_ptr_array_set_size(island, 0);
    g_ptr_array_add(island, start);
    met[start - grid->tiles] = true;
    for (guint i = 0; i < island->len; i++) {
        const Tile *tile = island->pdata[i];
        for (int side = 0; side < SIDE_COUNT_OF_CELL; side++)
            FOR_TILES (next, grid, grid_beside(grid, tile->cell, side))
                if (next->layer == tile->layer && !met[next - grid->tiles] &&
                    tiles_are_a_stride_apart(tile, next)) {
                    met[next - grid->tiles] = true;
                    g_ptr_array_add(island, next);
                }
    }
}

typedef struct {
    bool fixed; /* by a correction, or since a stride leads from it into another layer */
    float mean_height;
    int rim;        /* sides at which it drops to a floor */
    int rim_below;  /* those at which that floor is near, and of the layer below */
    int stacked[3]; /* cells over or under the layer below, its own and the one above */
} Island;

static void inspect_rim(const Grid *grid, const Tile *tile, Island *island)
{
    for (int side = 0; side < SIDE_COUNT_OF_CELL; side++)
        FOR_TILES (next, grid, grid_beside(grid, tile->cell, side)) {
            const float drop = tile->floor - next->floor;
            if (!next->reach || !tiles_connect(tile, next))
                continue;
            island->fixed |= next->layer != tile->layer && tiles_are_a_stride_apart(tile, next);
            island->rim += drop > STRIDE_RISE_UNITS;
            island->rim_below +=
                drop > STRIDE_RISE_UNITS && drop <= CRATE_MAX_UNITS && next->layer == tile->layer - 1;
        }
}

static Island inspect(const Grid *grid, const GPtrArray *tiles)
{
    Island island = {0};
    for (guint i = 0; i < tiles->len; i++) {
        const Tile *tile = tiles->pdata[i];
        island.fixed |= tile->corrected;
        island.mean_height += tile->floor / (float)tiles->len;
        inspect_rim(grid, tile, &island);
        FOR_TILES (other, grid, tile->cell)
            if (tiles_are_stacked(tile, other) && ABS(other->layer - tile->layer) <= 1)
                island.stacked[other->layer - tile->layer + 1]++;
    }
    return island;
}

static int better_layer(const Island *island, int own, const Layer *layers, int layer_count)
{
    if (island->fixed)
        return own;
    if (!island->stacked[0] && 2 * island->rim_below > island->rim)
        return own - 1;
    const bool is_roof =
        island->stacked[1] >= ROOF_MIN_CELLS && island->mean_height >= layers[own].height + HEADROOM_UNITS;
    if (is_roof && own + 1 < layer_count && !layers[own + 1].name &&
        4 * island->stacked[2] < island->stacked[1] &&
        layers[own + 1].height - island->mean_height <= ROOF_MAX_LIFT_UNITS)
        return own + 1;
    return own;
}

void islands_settle(Grid *grid, const Layer *layers, int layer_count)
{
    g_autofree bool *met = g_new0(bool, grid->tile_count);
    g_autofree size_t *sizes = g_new0(size_t, layer_count);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    FOR_ALL_TILES (tile, grid)
        if (tile->reach)
            sizes[tile->layer]++;
    FOR_ALL_TILES (start, grid) {
        if (layer_count == 1 || !start->reach || met[start - grid->tiles])
            continue;
        const int own = start->layer;
        gather(grid, start, met, tiles);
        if (tiles->len > ISLAND_MAX_TILES || (size_t)2 * tiles->len > sizes[own])
            continue;
        const Island island = inspect(grid, tiles);
        const int layer = better_layer(&island, own, layers, layer_count);
        for (guint i = 0; i < tiles->len; i++)
            ((Tile *)tiles->pdata[i])->layer = (int16_t)layer;
        sizes[own] -= tiles->len;
        sizes[layer] += tiles->len;
    }
}
