/* One layer's picture with its places outlined and named. */
#pragma once

#include "render/map/art.h"

/* Shows what map_place_at says of the floor in each pixel, and a grid from which to read coordinates for a
 * places file. The window has +y up and is not turned. The caller destroys the image. */
cairo_surface_t *place_chart_draw(const Stage *stage, MapArt *art, int layer, const MapWindow *window);
