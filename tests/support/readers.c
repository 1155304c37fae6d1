#include "tests/support/readers.h"

#include "analysis/layers/layers.h"
#include "analysis/match/match.h"
#include "analysis/selection/route.h"
#include "demo/demo.h"
#include "map/bsp.h"
#include "map/nav.h"
#include "map/overview.h"
#include "map/trace.h"
#include "tests/demo/promises.h"
#include "tests/demo/writer.h"

#include <string.h>

enum { SAMPLE_DEMO_HEAD_BYTES = 90000, PALETTE_BYTES = 768 };

static const Vec3 INDOORS = {64, 128, 36}, OUTDOORS = {-1168, -984, 36};

static void add_text(GPtrArray *seeds, const char *text)
{
    g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
}

static void add_file(GPtrArray *seeds, const char *path, size_t most_bytes)
{
    g_autofree char *data = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &data, &size, NULL))
        g_error("cannot read %s", path);
    g_ptr_array_add(seeds, g_bytes_new(data, MIN(size, most_bytes)));
}

static Reader reader_of(GBytes *bytes)
{
    const uint8_t *data = g_bytes_get_data(bytes, NULL);
    return reader_over(data ? data : (const uint8_t *)"", g_bytes_get_size(bytes));
}

/* A refusal must give its cause, and success none. */
static bool accepted(bool read, GError **error)
{
    g_assert(read == !*error);
    g_clear_error(error);
    return read;
}

static bool read_demo(GBytes *bytes)
{
    GError *error = NULL;
    const Reader file = reader_of(bytes);
    g_autoptr(Timeline) timeline = demo_read_bytes(file.data, file.size, NULL, &error);
    if (timeline && timeline_broken_promise(timeline))
        g_error("not true: %s", timeline_broken_promise(timeline));
    if (timeline)
        match_free(match_new(timeline, &(MatchOptions){0}));
    return accepted(timeline, &error);
}

static void add_demos(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, writer_example(DEMO_HLTV));
    g_ptr_array_add(seeds, writer_example(DEMO_POV));
    add_file(seeds, "samples/match.dem", SAMPLE_DEMO_HEAD_BYTES);
}

/* Reads the far ends of what a texture claims, for a sanitizer to object to. */
static void touch_texture(const Texture *texture)
{
    volatile uint8_t sink = 0;
    if (texture->pixels)
        sink = texture->pixels[(size_t)texture->width * texture->height - 1] ^
               texture->palette[PALETTE_BYTES - 1];
    (void)sink;
}

static void touch_face(const Face *face)
{
    volatile uint8_t sink = 0;
    for (int i = 0; i < face->corner_count; i++)
        g_assert(within_map(face->corners[i]));
    if (face->corner_count && face->light.rgb)
        sink = face->light.rgb[(size_t)face->light.width * face->light.height * 3 - 1];
    if (face->corner_count)
        touch_texture(face->texture);
    (void)sink;
}

static bool read_bsp(GBytes *bytes)
{
    enum { SMALL_MAP_FACES = 500 }; /* the layers of a larger one would slow the search too much */
    GError *error = NULL;
    g_autoptr(Bsp) bsp = bsp_parse(bytes, &error);
    if (!bsp)
        return accepted(false, &error);
    for (size_t i = 0; i < bsp->face_count; i++)
        touch_face(&bsp->faces[i]);
    g_strfreev(bsp_wad_names(bsp));
    const float share = trace_sight(bsp, INDOORS, OUTDOORS, NULL, 0);
    g_assert(share >= 0 && share <= 1);
    trace_on_ground(bsp, INDOORS, false);
    trace_on_ground(bsp, OUTDOORS, true);
    if (bsp->face_count <= SMALL_MAP_FACES)
        layers_free(layers_new(bsp, NULL, NULL));
    return accepted(true, &error);
}

static void add_bsps(GPtrArray *seeds)
{
    add_file(seeds, "samples/cstrike/maps/de_depot.bsp", SIZE_MAX);
}

/* Asks for the textures whose names stand where a WAD's directory usually is. */
static bool read_wad(GBytes *bytes)
{
    enum { ENTRY_BYTES = 32, WANTED = 8 };
    const Reader wad = reader_of(bytes);
    Texture textures[WANTED] = {0};
    for (size_t i = 0; i < WANTED && wad.size >= (i + 1) * ENTRY_BYTES; i++)
        for (size_t c = 0; c < TEXTURE_NAME_BYTES; c++)
            textures[i].name[c] =
                g_ascii_tolower((char)wad.data[wad.size - i * ENTRY_BYTES - TEXTURE_NAME_BYTES + c]);
    GError *error = NULL;
    const bool read = wad_supply(wad, textures, WANTED, &error);
    for (size_t i = 0; i < WANTED; i++)
        touch_texture(&textures[i]);
    return accepted(read, &error);
}

