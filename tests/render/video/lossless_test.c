/* The formats that are put together from several encoders' packets must give back every pixel. */
#include "base/job.h"
#include "render/pixels.h"
#include "tests/render/video/pattern.h"
#include "tests/support/pixels.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

/* Several tiles each way, the last ones cut short, and gaps too wide for one skip code. */
enum { WIDTH = 701, HEIGHT = 263, FPS = 2, FRAMES = 47, PART_FRAMES = 29, MOST_PATCHES = 4 };

/* Each frame has up to a few patches of noise at random places, or none. */
typedef struct {
    FrameSource source;
    bool transparent;
} Noise;

typedef struct {
    FramePainter painter;
    const Noise *noise;
    cairo_surface_t *image;
    cairo_region_t *patches, *damage;
} NoisePainter;

TestSuite(lossless, .init = hush_libraries);

static void paint_patch(NoisePainter *self, GRand *random)
{
    static const uint32_t colours[] = {0xFFFFFFFF, 0xFFF02020, 0xFF20F020, 0xFF000000};
    cairo_rectangle_int_t area = {.x = g_rand_int_range(random, 0, WIDTH),
                                  .y = g_rand_int_range(random, 0, HEIGHT - 1)};
    area.width = g_rand_int_range(random, 1, WIDTH - area.x + 1);
    /* Two rows at least: libavcodec crops a transparent GIF without looking at the last row. */
    area.height = g_rand_int_range(random, 2, MIN(HEIGHT - area.y, 40) + 1);
    const int run = g_rand_int_range(random, 1, 200);
    uint32_t colour = 0;
    for (int i = 0; i < area.width * area.height; i++) {
        if (i % run == 0 || run % 2 == 0)
            colour = colours[g_rand_int_range(random, 0, G_N_ELEMENTS(colours))];
        writable_row(self->image, area.y + i / area.width)[area.x + i % area.width] = colour;
    }
    cairo_region_union_rectangle(self->patches, &area);
}

static PaintedFrame paint(FramePainter *painter, int64_t frame)
{
    NoisePainter *self = (NoisePainter *)painter;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        writable_row(self->image, i / WIDTH)[i % WIDTH] = self->noise->transparent ? 0 : 0xFF2020F0;
    cairo_region_destroy(self->damage);
    self->damage = self->patches;
    self->patches = cairo_region_create();
    g_autoptr(GRand) random =
        g_rand_new_with_seed((guint32)frame / 2); /* every other frame changes nothing */
    for (int count = g_rand_int_range(random, 0, MOST_PATCHES + 1); count > 0; count--)
        paint_patch(self, random);
    cairo_region_union(self->damage, self->patches);
    return (PaintedFrame){self->image, self->damage};
}

static void free_painter(FramePainter *painter)
{
    NoisePainter *self = (NoisePainter *)painter;
    cairo_surface_destroy(self->image);
    cairo_region_destroy(self->patches);
    cairo_region_destroy(self->damage);
    g_free(self);
}

static FramePainter *painter_new(const FrameSource *source)
{
    NoisePainter *self = g_new(NoisePainter, 1);
    *self = (NoisePainter){.painter = {paint, free_painter},
                           .noise = (const Noise *)source,
                           .image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT),
                           .patches = cairo_region_create()};
    return &self->painter;
}

static bool load_part(const FrameSource *source, int64_t frame, int64_t *end, G_GNUC_UNUSED GError **error)
{
    *end = frame < PART_FRAMES ? PART_FRAMES : source->frame_count;
    return true;
}

static void assert_frame(const Decoded *decoded, int frame, cairo_surface_t *painted)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t expected = image_row(painted, i / WIDTH)[i % WIDTH];
        const uint32_t seen = decoded_pixel(decoded, frame, i % WIDTH, i / WIDTH);
        if (seen != expected && (seen | expected) >> 24)
            cr_assert_fail("frame %d, pixel %d: %08X, not %08X", frame, i, seen, expected);
    }
}

static Decoded assert_lossless(const char *name, VideoOptions options)
{
    const Noise noise = {{painter_new, FRAMES, WIDTH, HEIGHT, load_part}, options.transparent};
    options.fps = FPS;
    job_limit_threads(job_current(), options.threads);
    g_autoptr(GError) error = NULL;
    cr_assert(video_write(&noise.source, &options, scratch_path(name), true, &error), "%s", error->message);
    Decoded decoded = decode_file(scratch_path(name), NULL, FPS);
    cr_assert_eq(decoded.frames->len, FRAMES);
    FramePainter *painter = painter_new(&noise.source);
    for (int frame = 0; frame < FRAMES; frame++)
        assert_frame(&decoded, frame, paint(painter, frame).image);
    free_painter(painter);
    return decoded;
}

Test(lossless, a_transparent_mov_gives_back_every_pixel)
{
    g_auto(Decoded) decoded = assert_lossless("a.mov", (VideoOptions){.transparent = true, .threads = 3});
    cr_assert_eq(decoded.stream->codecpar->codec_id, AV_CODEC_ID_QTRLE);
}

Test(lossless, animation_without_alpha_gives_back_every_pixel)
{
    g_auto(Decoded) decoded = assert_lossless("a.mov", (VideoOptions){.encoder = "qtrle", .threads = 1});
    cr_assert_eq(decoded.stream->codecpar->format, AV_PIX_FMT_RGB24);
}

Test(lossless, a_gif_of_few_colours_gives_back_every_pixel_and_is_the_same_from_any_number_of_threads)
{
    g_auto(Decoded) alone = assert_lossless("1.gif", (VideoOptions){.threads = 1});
    g_auto(Decoded) shared = assert_lossless("4.gif", (VideoOptions){.threads = 4});
    cr_assert_eq(alone.stream->codecpar->codec_id, AV_CODEC_ID_GIF);
    cr_assert_eq(shared.stream->codecpar->codec_id, AV_CODEC_ID_GIF);
    cr_assert_eq(run_shell("cmp 1.gif 4.gif").status, 0);
}

Test(lossless, a_transparent_gif_keeps_its_holes)
{
    g_auto(Decoded) decoded = assert_lossless("a.gif", (VideoOptions){.transparent = true, .threads = 4});
    cr_assert_eq(decoded_pixel(&decoded, 0, 0, HEIGHT - 1) >> 24, 0);
}
