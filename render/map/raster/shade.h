/* The colour of a facet, pixel by pixel. */
#pragma once

#include "render/map/raster/facets.h"
#include "render/map/raster/swatch.h"

/* The byte in a lightmap's texels that leaves a texture as it is. */
#define NEUTRAL_LIGHT_BYTE 64.0F

/* Texels laid over the image, with whole coordinates at their centres. */
typedef struct {
    const Texels *texels;
    Gradient across, down;
} Mapping;

/* How one facet is painted. */
typedef struct {
    Mapping texture, light; /* without texels when flat */
    float compression;      /* see Exposure */
    Rgba low, high;         /* when flat: the colours at the ends of its layer's range */
    Gradient height_share;
    float brightness, opacity;
} Paint;

/* The pixels from this one on to the right. `pixels` has room for `count` rounded up to a whole QUAD. */
void shade_pixels(const Paint *paint, int x, int y, int count, Pixel *pixels);
