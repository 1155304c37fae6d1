/* What stops sight, packed for the page: the map's own trees, so that its cones end where the video's do. */
#pragma once

#include "map/bsp.h"

#include <jansson.h>

/* JSON null without a BSP. */
json_t *sight_trees_describe(const Bsp *bsp);
