/* The layer dump: one document, printed as JSON or as key=value lines. */
#pragma once

#include "analysis/selection/selection.h"
#include "render/map/art.h"

#include <jansson.h>

json_t *layer_dump_new(const Stage *stage, const MapArt *art, MapMode mode);

/* Adds the state of the layer selection and of the image cache. */
void layer_dump_add_moment(json_t *dump, const Selection *selection, MapArt *art);

/* A list gives its length, followed by the lines of each of its items. The caller frees the text. */
char *layer_dump_lines(json_t *dump);
