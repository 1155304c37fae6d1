/* Which tiles players can get to. */
#pragma once

#include "analysis/layers/ground/climbs.h"
#include "analysis/layers/ground/grid.h"
#include "analysis/layers/layers.h"

/* Sets each tile's `reach`, and the facts about it. `climbs` is an array of Climb. */
void reach_flood(Grid *grid, const Bsp *bsp, const GArray *climbs, LayerFacts *facts);
