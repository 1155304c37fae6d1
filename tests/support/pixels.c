#include "tests/support/pixels.h"

#include <glib.h>

static const uint32_t *pixels_of(cairo_surface_t *image)
{
    return (const uint32_t *)cairo_image_surface_get_data(image);
}

static size_t pixel_count(cairo_surface_t *image)
{
    return (size_t)cairo_image_surface_get_width(image) * (size_t)cairo_image_surface_get_height(image);
}

uint32_t pixel_at(cairo_surface_t *image, int x, int y)
{
    return pixels_of(image)[y * cairo_image_surface_get_width(image) + x];
}

size_t pixels_differing(cairo_surface_t *a, cairo_surface_t *b)
{
    const uint32_t *first = pixels_of(a), *second = pixels_of(b);
    size_t differing = 0;
    for (size_t i = pixel_count(a); i > 0; i--)
        differing += first[i - 1] != second[i - 1];
    return differing;
}

int pixels_largest_difference(cairo_surface_t *a, cairo_surface_t *b)
{
    const uint8_t *first = cairo_image_surface_get_data(a), *second = cairo_image_surface_get_data(b);
    int largest = 0;
    for (size_t i = pixel_count(a) * sizeof(uint32_t); i > 0; i--)
        largest = MAX(largest, ABS(first[i - 1] - second[i - 1]));
    return largest;
}
