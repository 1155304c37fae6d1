#include "render/poster/place_chart.h"

#include "render/draw/shapes.h"
#include "render/draw/text.h"

#define TINT_OPACITY 0.3
#define GRID_OPACITY 0.22
#define GRID_FINEST_UNITS 250.0
#define NAME_SIDE_SHARE (1 / 85.0) /* of the picture's longer side */
#define NAME_LEAST_PIXELS 11.0
#define SMALL_NAME_SCALE 0.8
#define HALO_SCALE 0.16
#define LINE_SCALE 1.15
#define GRID_LEAST_NAMES 4.5 /* the gap between its lines, in heights of a name */
#define SLIVER_UNITS 12.0    /* what is narrower, such as the top of a wall, gets no name */

enum { UNNAMED = 0, MAX_NAMES = UINT16_MAX };

typedef struct {
    const MapWindow *window;
    int width, height;
    GPtrArray *names; /* of const char, borrowed; the first stands for UNNAMED */
    uint16_t *places; /* by pixel: an index into `names` */
    uint16_t *depths; /* by pixel: how far it is to the edge of its place */
    double text_size;
    cairo_t *cr;
    Typesetter *typesetter;
} Chart;

static Vec2 world_at(const Chart *chart, double x, double y)
{
    const cairo_matrix_t *to_pixels = &chart->window->to_pixels;
    return (Vec2){(float)((x - to_pixels->x0) / to_pixels->xx), (float)((y - to_pixels->y0) / to_pixels->yy)};
}

static uint16_t index_of(Chart *chart, GHashTable *indices, const char *name)
{
    if (name && !g_hash_table_contains(indices, name) && chart->names->len < MAX_NAMES) {
        g_hash_table_insert(indices, (gpointer)name, GUINT_TO_POINTER(chart->names->len));
        g_ptr_array_add(chart->names, (gpointer)name);
    }
    return name ? (uint16_t)GPOINTER_TO_UINT(g_hash_table_lookup(indices, name)) : UNNAMED;
}

static void look_up_places(Chart *chart, const Map *map, MapArt *art, int layer)
{
    const size_t count = (size_t)chart->width * (size_t)chart->height;
    g_autofree Vec2 *spots = g_new0(Vec2, count);
    g_autofree float *heights = g_new(float, count);
    for (int y = 0; y < chart->height; y++)
        for (int x = 0; x < chart->width; x++)
            spots[y * chart->width + x] = world_at(chart, x + 0.5, y + 0.5);
    map_art_probe(art, layer, spots, count, heights);
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        if (!isnan(heights[i]))
            chart->places[i] =
                index_of(chart, indices, map_place_at(map, (Vec3){spots[i].x, spots[i].y, heights[i]}));
}

static int depth_beside(const Chart *chart, uint16_t place, int x, int y)
{
    const bool is_inside = x >= 0 && x < chart->width && y >= 0 && y < chart->height;
    return is_inside && chart->places[y * chart->width + x] == place ? chart->depths[y * chart->width + x]
                                                                     : 0;
}

/* A distance transform: one sweep from the top left, and one back. */
static void measure_depths(Chart *chart)
{
    const int count = chart->width * chart->height;
    for (int step = 0; step < 2 * count; step++) {
        const bool is_back = step >= count;
        const int pixel = is_back ? 2 * count - 1 - step : step, swept = is_back ? 1 : -1;
        const int x = pixel % chart->width, y = pixel / chart->width;
        const uint16_t place = chart->places[pixel];
        if (place == UNNAMED)
            continue;
        const int depth =
            1 + MIN(depth_beside(chart, place, x + swept, y), depth_beside(chart, place, x, y + swept));
        chart->depths[pixel] = (uint16_t)(is_back ? MIN(depth, chart->depths[pixel]) : depth);
    }
}

