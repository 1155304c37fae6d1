/* What each surface of a map is painted with: its texture and light, or a flat colour. */
#pragma once

#include "render/map/raster/shade.h"

/* Shared by all pictures of one map in one mode. Read-only once made. */
typedef struct Paints Paints;

/* Borrows all. `layers` may be NULL. */
Paints *paints_new(const Bsp *bsp, const Mesh *mesh, const Layers *layers, MapMode mode);
void paints_free(Paints *paints);

Rgba paints_outline(const Paints *paints);
Paint paints_for(const Paints *paints, const Facet *facet);
