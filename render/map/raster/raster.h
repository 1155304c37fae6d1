/* Draws a mesh from above. */
#pragma once

#include "render/map/raster/paint.h"

/* A new ARGB32 image. Smoothing takes several samples of the edges in each pixel, but one of the colour. */
cairo_surface_t *raster_draw(const Facets *facets, const Paints *paints, bool smoothing);

/* The height of what shows at each spot within the window; NAN where nothing does. Water shows its bed. */
void raster_probe(const Facets *facets, const Vec2 *spots, size_t count, float *heights);
