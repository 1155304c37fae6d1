/* Islands are the parts of a layer that no stride leads onto: crates, roofs, the tops of walls. */
#pragma once

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/layers.h"

/* Grouping goes by height, so it can leave a tall crate in the layer above its floor, and a low roof in the
 * layer of what it covers. This moves the crate down and a wide canopy up; an awning or a room's roof that
 * only a jump leads onto is treated as if it took a boost, so that it hides nothing. The layers must be in
 * order. */
void islands_settle(Grid *grid, const Layer *layers, int layer_count);
