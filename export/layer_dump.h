/* The layer dump: one document, printed as JSON or as key=value lines. */
#pragma once

#include "analysis/selection/selection.h"

#include <jansson.h>

/* What the map's pictures are made from, and what was asked for: "layers", "overview" and so on. */
json_t *layer_dump_new(const Stage *stage, const char *image_source, const char *asked_source);

/* Adds the state of the layer selection, and an empty image cache. */
void layer_dump_add_moment(json_t *dump, const Selection *selection);

/* Adds to that cache. `last_use` counts only if the slot is valid. */
void layer_dump_add_cache_slot(json_t *dump, int layer, bool valid, uint64_t last_use);

/* A list gives its length, followed by the lines of each of its items. The caller frees the text. */
char *layer_dump_lines(json_t *dump);
