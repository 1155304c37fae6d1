/* Lengths are in the pixels of a poster 1920 wide. */
#include "render/poster/poster.h"

enum {
    DESIGN_WIDTH = 1920,
    DESIGN_HEIGHT = 1080,
    LEAST_WIDTH = 1200,
    MARGIN = 36,
    HEADER = 128,
    GAP = 16,
    CAPTION = 48,
    PADDING = 18,
    CORNER = 12,
    LEGEND_WIDTH = 320,
    TITLE_SIZE = 38,
    SUBTITLE_SIZE = 21,
    CAPTION_SIZE = 22,
    NOTE_SIZE = 18,
};

static double scale_to_fit(Box world, double width, double height)
{
    return fmin(width / fmax(world.max.x - world.min.x, 1), height / fmax(world.max.y - world.min.y, 1));
}

MapWindow window_showing(Box world, int width, int height)
{
    const double scale = scale_to_fit(world, MAX(width, 1), MAX(height, 1));
    return (MapWindow){
        .to_pixels = {.xx = scale, .yy = -scale, .x0 = -world.min.x * scale, .y0 = world.max.y * scale},
        .width = MAX((int)lround((world.max.x - world.min.x) * scale), 1),
        .height = MAX((int)lround((world.max.y - world.min.y) * scale), 1)};
}

/* Takes the number of columns that gives the largest pictures. */
static void choose_grid(Poster *poster, Box world, int width, int height)
{
    const double unit = poster->unit;
    for (int columns = 1; columns <= poster->panel_count; columns++) {
        const int rows = (poster->panel_count + columns - 1) / columns;
        const double cell_width = (width - (2 * MARGIN - GAP) * unit) / columns;
        const double cell_height = (height - (HEADER + MARGIN - GAP) * unit) / rows;
        const MapWindow window = window_showing(world, (int)(cell_width - (GAP + 2 * PADDING) * unit),
                                                (int)(cell_height - (GAP + CAPTION + PADDING) * unit));
        if (window.to_pixels.xx > poster->window.to_pixels.xx) {
            poster->window = window;
            poster->columns = columns;
            poster->rows = rows;
        }
    }
}

Poster poster_begin(int width, int height, bool trim, int panel_count, Box world)
{
    const double unit =
        fmin((double)width / LEAST_WIDTH, sqrt((double)width * height / (DESIGN_WIDTH * DESIGN_HEIGHT)));
    Poster poster = {.unit = trim ? (double)width / DESIGN_WIDTH : unit,
                     .panel_count = panel_count,
                     .columns = 1,
                     .rows = 1};
    const double u = poster.unit;
    choose_grid(&poster, world, width, height);
    if (trim) {
        width = (int)fmax(poster.columns * (poster.window.width + (GAP + 2 * PADDING) * u) +
                              (2 * MARGIN - GAP) * u,
                          LEAST_WIDTH * u);
        height = (int)(poster.rows * (poster.window.height + (GAP + CAPTION + PADDING) * u) +
                       (HEADER + MARGIN - GAP) * u);
    }
    poster.grid = rect_of(MARGIN * u, HEADER * u, width - 2 * MARGIN * u, height - (HEADER + MARGIN) * u);
    poster.legend = rect_of(width - (MARGIN + LEGEND_WIDTH) * u, MARGIN * u, LEGEND_WIDTH * u,
                            (HEADER - MARGIN - GAP) * u);
    poster.image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    poster.cr = cairo_create(poster.image);
    poster.typesetter = typesetter_new();
    set_colour(poster.cr, DEFAULT_THEME.background, 1);
    cairo_paint(poster.cr);
    return poster;
}

void poster_title(Poster *poster, const char *title, const char *subtitle)
{
    const double u = poster->unit;
    TextStyle style = {.size = TITLE_SIZE * u,
                       .weight = WEIGHT_BOLD,
                       .colour = DEFAULT_THEME.text,
                       .max_width = poster->legend.x - poster->grid.x - GAP * u};
    const double baseline = (MARGIN + TITLE_SIZE / 2.0) * u;
    text_draw(poster->typesetter, poster->cr, title, style, poster->grid.x, baseline);
    style.size = SUBTITLE_SIZE * u;
    style.weight = WEIGHT_MEDIUM;
    style.colour = DEFAULT_THEME.faint_text;
    text_draw(poster->typesetter, poster->cr, subtitle, style, poster->grid.x,
              baseline + (TITLE_SIZE + 2) * u);
}

