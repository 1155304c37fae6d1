#include "render/hud/layout.h"

#include <criterion/criterion.h>

static bool is_in_frame(Rect part, const Look *look)
{
    return part.width > 0 && part.height > 0 && part.x >= 0 && part.y >= 0 &&
           part.x + part.width <= look->width && part.y + part.height <= look->height;
}

static void check_layout(const Look *look, int cards, PanelPlace place)
{
    const HudLayout layout = hud_layout(look, cards, place);
    const Rect parts[] = {layout.map, layout.score, layout.strip, layout.panels[0], layout.panels[1]};
    cr_assert_geq(layout.columns * layout.rows, cards);
    /* These two may lie on the map. */
    cr_assert(is_in_frame(layout.caption, look) && is_in_frame(layout.feed, look),
              "%dx%d, %d cards: the caption or the feed leaves the frame", look->width, look->height, cards);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        cr_assert(is_in_frame(parts[i], look), "%dx%d, %d cards: part %zu leaves the frame", look->width,
                  look->height, cards, i);
        for (size_t j = 0; j < i; j++)
            cr_assert_eq(rect_intersect(parts[i], parts[j]).width, 0,
                         "%dx%d, %d cards: parts %zu and %zu overlap", look->width, look->height, cards, j,
                         i);
    }
}

Test(layout, nothing_overlaps_or_leaves_the_frame_at_any_size)
{
    const int sizes[][2] = {{1920, 1080}, {1080, 1080}, {1080, 1920}, {640, 360},
                            {3440, 1440}, {1024, 768},  {480, 600}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        for (int cards = 1; cards <= 16; cards++)
            for (PanelPlace place = 0; place < PANEL_PLACE_COUNT; place++)
                check_layout(&(Look){.width = sizes[i][0], .height = sizes[i][1]}, cards, place);
}

Test(layout, a_short_keeps_clear_of_where_apps_put_their_controls)
{
    const Rect controls[] = {{0, 0, 1080, 220},
                             {0, 1500, 1080, 420},
                             {0, 0, 60, 1920},
                             {1020, 0, 60, 1920},
                             {955, 700, 125, 1220}};
    for (HudLevel hud = HUD_FULL; hud <= HUD_NONE; hud++) {
        const Look look = {
            .width = 1080, .height = 1920, .layout = LAYOUT_VERTICAL, .hud = hud, .has_subtitles = true};
        const HudLayout layout = hud_layout(&look, 5, PANELS_AT_SIDES);
        const Rect parts[] = {layout.map,     layout.score, layout.alerts,
                              layout.caption, layout.feed,  layout.subtitle};
        cr_expect(layout.map.width > 800 && layout.map.height > 750);
        for (size_t c = 0; c < G_N_ELEMENTS(controls); c++)
            cr_expect_eq(rect_intersect(layout.match_card, controls[c]).width, 0);
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            for (size_t c = 0; c < G_N_ELEMENTS(controls); c++)
                cr_expect_eq(rect_intersect(parts[i], controls[c]).width, 0, "part %zu", i);
            for (size_t j = 0; j < i; j++)
                cr_expect_eq(rect_intersect(parts[i], parts[j]).width, 0, "parts %zu and %zu", j, i);
        }
    }
}

Test(layout, without_a_hud_the_map_has_the_frame)
{
    const HudLayout layout =
        hud_layout(&(Look){.width = 1080, .height = 1080, .hud = HUD_NONE}, 5, PANELS_AT_SIDES);
    cr_assert_eq(layout.score.width + layout.panels[0].width + layout.feed.width + layout.caption.width, 0);
    cr_assert_geq(layout.map.height, 1040);
}
