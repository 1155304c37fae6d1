/* The depth buffer: for a strip of the image, which facet shows at each sample. A strip at a time keeps it in
 * the processor's cache, and small however large the image is. */
#pragma once

#include "render/map/raster/facets.h"

enum { BAND_PIXEL_ROWS = 48 };

typedef struct {
    const Facets *facets;
    int density;         /* samples along a pixel's side */
    int columns, rows;   /* of samples, with a margin of EDGE_MAX_PIXELS all round */
    int first_pixel_row; /* within the margin */
    int left, right;     /* the columns outside these are empty */
    uint32_t *shown;     /* by sample */
    uint32_t *behind;    /* by pixel, without the margin: the opaque facet, where one that is not shows */
    uint8_t *in_passage; /* by sample: a floor lies under the bridge that shows */
    bool has_passage;
} Band;

Band band_new(const Facets *facets, int density);
void band_clear(Band *band);

void band_fill(Band *band, int first_pixel_row);

/* The first index from `first` on, up to `end`, that holds another value. */
int end_of_run(const uint32_t *values, int first, int end);

/* The index of a pixel's first sample. */
static inline size_t band_sample_of(const Band *band, int x, int y)
{
    const size_t row = (size_t)y - (size_t)band->first_pixel_row + EDGE_MAX_PIXELS;
    return (row * (size_t)band->columns + (size_t)x + EDGE_MAX_PIXELS) * (size_t)band->density;
}

static inline uint32_t *band_behind(const Band *band, int x, int y)
{
    return &band->behind[(size_t)(y - band->first_pixel_row) * (size_t)band->facets->window.width +
                         (size_t)x];
}

/* In pixels. */
static inline Vec2 band_position(const Band *band, float column, float row)
{
    const float pixels = 1.0F / (float)band->density;
    return (Vec2){(column + 0.5F) * pixels - EDGE_MAX_PIXELS,
                  (row + 0.5F) * pixels + (float)(band->first_pixel_row - EDGE_MAX_PIXELS)};
}

static inline float band_height(const Band *band, uint32_t facet, Vec2 position)
{
    return gradient_at(band->facets->facets[facet].z, position.x, position.y);
}
