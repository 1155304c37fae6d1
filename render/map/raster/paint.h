/* The colour of a surface at a spot: textured and lit, or flat. */
#pragma once

#include "render/map/raster/exposure.h"
#include "render/map/raster/facets.h"

/* What all pictures of one map in one mode share. Read-only once made. */
typedef struct Paints Paints;

/* How one facet is painted. */
typedef struct {
    const Facet *facet;
    const SwatchLevel *texture; /* NULL when flat */
    Rgba gain;
    const LightCurve *light_curve;
    Rgba low, high; /* when flat: the colours at the ends of its layer's range */
    Gradient height_share;
    float opacity;
} Paint;

/* Borrows all. `layers` may be NULL. */
Paints *paints_new(const Bsp *bsp, const Mesh *mesh, const Layers *layers, MapMode mode);
void paints_free(Paints *paints);

Rgba paints_outline(const Paints *paints);
Paint paints_for(const Paints *paints, const Facet *facet);

/* The colours of `count` pixels from this one on to the right. */
void paint_pixels(const Paint *paint, int x, int y, int count, Rgba *colours);
