#include "render/pixels.h"
#include "render/video/libav_frame.h"
#include "render/video/nv12.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>

/* Two whole vectors and a rest, so that both paths run. */
enum { WIDTH = 46, HEIGHT = 200 };

typedef struct {
    double y, u, v;
} Yuv;

static Yuv bt709(uint32_t pixel)
{
    const double red = (pixel >> 16 & 255) / 255.0;
    const double blue = (pixel & 255) / 255.0;
    const double luma = 0.2126 * red + 0.7152 * (pixel >> 8 & 255) / 255.0 + 0.0722 * blue;
    return (Yuv){16 + 219 * luma, 128 + 224 * (blue - luma) / 1.8556, 128 + 224 * (red - luma) / 1.5748};
}

static void assert_block(const AVFrame *frame, cairo_surface_t *image, int x, int y)
{
    Yuv mean = {0};
    for (int i = 0; i < 4; i++) {
        const Yuv exact = bt709(image_row(image, y + i / 2)[x + i % 2]);
        const int luma = frame->data[0][(y + i / 2) * frame->linesize[0] + x + i % 2];
        cr_assert_leq(fabs(luma - exact.y), 0.52);
        mean.u += exact.u / 4;
        mean.v += exact.v / 4;
    }
    const uint8_t *chroma = frame->data[1] + y / 2 * frame->linesize[1] + x;
    cr_assert(fabs(chroma[0] - mean.u) <= 0.52 && fabs(chroma[1] - mean.v) <= 0.52);
}

Test(nv12, random_pixels_round_to_the_standards_values)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(709);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            writable_row(image, y)[x] = y < 2 ? UINT32_MAX : g_rand_int(random);
    }
    AVFrame *frame = libav_frame_new(AV_PIX_FMT_NV12, WIDTH, HEIGHT);
    nv12_convert(frame, image, (cairo_rectangle_int_t){0, 0, WIDTH, HEIGHT});
    for (int y = 0; y < HEIGHT; y += 2) {
        for (int x = 0; x < WIDTH; x += 2)
            assert_block(frame, image, x, y);
    }
    av_frame_free(&frame);
    cairo_surface_destroy(image);
}
