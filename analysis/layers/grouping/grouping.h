/* Divides the tiles that players get to among the layers. */
#pragma once

#include "analysis/layers/corrections.h"
#include "analysis/layers/ground/grid.h"

enum { MAX_LAYERS = 512 };

/* Sets each such tile's `layer`, in no particular order. Returns an array of int: for each layer, the
 * declared layer that it is, or NOT_CORRECTED. NULL if there would be more than MAX_LAYERS. */
GArray *group_tiles(Grid *grid, const Corrections *corrections);
