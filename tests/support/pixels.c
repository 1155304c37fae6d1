#include "tests/support/pixels.h"

#include "render/draw/theme.h"
#include "render/pixels.h"

static const uint32_t *pixels_of(cairo_surface_t *image)
{
    return (const uint32_t *)cairo_image_surface_get_data(image);
}

static size_t pixel_count(cairo_surface_t *image)
{
    return (size_t)cairo_image_surface_get_width(image) * (size_t)cairo_image_surface_get_height(image);
}

uint32_t *writable_row(cairo_surface_t *image, int y)
{
    return (uint32_t *)image_row(image, y);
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

cairo_surface_t *smooth_image(void)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 48);
    cairo_t *cr = cairo_create(image);
    cairo_pattern_t *gradient = cairo_pattern_create_radial(30, 24, 0, 30, 24, 20);
    add_colour_stop(gradient, 0, 0xff8000, 1);
    add_colour_stop(gradient, 1, 0x0040ff, 0);
    cairo_set_source(cr, gradient);
    cairo_paint(cr);
    cairo_pattern_destroy(gradient);
    cairo_destroy(cr);
    return image;
}
