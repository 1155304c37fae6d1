/* Textures and lightmaps, ready for drawing at any scale. */
#pragma once

#include "map/bsp.h"
#include "render/map/raster/quad.h"

enum { SWATCH_MAX_LEVELS = 13 };

/* Has one more column and row than its size says, so that each texel has neighbours to blend with. */
typedef struct {
    Pixel *texels;
    int width, height;
} Texels;

/* Each level is half the size of the one before, down to one texel. */
typedef struct {
    Texels levels[SWATCH_MAX_LEVELS];
    int level_count;
} Swatch;

/* All zero. The caller frees `texels`. */
Texels texels_new(int width, int height);

static inline Pixel *texels_row(const Texels *texels, int y)
{
    return texels->texels + (size_t)y * (size_t)(texels->width + 1);
}

/* A missing texture gives one calm colour. */
Swatch *swatch_new(const Texture *texture, bool with_holes);
void swatch_free(Swatch *swatch);

Rgba swatch_mean(const Swatch *swatch);

/* The sharpest level that does not alias when a pixel spans this many texels of the first. */
const Texels *swatch_level(const Swatch *swatch, float texels_per_pixel);
