/* Heat drawn over the map, one panel for each group of layers, sized by its use, with a title and a legend.
 */
#pragma once

#include "analysis/scene/heat.h"
#include "render/map/art.h"

/* `rounds` is the selection as typed, for the title; may be NULL. `trim` is as for poster_begin. */
cairo_surface_t *heatmap_draw(const Heat *heat, MapArt *art, const char *rounds, int width, int height,
                              bool trim);
