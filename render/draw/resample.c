#include "render/draw/resample.h"

#include "base/vectorised.h"

#include <pixman.h>
#include <string.h>

enum { FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS, SHARE_BITS = 7, PIXEL_BITS = 32, LANES = 8 };
enum { TILE_PIXELS = 256, MIXED_ROW_PIXELS = 2 * TILE_PIXELS };
enum { CACHE_LINE_PIXELS = 16, LEAST_PREFETCHED_PIXELS = 1024, PREFETCHED_ROWS = 4 };

typedef struct {
    uint32_t *pixels;
    int width, height, stride;
} Pixels;

/* A position in the image and its step from one frame pixel to the next, in fixed point. */
typedef struct {
    int64_t x, y;
    int32_t step_x, step_y;
} Walk;

/* Eight pixels, seen as whole words, as halves with one channel each, and as pairs of neighbours. The
 * compiler makes of them what the processor has. */
typedef uint32_t Words __attribute__((vector_size(LANES * sizeof(uint32_t))));
typedef int16_t Halves __attribute__((vector_size(sizeof(Words))));
typedef uint16_t UnsignedHalves __attribute__((vector_size(sizeof(Words))));
typedef float Singles __attribute__((vector_size(sizeof(Words)))); /* x86 shuffles these in one step */
typedef uint64_t Pairs __attribute__((vector_size(sizeof(Words))));

typedef struct {
    Halves even, odd;
} Channels;

/* Where in the image the pixels of a run come from. Working that out first spares each read a long wait. */
typedef struct {
    uint32_t at[TILE_PIXELS / LANES][LANES];
    Halves across[TILE_PIXELS / LANES], down[TILE_PIXELS / LANES];
    int64_t x; /* of the level run that they are for; the next row's is mostly the same */
    int count;
} Samples;

#define INLINED static inline __attribute__((always_inline))
#define CHANNELS_OF(words) ((Channels){(Halves)(words)&0xff, (Halves)((UnsignedHalves)(words) >> 8)})

/* How far each fixed-point position is between two pixels, in both halves of its word. */
#define SHARES_OF(positions) \
    IN_BOTH_HALVES((positions) >> (FRACTION_BITS - SHARE_BITS) & ((1 << SHARE_BITS) - 1))
#define IN_BOTH_HALVES(words) ((Halves)((words) | (words) << 16))

static const Words LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7};

INLINED void blend(Channels *a, const Channels *b, const Halves *share)
{
    a->even += (b->even - a->even) * *share >> SHARE_BITS;
    a->odd += (b->odd - a->odd) * *share >> SHARE_BITS;
}

INLINED void store(const Channels *pixels, uint32_t *to, int count)
{
    const Words words = (Words)pixels->even | (Words)pixels->odd << 8;
    memcpy(to, &words, (size_t)count * sizeof *to);
}

INLINED uint64_t pair_at(const uint32_t *pixels, uint32_t index)
{
    uint64_t pair;
    memcpy(&pair, pixels + index, sizeof pair);
    return pair;
}

/* Each pixel and its right neighbour. Loading the two together halves the scattered reads. */
INLINED void gather(const uint32_t *pixels, const uint32_t at[LANES], Channels *left, Channels *right)
{
    const Singles low = (Singles)(Pairs){pair_at(pixels, at[0]), pair_at(pixels, at[1]),
                                         pair_at(pixels, at[4]), pair_at(pixels, at[5])};
    const Singles high = (Singles)(Pairs){pair_at(pixels, at[2]), pair_at(pixels, at[3]),
                                          pair_at(pixels, at[6]), pair_at(pixels, at[7])};
    *left = CHANNELS_OF(__builtin_shufflevector(low, high, 0, 2, 8, 10, 4, 6, 12, 14));
    *right = CHANNELS_OF(__builtin_shufflevector(low, high, 1, 3, 9, 11, 5, 7, 13, 15));
}

/* Lanes past `count` read the first pixel, and so none outside the image. */
INLINED void locate(Walk walk, uint32_t stride, int count, Samples *samples)
{
    Words x = (uint32_t)walk.x + LANE_NUMBERS * (uint32_t)walk.step_x,
          y = (uint32_t)walk.y + LANE_NUMBERS * (uint32_t)walk.step_y;
    for (int i = 0; i * LANES < count; i++) {
        const Words at = (y >> FRACTION_BITS) * stride + (x >> FRACTION_BITS);
        memcpy(samples->at[i], &at, sizeof at);
        samples->across[i] = SHARES_OF(x);
        samples->down[i] = SHARES_OF(y);
        x += LANES * (uint32_t)walk.step_x;
        y += LANES * (uint32_t)walk.step_y;
    }
    for (int i = count; i % LANES; i++)
        samples->at[i / LANES][i % LANES] = 0;
}

