/* A map's walkable floor, packed for the page's walk mode. */
#pragma once

#include "analysis/scene/layer_cover.h"

#include <jansson.h>

/* JSON null if `cover` is NULL, as it is without the map's geometry. */
json_t *ground_describe(const LayerCover *cover);
