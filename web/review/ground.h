/* A map's walkable floor, packed for the page's walk mode. */
#pragma once

#include "analysis/scene/layer_groups.h"

#include <jansson.h>

/* JSON null if `groups` is NULL, as it is without the map's geometry. */
json_t *ground_describe(const LayerGroups *groups);
