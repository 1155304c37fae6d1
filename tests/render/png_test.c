#include "render/pixels.h"
#include "render/png.h"
#include "tests/support/pixels.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

enum { WIDTH = 37, HEIGHT = 21 };

static void assert_round_trip(int least_alpha, cairo_format_t format_read)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int alpha = g_rand_int_range(random, least_alpha, 256);
        uint32_t pixel = (uint32_t)alpha;
        for (int channel = 0; channel < 3; channel++)
            pixel = pixel << 8 | (uint32_t)g_rand_int_range(random, 0, alpha + 1);
        writable_row(image, i / WIDTH)[i % WIDTH] = pixel;
    }
    cr_assert(image_save_png(image, scratch_path("a.png"), false, NULL));
    cairo_surface_t *read = cairo_image_surface_create_from_png(scratch_path("a.png"));
    cr_assert_eq(cairo_image_surface_get_format(read), format_read);
    for (int y = 0; y < HEIGHT; y++)
        cr_assert_arr_eq(image_row(read, y), image_row(image, y), WIDTH * sizeof(uint32_t));
    cairo_surface_destroy(read);
    cairo_surface_destroy(image);
}

Test(png, an_opaque_image_comes_back_exactly_and_without_alpha)
{
    assert_round_trip(255, CAIRO_FORMAT_RGB24);
}

Test(png, a_translucent_image_comes_back_exactly)
{
    assert_round_trip(0, CAIRO_FORMAT_ARGB32);
}
