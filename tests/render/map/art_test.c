#include "render/map/art.h"
#include "tests/support/block_map.h"
#include "tests/support/depot.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>

/* A quarter pixel to the unit; world (x, y) is at pixel (x / 4 + 400, y / 4 + 400). */
static const MapWindow WINDOW = {{0.25, 0, 0, 0.25, 400, 400}, 960, 960};

static uint32_t colour_at(cairo_surface_t *image, int x, int y)
{
    return pixel_at(image, (x + 1600) / 4, (y + 1600) / 4);
}

static int green_of(uint32_t pixel)
{
    return (int)(pixel >> 8 & 0xff);
}

static cairo_surface_t *draw(const Stage *stage, MapMode mode, bool smoothing, MapPicture picture)
{
    MapArt *art = map_art_new(stage, NULL, mode, smoothing, NULL);
    cairo_surface_t *image = map_art_image(art, picture, &WINDOW);
    map_art_free(art);
    return image;
}

static cairo_surface_t *draw_blocks(BlockMap blocks, MapMode mode, const char *correction)
{
    g_autoptr(Bsp) bsp = block_map_bsp(&blocks);
    g_autoptr(Corrections) corrections =
        correction ? corrections_parse("test", correction, strlen(correction), NULL) : NULL;
    g_autoptr(Layers) layers = layers_new(bsp, corrections, NULL);
    return draw(&(Stage){.map = &(Map){.bsp = bsp}, .layers = layers}, mode, true,
                (MapPicture){.kind = PICTURE_LAYER});
}

Test(art, the_active_layer_wins_and_lower_ones_show_dimmed_around_it)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(cairo_surface_t) ground =
        draw(stage, MAP_TEXTURED, true, (MapPicture){.kind = PICTURE_LAYER, .layer = GROUND_FLOOR});
    g_autoptr(cairo_surface_t) upper =
        draw(stage, MAP_TEXTURED, true, (MapPicture){.kind = PICTURE_LAYER, .layer = UPPER_FLOOR});
    g_autoptr(cairo_surface_t) on_upper =
        draw(stage, MAP_TEXTURED, true, (MapPicture){.kind = PICTURE_COMPOSED, .layer = UPPER_FLOOR});
    g_autoptr(cairo_surface_t) on_basement =
        draw(stage, MAP_TEXTURED, true, (MapPicture){.kind = PICTURE_COMPOSED, .layer = BASEMENT});
    cr_assert_eq(colour_at(on_upper, -280, 320), colour_at(upper, -280, 320));
    cr_assert_eq(colour_at(upper, -1168, -984), 0);
    cr_assert_float_eq(green_of(colour_at(on_upper, -1168, -984)),
                       0.6 * green_of(colour_at(ground, -1168, -984)), 1);
    cr_assert_eq(colour_at(on_basement, -1168, -984), colour_at(ground, -1168, -984),
                 "upper ones are unchanged");
    cr_assert_eq(colour_at(on_basement, -528, 320), colour_at(ground, -528, 320), "the nearer of two shows");
    cr_assert_eq(colour_at(on_basement, -1360, 1072), 0, "the sealed room");
}

Test(art, both_floors_show_all_sixteen_treads_and_the_corridor_has_no_roof)
{
    g_autoptr(Stage) stage = depot_stage();
    MapArt *art = map_art_new(stage, NULL, MAP_FLAT, true, NULL);
    Vec2 spots[17] = {[16] = {-1200, -480}};
    for (int i = 0; i < 16; i++)
        spots[i] = (Vec2){500, 76 + 24 * (float)i};
    for (int layer = UPPER_FLOOR; layer >= GROUND_FLOOR; layer--) {
        float heights[17];
        map_art_probe(art, layer, spots, 17, heights);
        for (int i = 0; i < 16; i++)
            cr_assert_float_eq(heights[i], 12 * (i + 1), 0.01, "layer %d, tread %d: %g", layer, i,
                               heights[i]);
        cr_assert(layer == UPPER_FLOOR ? isnan(heights[16]) : heights[16] == 0);
    }
    map_art_free(art);
}