static void add_wads(GPtrArray *seeds)
{
    enum {
        SIDE = 16,
        PIXELS = SIDE * SIDE,
        FIRST_MIP = 40,
        MIPS = PIXELS * 85 / 64,
        BYTES = FIRST_MIP + MIPS + 2 + PALETTE_BYTES
    };
    GByteArray *wad = g_byte_array_new();
    put_values(wad, "bbbbll", 'W', 'A', 'D', '3', 1, 12 + BYTES);
    put_values(wad, "sllllll", "fifteen_letters", SIDE, SIDE, FIRST_MIP, FIRST_MIP + PIXELS,
               FIRST_MIP + PIXELS * 5 / 4, FIRST_MIP + PIXELS * 21 / 16);
    put_zeros(wad, MIPS);
    put_values(wad, "w", 256);
    put_zeros(wad, PALETTE_BYTES);
    put_values(wad, "lllls", 12, BYTES, BYTES, 0x43, "fifteen_letters");
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(wad));
    add_file(seeds, "samples/cstrike/depot.wad", SIZE_MAX);
}

static bool read_nav(GBytes *bytes)
{
    GError *error = NULL;
    const Reader file = reader_of(bytes);
    g_autoptr(Nav) nav = nav_parse(file.data, file.size, &error);
    const char *place = nav ? nav_place_at(nav, INDOORS) : NULL;
    g_assert(!place || g_utf8_validate(place, -1, NULL));
    return accepted(nav, &error);
}

static void add_navs(GPtrArray *seeds)
{
    GByteArray *nav = g_byte_array_new();
    put_values(nav, "lllwwsl", (int)0xFEEDFACE, 5, 0, 1, 5, "Hall", 1);
    put_values(nav, "lbffffffffllllbblw", 1, 0, 0.0, 0.0, 0.0, 200.0, 200.0, 0.0, 0.0, 0.0, 0, 0, 0, 0, 0, 0,
               0, 1);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(nav));
    add_file(seeds, "samples/cstrike/maps/de_depot.nav", SIZE_MAX);
}

/* As its description and as its image. */
static bool read_overview(GBytes *bytes)
{
    GError *error = NULL;
    const Reader file = reader_of(bytes);
    g_autoptr(Overview) overview = overview_parse((const char *)file.data, file.size, &error);
    if (accepted(overview, &error)) {
        const Vec2 spot = overview_project(overview, vec3_xy(INDOORS));
        g_assert(isfinite(spot.x) && isfinite(spot.y));
    }
    OverviewImage image = {0};
    const bool decoded = accepted(overview_image_decode(file.data, file.size, &image, &error), &error);
    g_free(image.pixels);
    return overview || decoded;
}

static void add_overviews(GPtrArray *seeds)
{
    add_text(seeds, "// overview\nglobal { ZOOM 1.50 ORIGIN -223 1097 -192 ROTATED 0 INSET 1 2 3 4 }\n"
                    "layer { IMAGE \"overviews/de_depot.bmp\" HEIGHT -192 }\n");
    GByteArray *tga = g_byte_array_new(), *bmp = g_byte_array_new();
    put_values(tga, "bbblblwwbb", 0, 0, 2, 0, 0, 0, 4, 3, 24, 0);
    put_zeros(tga, 4 * 3 * 3);
    put_values(bmp, "bbllllllwwllllllll", 'B', 'M', 74, 0, 62, 40, 4, 3, 1, 8, 0, 12, 0, 0, 2, 0, 0xFF00,
               0x808080);
    put_values(bmp, "lll", 0x01010100, 0x00010101, 0x01000001);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(tga));
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(bmp));
}

static bool read_corrections(GBytes *bytes)
{
    GError *error = NULL;
    const Reader file = reader_of(bytes);
    g_autoptr(Corrections) corrections =
        corrections_parse("layers.txt", (const char *)file.data, file.size, &error);
    return accepted(corrections, &error);
}

static void add_corrections(GPtrArray *seeds)
{
    add_text(seeds, "radar_layers\n{\n layer { name \"Cellar\" min_z \"-256\" max_z \"-64\" }\n"
                    " layer { name \"Hall\" min_z \"-64\" max_z \"160\" } // a comment\n"
                    " region { layer \"Hall\" mins \"0 0 -128\" maxs \"256 256 0\" }\n"
                    " hide { mins \"-64 -64 120\" maxs \"64 64 400\" }\n}\n");
    add_file(seeds, "overviews/cs_assault_layers.txt", SIZE_MAX);
}

static bool read_route(GBytes *bytes)
{
    GError *error = NULL;
    g_autoptr(GArray) route = route_parse("route.csv", bytes, &error);
    return accepted(route, &error);
}

static void add_routes(GPtrArray *seeds)
{
    add_text(seeds,
             "\xEF\xBB\xBFMy "
             "route\r\nTime;Source;X;Y;Z;On_Ground;Layer;Reason\r\n\r\n\"0,5\";1;64;128;0;1;1;initial\r\n");
    add_file(seeds, "tests/routes/typed/teleport.csv", SIZE_MAX);
}

const FileReader file_readers[] = {
    {"demo", read_demo, add_demos},
    {"bsp", read_bsp, add_bsps},
    {"wad", read_wad, add_wads},
    {"nav", read_nav, add_navs},
    {"overview", read_overview, add_overviews},
    {"corrections", read_corrections, add_corrections},
    {"route", read_route, add_routes},
    {0},
};
