#include "tests/render/video/pattern.h"

#include "render/video/libav_frame.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>
#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>

typedef struct {
    FramePainter painter;
    const Pattern *pattern;
    cairo_surface_t *image;
    cairo_region_t *damage;
    int64_t last_frame;
} PatternPainter;

cairo_rectangle_int_t pattern_square(int64_t frame)
{
    return (cairo_rectangle_int_t){(int)(frame * 46 % (PATTERN_WIDTH - PATTERN_SQUARE + 2)),
                                   (int)(frame * 14 % (PATTERN_HEIGHT - PATTERN_SQUARE + 2)), PATTERN_SQUARE,
                                   PATTERN_SQUARE};
}

static uint32_t pattern_pixel(const Pattern *pattern, cairo_rectangle_int_t square, int x, int y)
{
    if (x >= square.x && x < square.x + square.width && y >= square.y && y < square.y + square.height)
        return pattern->transparent ? 0x80785010 : 0xFFF0A020;
    return pattern->transparent ? 0 : 0xFF000040 | (uint32_t)(x / 4) << 16 | (uint32_t)(y / 4) << 8;
}

static PaintedFrame paint(FramePainter *painter, int64_t frame)
{
    PatternPainter *self = (PatternPainter *)painter;
    const cairo_rectangle_int_t squares[] = {pattern_square(frame), pattern_square(self->last_frame)};
    for (int y = 0; y < PATTERN_HEIGHT; y++) {
        uint32_t *row = writable_row(self->image, y);
        for (int x = 0; x < PATTERN_WIDTH; x++)
            row[x] = pattern_pixel(self->pattern, squares[0], x, y);
    }
    cairo_region_destroy(self->damage);
    self->damage = cairo_region_create_rectangles(squares, 2);
    self->last_frame = frame;
    return (PaintedFrame){self->image, self->damage};
}

static void free_painter(FramePainter *painter)
{
    PatternPainter *self = (PatternPainter *)painter;
    cairo_surface_destroy(self->image);
    cairo_region_destroy(self->damage);
    g_free(self);
}

static FramePainter *painter_new(const FrameSource *source)
{
    PatternPainter *self = g_new(PatternPainter, 1);
    *self = (PatternPainter){
        .painter = {paint, free_painter},
        .pattern = (const Pattern *)source,
        .image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, PATTERN_WIDTH, PATTERN_HEIGHT)};
    return &self->painter;
}

Pattern pattern_of(int64_t frame_count, bool transparent)
{
    return (Pattern){{painter_new, frame_count, PATTERN_WIDTH, PATTERN_HEIGHT, NULL}, transparent};
}

void hush_libraries(void)
{
    av_log_set_level(AV_LOG_ERROR);
}

static AVFrame *to_rgb(const AVFrame *frame)
{
    AVFrame *rgb = libav_frame_new(AV_PIX_FMT_RGB32, frame->width, frame->height);
    struct SwsContext *converter =
        sws_getContext(frame->width, frame->height, frame->format, frame->width, frame->height, rgb->format,
                       SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(converter, matrix, 0, matrix, 1, 0, 1 << 16, 1 << 16);
    sws_scale(converter, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height, rgb->data,
              rgb->linesize);
    sws_freeContext(converter);
    return rgb;
}

static void decode_packet(Decoded *decoded, AVCodecContext *context, const AVPacket *packet, double fps)
{
    cr_assert_eq(avcodec_send_packet(context, packet), 0);
    AVFrame *frame = av_frame_alloc();
    while (avcodec_receive_frame(context, frame) == 0) {
        AVFrame *rgb = to_rgb(frame);
        rgb->pts = llrint((double)frame->best_effort_timestamp * av_q2d(decoded->stream->time_base) * fps);
        if (frame->pict_type == AV_PICTURE_TYPE_I)
            g_array_append_vals(decoded->keyframes, &(int){(int)decoded->frames->len}, 1);
        g_ptr_array_add(decoded->frames, rgb);
    }
    av_frame_free(&frame);
}

Decoded decode_file(const char *path, const char *decoder, double fps)
{
    Decoded decoded = {.frames = g_ptr_array_new(), .keyframes = g_array_new(FALSE, FALSE, sizeof(int))};
    cr_assert_eq(avformat_open_input(&decoded.file, path, NULL, NULL), 0);
    cr_assert_geq(avformat_find_stream_info(decoded.file, NULL), 0);
    decoded.stream = decoded.file->streams[0];
    const AVCodec *codec = decoder ? avcodec_find_decoder_by_name(decoder)
                                   : avcodec_find_decoder(decoded.stream->codecpar->codec_id);
    AVCodecContext *context = avcodec_alloc_context3(codec);
    avcodec_parameters_to_context(context, decoded.stream->codecpar);
    context->err_recognition = AV_EF_EXPLODE;
    cr_assert_eq(avcodec_open2(context, codec, NULL), 0);
    AVPacket *packet = av_packet_alloc();
    for (; av_read_frame(decoded.file, packet) == 0; av_packet_unref(packet)) {
        if (packet->stream_index == 0)
            decode_packet(&decoded, context, packet, fps);
    }
    decode_packet(&decoded, context, NULL, fps);
    av_packet_free(&packet);
    avcodec_free_context(&context);
    return decoded;
}

void decoded_clear(Decoded *decoded)
{
    for (guint i = 0; i < decoded->frames->len; i++)
        av_frame_free((AVFrame **)&decoded->frames->pdata[i]);
    g_ptr_array_unref(decoded->frames);
    g_array_unref(decoded->keyframes);
    avformat_close_input(&decoded->file);
}

uint32_t decoded_pixel(const Decoded *decoded, int frame, int x, int y)
{
    const AVFrame *rgb = decoded->frames->pdata[frame];
    return ((const uint32_t *)(rgb->data[0] + y * rgb->linesize[0]))[x];
}

double worst_frame_error(const Decoded *decoded, const Pattern *pattern)
{
    cr_assert_eq(decoded->frames->len, pattern->source.frame_count);
    int worst = 0;
    for (int frame = 0; frame < (int)decoded->frames->len; frame++) {
        cr_assert_eq(((const AVFrame *)decoded->frames->pdata[frame])->pts, frame);
        const cairo_rectangle_int_t square = pattern_square(frame);
        int sum = 0;
        for (int i = 0; i < PATTERN_WIDTH * PATTERN_HEIGHT; i++) {
            const uint32_t painted = pattern_pixel(pattern, square, i % PATTERN_WIDTH, i / PATTERN_WIDTH);
            const uint32_t seen = decoded_pixel(decoded, frame, i % PATTERN_WIDTH, i / PATTERN_WIDTH);
            for (int shift = 0; shift < 24; shift += 8)
                sum += abs((int)(painted >> shift & 255) - (int)(seen >> shift & 255));
        }
        worst = MAX(worst, sum);
    }
    return worst / (3.0 * PATTERN_WIDTH * PATTERN_HEIGHT);
}
