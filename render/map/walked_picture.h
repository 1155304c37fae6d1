/* The last resort: a map drawn from where people walked. Read-only once made. */
#pragma once

#include "render/map/art.h"

typedef struct WalkedPicture WalkedPicture;

/* From an array of Stride. Never fails: where nobody walked, the picture is empty and its bounds are a plain
 * square. */
WalkedPicture *walked_picture_new(const GArray *strides);
void walked_picture_free(WalkedPicture *picture);

Box walked_picture_bounds(const WalkedPicture *picture);

/* A new ARGB32 image; transparent where nobody walked. */
cairo_surface_t *walked_picture_draw(const WalkedPicture *picture, const MapWindow *window);