INLINED void sample_lanes(const Pixels *image, const Samples *samples, int i, uint32_t *to, int count)
{
    Channels left, right, lower_left, lower_right;
    gather(image->pixels, samples->at[i], &left, &right);
    gather(image->pixels + image->stride, samples->at[i], &lower_left, &lower_right);
    blend(&left, &lower_left, &samples->down[i]);
    blend(&right, &lower_right, &samples->down[i]);
    blend(&left, &right, &samples->across[i]);
    store(&left, to, count);
}

VECTORISED(void, sample_turned_run, (const Pixels *image, Walk walk, uint32_t *to, int count),
           (image, walk, to, count))
{
    const Pixels from = *image; /* a copy, which no store can change */
    Samples samples;
    locate(walk, (uint32_t)from.stride, count, &samples);
    int i = 0;
    for (; count >= LANES; count -= LANES, to += LANES)
        sample_lanes(&from, &samples, i++, to, LANES);
    if (count > 0)
        sample_lanes(&from, &samples, i, to, count);
}

/* `count` is at least LANES. It also fetches rows that will soon be needed. */
INLINED void mix_rows(const uint32_t *row, int stride, const Halves *down, uint32_t *mixed, int count)
{
    for (int i = 0; i < count; i += LANES) {
        const int first = MIN(i, count - LANES); /* the last vector overlaps the one before */
        Words upper, lower;
        memcpy(&upper, row + first, sizeof upper);
        memcpy(&lower, row + stride + first, sizeof lower);
        __builtin_prefetch(row + (ptrdiff_t)PREFETCHED_ROWS * stride + first);
        __builtin_prefetch(row + (ptrdiff_t)(PREFETCHED_ROWS + 1) * stride + first);
        Channels channels = CHANNELS_OF(upper);
        blend(&channels, &CHANNELS_OF(lower), down);
        store(&channels, mixed + first, LANES);
    }
}

INLINED void sample_row_lanes(const uint32_t *row, const Samples *samples, int i, uint32_t *to, int count)
{
    Channels left, right;
    gather(row, samples->at[i], &left, &right);
    blend(&left, &right, &samples->across[i]);
    store(&left, to, count);
}

/* How many pixels of each of two rows a level run reads. */
static int span_of(Walk walk, int count)
{
    return (int)((walk.x % ONE + (int64_t)(count - 1) * walk.step_x) / ONE) + 2;
}

/* A level run lies between the same two rows all along. Mixing those first gives the same pixels with half
 * the scattered reads. */
VECTORISED(void, sample_level_run,
           (const Pixels *image, Walk walk, Samples *samples, uint32_t *to, int count),
           (image, walk, samples, to, count))
{
    const Halves down = SHARES_OF((Words){0} + (uint32_t)walk.y);
    uint32_t mixed[MIXED_ROW_PIXELS];
    mix_rows(image->pixels + walk.y / ONE * image->stride + walk.x / ONE, image->stride, &down, mixed,
             span_of(walk, count));
    if (samples->count != count || samples->x != walk.x)
        locate((Walk){.x = walk.x % ONE, .step_x = walk.step_x}, 0, count, samples);
    samples->x = walk.x;
    samples->count = count;
    int i = 0;
    for (; count >= LANES; count -= LANES, to += LANES)
        sample_row_lanes(mixed, samples, i++, to, LANES);
    if (count > 0)
        sample_row_lanes(mixed, samples, i, to, count);
}

static void sample_run(const Pixels *image, Walk walk, Samples *samples, uint32_t *to, int count)
{
    const int span = walk.step_y == 0 && walk.step_x > 0 ? span_of(walk, count) : 0;
    if (span >= LANES && span <= MIXED_ROW_PIXELS)
        sample_level_run(image, walk, samples, to, count);
    else
        sample_turned_run(image, walk, to, count);
}

/* Narrows the steps from `*first` to `*end` down to those where `start + step * i` is from 0 to `limit`. */
static void keep_inside(int64_t start, int64_t step, int64_t limit, int64_t *first, int64_t *end)
{
    if (step < 0) {
        start = limit - start;
        step = -step;
    }
    if (limit < 0 || start > limit || (step == 0 && start < 0)) {
        *end = 0;
    } else if (step > 0) {
        *first = MAX(*first, start < 0 ? (step - 1 - start) / step : 0);
        *end = MIN(*end, (limit - start) / step + 1);
    }
}

