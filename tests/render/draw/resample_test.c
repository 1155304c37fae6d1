#include "render/draw/coverage.h"
#include "render/draw/resample.h"
#include "render/draw/theme.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>

enum { SIZE = 96 };

static void paint_with_cairo(const Resampling *from, cairo_surface_t *frame)
{
    cairo_t *cr = cairo_create(frame);
    set_colour(cr, from->fill & COLOUR_WHITE, 1);
    cairo_paint(cr);
    cairo_set_source_surface(cr, from->image, 0, 0);
    cairo_pattern_set_matrix(cairo_get_source(cr), &from->to_image);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_destroy(cr);
}

Test(resample, agrees_with_cairo_at_any_turn_scale_and_offset)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Resampling from = {.image = smooth_image(), .fill = 0xff102030};
    coverage_fill_void(from.image, from.fill);
    cairo_surface_t *ours = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIZE, SIZE);
    cairo_surface_t *theirs = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIZE, SIZE);
    for (int i = 0; i < 200; i++) {
        cairo_matrix_init_translate(&from.to_image, g_rand_int_range(random, -60, 90),
                                    g_rand_int_range(random, -60, 90));
        if (i % 4) {
            const double scale = g_rand_double_range(random, 0.3, 1.7);
            const double turns[] = {0, (i >> 2) * G_PI_2, g_rand_double_range(random, 0, 7)};
            cairo_matrix_rotate(&from.to_image, turns[i % 4 - 1]);
            cairo_matrix_scale(&from.to_image, scale, scale);
        }
        resample(&from, ours, (Rect){0, 0, 37, SIZE});
        resample(&from, ours, (Rect){37, 0, SIZE - 37, SIZE});
        paint_with_cairo(&from, theirs);
        cr_assert_leq(pixels_largest_difference(ours, theirs), 4, "case %d", i);
    }
    cairo_surface_destroy(from.image);
    cairo_surface_destroy(ours);
    cairo_surface_destroy(theirs);
}

Test(resample, a_wide_frame_has_the_same_pixels_in_one_piece_as_in_narrow_ones)
{
    enum { WIDE = 700, NARROW = 7 };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    Resampling from = {.image = smooth_image(), .fill = 0xff102030};
    cairo_surface_t *whole = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDE, SIZE);
    cairo_surface_t *pieced = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDE, SIZE);
    for (int i = 0; i < 30; i++) {
        const double scale = g_rand_double_range(random, 0.05, 0.3);
        cairo_matrix_init_scale(&from.to_image, scale, scale);
        from.to_image.xy = i % 3 ? g_rand_double_range(random, -0.2, 0.2) : 0;
        from.to_image.yx = i % 3 == 2 ? -from.to_image.xy : 0;
        resample(&from, whole, (Rect){0, 0, WIDE, SIZE});
        for (int x = 0; x < WIDE; x += NARROW)
            resample(&from, pieced, (Rect){x, 0, NARROW, SIZE});
        cr_assert_eq(pixels_differing(whole, pieced), 0, "case %d", i);
    }
    cairo_surface_destroy(from.image);
    cairo_surface_destroy(whole);
    cairo_surface_destroy(pieced);
}
