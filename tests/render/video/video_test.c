#include "base/error.h"
#include "base/job.h"
#include "base/remedy.h"
#include "tests/render/video/pattern.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>

enum { FPS = 5, FRAMES = 130 };

/* A square in the wrong place makes 7. */
#define CLOSE_ERROR 3.0

TestSuite(video, .init = hush_libraries);

static Decoded round_trip(const Pattern *pattern, VideoOptions options, const char *name, const char *decoder)
{
    g_autoptr(GError) error = NULL;
    options.fps = options.fps ? options.fps : FPS;
    options.threads = options.threads ? options.threads : 3;
    job_limit_threads(job_current(), options.threads);
    cr_assert(video_write(&pattern->source, &options, scratch_path(name), false, &error), "%s",
              error->message);
    return decode_file(scratch_path(name), decoder, options.fps);
}

static void assert_close(const Decoded *decoded, const Pattern *pattern)
{
    const double error = worst_frame_error(decoded, pattern);
    cr_assert_lt(error, CLOSE_ERROR, "a frame is off by %.2f", error);
}

Test(video, every_frame_comes_back_in_order_from_any_number_of_threads)
{
    const Pattern pattern = pattern_of(FRAMES, false);
    for (int threads = 1; threads <= 8; threads *= 2) {
        g_autofree char *name = g_strdup_printf("%d.mp4", threads);
        g_auto(Decoded) decoded = round_trip(&pattern, (VideoOptions){.threads = threads}, name, NULL);
        assert_close(&decoded, &pattern);
    }
}

Test(video, an_mp4_is_tagged_h264_at_a_constant_rate_with_its_index_first)
{
    const Pattern pattern = pattern_of(40, false);
    g_auto(Decoded) decoded = round_trip(&pattern, (VideoOptions){.fps = 29.97}, "a.mp4", NULL);
    const AVCodecParameters *video = decoded.stream->codecpar;
    cr_assert(video->codec_id == AV_CODEC_ID_H264 && video->format == AV_PIX_FMT_YUV420P);
    cr_assert(video->color_space == AVCOL_SPC_BT709 && video->color_primaries == AVCOL_PRI_BT709);
    cr_assert(video->color_trc == AVCOL_TRC_BT709 && video->color_range == AVCOL_RANGE_MPEG);
    cr_assert_eq(av_cmp_q(decoded.stream->avg_frame_rate, (AVRational){2997, 100}), 0);
    assert_close(&decoded, &pattern);
    cr_assert_str_eq(run_shell("grep -aoE 'moov|mdat' a.mp4").out, "moov\nmdat\n");
}

Test(video, keyframes_come_every_ten_seconds_and_at_each_chapter)
{
    const Pattern pattern = pattern_of(FRAMES, false);
    const Chapter chapters[] = {{0, "Round 1"}, {107, "Round 2: \x1b[2J\n</b>Ж"}};
    g_auto(Decoded) decoded =
        round_trip(&pattern, (VideoOptions){.chapters = chapters, .chapter_count = 2}, "a.mp4", NULL);
    int last = 0;
    bool at_chapter = false;
    for (guint i = 0; i < decoded.keyframes->len; i++) {
        const int frame = g_array_index(decoded.keyframes, int, i);
        cr_assert_leq(frame - last, 10 * FPS);
        at_chapter |= frame == 107;
        last = frame;
    }
    cr_assert(at_chapter);
    cr_assert_eq(decoded.file->nb_chapters, 2);
    const AVChapter *second = decoded.file->chapters[1];
    cr_assert_eq(av_rescale_q(second->start, second->time_base, (AVRational){1, FPS}), 107);
    cr_assert_str_eq(av_dict_get(second->metadata, "title", NULL, 0)->value, "Round 2: \uFFFD[2J\uFFFD</b>Ж");
}

static goffset size_of(const char *name)
{
    GStatBuf status;
    cr_assert_eq(g_stat(scratch_path(name), &status), 0);
    return status.st_size;
}

Test(video, small_is_smaller_and_best_is_closer)
{
    const Pattern pattern = pattern_of(30, false);
    g_auto(Decoded) fast = round_trip(&pattern, (VideoOptions){.quality = QUALITY_FAST}, "fast.mp4", NULL);
    g_auto(Decoded) small = round_trip(&pattern, (VideoOptions){.quality = QUALITY_SMALL}, "small.mp4", NULL);
    g_auto(Decoded) best = round_trip(&pattern, (VideoOptions){.quality = QUALITY_BEST}, "best.mp4", NULL);
    assert_close(&small, &pattern);
    cr_assert_lt(size_of("small.mp4"), size_of("fast.mp4"));
    cr_assert_lt(worst_frame_error(&best, &pattern), worst_frame_error(&fast, &pattern));
}

Test(video, every_container_holds_the_pattern)
{
    const Pattern pattern = pattern_of(25, false);
    const char *const names[] = {"a.mov", "a.mkv", "a.webm", "a.GIF"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(Decoded) decoded = round_trip(&pattern, (VideoOptions){0}, names[i], NULL);
        assert_close(&decoded, &pattern);
    }
}

Test(video, one_frame_is_a_video)
{
    const Pattern pattern = pattern_of(1, false);
    g_auto(Decoded) decoded = round_trip(&pattern, (VideoOptions){0}, "a.mp4", NULL);
    assert_close(&decoded, &pattern);
}