Test(art, a_floor_has_no_cracks_beside_its_crates_and_walls)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(cairo_surface_t) upper =
        draw(stage, MAP_FLAT, true, (MapPicture){.kind = PICTURE_LAYER, .layer = UPPER_FLOOR});
    for (int y = 0; y < 560; y += 4)
        for (int x = -370; x < 400; x += 4)
            cr_assert(y < 100 && x < -100 ? true : colour_at(upper, x, y) >> 24 == 255, "at %d, %d", x, y);
}

static int chroma_of(uint32_t pixel)
{
    const int red = (int)(pixel >> 16 & 0xff), green = green_of(pixel), blue = (int)(pixel & 0xff);
    return MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue));
}

Test(art, the_ground_leaves_light_and_colour_to_the_markers_but_keeps_its_tints)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(cairo_surface_t) textured =
        draw(stage, MAP_TEXTURED, true, (MapPicture){.kind = PICTURE_TOPMOST});
    g_autoptr(cairo_surface_t) flat = draw(stage, MAP_FLAT, true, (MapPicture){.kind = PICTURE_TOPMOST});
    double chroma = 0, flat_chroma = 0, count = 0, light = 0, strong = 0;
    for (int y = 0; y < WINDOW.height; y++)
        for (int x = 0; x < WINDOW.width; x++) {
            const uint32_t pixel = pixel_at(textured, x, y);
            count += pixel != 0;
            chroma += chroma_of(pixel);
            flat_chroma += chroma_of(pixel_at(flat, x, y));
            light += green_of(pixel) > 160;
            strong += chroma_of(pixel) > 70;
        }
    cr_expect(chroma / count > 8 && chroma / count < 18, "%g", chroma / count);
    cr_expect_lt(flat_chroma / count, 4);
    cr_expect_lt((light + strong) / count, 0.005);
}

Test(art, smoothing_softens_edges_and_nothing_else)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(cairo_surface_t) smooth =
        draw(stage, MAP_TEXTURED, true, (MapPicture){.kind = PICTURE_TOPMOST});
    g_autoptr(cairo_surface_t) hard = draw(stage, MAP_TEXTURED, false, (MapPicture){.kind = PICTURE_TOPMOST});
    int soft_counts[2] = {0}, same_count = 0, map_count = 0;
    for (int y = 0; y < WINDOW.height; y++)
        for (int x = 0; x < WINDOW.width; x++) {
            soft_counts[0] += (pixel_at(hard, x, y) >> 24) % 255 != 0;
            soft_counts[1] += (pixel_at(smooth, x, y) >> 24) % 255 != 0;
            map_count += pixel_at(hard, x, y) != 0;
            same_count += pixel_at(hard, x, y) != 0 && pixel_at(hard, x, y) == pixel_at(smooth, x, y);
        }
    cr_assert_eq(soft_counts[0], 0);
    cr_assert_gt(soft_counts[1], 1000);
    cr_assert_gt(same_count, 0.85 * map_count);
}

Test(art, a_missing_texture_is_one_grey_and_flat_is_brighter_with_height)
{
    const BlockMap map = {{{{512, 512, 0}, {1024, 1024, 48}}}, .entities = SPAWN_IN_CORNER};
    g_autoptr(cairo_surface_t) textured = draw_blocks(map, MAP_TEXTURED, NULL);
    g_autoptr(cairo_surface_t) flat = draw_blocks(map, MAP_FLAT, NULL);
    const uint32_t grey = colour_at(textured, 200, 200);
    cr_assert_eq(colour_at(textured, 1333, 777), grey);
    cr_assert_lt(abs((int)(grey & 0xff) - green_of(grey)), 16);
    cr_assert_gt(green_of(colour_at(flat, 700, 700)), green_of(colour_at(flat, 200, 200)) + 20);
    cr_assert_lt(green_of(colour_at(textured, 510, 700)), green_of(grey) - 20, "a dark edge at the step");
}

