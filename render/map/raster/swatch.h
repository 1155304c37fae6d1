/* A texture ready for drawing at any scale. */
#pragma once

#include "map/bsp.h"

/* Red, green, blue and opacity from 0 to 1, the colours multiplied by the opacity. */
typedef float Rgba __attribute__((vector_size(4 * sizeof(float))));

enum { ALPHA = 3, SWATCH_MAX_LEVELS = 13 };

typedef struct {
    uint8_t (*texels)[4];
    int width, height;
    float across, down; /* its texels for each one of the full texture */
} SwatchLevel;

/* Each level is half the size of the one before, down to one texel. */
typedef struct {
    SwatchLevel levels[SWATCH_MAX_LEVELS];
    int level_count;
} Swatch;

/* A missing texture gives one calm colour. */
Swatch *swatch_new(const Texture *texture, bool with_holes);
void swatch_free(Swatch *swatch);

Rgba swatch_mean(const Swatch *swatch);

/* The sharpest level that does not alias when a pixel spans this many texels. */
const SwatchLevel *swatch_level(const Swatch *swatch, float texels_per_pixel);

static inline Rgba rgba_of_bytes(const uint8_t bytes[4])
{
    typedef int32_t Channels __attribute__((vector_size(sizeof(Rgba))));
    int32_t packed;
    memcpy(&packed, bytes, sizeof packed);
    packed = GINT32_FROM_LE(packed);
    return __builtin_convertvector(((Channels){packed, packed >> 8, packed >> 16, packed >> 24} & 0xff),
                                   Rgba);
}

static inline float rgba_luma(Rgba colour)
{
    return 0.3F * colour[0] + 0.59F * colour[1] + 0.11F * colour[2];
}

static inline Rgba rgba_mix(Rgba from, Rgba to, float share)
{
    return from + (to - from) * share;
}

/* Splits a coordinate into the two texels around it, wrapped, and returns the share of the second. */
static inline float swatch_wrap(float at, int size, int *first, int *second)
{
    const int whole = (int)at - (at < 0);
    *first = size & (size - 1) ? (whole % size + size) % size : whole & (size - 1);
    *second = *first + 1 < size ? *first + 1 : 0;
    return at - (float)whole;
}

/* At coordinates in texels of the full texture. */
static inline Rgba swatch_sample(const SwatchLevel *level, float s, float t)
{
    int left, right, top, bottom;
    const float across = swatch_wrap(s * level->across - 0.5F, level->width, &left, &right);
    const float down = swatch_wrap(t * level->down - 0.5F, level->height, &top, &bottom);
    top *= level->width;
    bottom *= level->width;
    const Rgba upper =
        rgba_mix(rgba_of_bytes(level->texels[top + left]), rgba_of_bytes(level->texels[top + right]), across);
    const Rgba lower = rgba_mix(rgba_of_bytes(level->texels[bottom + left]),
                                rgba_of_bytes(level->texels[bottom + right]), across);
    return rgba_mix(upper, lower, down) * (1.0F / 255);
}
