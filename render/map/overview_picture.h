/* The map's authored overview, as a picture. Read-only once made. */
#pragma once

#include "render/map/art.h"

typedef struct OverviewPicture OverviewPicture;

/* Decodes the image. NULL, with the cause, if the map has no overview or it is damaged. */
OverviewPicture *overview_picture_new(const Map *map, GError **error);
void overview_picture_free(OverviewPicture *picture);

/* What is not background; its z means nothing. */
Box overview_picture_bounds(const OverviewPicture *picture);

/* A new ARGB32 image; transparent where there is no map. */
cairo_surface_t *overview_picture_draw(const OverviewPicture *picture, const MapWindow *window);
