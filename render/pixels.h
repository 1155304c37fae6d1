/* The pixels of a cairo image, as 0xAARRGGBB. */
#pragma once

#include <cairo.h>
#include <stddef.h>
#include <stdint.h>

static inline const uint32_t *image_row(cairo_surface_t *image, int y)
{
    const size_t stride = (size_t)cairo_image_surface_get_stride(image);
    return (const uint32_t *)(cairo_image_surface_get_data(image) + (size_t)y * stride);
}

/* Cairo multiplies colours by their alpha; files hold them straight. */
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
