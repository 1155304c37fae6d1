#include "map/overview.h"

#include "render/map/overview_picture.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

#define RED 0xFFFF0000U

/* 4 by 2 pixels, bottom row first: the top row is red, and the bottom one is background. */
static const uint8_t TGA[] = {0, 0, 10, 0,  0, 0,    0, 0,   0, 0,    0, 0, 4,
                              0, 2, 0,  24, 0, 0x83, 0, 255, 0, 0x83, 0, 0, 255};
static const uint8_t BMP[] = {'B', 'M', 70,  0, 0, 0,   0, 0, 0, 0, 62, 0, 0, 0, 40, 0, 0, 0,
                              4,   0,   0,   0, 2, 0,   0, 0, 1, 0, 8,  0, 0, 0, 0,  0, 8, 0,
                              0,   0,   0,   0, 0, 0,   0, 0, 0, 0, 2,  0, 0, 0, 0,  0, 0, 0,
                              0,   0,   255, 0, 0, 255, 0, 0, 1, 1, 1,  1, 0, 0, 0,  0};

static Overview *parse(const char *text, GError **error)
{
    return overview_parse(text, strlen(text), error);
}

Test(overview, the_two_orientations_project_as_the_game_does)
{
    g_autoptr(Overview) upright =
        parse("Global { zoom \"2\" Origin \"100 200 -5\" ROTATED 1 } // note", NULL);
    g_autoptr(Overview) turned = parse("global { ZOOM 2 ORIGIN 100 200 -5 INSET 1 2 3 4 }", NULL);
    const Vec2 spot = {100 + 1024, 200 + 768};
    cr_expect_eq(overview_project(upright, spot).x, 0.75F);
    cr_expect_eq(overview_project(upright, spot).y, 0.25F);
    cr_expect_eq(overview_project(turned, spot).x, 0.5F - 768.0F / 4096);
    cr_expect_float_eq(overview_project(turned, spot).y, 0.5F - 1024.0F / 3072, 1e-6);
}

Test(overview, what_would_misplace_the_picture_is_refused)
{
    static const char *const TEXTS[] = {"global { ZOOM 1,5 }", "global { ZOOM 0 }", "global { ORIGIN 5 }",
                                        "A briefing."};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        cr_expect_null(parse(TEXTS[i], NULL), "%s", TEXTS[i]);
}

static void expect_red_over_background(const uint8_t *data, size_t size)
{
    OverviewImage image;
    cr_assert(overview_image_decode(data, size, &image, NULL));
    cr_expect(image.width == 4 && image.height == 2 && image.pixels[3] == RED && image.pixels[4] == 0);
    g_free(image.pixels);
    cr_expect(!overview_image_decode(data, size / 2, &image, NULL));
}

Test(overview, bmp_and_tga_give_the_same_picture_and_cut_ones_are_refused)
{
    expect_red_over_background(BMP, sizeof BMP);
    expect_red_over_background(TGA, sizeof TGA);
}

Test(overview, a_tga_in_another_letter_case_is_found_and_drawn_in_its_place)
{
    scratch_write("cstrike/Overviews/DE_X.TXT",
                  "global { ZOOM 8 ROTATED 1 } layer { IMAGE \"overviews/de_x.bmp\" }", -1);
    scratch_write("cstrike/Overviews/De_X.tga", TGA, sizeof TGA);
    g_autoptr(GameFolders) game =
        folders_new((const char *const[]){scratch_path("cstrike"), NULL}, NULL, NULL);
    Map *map = map_load(game, &(MapRequest){.name = "de_x"});
    OverviewPicture *picture = overview_picture_new(map, NULL);
    cr_assert(picture);
    const Box bounds = overview_picture_bounds(picture);
    cr_expect(fabsf(bounds.min.x + 512) < 1 && fabsf(bounds.min.y) < 1 && fabsf(bounds.max.y - 384) < 1);

    /* One column of two pixels, at y = 192 and y = -192. */
    const MapWindow window = {{.xx = 1, .yy = -1.0 / 384, .x0 = 0.5, .y0 = 1}, 1, 2};
    cairo_surface_t *image = overview_picture_draw(picture, &window);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    cr_expect(pixels[0] >> 24 > 0xF0 && pixels[1] >> 24 < 0x10, "%08x %08x", pixels[0], pixels[1]);
    cairo_surface_destroy(image);
    overview_picture_free(picture);
    map_free(map);
}
