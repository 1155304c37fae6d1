/* The points of a polygon that lie over the centres of cells. */
#pragma once

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/mesh/polygon.h"

typedef struct {
    int cell;
    Vec3 point;

    const Grid *grid;
    const Polygon *polygon;
    Vec3 normal;
    CellRange range;
    int row, row_end_cell;
} GridWalk;

/* Starts before the first point. Borrows the polygon. */
GridWalk grid_walk(const Grid *grid, const Polygon *polygon, Vec3 normal);
bool grid_walk_next(GridWalk *walk);