Test(art, water_shows_only_over_its_bed)
{
    g_autoptr(cairo_surface_t) image =
        draw_blocks((BlockMap){.models = {{{-64, 512, 0}, {64, 640, 20}}},
                               .entities = SPAWN_IN_CORNER "{classname func_water model *1 skin -3}"},
                    MAP_FLAT, NULL);
    cr_assert_neq(colour_at(image, 32, 576), colour_at(image, 200, 576));
    cr_assert_eq(colour_at(image, -32, 576), 0);
}

Test(art, a_passage_under_a_bridge_is_outlined_in_dashes)
{
    const BlockMap map = {{{{512, 512, 0}, {1024, 700, 60}},
                           {{512, 700, 44}, {1024, 800, 60}},
                           {{512, 800, 0}, {1024, 1024, 60}}},
                          .entities = SPAWN_IN_CORNER};
    g_autoptr(cairo_surface_t) image =
        draw_blocks(map, MAP_FLAT, "radar_layers { hide { mins \"512 512 -1\" maxs \"1024 700 1\" } }");
    int bright_count = 0;
    for (int x = 560; x < 960; x += 4)
        bright_count += green_of(colour_at(image, x, 700)) > green_of(colour_at(image, x, 600)) + 5;
    cr_assert(bright_count > 30 && bright_count < 90, "%d of 100", bright_count);
}

Test(art, a_hide_is_cut_exactly_at_its_box)
{
    g_autoptr(cairo_surface_t) image =
        draw_blocks((BlockMap){.entities = SPAWN_IN_CORNER}, MAP_FLAT,
                    "radar_layers { hide { mins \"300 300 0\" maxs \"420 420 1\" } hide "
                    "{ mins \"800 800 -8\" maxs \"900 900 0\" } }");
    cr_assert_eq(colour_at(image, 312, 360), 0);
    cr_assert_eq(colour_at(image, 297, 360), colour_at(image, 100, 100));
    cr_assert_eq(colour_at(image, 850, 850), colour_at(image, 100, 100), "a box excludes its maximum");
}

Test(art, a_turned_window_shows_the_same_picture_turned)
{
    g_autoptr(Stage) stage = depot_stage();
    MapArt *art = map_art_new(stage, NULL, MAP_TEXTURED, true, NULL);
    const MapPicture picture = {.kind = PICTURE_TOPMOST};
    g_autoptr(cairo_surface_t) upright = map_art_image(art, picture, &WINDOW);
    g_autoptr(cairo_surface_t) turned =
        map_art_image(art, picture, &(MapWindow){{0, 0.25, -0.25, 0, 560, 400}, 960, 960});
    int unlike_count = 0;
    for (int y = 0; y < WINDOW.height; y++)
        for (int x = 0; x < WINDOW.width; x++)
            unlike_count +=
                abs(green_of(pixel_at(upright, x, y)) - green_of(pixel_at(turned, 959 - y, x))) > 8;
    cr_assert_lt(unlike_count, 3000);
    map_art_free(art);
}

Test(art, without_layers_the_source_is_the_whole_map_and_without_a_map_the_walks_each_with_one_warning)
{
    g_autoptr(Bsp) bsp = block_map_bsp(&(BlockMap){0});
    Map map = {.name = (char[]){"hall"}, .bsp = bsp, .overview_failure = (char[]){"no overview"}};
    for (int i = 0; i < 2; i++, map.bsp = NULL) {
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        MapArt *art = map_art_new(&(Stage){.map = &map}, NULL, MAP_TEXTURED, true, warnings);
        cr_assert_str_eq(map_art_source(art), map.bsp ? "whole_map" : "walked");
        cr_assert_not(map_art_has_layers(art));
        cr_assert_eq(warnings->len, 1);
        map_art_free(art);
    }
}
