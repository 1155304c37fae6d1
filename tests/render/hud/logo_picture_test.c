#include "render/hud/logo.h"
#include "tests/support/screen.h"

#include <criterion/criterion.h>

/* A bar in the middle of a clear square. */
static cairo_surface_t *wide_logo(Colour colour)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1000, 1000);
    cairo_t *cr = cairo_create(image);
    cairo_rectangle(cr, 200, 400, 600, 200);
    fill_with(cr, colour, 1);
    cairo_destroy(cr);
    cairo_surface_t *logo = logo_prepare(image, PAINT_PANEL);
    cairo_surface_destroy(image);
    return logo;
}

Test(logo_picture, a_logo_stands_by_its_team)
{
    g_autoptr(Skirmish) s = skirmish_new();
    Look look = screen_look();
    look.logos[1] = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 16, 16);
    cairo_t *cr = cairo_create(look.logos[1]);
    set_colour(cr, PAINT_LOGO, 1);
    cairo_paint(cr);
    cairo_destroy(cr);
    g_autoptr(Screen) p = screen_new(s, &look, 5);
    cr_expect_eq(screen_count(p, screen_half(p, AREA_SCORE, 0), PAINT_LOGO), 0);
    cr_expect_gt(screen_count(p, screen_half(p, AREA_SCORE, 1), PAINT_LOGO), 500);
    cairo_surface_destroy(look.logos[1]);
}

Test(logo_picture, a_wide_logo_is_drawn_wide_and_only_a_dark_one_gets_a_plate)
{
    g_autoptr(Skirmish) s = skirmish_new();
    Look look = screen_look();
    look.logos[0] = wide_logo(PAINT_LOGO);
    look.logos[1] = wide_logo(0x303030);
    g_autoptr(Screen) p = screen_new(s, &look, 8);
    const Rect score = screen_area(p, AREA_SCORE);
    cr_expect_gt(screen_count(p, score, PAINT_LOGO), 1200);
    cr_expect_eq(screen_count(p, screen_half(p, AREA_SCORE, 0), PAINT_WHITE), 0);
    cr_expect_gt(screen_count(p, screen_half(p, AREA_SCORE, 1), PAINT_WHITE), 300);
    cairo_surface_destroy(look.logos[0]);
    cairo_surface_destroy(look.logos[1]);
}

Test(logo_picture, the_event_has_the_caption_with_the_map_under_it)
{
    g_autoptr(Skirmish) s = skirmish_new();
    Look look = screen_look();
    look.event = "Depot Cup";
    look.event_logo = wide_logo(PAINT_LOGO);
    g_autoptr(Screen) p = screen_new(s, &look, 8);
    const Rect caption = screen_area(p, AREA_CAPTION), name = screen_find(p, caption, "Depot Cup");
    cr_expect_gt(name.width, 0);
    cr_expect_gt(screen_find(p, caption, "de_depot").y, name.y);
    cr_expect_gt(
        screen_count(p, (Rect){caption.x, caption.y, name.x - caption.x, caption.height}, PAINT_LOGO), 1200);
    cairo_surface_destroy(look.event_logo);
}