static void assert_straight_alpha(const char *name, const char *encoder, const char *decoder,
                                  enum AVCodecID codec)
{
    const Pattern pattern = pattern_of(25, true);
    g_auto(Decoded) decoded =
        round_trip(&pattern, (VideoOptions){.transparent = true, .encoder = encoder}, name, decoder);
    cr_assert_eq(decoded.stream->codecpar->codec_id, codec);
    cr_assert_eq(decoded.frames->len, 25);
    for (int frame = 0; frame < 25; frame++) {
        const cairo_rectangle_int_t square = pattern_square(frame);
        const int y = square.y + PATTERN_SQUARE / 2;
        const uint32_t inside = decoded_pixel(&decoded, frame, square.x + PATTERN_SQUARE / 2, y);
        for (int shift = 0; shift < 32; shift += 8)
            cr_assert_leq(abs((int)(inside >> shift & 255) - (int)(0x80F0A020 >> shift & 255)), 10, "%08X",
                          inside);
        cr_assert_leq(decoded_pixel(&decoded, frame, (square.x + PATTERN_WIDTH / 2) % PATTERN_WIDTH, y) >> 24,
                      4);
    }
}

Test(video, a_transparent_mov_is_animation_or_prores_with_straight_alpha)
{
    assert_straight_alpha("a.mov", NULL, NULL, AV_CODEC_ID_QTRLE);
    assert_straight_alpha("b.mov", "prores", NULL, AV_CODEC_ID_PRORES);
}

Test(video, a_transparent_webm_is_vp9_with_straight_alpha)
{
    assert_straight_alpha("a.webm", NULL, "libvpx-vp9", AV_CODEC_ID_VP9);
}

Test(video, a_named_encoder_is_used)
{
    const Pattern pattern = pattern_of(12, false);
    g_auto(Decoded) decoded = round_trip(&pattern, (VideoOptions){.encoder = "ffv1"}, "a.mkv", NULL);
    cr_assert_eq(decoded.stream->codecpar->codec_id, AV_CODEC_ID_FFV1);
    cr_assert_lt(worst_frame_error(&decoded, &pattern), 1.0);
}

Test(video, libx264_through_libavcodec_gives_every_frame_too)
{
    const Pattern pattern = pattern_of(FRAMES, false);
    g_auto(Decoded) decoded = round_trip(&pattern, (VideoOptions){.encoder = "libx264"}, "a.mp4", NULL);
    assert_close(&decoded, &pattern);
    cr_assert_geq(decoded.keyframes->len, 3);
}

Test(video, a_name_with_a_colon_is_a_file)
{
    const Pattern pattern = pattern_of(3, false);
    cr_assert_eq(g_chdir(scratch_path("")), 0);
    cr_assert(video_write(&pattern.source, &(VideoOptions){.fps = FPS}, "pipe:1 финал.mp4", false, NULL));
    cr_assert_gt(size_of("pipe:1 финал.mp4"), 0);
}

static void assert_refused(int width, VideoOptions options, const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    options.fps = options.fps ? options.fps : FPS;
    cr_assert_not(video_check(width, PATTERN_HEIGHT, &options, path, &error));
    cr_assert(error->code == FAULT_USAGE && strstr(error->message, cause), "%s", error->message);
}

Test(video, what_cannot_be_made_is_refused_with_its_cause)
{
    assert_refused(100, (VideoOptions){0}, "a.txt", "must end in");
    assert_refused(101, (VideoOptions){0}, "a.mp4", "even width");
    assert_refused(101, (VideoOptions){.transparent = true, .encoder = "prores"}, "a.mov", "the size 102x84");
    assert_refused(100, (VideoOptions){.transparent = true}, "a.mp4", ".mov or .webm");
    assert_refused(100, (VideoOptions){.transparent = true, .encoder = "mpeg4"}, "a.mov", "transparency");
    assert_refused(100, (VideoOptions){.encoder = "aac"}, "a.mp4", "no video encoder");
    assert_refused(100, (VideoOptions){.encoder = "libx264"}, "a.webm", "cannot hold");
    assert_refused(100, (VideoOptions){.fps = 60}, "a.gif", REMEDY_FRAME_RATE);
}

Test(video, h265_is_tagged_as_apple_s_players_want_it)
{
    if (!avcodec_find_encoder_by_name("libx265"))
        cr_skip_test("this libavcodec has no libx265");
    const Pattern pattern = pattern_of(3, false);
    const VideoOptions options = {.fps = FPS, .threads = 1, .encoder = "libx265"};
    const char *const names[] = {"a.mp4", "a.mov"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        cr_assert(video_write(&pattern.source, &options, scratch_path(names[i]), false, NULL));
        g_auto(Decoded) decoded = decode_file(scratch_path(names[i]), NULL, FPS);
        cr_expect(decoded.stream->codecpar->codec_tag == MKTAG('h', 'v', 'c', '1') &&
                  decoded.frames->len == 3);
    }
}

static void interrupt(G_GNUC_UNUSED JobSink *sink, G_GNUC_UNUSED int64_t done, G_GNUC_UNUSED int64_t total)
{
    job_cancel(job_current());
}

Test(video, an_interrupted_video_leaves_nothing)
{
    const Pattern pattern = pattern_of(100000, false);
    const VideoOptions options = {.fps = FPS, .threads = 2};
    JobSink sink = {.progress = interrupt};
    job_enter(job_new(&sink));
    g_autoptr(GError) error = NULL;
    cr_assert_not(video_write(&pattern.source, &options, scratch_path("a.mp4"), false, &error));
    cr_assert_eq(error->code, FAULT_CANCELLED);
    cr_assert_str_empty(run_shell("ls -A").out);
}
