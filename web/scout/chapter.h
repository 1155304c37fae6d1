/* One map's part of the report's data. page/types.js describes it. */
#pragma once

#include "analysis/scouting/dossier.h"

#include <jansson.h>

/* Adds what the user should know to `warnings`. */
json_t *chapter_describe(const ScoutedMap *map, GPtrArray *warnings);
