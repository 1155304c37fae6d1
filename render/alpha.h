/* Cairo multiplies colours by their alpha; files hold them straight. */
#pragma once

#include <stdint.h>

/* From and to 0xAARRGGBB. */
static inline uint32_t straight_alpha(uint32_t pixel)
{
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255)
        return pixel;
    uint32_t straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t level = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
        straight |= (level < 255 ? level : 255) << shift;
    }
    return straight;
}