static Rect card_of(const Poster *poster, int index)
{
    const double gap = GAP * poster->unit;
    const double width = (poster->grid.width + gap) / poster->columns,
                 height = (poster->grid.height + gap) / poster->rows;
    const int row = index / poster->columns,
              in_row = MIN(poster->columns, poster->panel_count - row * poster->columns);
    const double column = index % poster->columns + (poster->columns - in_row) / 2.0;
    return rect_of(poster->grid.x + column * width, poster->grid.y + row * height, width - gap, height - gap);
}

static Rect draw_card(Poster *poster, Rect card, const char *caption, const char *note)
{
    const double u = poster->unit;
    path_rounded(poster->cr, card.x, card.y, card.width, card.height, CORNER * u);
    fill_with(poster->cr, DEFAULT_THEME.panel, 1);

    const double room = fmax(card.width - 2 * PADDING * u, 1), y = card.y + (CAPTION + PADDING / 3.0) * u / 2;
    const TextStyle caption_style = {
        .size = CAPTION_SIZE * u, .weight = WEIGHT_SEMIBOLD, .colour = DEFAULT_THEME.text, .max_width = room};
    const double taken =
        text_draw(poster->typesetter, poster->cr, caption, caption_style, card.x + PADDING * u, y);
    const TextStyle note_style = {.size = NOTE_SIZE * u,
                                  .weight = WEIGHT_MEDIUM,
                                  .colour = DEFAULT_THEME.faint_text,
                                  .align = ALIGN_RIGHT,
                                  .max_width = room - taken - GAP * u};
    if (note_style.max_width > note_style.size)
        text_draw(poster->typesetter, poster->cr, note, note_style, card.x + card.width - PADDING * u, y);
    return rect_of(card.x + (card.width - poster->window.width) / 2.0,
                   card.y + (card.height + (CAPTION - PADDING) * u - poster->window.height) / 2,
                   poster->window.width, poster->window.height);
}

Rect poster_panel(Poster *poster, int index, const char *caption, const char *note)
{
    return draw_card(poster, card_of(poster, index), caption, note);
}

Rect poster_card(Poster *poster, Rect card, Box world, const char *caption, const char *note)
{
    poster->window = window_showing(world, (int)(card.width - 2 * PADDING * poster->unit),
                                    (int)(card.height - (CAPTION + PADDING) * poster->unit));
    return draw_card(poster, card, caption, note);
}

static double sum_of(const double *weights, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weights[i];
    return sum;
}

/* Cuts the area across its longer side, where the weights come nearest to half. */
static void share_out(Rect area, int gap, const double *weights, size_t count, Rect *cards)
{
    cards[0] = area;
    if (count == 1)
        return;
    const double whole = sum_of(weights, count);
    size_t split = 1;
    while (split + 1 < count && sum_of(weights, split) + weights[split] / 2 < whole / 2)
        split++;
    const bool is_wide = area.width >= area.height;
    const int length = (int)(((is_wide ? area.width : area.height) - gap) * sum_of(weights, split) / whole);
    Rect first = area, rest = area;
    *(is_wide ? &first.width : &first.height) = length;
    *(is_wide ? &rest.x : &rest.y) += length + gap;
    *(is_wide ? &rest.width : &rest.height) -= length + gap;
    share_out(first, gap, weights, split, cards);
    share_out(rest, gap, weights + split, count - split, cards + split);
}

void poster_share_out(const Poster *poster, const double *weights, size_t count, Rect *cards)
{
    share_out(poster->grid, (int)(GAP * poster->unit), weights, count, cards);
}

void poster_paint(Poster *poster, Rect place, cairo_surface_t *image, double opacity)
{
    cairo_save(poster->cr);
    cairo_set_source_surface(poster->cr, image, place.x, place.y);
    cairo_paint_with_alpha(poster->cr, opacity);
    cairo_restore(poster->cr);
    cairo_surface_destroy(image);
}

cairo_surface_t *poster_end(Poster *poster)
{
    typesetter_free(poster->typesetter);
    cairo_destroy(poster->cr);
    cairo_surface_flush(poster->image);
    return poster->image;
}
