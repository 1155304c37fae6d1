#include "base/reader.h"
#include "render/pixels.h"
#include "web/overlay/live_picture.h"

#include <criterion/criterion.h>

enum { SIDE = 48 };

typedef struct {
    uint32_t version;
    uint32_t pixels[SIDE][SIDE]; /* straight ARGB */
} Viewer;

/* Returns how many pixels came. */
static size_t catch_up(Viewer *viewer, LivePicture *picture)
{
    g_autoptr(GBytes) patch = live_picture_patch(picture, viewer->version, 0);
    if (!patch)
        return 0;
    Reader words = reader_over(g_bytes_get_data(patch, NULL), g_bytes_get_size(patch));
    viewer->version = read_u32(&words);
    cr_assert_eq(read_u32(&words), SIDE);
    cr_assert_eq(read_u32(&words), SIDE);
    size_t count = 0;
    for (uint32_t rects = read_u32(&words); rects > 0; rects--) {
        uint32_t place[4];
        for (size_t i = 0; i < G_N_ELEMENTS(place); i++)
            place[i] = read_u32(&words);
        for (uint32_t i = 0; i < place[2] * place[3]; i++, count++) {
            const uint8_t *rgba = read_bytes(&words, 4);
            viewer->pixels[place[1] + i / place[2]][place[0] + i % place[2]] =
                (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
        }
    }
    cr_assert(!words.overrun && reader_left(&words) == 0);
    return count;
}

static cairo_rectangle_int_t paint_anywhere(cairo_surface_t *image, GRand *random)
{
    const cairo_rectangle_int_t rect = {g_rand_int_range(random, 0, SIDE - 8),
                                        g_rand_int_range(random, 0, SIDE - 8), 8, 6};
    cairo_t *cr = cairo_create(image);
    cairo_set_source_rgba(cr, g_rand_double(random), 0.2, 0.9, g_rand_double(random));
    cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    cairo_fill(cr);
    cairo_destroy(cr);
    return rect;
}

static void expect_same(const Viewer *viewer, cairo_surface_t *image)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        cr_assert_eq(viewer->pixels[i / SIDE][i % SIDE],
                     straight_alpha(image_row(image, i / SIDE)[i % SIDE]));
}

Test(live_picture, viewers_of_any_pace_hold_the_very_pixels_and_get_only_what_changed)
{
    g_autoptr(LivePicture) picture = live_picture_new(SIDE, SIDE);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    static Viewer quick, slow, very_slow;
    for (int frame = 0; frame < 200; frame++) {
        const cairo_rectangle_int_t changed = paint_anywhere(image, random);
        cairo_region_t *damage = cairo_region_create_rectangle(&changed);
        live_picture_show(picture, (PaintedFrame){image, damage}, g_bytes_new_static("{}", 2));
        cairo_region_destroy(damage);
        cr_assert_eq(catch_up(&quick, picture), frame ? 8 * 6 : SIDE * SIDE);
        cr_assert_eq(catch_up(&quick, picture), 0);
        Viewer *due = frame % 67 == 0 ? &very_slow : frame % 7 == 0 ? &slow : &quick;
        catch_up(due, picture);
        expect_same(due, image);
    }
    cairo_surface_destroy(image);
}
