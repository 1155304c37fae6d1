#include "analysis/layers/ground/walk.h"

GridWalk grid_walk(const Grid *grid, const Polygon *polygon, Vec3 normal)
{
    const CellRange range = grid_range(grid, polygon_box(polygon));
    return (GridWalk){
        .grid = grid, .polygon = polygon, .normal = normal, .range = range, .row = range.first_row - 1};
}

/* The first cell of the row whose centre is at or after `x`. */
static int cell_from(const GridWalk *walk, float x)
{
    const int column = (int)ceilf((x - walk->grid->corner.x) / CELL_UNITS - 0.5F);
    return walk->row * walk->grid->columns +
           CLAMP(column, walk->range.first_column, walk->range.last_column + 1);
}

bool grid_walk_next(GridWalk *walk)
{
    for (walk->cell++; walk->cell >= walk->row_end_cell;) {
        if (++walk->row > walk->range.last_row)
            return false;
        float left, right;
        if (polygon_row(walk->polygon, grid_centre(walk->grid, walk->row * walk->grid->columns).y, &left,
                        &right)) {
            walk->cell = cell_from(walk, left);
            walk->row_end_cell = cell_from(walk, right);
        }
    }
    const Vec2 spot = grid_centre(walk->grid, walk->cell);
    walk->point = (Vec3){spot.x, spot.y, plane_height(walk->polygon->corners[0], walk->normal, spot)};
    return true;
}
