#include "render/map/raster/ink.h"

#define STEP_MIN_UNITS 3.5F
#define DROP_MIN_UNITS 20.0F

/* A line is as wide as so many units, but never too thin to see. */
#define LINE_UNITS 3.2F
#define LINE_MIN_PIXELS 0.7F
#define OUTLINE_UNITS 4.0F
#define OUTLINE_MIN_PIXELS 1.1F
#define DASH_LINE_WIDTHS 5

typedef struct {
    const Band *band;
    uint8_t *inks;
    int line_samples, outline_samples;
} Pen;

typedef struct {
    int column, row;
} Sample;

static size_t index_of(const Band *band, Sample sample)
{
    return (size_t)sample.row * (size_t)band->columns + (size_t)sample.column;
}

/* Inks a disc: the outline where there is no map, the other inks on what lies below `ceiling`. */
static void dab(const Pen *pen, Sample centre, Ink ink, float ceiling)
{
    const Band *band = pen->band;
    const int radius = ink == INK_OUTLINE ? pen->outline_samples : pen->line_samples;
    const Vec2 position = band_position(band, (float)centre.column, (float)centre.row);
    uint32_t judged = NO_FACET;
    bool takes_ink = ink == INK_OUTLINE;
    for (int row = MAX(centre.row - radius, 0); row <= MIN(centre.row + radius, band->rows - 1); row++) {
        const int half =
            (int)sqrtf((float)(radius * radius + radius - (row - centre.row) * (row - centre.row)));
        for (int column = MAX(centre.column - half, 0);
             column <= MIN(centre.column + half, band->columns - 1); column++) {
            const size_t sample = index_of(band, (Sample){column, row});
            if (band->shown[sample] != judged) {
                judged = band->shown[sample];
                takes_ink =
                    judged == NO_FACET ? ink == INK_OUTLINE : band_height(band, judged, position) < ceiling;
            }
            if (takes_ink && pen->inks[sample] < ink)
                pen->inks[sample] = (uint8_t)ink;
        }
    }
}

/* How far the surface jumps up from one sample to its neighbour. Where two slopes meet, the jump is 0. */
static float jump_between(const Band *band, Sample a, Sample b)
{
    const uint32_t from = band->shown[index_of(band, a)], to = band->shown[index_of(band, b)];
    const Vec2 here = band_position(band, (float)a.column, (float)a.row),
               there = band_position(band, (float)b.column, (float)b.row);
    const float first = band_height(band, to, here) - band_height(band, from, here);
    const float second = band_height(band, to, there) - band_height(band, from, there);
    if (first * second <= 0)
        return 0;
    return fabsf(first) < fabsf(second) ? first : second;
}

static void ink_border(const Pen *pen, Sample a, Sample b)
{
    const Band *band = pen->band;
    const bool a_empty = band->shown[index_of(band, a)] == NO_FACET;
    if (a_empty || band->shown[index_of(band, b)] == NO_FACET) {
        dab(pen, a_empty ? b : a, INK_OUTLINE, -INFINITY);
        return;
    }
    const float jump = jump_between(band, a, b);
    if (fabsf(jump) < STEP_MIN_UNITS)
        return;
    const Sample upper = jump > 0 ? b : a;
    const float top = band_height(band, band->shown[index_of(band, upper)],
                                  band_position(band, (float)upper.column, (float)upper.row));
    dab(pen, upper, fabsf(jump) < DROP_MIN_UNITS ? INK_STEP : INK_DROP, top - fabsf(jump) / 2);
}

/* Where a passage ends at the edge of its bridge, there is a line already. */
static void ink_passage_border(const Pen *pen, Sample a, Sample b)
{
    const Band *band = pen->band;
    const int dash = DASH_LINE_WIDTHS * pen->line_samples;
    const int row_in_image = a.row + band->first_pixel_row * band->density;
    if ((a.column / dash + (row_in_image + dash / 2) / dash) % 2 ||
        band->shown[index_of(band, a)] == NO_FACET || band->shown[index_of(band, b)] == NO_FACET ||
        fabsf(jump_between(band, a, b)) >= DROP_MIN_UNITS)
        return;
    Pen thin = *pen;
    thin.line_samples /= 2;
    dab(&thin, a, INK_PASSAGE, INFINITY);
}

static void ink_row(const Pen *pen, int row, int first, int end)
{
    enum { STRETCH = 16 };
    const Band *band = pen->band;
    const uint32_t *shown = band->shown + index_of(band, (Sample){0, row}), *below = shown + band->columns;
    for (; first < end; first += STRETCH) {
        uint32_t differs = first + STRETCH > end;
        for (int i = 0; first + STRETCH <= end && i < STRETCH; i++)
            differs |= (shown[first + i] ^ shown[first + i + 1]) | (shown[first + i] ^ below[first + i]);
        for (int column = first; differs && column < MIN(first + STRETCH, end); column++) {
            if (shown[column] != shown[column + 1])
                ink_border(pen, (Sample){column, row}, (Sample){column + 1, row});
            if (shown[column] != below[column])
                ink_border(pen, (Sample){column, row}, (Sample){column, row + 1});
        }
    }
}

static void ink_passage_row(const Pen *pen, int row, int first, int end)
{
    const uint8_t *inside = pen->band->in_passage + index_of(pen->band, (Sample){0, row});
    const uint8_t *below = inside + pen->band->columns;
    if (!memchr(inside + first, true, (size_t)(end + 1 - first)) &&
        !memchr(below + first, true, (size_t)(end - first)))
        return;
    for (int column = first; column < end; column++) {
        if (inside[column] != inside[column + 1])
            ink_passage_border(pen, (Sample){column, row}, (Sample){column + 1, row});
        if (inside[column] != below[column])
            ink_passage_border(pen, (Sample){column, row}, (Sample){column, row + 1});
    }
}

static int samples_for(const Band *band, float units, float least_pixels)
{
    const float pixels =
        lesser(greater(units * band->facets->pixels_per_unit, least_pixels), EDGE_MAX_PIXELS);
    return (int)lroundf(pixels * (float)band->density);
}

void ink_edges(const Band *band, uint8_t *inks)
{
    const Pen pen = {band, inks, samples_for(band, LINE_UNITS, LINE_MIN_PIXELS),
                     samples_for(band, OUTLINE_UNITS, OUTLINE_MIN_PIXELS)};
    const int first = MAX(band->left - 1, 0), end = MIN(band->right, band->columns - 1);
    memset(inks, INK_NONE, (size_t)band->columns * (size_t)band->rows);
    for (int row = 0; row < band->rows - 1 && first < end; row++) {
        ink_row(&pen, row, first, end);
        if (band->has_passage)
            ink_passage_row(&pen, row, first, end);
    }
}
