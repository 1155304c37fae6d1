#include "analysis/scene/layer_cover.h"

#include <stdlib.h>

enum { PLAYED_MIN_SECONDS = 3, CELLS_MAX_ACROSS = 256, PATCH_MIN_CELLS = 24 };
/* A roof has less than this share of all time, and this many times as much is spent under it. */
#define ROOF_MAX_SHARE 0.02
#define ROOF_MIN_RATIO 5.0
#define CELL_UNITS 32.0F
#define HEADROOM_UNITS 48.0F
#define MARGIN_UNITS 96.0F
/* A patch is shown if it has this share of the time spent under cover, or of the covered area. */
#define PATCH_MIN_SHARE 0.08

typedef struct {
    Box bounds;
    float cell;
    int columns, rows;
    bool *covered, *has_landmark;
    int *seconds;
    int total_cells, total_seconds;
} CoverGrid;

typedef struct {
    Box bounds;
    int cells, seconds;
    bool has_landmark;
} Patch;

static bool lies_over(const Layers *layers, int layer, Spot spot)
{
    float z = 0;
    return layer != spot.layer && layers_height_at(layers, layer, vec3_xy(spot.position), &z) &&
           z > spot.position.z + HEADROOM_UNITS;
}

bool layer_cover_hides(const LayerCover *cover, Spot spot)
{
    for (int layer = 0; layer < layers_count(cover->layers); layer++)
        if (cover->played[layer] && lies_over(cover->layers, layer, spot))
            return true;
    return false;
}

bool layer_cover_is_roof(const LayerCover *cover, Spot spot)
{
    if (spot.layer == NO_LAYER || cover->played[spot.layer])
        return false;
    for (int layer = 0; layer < spot.layer; layer++) {
        float z = 0;
        if (cover->played[layer] && layers_height_at(cover->layers, layer, vec3_xy(spot.position), &z))
            return true;
    }
    return false;
}

/* A roof that someone climbed once is not played on, if that would hide where the match is. */
static bool is_played(const Layers *layers, int layer, const GArray *spots)
{
    guint on = 0, under = 0;
    for (guint i = 0; i < spots->len; i++) {
        on += g_array_index(spots, Spot, i).layer == layer;
        under += lies_over(layers, layer, g_array_index(spots, Spot, i));
    }
    return on >= PLAYED_MIN_SECONDS && (on >= ROOF_MAX_SHARE * spots->len || under <= ROOF_MIN_RATIO * on);
}

static void find_played(LayerCover *cover, const GArray *spots)
{
    const int count = layers_count(cover->layers);
    bool any = false;
    cover->played = g_new0(bool, count);
    for (int layer = 0; layer < count; layer++) {
        cover->played[layer] = is_played(cover->layers, layer, spots);
        any |= cover->played[layer];
    }
    for (int layer = 0; layer < count; layer++)
        cover->played[layer] |= !any || layers_get(cover->layers, layer)->landmarks->len > 0;
}

static Vec3 cell_centre(const CoverGrid *grid, int cell)
{
    const int column = cell % grid->columns, row = cell / grid->columns;
    return vec3_add(grid->bounds.min,
                    (Vec3){((float)column + 0.5F) * grid->cell, ((float)row + 0.5F) * grid->cell, 0});
}

static CoverGrid cover_grid(const LayerCover *cover, int layer)
{
    CoverGrid grid = {.bounds = layers_get(cover->layers, layer)->bounds};
    const Vec3 size = box_is_empty(grid.bounds) ? (Vec3){0} : vec3_sub(grid.bounds.max, grid.bounds.min);
    grid.cell = greater(CELL_UNITS, greater(size.x, size.y) / CELLS_MAX_ACROSS);
    grid.columns = (int)(size.x / grid.cell) + 1;
    grid.rows = (int)(size.y / grid.cell) + 1;
    const int cells = grid.columns * grid.rows;
    grid.covered = g_new(bool, cells);
    grid.has_landmark = g_new0(bool, cells);
    grid.seconds = g_new0(int, cells);
    for (int cell = 0; cell < cells; cell++) {
        Spot spot = {cell_centre(&grid, cell), layer};
        grid.covered[cell] =
            !box_is_empty(grid.bounds) &&
            layers_height_at(cover->layers, layer, vec3_xy(spot.position), &spot.position.z) &&
            layer_cover_hides(cover, spot);
        grid.total_cells += grid.covered[cell];
    }
    return grid;
}

