/* Comparing ARGB32 images of one size. */
#pragma once

#include <cairo.h>
#include <stddef.h>
#include <stdint.h>

uint32_t pixel_at(cairo_surface_t *image, int x, int y);
size_t pixels_differing(cairo_surface_t *a, cairo_surface_t *b);

/* In any one channel. */
int pixels_largest_difference(cairo_surface_t *a, cairo_surface_t *b);
