#include "scripts/bench/baseline.h"

#include <glib.h>
#include <libavformat/avformat.h>
#include <stdbool.h>
#include <time.h>
#include <x264.h>

enum { MACROBLOCK_PIXELS = 16 };

typedef struct {
    x264_t *x264;
    clock_t spent;
} TimedEncoder;

static TimedEncoder open_encoder(int width, int height, bool hinted)
{
    x264_param_t parameters;
    x264_param_default_preset(&parameters, "ultrafast", "zerolatency");
    x264_param_parse(&parameters, "qp", "24");
    x264_param_parse(&parameters, "keyint", "300");
    parameters.i_threads = 1;
    parameters.i_log_level = X264_LOG_NONE;
    parameters.i_width = width;
    parameters.i_height = height;
    parameters.analyse.b_mb_info = hinted;
    return (TimedEncoder){.x264 = x264_encoder_open(&parameters)};
}

static void encode(TimedEncoder *encoder, uint8_t *frame, int width, int height, uint8_t *hints)
{
    x264_picture_t picture;
    x264_picture_init(&picture);
    picture.prop.mb_info = hints;
    picture.img = (x264_image_t){.i_csp = X264_CSP_I420,
                                 .i_plane = 3,
                                 .i_stride = {width, width / 2, width / 2},
                                 .plane = {frame, frame + width * height, frame + width * height * 5 / 4}};
    x264_picture_t coded;
    x264_nal_t *units = NULL;
    int unit_count = 0;
    const clock_t began = clock();
    x264_encoder_encode(encoder->x264, &units, &unit_count, &picture, &coded);
    encoder->spent += clock() - began;
}

/* By brightness alone. Free the result. */
static uint8_t *find_constant_blocks(const uint8_t *before, const uint8_t *now, int width, int height)
{
    const int columns = (width + MACROBLOCK_PIXELS - 1) / MACROBLOCK_PIXELS;
    const size_t count = (size_t)columns * (size_t)(height / MACROBLOCK_PIXELS + 1);
    uint8_t *hints = memset(g_malloc(count), before ? X264_MBINFO_CONSTANT : 0, count);
    for (int y = 0; before && y < height; y++) {
        for (int x = 0; x + MACROBLOCK_PIXELS <= width; x += MACROBLOCK_PIXELS) {
            if (memcmp(before + y * width + x, now + y * width + x, MACROBLOCK_PIXELS) != 0)
                hints[y / MACROBLOCK_PIXELS * columns + x / MACROBLOCK_PIXELS] = 0;
        }
    }
    return hints;
}

int time_x264_alone(const char *raw_video_path)
{
    AVFormatContext *file = NULL;
    if (avformat_open_input(&file, raw_video_path, NULL, NULL) < 0)
        return 1;
    const int width = file->streams[0]->codecpar->width;
    const int height = file->streams[0]->codecpar->height;
    TimedEncoder plain = open_encoder(width, height, false);
    TimedEncoder hinted = open_encoder(width, height, true);
    AVPacket *now = av_packet_alloc();
    AVPacket *before = av_packet_alloc();
    while (av_read_frame(file, now) == 0 && now->size == width * height * 3 / 2) {
        g_autofree uint8_t *hints = find_constant_blocks(before->data, now->data, width, height);
        encode(&hinted, now->data, width, height, hints);
        encode(&plain, now->data, width, height, NULL);
        av_packet_unref(before);
        av_packet_move_ref(before, now);
    }
    printf("%f %f\n", (double)plain.spent / CLOCKS_PER_SEC, (double)hinted.spent / CLOCKS_PER_SEC);
    av_packet_free(&now);
    av_packet_free(&before);
    x264_encoder_close(plain.x264);
    x264_encoder_close(hinted.x264);
    avformat_close_input(&file);
    return 0;
}