/* -1 outside the grid. */
static int cell_at(const CoverGrid *grid, Vec3 position)
{
    if (!box_contains_xy(grid->bounds, vec3_xy(position)))
        return -1;
    const Vec3 offset = vec3_sub(position, grid->bounds.min);
    return (int)(offset.y / grid->cell) * grid->columns + (int)(offset.x / grid->cell);
}

static void mark_landmarks(CoverGrid *grid, const GArray *landmarks)
{
    for (guint i = 0; i < landmarks->len; i++) {
        const int cell = cell_at(grid, g_array_index(landmarks, Vec3, i));
        if (cell >= 0)
            grid->has_landmark[cell] = true;
    }
}

static void count_visits(CoverGrid *grid, int layer, const GArray *spots)
{
    for (guint i = 0; i < spots->len; i++) {
        const Spot spot = g_array_index(spots, Spot, i);
        const int cell = spot.layer == layer ? cell_at(grid, spot.position) : -1;
        if (cell < 0)
            continue;
        grid->seconds[cell]++;
        grid->total_seconds += grid->covered[cell];
    }
}

/* Takes the covered cells that hang together with `first` off the grid. */
static Patch take_patch(CoverGrid *grid, int first)
{
    Patch patch = {.bounds = BOX_EMPTY};
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(open, first);
    grid->covered[first] = false;
    for (guint next = 0; next < open->len; next++) {
        const int cell = g_array_index(open, int, next);
        patch = (Patch){box_extend(patch.bounds, cell_centre(grid, cell)), patch.cells + 1,
                        patch.seconds + grid->seconds[cell], patch.has_landmark || grid->has_landmark[cell]};
        for (int way = 0; way < 9; way++) {
            const int column = cell % grid->columns + way % 3 - 1, row = cell / grid->columns + way / 3 - 1;
            const int neighbour = row * grid->columns + column;
            if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows &&
                grid->covered[neighbour]) {
                grid->covered[neighbour] = false;
                g_array_append_val(open, neighbour);
            }
        }
    }
    return patch;
}

/* Scraps under far-off ledges would blow the inset up, and are left to the main picture. */
static CoveredPart covered_part(const LayerCover *cover, int layer, const GArray *spots)
{
    CoverGrid grid = cover_grid(cover, layer);
    count_visits(&grid, layer, spots);
    mark_landmarks(&grid, layers_get(cover->layers, layer)->landmarks);
    CoveredPart part = {.layer = layer, .bounds = BOX_EMPTY};
    for (int cell = 0; cell < grid.columns * grid.rows; cell++) {
        const Patch patch = grid.covered[cell] ? take_patch(&grid, cell) : (Patch){0};
        const bool busy = patch.seconds > PATCH_MIN_SHARE * grid.total_seconds;
        const bool large = patch.cells > PATCH_MIN_SHARE * grid.total_cells;
        if (patch.cells >= PATCH_MIN_CELLS && (busy || large || patch.has_landmark)) {
            part.has_landmark |= patch.has_landmark;
            part.bounds = box_union(part.bounds, box_grow(patch.bounds, MARGIN_UNITS));
            part.seconds += patch.seconds;
        }
    }
    g_free(grid.covered);
    g_free(grid.has_landmark);
    g_free(grid.seconds);
    return part;
}

static bool matters_less(const CoveredPart *a, const CoveredPart *b)
{
    return a->has_landmark != b->has_landmark ? b->has_landmark : a->seconds < b->seconds;
}

static void drop_quietest(LayerCover *cover)
{
    size_t quietest = 0;
    for (size_t i = 1; i < cover->covered_count; i++)
        if (matters_less(&cover->covered[i], &cover->covered[quietest]))
            quietest = i;
    cover->covered_count--;
    memmove(&cover->covered[quietest], &cover->covered[quietest + 1],
            (cover->covered_count - quietest) * sizeof(CoveredPart));
}

LayerCover *layer_cover_new(const Layers *layers, const GArray *spots, size_t most_covered)
{
    LayerCover *cover = g_new0(LayerCover, 1);
    cover->layers = layers;
    cover->covered = g_new(CoveredPart, layers_count(layers));
    find_played(cover, spots);
    for (int layer = layers_count(layers) - 1; layer >= 0; layer--) {
        if (!cover->played[layer])
            continue;
        const CoveredPart part = covered_part(cover, layer, spots);
        if (!box_is_empty(part.bounds) && (part.seconds > 0 || part.has_landmark || spots->len == 0))
            cover->covered[cover->covered_count++] = part;
    }
    while (cover->covered_count > most_covered)
        drop_quietest(cover);
    return cover;
}

void layer_cover_free(LayerCover *cover)
{
    if (!cover)
        return;
    g_free(cover->played);
    g_free(cover->covered);
    g_free(cover);
}