/* Gives up the caller's reference to the image. */
static void paint_image(cairo_t *cr, cairo_surface_t *image)
{
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

static cairo_surface_t *tints_and_outlines(const Chart *chart)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, chart->width, chart->height);
    const int outline_pixels = (int)ceil(chart->text_size * HALO_SCALE / 2);
    const uint32_t tint_alpha = (uint32_t)(TINT_OPACITY * UINT8_MAX) << 24U, opaque = 0xFFU << 24U;
    for (int y = 0; y < chart->height; y++) {
        uint32_t *row = (uint32_t *)(cairo_image_surface_get_data(image) +
                                     (ptrdiff_t)y * cairo_image_surface_get_stride(image));
        for (int x = 0, pixel = y * chart->width; x < chart->width; x++, pixel++) {
            if (chart->places[pixel] == UNNAMED)
                continue;
            const Colour colour = theme_series(chart->places[pixel]);
            row[x] = chart->depths[pixel] <= outline_pixels
                         ? opaque | colour
                         : tint_alpha | colour_mix(COLOUR_BLACK, colour, TINT_OPACITY);
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}

static TextStyle style_of(const Chart *chart, double scale, Align align)
{
    const double size = chart->text_size * scale;
    return (TextStyle){size, WEIGHT_SEMIBOLD, COLOUR_WHITE, align, .halo = size * HALO_SCALE};
}

static void draw_grid_line(const Chart *chart, double units, bool is_upright)
{
    double x = units, y = units;
    cairo_matrix_transform_point(&chart->window->to_pixels, &x, &y);
    cairo_rectangle(chart->cr, is_upright ? floor(x) : 0, is_upright ? 0 : floor(y),
                    is_upright ? 1 : chart->width, is_upright ? chart->height : 1);
    fill_with(chart->cr, COLOUR_WHITE, GRID_OPACITY);
    TextStyle style = style_of(chart, SMALL_NAME_SCALE, is_upright ? ALIGN_CENTRE : ALIGN_LEFT);
    style.colour = DEFAULT_THEME.faint_text;
    const double along = is_upright ? x : y, length = is_upright ? chart->width : chart->height;
    const double margin = style.size * GRID_LEAST_NAMES / 2;
    g_autofree char *text = g_strdup_printf("%ld", lround(units));
    if (along > margin && along < length - margin)
        text_draw(chart->typesetter, chart->cr, text, style, is_upright ? x : style.halo,
                  is_upright ? style.size : y);
}

static void draw_grid(const Chart *chart)
{
    double step = GRID_FINEST_UNITS;
    while (step * chart->window->to_pixels.xx < GRID_LEAST_NAMES * chart->text_size * SMALL_NAME_SCALE)
        step *= 2;
    const Vec2 min = world_at(chart, 0, chart->height), max = world_at(chart, chart->width, 0);
    for (long line = lround(min.x / step); line <= lround(max.x / step); line++)
        draw_grid_line(chart, (double)line * step, true);
    for (long line = lround(min.y / step); line <= lround(max.y / step); line++)
        draw_grid_line(chart, (double)line * step, false);
}

/* A place as this picture shows it. */
typedef struct {
    uint16_t place;
    int area, depth;
    double sum_x, sum_y;
} Patch;

static int by_area(gconstpointer left, gconstpointer right)
{
    return ((const Patch *)left)->area - ((const Patch *)right)->area;
}

/* The smallest first, as they leave their names the least choice. */
static Patch *list_patches(const Chart *chart)
{
    Patch *patches = g_new0(Patch, chart->names->len);
    for (int y = 0; y < chart->height; y++) {
        for (int x = 0, pixel = y * chart->width; x < chart->width; x++, pixel++) {
            Patch *patch = &patches[chart->places[pixel]];
            *patch = (Patch){chart->places[pixel], patch->area + 1, MAX(patch->depth, chart->depths[pixel]),
                             patch->sum_x + x, patch->sum_y + y};
        }
    }
    qsort(patches, chart->names->len, sizeof *patches, by_area);
    return patches;
}

/* Deep inside the place and near its middle, but above all clear of the other names. */
static Rect find_room(const Chart *chart, const Patch *patch, Rect size, const cairo_region_t *taken)
{
    const double pull_to_middle = 0.15, collision_cost = chart->width + chart->height;
    double best = -INFINITY;
    Rect room = size;
    for (int y = 0; y < chart->height; y += 2) {
        for (int x = 0, pixel = y * chart->width; x < chart->width; x += 2, pixel += 2) {
            if (chart->places[pixel] != patch->place)
                continue;
            const Rect rect = {MAX(MIN(x - size.width / 2, chart->width - size.width), 0),
                               MAX(MIN(y - size.height / 2, chart->height - size.height), 0), size.width,
                               size.height};
            double score = chart->depths[pixel] - pull_to_middle * hypot(x - patch->sum_x / patch->area,
                                                                         y - patch->sum_y / patch->area);
            if (score > best && cairo_region_contains_rectangle(taken, &rect) != CAIRO_REGION_OVERLAP_OUT)
                score -= collision_cost;
            room = score > best ? rect : room;
            best = fmax(best, score);
        }
    }
    return room;
}

static void draw_names(const Chart *chart)
{
    g_autofree Patch *patches = list_patches(chart);
    cairo_region_t *taken = cairo_region_create();
    for (const Patch *patch = patches; patch < patches + chart->names->len; patch++) {
        if (patch->depth <= MAX(SLIVER_UNITS / 2 * chart->window->to_pixels.xx, 1))
            continue;
        const char *name = chart->names->pdata[patch->place];
        const TextStyle style =
            style_of(chart, patch->depth < 2 * chart->text_size ? SMALL_NAME_SCALE : 1, ALIGN_CENTRE);
        const Rect size = rect_of(0, 0, text_width(chart->typesetter, name, style) + 2 * style.halo,
                                  style.size * LINE_SCALE);
        const Rect room = find_room(chart, patch, size, taken);
        cairo_region_union_rectangle(taken, &room);
        text_draw(chart->typesetter, chart->cr, name, style, rect_centre(room).x, rect_centre(room).y);
    }
    cairo_region_destroy(taken);
}

cairo_surface_t *place_chart_draw(const Stage *stage, MapArt *art, int layer, const MapWindow *window)
{
    const size_t count = (size_t)window->width * (size_t)window->height;
    g_autofree uint16_t *places = g_new0(uint16_t, count), *depths = g_new0(uint16_t, count);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, NULL);
    g_autoptr(Typesetter) typesetter = typesetter_new();
    Chart chart = {window,
                   window->width,
                   window->height,
                   names,
                   places,
                   depths,
                   .text_size = fmax(MAX(window->width, window->height) * NAME_SIDE_SHARE, NAME_LEAST_PIXELS),
                   .typesetter = typesetter};
    look_up_places(&chart, stage->map, art, layer);
    measure_depths(&chart);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, chart.width, chart.height);
    chart.cr = cairo_create(image);
    set_colour(chart.cr, DEFAULT_THEME.background, 1);
    cairo_paint(chart.cr);
    paint_image(chart.cr, map_art_image(art, (MapPicture){.kind = PICTURE_LAYER, .layer = layer}, window));
    paint_image(chart.cr, tints_and_outlines(&chart));
    draw_grid(&chart);
    draw_names(&chart);
    cairo_destroy(chart.cr);
    return image;
}
