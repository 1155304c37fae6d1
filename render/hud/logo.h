/* Teams' and events' logos, which come in any shape and colour. */
#pragma once

#include "render/draw/theme.h"

/* A new image without the empty margins, no larger than is ever drawn, and on a plate if it would not show on
 * `ground`. */
cairo_surface_t *logo_prepare(cairo_surface_t *image, Colour ground);

/* How wide it is drawn in a box; 0 for NULL. */
double logo_width(cairo_surface_t *logo, Vec2 box);

/* Centred on that point; NULL draws nothing. */
void logo_draw(cairo_t *cr, cairo_surface_t *logo, Vec2 box, double x, double y);
