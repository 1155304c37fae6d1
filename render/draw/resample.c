#include "render/draw/resample.h"

#include "base/platform.h"

enum { FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS };
#define EVEN_BYTES 0x00ff00ffU

typedef struct {
    uint32_t *pixels;
    int width, height, stride;
} Pixels;

/* A position in the image and its step from one frame pixel to the next, in fixed point. */
typedef struct {
    int64_t x, y;
    int32_t step_x, step_y;
} Walk;

/* `share` is out of 256. Two channels at a time fit in one word. */
static inline uint32_t blend(uint32_t a, uint32_t b, uint32_t share)
{
    const uint32_t even = (a & EVEN_BYTES) * (256 - share) + (b & EVEN_BYTES) * share;
    const uint32_t odd = (a >> 8 & EVEN_BYTES) * (256 - share) + (b >> 8 & EVEN_BYTES) * share;
    return (even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

static inline uint32_t over(uint32_t pixel, uint32_t fill)
{
    return pixel + blend(fill, 0, (pixel >> 24) + (pixel >> 31));
}

VECTORISED static void copy_run(const uint32_t *restrict from, uint32_t *restrict to, int count,
                                uint32_t fill)
{
    for (int i = 0; i < count; i++)
        to[i] = over(from[i], fill);
}

VECTORISED static void sample_run(const Pixels *image, Walk walk, uint32_t *restrict to, int count,
                                  uint32_t fill)
{
    const uint32_t *restrict pixels = image->pixels;
    const int32_t stride = image->stride, start_x = (int32_t)walk.x, start_y = (int32_t)walk.y;
    for (int i = 0; i < count; i++) {
        const int32_t x = start_x + i * walk.step_x, y = start_y + i * walk.step_y;
        const int32_t at = (y >> FRACTION_BITS) * stride + (x >> FRACTION_BITS);
        const uint32_t across = (uint32_t)x >> 8 & 0xff, down = (uint32_t)y >> 8 & 0xff;
        to[i] = over(blend(blend(pixels[at], pixels[at + 1], across),
                           blend(pixels[at + stride], pixels[at + stride + 1], across), down),
                     fill);
    }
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

static void resample_row(const Pixels *image, Walk walk, bool whole_pixels, uint32_t *row, int count,
                         uint32_t fill)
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
        copy_run(image->pixels + walk.y / ONE * image->stride + walk.x / ONE, row + first, (int)(end - first),
                 fill);
    else if (first < end)
        sample_run(image, walk, row + first, (int)(end - first), fill);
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

void resample(const Resampling *from, cairo_surface_t *frame, Rect area)
{
    const cairo_matrix_t *m = &from->to_image;
    const Pixels image = from->image ? pixels_of(from->image) : (Pixels){0};
    /* Unscaled and unturned, it moves by whole pixels: that is sharper, and the encoder finds it again. */
    const bool whole_pixels = fixed(m->xx) == ONE && fixed(m->yx) == 0 && fixed(m->yy) == ONE;
    const int64_t down_x = fixed(m->xy), down_y = fixed(m->yy);
    Walk walk = {fixed(whole_pixels ? round(m->x0) : m->x0 + (m->xx + m->xy - 1) / 2),
                 fixed(whole_pixels ? round(m->y0) : m->y0 + (m->yx + m->yy - 1) / 2), (int32_t)fixed(m->xx),
                 (int32_t)fixed(m->yx)};
    walk.x += (int64_t)area.x * walk.step_x + area.y * down_x;
    walk.y += (int64_t)area.x * walk.step_y + area.y * down_y;
    const Pixels target = pixels_of(frame);
    for (int y = area.y; y < area.y + area.height; y++) {
        resample_row(&image, walk, whole_pixels, target.pixels + (ptrdiff_t)y * target.stride + area.x,
                     area.width, from->fill);
        walk.x += down_x;
        walk.y += down_y;
    }
}