static void resample_row(const Pixels *image, Walk walk, bool whole_pixels, Samples *samples, uint32_t *row,
                         int count, uint32_t fill)
{
    const int64_t neighbour = !whole_pixels;
    int64_t first = 0, end = count;
    keep_inside(walk.x, walk.step_x, (image->width - neighbour) * ONE - 1, &first, &end);
    keep_inside(walk.y, walk.step_y, (image->height - neighbour) * ONE - 1, &first, &end);
    first = MIN(first, end);
    for (int64_t i = 0; i < first; i++)
        row[i] = fill;
    for (int64_t i = end; i < count; i++)
        row[i] = fill;
    walk.x += first * walk.step_x;
    walk.y += first * walk.step_y;
    if (first < end && whole_pixels)
        memcpy(row + first, image->pixels + walk.y / ONE * image->stride + walk.x / ONE,
               (size_t)(end - first) * sizeof *row);
    else if (first < end)
        sample_run(image, walk, samples, row + first, (int)(end - first));
}

static int64_t fixed(double value)
{
    return llround(value * ONE);
}

static Pixels pixels_of(cairo_surface_t *image)
{
    return (Pixels){(uint32_t *)cairo_image_surface_get_data(image), cairo_image_surface_get_width(image),
                    cairo_image_surface_get_height(image),
                    cairo_image_surface_get_stride(image) / (int)sizeof(uint32_t)};
}

static void resample_tile(const Resampling *from, cairo_surface_t *frame, Rect area)
{
    const cairo_matrix_t *m = &from->to_image;
    const Pixels image = pixels_of(from->image);
    /* Unscaled and unturned, it moves by whole pixels: that is sharper, and the encoder finds it again. */
    const bool whole_pixels = fixed(m->xx) == ONE && fixed(m->yx) == 0 && fixed(m->yy) == ONE;
    const int64_t down_x = fixed(m->xy), down_y = fixed(m->yy);
    Walk walk = {fixed(whole_pixels ? round(m->x0) : m->x0 + (m->xx + m->xy - 1) / 2),
                 fixed(whole_pixels ? round(m->y0) : m->y0 + (m->yx + m->yy - 1) / 2), (int32_t)fixed(m->xx),
                 (int32_t)fixed(m->yx)};
    walk.x += (int64_t)area.x * walk.step_x + area.y * down_x;
    walk.y += (int64_t)area.x * walk.step_y + area.y * down_y;
    const Pixels target = pixels_of(frame);
    Samples samples;
    samples.count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        resample_row(&image, walk, whole_pixels, &samples,
                     target.pixels + (ptrdiff_t)y * target.stride + area.x, area.width, from->fill);
        walk.x += down_x;
        walk.y += down_y;
    }
}

static void prefetch_source(const Resampling *from, Rect tile)
{
    const Pixels image = pixels_of(from->image);
    Rect source = rect_transformed(tile, &from->to_image, 1);
    source.width += CACHE_LINE_PIXELS;
    source = rect_intersect(source, (Rect){0, 0, image.width, image.height});
    for (int row = source.y; row < source.y + source.height; row++)
        for (int column = source.x; column < source.x + source.width; column += CACHE_LINE_PIXELS)
            __builtin_prefetch(image.pixels + (ptrdiff_t)row * image.stride + column);
}

/* The processor cannot foresee a turned row's way through the image, and would wait for memory at every
 * pixel. So each tile of such an image is fetched first. */
void resample(const Resampling *from, cairo_surface_t *frame, Rect area)
{
    if (!from->image) {
        const Pixels target = pixels_of(frame);
        pixman_fill(target.pixels, target.stride, PIXEL_BITS, area.x, area.y, area.width, area.height,
                    from->fill);
        return;
    }
    const bool is_turned = fixed(from->to_image.yx) != 0;
    for (int y = area.y; y < area.y + area.height; y += TILE_PIXELS)
        for (int x = area.x; x < area.x + area.width; x += TILE_PIXELS) {
            const Rect tile = rect_intersect((Rect){x, y, TILE_PIXELS, TILE_PIXELS}, area);
            if (is_turned && tile.width * tile.height >= LEAST_PREFETCHED_PIXELS)
                prefetch_source(from, tile);
            resample_tile(from, frame, tile);
        }
}
