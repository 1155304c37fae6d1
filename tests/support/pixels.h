/* Making and reading ARGB32 images, and comparing those of one size. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stddef.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

uint32_t *writable_row(cairo_surface_t *image, int y);
uint32_t pixel_at(cairo_surface_t *image, int x, int y);
size_t pixels_differing(cairo_surface_t *a, cairo_surface_t *b);

/* In any one channel. */
int pixels_largest_difference(cairo_surface_t *a, cairo_surface_t *b);

/* A small image of a round gradient that fades to nothing. */
cairo_surface_t *smooth_image(void);
