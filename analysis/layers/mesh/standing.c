#include "analysis/layers/mesh/standing.h"

/* On slopes and stairs a player's box rests above the surface under its centre. */
#define TRODDEN_BELOW_UNITS STRIDE_RISE_UNITS
#define TRODDEN_ABOVE_UNITS 10.0F
#define BENEATH_MAX_UNITS 192.0F
#define BESIDE_MAX_RISE_UNITS 200.0F
#define NEAR_UNITS (2 * CELL_UNITS)
#define CORNER_INSET_SHARE 0.25F

void ballot_cast(Ballot *ballot, int choice, int votes)
{
    for (int i = 0; i < BALLOT_SIZE; i++)
        if (!ballot->votes[i] || ballot->choices[i] == choice) {
            ballot->choices[i] = choice;
            ballot->votes[i] += votes;
            return;
        }
}

int ballot_leader(const Ballot *ballot)
{
    int leader = 0;
    for (int i = 1; i < BALLOT_SIZE; i++)
        if (ballot->votes[i] > ballot->votes[leader])
            leader = i;
    return leader;
}

static void count_trodden(const Grid *grid, const Tile *tile, Standing *standing)
{
    ballot_cast(&standing->trodden_layers, tile->layer, 1);
    if (tile->transition != NO_TRANSITION)
        ballot_cast(&standing->transitions, tile->transition, 1);
    FOR_TILES (other, grid, tile->cell) {
        if (other->layer != tile->layer || !tile_is_floor(other))
            continue;
        standing->boosted += tile->reach == REACH_BOOSTED && other < tile;
        standing->covered += tiles_are_stacked(tile, other) && other > tile;
        standing->bridging += tiles_are_stacked(tile, other) && other < tile;
    }
}

/* The highest tile around the point that is not above it. */
static const Tile *tile_near(const Grid *grid, Vec3 point)
{
    const Tile *best = NULL;
    const CellRange range = grid_around(grid, point, NEAR_UNITS);
    FOR_CELLS (cell, grid, range)
        FOR_TILES (tile, grid, cell)
            if (tile_is_support(tile) && tile->floor <= point.z + TRODDEN_BELOW_UNITS &&
                (!best || tile->floor > best->floor))
                best = tile;
    return best;
}

static StandingKind judge_from_afar(const Grid *grid, Vec3 point, Standing *standing)
{
    const Tile *near = tile_near(grid, point);
    if (!near || point.z - near->floor > BESIDE_MAX_RISE_UNITS)
        return STANDING_APART;
    ballot_cast(&standing->near_layers, near->layer, 1);
    standing->least_rise = lesser(standing->least_rise, point.z - near->floor);
    return point.z - near->floor <= TRODDEN_ABOVE_UNITS ? STANDING_FLUSH : STANDING_BESIDE;
}

static StandingKind judge(const Grid *grid, Vec3 point, bool liquid, Standing *standing)
{
    const int cell = grid_cell_at(grid, vec3_xy(point));
    if (cell == NO_CELL)
        return STANDING_APART;
    const Tile *under = NULL, *over = NULL;
    bool out_of_reach = false;
    FOR_TILES (tile, grid, cell) {
        const float rise = point.z - tile->floor;
        const bool rests = rise >= -TRODDEN_BELOW_UNITS && rise <= TRODDEN_ABOVE_UNITS;
        out_of_reach |= rests && !tile->reach;
        if (tile_is_support(tile) &&
            (rests || (liquid && rise > 0 && point.z <= tile->ceiling + HEADROOM_UNITS))) {
            count_trodden(grid, tile, standing);
            return STANDING_TRODDEN;
        }
        if (rise > 0 && tile_is_floor(tile))
            under = tile;
        if (rise <= 0 && tile_is_support(tile) && !over)
            over = tile;
    }
    if (under && point.z - under->floor > HEADROOM_UNITS)
        return STANDING_OVERHEAD;
    const StandingKind kind = judge_from_afar(grid, point, standing);
    if (kind == STANDING_FLUSH || !over || out_of_reach || over->floor - point.z > BENEATH_MAX_UNITS)
        return kind;
    ballot_cast(&standing->near_layers, over->layer, kind == STANDING_APART);
    return STANDING_BENEATH;
}

static void sample(const Grid *grid, Vec3 point, bool liquid, Standing *standing)
{
    standing->samples[judge(grid, point, liquid, standing)]++;
    standing->sample_count++;
}

Standing standing_of(const Grid *grid, const Polygon *polygon, const Surface *surface)
{
    const bool liquid = face_is_liquid(surface->face, surface->brush);
    const CellRange range = grid_range(grid, polygon_box(polygon));
    Standing standing = {.least_rise = INFINITY};
    for (int row = range.first_row; row <= range.last_row; row++) {
        Vec2 spot = grid_centre(grid, row * grid->columns + range.first_column);
        float left, right;
        if (!polygon_row(polygon, spot.y, &left, &right))
            continue;
        for (int column = range.first_column; column <= range.last_column; column++) {
            if (spot.x >= left && spot.x < right)
                sample(grid,
                       (Vec3){spot.x, spot.y, plane_height(polygon->corners[0], surface->face->normal, spot)},
                       liquid, &standing);
            spot.x += CELL_UNITS;
        }
    }
    /* A thin polygon can slip between the cells' centres. */
    if (standing.sample_count < polygon->count) {
        const Vec3 centre = polygon_centre(polygon);
        for (int i = 0; i < polygon->count; i++)
            sample(grid, vec3_lerp(polygon->corners[i], centre, CORNER_INSET_SHARE), liquid, &standing);
    }
    return standing;
}
