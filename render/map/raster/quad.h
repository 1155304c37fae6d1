/* Arithmetic on four values at once: the channels of a colour, or one channel of four pixels in a row. */
#pragma once

#include <stdint.h>

enum { QUAD = 4, ALPHA = 3 };

typedef float Floats __attribute__((vector_size(QUAD * sizeof(float))));
typedef int32_t Ints __attribute__((vector_size(QUAD * sizeof(int32_t))));

/* Red, green, blue and opacity from 0 to 1, the colours multiplied by the opacity. */
typedef Floats Rgba;

/* The same in bytes, as in cairo's ARGB32. */
typedef uint32_t Pixel;

typedef struct {
    Floats red, green, blue, alpha;
} Colours;

static inline Floats floats_of(Ints whole)
{
    return __builtin_convertvector(whole, Floats);
}

/* Rounds towards zero. */
static inline Ints ints_of(Floats values)
{
    return __builtin_convertvector(values, Ints);
}

static inline Floats floats_all(float value)
{
    return (Floats){value, value, value, value};
}

static inline Floats floats_choose(Ints condition, Floats yes, Floats no)
{
    return (Floats)((condition & (Ints)yes) | (~condition & (Ints)no));
}

static inline Floats floats_greater(Floats a, Floats b)
{
    return floats_choose(a > b, a, b);
}

/* NaN gives `least`. */
static inline Floats floats_within(Floats values, float least, float most)
{
    values = floats_greater(values, floats_all(least));
    return floats_choose(values < most, values, floats_all(most));
}

static inline Floats floats_mix(Floats from, Floats to, Floats share)
{
    return from + (to - from) * share;
}

#define LUMA(red, green, blue) (0.3F * (red) + 0.59F * (green) + 0.11F * (blue))

static inline Pixel pixel_of_bytes(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return alpha << 24 | red << 16 | green << 8 | blue;
}

static inline Rgba rgba_of(Pixel pixel)
{
    return floats_of((Ints){(int32_t)(pixel >> 16), (int32_t)(pixel >> 8), (int32_t)(pixel & 0xff),
                            (int32_t)(pixel >> 24)} &
                     0xff) *
           (1.0F / 255);
}

static inline Pixel pixel_of(Rgba colour)
{
    const Ints bytes = ints_of(colour * 255 + 0.5F);
    return pixel_of_bytes((uint32_t)bytes[0], (uint32_t)bytes[1], (uint32_t)bytes[2], (uint32_t)bytes[ALPHA]);
}
