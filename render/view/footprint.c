#include "render/view/footprint.h"

#include "analysis/layers/mesh/mesh.h"

/* An end is narrow while it has less ground across it than this share of the most that the map has. */
#define NARROW_SHARE 0.3
#define SITE_ROOM_UNITS 200.0F
enum { CELLS = 64, END_MIN_CELLS = 6, END_MAX_CELLS = 24 };

typedef struct {
    Box bounds;
    bool filled[CELLS][CELLS]; /* by row, then column */
} Cells;

static const Surface *surface_at(const LayerGroups *groups, guint index)
{
    return &g_array_index(layers_mesh(groups->layers)->surfaces, Surface, index);
}

static Box needed_bounds(const LayerGroups *groups)
{
    Box bounds = BOX_EMPTY;
    for (guint i = 0; i < layers_mesh(groups->layers)->surfaces->len; i++)
        if (!layer_group_of(groups, surface_at(groups, i)->layer)->has_inset)
            bounds = box_union(bounds, surface_at(groups, i)->box);
    return box_is_empty(bounds) ? layers_bounds(groups->layers) : bounds;
}

static int cell_of(float value, float low, float high)
{
    return (int)lesser(greater((value - low) / (high - low) * CELLS, 0), CELLS - 1);
}

static void fill(Cells *cells, Box box)
{
    const Vec3 low = cells->bounds.min, high = cells->bounds.max;
    for (int row = cell_of(box.min.y, low.y, high.y); row <= cell_of(box.max.y, low.y, high.y); row++)
        for (int column = cell_of(box.min.x, low.x, high.x); column <= cell_of(box.max.x, low.x, high.x);
             column++)
            cells->filled[row][column] = true;
}

static Vec3 corner_of(const Cells *cells, int column, int row)
{
    const Vec3 size = vec3_sub(cells->bounds.max, cells->bounds.min);
    return vec3_add(cells->bounds.min,
                    (Vec3){size.x * (float)column / CELLS, size.y * (float)row / CELLS, 0});
}

static GArray *list_runs(const Cells *cells)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Box));
    for (int row = 0; row < CELLS; row++)
        for (int first = 0, end = 0; first < CELLS; first = ++end) {
            while (end < CELLS && cells->filled[row][end])
                end++;
            const Box run = {corner_of(cells, first, row), corner_of(cells, end, row + 1)};
            if (end > first)
                g_array_append_val(runs, run);
        }
    return runs;
}

/* In cells, from the first or the last of `widths`; 0 if that end is too short to matter. */
static int narrow_length(const int widths[CELLS], bool from_last)
{
    int widest = 0, length = 0;
    for (int i = 0; i < CELLS; i++)
        widest = MAX(widest, widths[i]);
    while (length < END_MAX_CELLS && widths[from_last ? CELLS - 1 - length : length] < NARROW_SHARE * widest)
        length++;
    return length < END_MIN_CELLS ? 0 : length;
}

static Box core_of(const Cells *cells, const Stage *stage)
{
    int by_column[CELLS] = {0}, by_row[CELLS] = {0};
    for (int row = 0; row < CELLS; row++)
        for (int column = 0; column < CELLS; column++) {
            by_column[column] += cells->filled[row][column];
            by_row[row] += cells->filled[row][column];
        }
    Box core = {
        corner_of(cells, narrow_length(by_column, false), narrow_length(by_row, false)),
        corner_of(cells, CELLS - narrow_length(by_column, true), CELLS - narrow_length(by_row, true))};
    for (size_t i = 0; i < stage->zone_count; i++) {
        const Zone *zone = &stage->zones[i];
        if (zone->kind == ZONE_BOMB_SITE)
            core = box_union(core, box_grow(zone->bounds, SITE_ROOM_UNITS));
    }
    return core;
}

Footprint footprint_of_box(Box bounds)
{
    return (Footprint){bounds, bounds, NULL};
}

Footprint footprint_new(const Stage *stage, const LayerGroups *groups, float margin)
{
    Cells cells = {.bounds = box_grow(needed_bounds(groups), margin)};
    for (guint i = 0; i < layers_mesh(groups->layers)->surfaces->len; i++)
        fill(&cells, surface_at(groups, i)->box);
    return (Footprint){cells.bounds, core_of(&cells, stage), list_runs(&cells)};
}

void footprint_clear(Footprint *footprint)
{
    g_clear_pointer(&footprint->ground, g_array_unref);
}
