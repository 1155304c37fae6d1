/* Every layer of a map side by side, so that the author of a correction sees its effect at once. */
#pragma once

#include "render/map/art.h"

/* The caller destroys the image. */
cairo_surface_t *contact_sheet_draw(const Stage *stage, MapArt *art);
