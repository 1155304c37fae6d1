#include "render/draw/coverage.h"

#include "render/pixels.h"

enum { IMAGE_TILE_PIXELS = 16, FRAME_TILE_PIXELS = 32, ALPHA_SHIFT = 24, OPAQUE = 255 };

/* A pixel is mixed from its neighbours, and an unscaled image moves by whole pixels. */
#define SAMPLING_REACH_PIXELS 2.0

typedef struct {
    int columns, rows;
    bool is_drawn[]; /* by tile */
} Coverage;

/* What a tile must be to belong to a region. */
typedef struct {
    enum { TILES_DRAWN, TILES_OPAQUE, TILES_SHOWING } kind;
    cairo_surface_t *image;         /* for the first two */
    const Coverage *coverage;       /* for TILES_SHOWING */
    const cairo_matrix_t *to_image; /* for TILES_SHOWING */
} TileTest;

static const cairo_user_data_key_t ATTACHED;

static Rect whole_of(cairo_surface_t *image)
{
    return (Rect){0, 0, cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)};
}

static bool any_drawn(const Coverage *coverage, Rect area)
{
    const int size = IMAGE_TILE_PIXELS;
    area = rect_intersect(area, (Rect){0, 0, coverage->columns * size, coverage->rows * size});
    for (int row = area.y / size; area.width > 0 && row * size < area.y + area.height; row++) {
        for (int column = area.x / size; column * size < area.x + area.width; column++) {
            if (coverage->is_drawn[row * coverage->columns + column])
                return true;
        }
    }
    return false;
}

static bool all_have_alpha(cairo_surface_t *image, Rect tile, uint32_t alpha)
{
    uint32_t differing = 0;
    for (int y = tile.y; y < tile.y + tile.height && !differing; y++) {
        const uint32_t *row = image_row(image, y) + tile.x;
        for (int x = 0; x < tile.width; x++)
            differing |= row[x] >> ALPHA_SHIFT ^ alpha;
    }
    return !differing;
}

static bool passes(const TileTest *test, Rect tile)
{
    if (test->kind == TILES_DRAWN)
        return !all_have_alpha(test->image, tile, 0);
    if (test->kind == TILES_OPAQUE)
        return all_have_alpha(test->image, tile, OPAQUE);
    return any_drawn(test->coverage, rect_transformed(tile, test->to_image, SAMPLING_REACH_PIXELS));
}

static void add_tile(GArray *runs, Rect tile)
{
    Rect *last = runs->len ? &g_array_index(runs, Rect, runs->len - 1) : NULL;
    if (last && last->y == tile.y && last->x + last->width == tile.x)
        last->width += tile.width;
    else
        g_array_append_val(runs, tile);
}

/* The tiles are counted from the origin, so that in a frame they fit the encoder's blocks. */
static cairo_region_t *tiles_passing(const TileTest *test, Rect area, int size)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int y = area.y / size * size; y < area.y + area.height; y += size) {
        for (int x = area.x / size * size; x < area.x + area.width; x += size) {
            const Rect tile = rect_intersect((Rect){x, y, size, size}, area);
            if (passes(test, tile))
                add_tile(runs, tile);
        }
    }
    return cairo_region_create_rectangles((const Rect *)runs->data, (int)runs->len);
}

static cairo_region_t *image_tiles_passing(TileTest test)
{
    cairo_surface_flush(test.image);
    return tiles_passing(&test, whole_of(test.image), IMAGE_TILE_PIXELS);
}

cairo_region_t *coverage_drawn(cairo_surface_t *image)
{
    return image_tiles_passing((TileTest){.kind = TILES_DRAWN, .image = image});
}

cairo_region_t *coverage_opaque(cairo_surface_t *image)
{
    return image_tiles_passing((TileTest){.kind = TILES_OPAQUE, .image = image});
}

static Coverage *coverage_new(cairo_surface_t *image)
{
    const Rect whole = whole_of(image);
    const int size = IMAGE_TILE_PIXELS, columns = (whole.width + size - 1) / size,
              rows = (whole.height + size - 1) / size;
    Coverage *coverage = g_malloc(sizeof *coverage + (size_t)columns * (size_t)rows * sizeof(bool));
    coverage->columns = columns;
    coverage->rows = rows;
    const TileTest test = {.kind = TILES_DRAWN, .image = image};
    for (int i = 0; i < columns * rows; i++)
        coverage->is_drawn[i] =
            passes(&test, rect_intersect((Rect){i % columns * size, i / columns * size, size, size}, whole));
    return coverage;
}

void coverage_fill_void(cairo_surface_t *image, uint32_t fill)
{
    cairo_surface_flush(image);
    cairo_surface_set_user_data(image, &ATTACHED, coverage_new(image), g_free);
    cairo_surface_t *pixel =
        cairo_image_surface_create_for_data((unsigned char *)&fill, CAIRO_FORMAT_ARGB32, 1, 1, sizeof fill);
    cairo_t *cr = cairo_create(image);
    cairo_set_source_surface(cr, pixel, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(pixel);
    cairo_surface_flush(image);
}

cairo_region_t *coverage_in_frame(cairo_surface_t *image, const cairo_matrix_t *to_image, Rect area)
{
    const TileTest test = {TILES_SHOWING, .coverage = cairo_surface_get_user_data(image, &ATTACHED),
                           .to_image = to_image};
    return tiles_passing(&test, area, FRAME_TILE_PIXELS);
}
