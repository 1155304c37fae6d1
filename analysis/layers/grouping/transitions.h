/* What connects the layers: stairs and ramps, ladders and lifts. */
#pragma once

#include "analysis/layers/ground/climbs.h"
#include "analysis/layers/ground/grid.h"
#include "analysis/layers/layers.h"

/* The space in which feet are on a ladder or a lift. */
typedef struct {
    Box box;
    int transition;
} Shaft;

/* Appends a Transition for each flight of stairs and each ramp, and marks its tiles. Moves the boundary
 * between its layers towards its middle, except where a correction fixed it. */
void transitions_find_slopes(Grid *grid, GArray *transitions);

/* Appends a Transition and a Shaft for each pair of layers that one of the climbs connects. */
void transitions_find_shafts(const Grid *grid, const GArray *climbs, GArray *transitions, GArray *shafts);
