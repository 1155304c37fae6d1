#include "render/map/raster/band.h"

/* Of two faces in one plane the later shows, so an entity lies on the world's floor. */
#define SAME_PLANE_UNITS 0.1F
#define PASSAGE_MIN_UNITS (2 * CROUCHING_HALF_HEIGHT)

/* Neighbouring faces overlap by this much, lest rounding leave a crack between them. */
#define SEAM_PIXELS 0.02F

typedef void RunPainter(Band *band, uint32_t facet, int row, int first, int end);

Band band_new(const Facets *facets, int density)
{
    Band band = {.facets = facets,
                 .density = density,
                 .columns = (facets->window.width + 2 * EDGE_MAX_PIXELS) * density,
                 .rows = (BAND_PIXEL_ROWS + 2 * EDGE_MAX_PIXELS) * density};
    const size_t samples = (size_t)band.columns * (size_t)band.rows;
    band.shown = g_new0(uint32_t, samples);
    band.in_passage = g_new0(uint8_t, samples);
    band.behind = g_new0(uint32_t, (size_t)facets->window.width * BAND_PIXEL_ROWS);
    return band;
}

void band_clear(Band *band)
{
    g_free(band->shown);
    g_free(band->in_passage);
    g_free(band->behind);
}

static bool wins(const Band *band, uint32_t facet, uint32_t rival, int column, int row)
{
    const Facet *facets = band->facets->facets;
    /* A water entity is a box that runs on into the rock around it, so it shows only over its own bed. */
    const bool needs_bed = facets[facet].liquid && facets[facet].surface->brush->entity;
    if (rival == NO_FACET)
        return !needs_bed;
    if (facets[facet].rank != facets[rival].rank)
        return facets[facet].rank > facets[rival].rank && !needs_bed;
    const Vec2 position = band_position(band, (float)column, (float)row);
    return band_height(band, facet, position) >= band_height(band, rival, position) - SAME_PLANE_UNITS;
}

int end_of_run(const uint32_t *values, int first, int end)
{
    const uint32_t value = values[first];
    for (; first + 4 <= end; first += 4) {
        uint64_t pairs[2];
        memcpy(pairs, values + first, sizeof pairs);
        if (pairs[0] != pairs[1] || pairs[0] != ((uint64_t)value << 32 | value))
            break;
    }
    while (first < end && values[first] == value)
        first++;
    return first;
}

/* Two planes cross once at most, so a stretch of one rival is mostly settled at its two ends. */
static void paint_run(Band *band, uint32_t facet, int row, int first, int end)
{
    uint32_t *shown = band->shown + (size_t)row * (size_t)band->columns;
    band->left = MIN(band->left, first);
    band->right = MAX(band->right, end);
    while (first < end) {
        const uint32_t rival = shown[first];
        const int stop = end_of_run(shown, first, end);
        const bool wins_first = wins(band, facet, rival, first, row);
        const bool wins_last = wins(band, facet, rival, stop - 1, row);
        if (wins_first && wins_last)
            for (int column = first; column < stop; column++)
                shown[column] = facet;
        for (int column = first; wins_first != wins_last && column < stop; column++)
            shown[column] = wins(band, facet, rival, column, row) ? facet : rival;
        first = stop;
    }
}

static bool has_room_under(const Band *band, uint32_t top, uint32_t floor, int column, int row)
{
    const Vec2 position = band_position(band, (float)column, (float)row);
    return band_height(band, top, position) - band_height(band, floor, position) >= PASSAGE_MIN_UNITS;
}

static void mark_passage(Band *band, uint32_t floor, int row, int first, int end)
{
    const Facet *facets = band->facets->facets;
    const size_t start = (size_t)row * (size_t)band->columns;
    for (int stop; first < end; first = stop) {
        const uint32_t top = band->shown[start + (size_t)first];
        stop = end_of_run(band->shown + start, first, end);
        if (top == floor || top == NO_FACET || !facets[top].surface->bridge ||
            facets[top].surface->layer != facets[floor].surface->layer)
            continue;
        band->has_passage = true;
        for (int column = first; column < stop; column++)
            band->in_passage[start + (size_t)column] |= has_room_under(band, top, floor, column, row);
    }
}

/* The first sample whose centre is at or after this many pixels from the band's corner. */
static int sample_from(const Band *band, float pixels, int count)
{
    const float sample =
        lesser(greater((pixels + EDGE_MAX_PIXELS) * (float)band->density - 0.5F, 0), (float)count);
    return (int)sample + ((float)(int)sample < sample);
}

static void scan(Band *band, uint32_t index, RunPainter *paint)
{
    const Facet *facet = &band->facets->facets[index];
    const int first_row = sample_from(band, facet->top - (float)band->first_pixel_row, band->rows);
    const int end_row = sample_from(band, facet->bottom - (float)band->first_pixel_row, band->rows);
    if (first_row >= end_row)
        return;
    Polygon polygon;
    facets_outline(band->facets, facet->surface, &polygon);
    for (int row = first_row; row < end_row; row++) {
        float left, right;
        if (polygon_row(&polygon, band_position(band, 0, (float)row).y, &left, &right))
            paint(band, index, row, sample_from(band, left - SEAM_PIXELS, band->columns),
                  sample_from(band, right + SEAM_PIXELS, band->columns));
    }
}

static void remember_opaque(Band *band)
{
    const size_t to_centre = (size_t)(band->density / 2) * ((size_t)band->columns + 1);
    for (int y = band->first_pixel_row; y < band->first_pixel_row + BAND_PIXEL_ROWS; y++) {
        const uint32_t *shown = band->shown + band_sample_of(band, 0, y) + to_centre;
        uint32_t *behind = band_behind(band, 0, y);
        for (size_t x = 0; x < (size_t)band->facets->window.width; x++)
            behind[x] = shown[x * (size_t)band->density];
    }
}

void band_fill(Band *band, int first_pixel_row)
{
    const Facets *facets = band->facets;
    for (int row = 0; row < band->rows && band->left < band->right; row++)
        memset(band->shown + (size_t)row * (size_t)band->columns + band->left, 0,
               (size_t)(band->right - band->left) * sizeof *band->shown);
    if (band->has_passage)
        memset(band->in_passage, 0, (size_t)band->columns * (size_t)band->rows);
    band->has_passage = false;
    band->first_pixel_row = first_pixel_row;
    band->left = band->columns;
    band->right = 0;

    for (uint32_t i = NO_FACET + 1; i < facets->end; i++) {
        if (i == facets->first_see_through)
            remember_opaque(band);
        scan(band, i, paint_run);
    }
    for (uint32_t i = NO_FACET + 1; i < facets->end; i++)
        if (facets->facets[i].surface->covered)
            scan(band, i, mark_passage);
}
