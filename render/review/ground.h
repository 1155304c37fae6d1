/* A map's walls and walkable floor, packed for the page's view cones and its walk mode. */
#pragma once

#include "analysis/stage.h"

#include <jansson.h>

/* JSON null without the map's geometry. */
json_t *ground_describe(const Stage *stage);
