#include "render/poster/place_chart.h"

#include "map/places.h"
#include "render/poster/poster.h"
#include "tests/support/depot.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>

static cairo_surface_t *draw_with(Stage *stage, MapArt *art, int layer, const char *blocks)
{
    g_autofree char *text = g_strconcat("radar_places {", blocks, "}", NULL);
    places_free(stage->map->places);
    stage->map->places = places_parse("p.txt", text, strlen(text), NULL, NULL);
    cr_assert(stage->map->places);
    const MapWindow window = window_showing(map_art_bounds(art), 400, 400);
    return place_chart_draw(stage, art, layer, &window);
}

Test(place_chart, a_name_shows_on_the_layer_whose_floor_it_holds_and_on_no_other)
{
    g_autoptr(Stage) stage = depot_stage();
    MapArt *art = map_art_new(stage, NULL, MAP_FLAT, false, NULL);
    for (int layer = BASEMENT; layer <= UPPER_FLOOR; layer++) {
        cairo_surface_t *vault =
            draw_with(stage, art, layer, "place { name Vault corners \"-300 -200, 500 300\" max_z -150 }");
        cairo_surface_t *cellar =
            draw_with(stage, art, layer, "place { name Cellar corners \"-300 -200, 500 300\" max_z -150 }");
        cr_expect_eq(pixels_differing(vault, cellar) > 0, layer == BASEMENT, "layer %d", layer);
        cairo_surface_destroy(vault);
        cairo_surface_destroy(cellar);
    }
    map_art_free(art);
}
