/* A synthetic video for tests, and a decoder to read files back. */
#pragma once

#include "render/video/video.h"

#include <libavformat/avformat.h>

enum { PATTERN_WIDTH = 148, PATTERN_HEIGHT = 84, PATTERN_SQUARE = 20 };

/* A coloured square wanders over a gradient; if transparent, half seen over nothing. */
typedef struct {
    FrameSource source;
    bool transparent;
} Pattern;

Pattern pattern_of(int64_t frame_count, bool transparent);
cairo_rectangle_int_t pattern_square(int64_t frame);

/* Lets FFmpeg print nothing but errors. */
void hush_libraries(void);

typedef struct {
    AVFormatContext *file;
    AVStream *stream;
    GPtrArray *frames; /* of AVFrame *, in AV_PIX_FMT_RGB32, with their times in frames */
    GArray *keyframes; /* of int */
} Decoded;

/* Fails the test unless the whole file decodes. `decoder` may be NULL. */
Decoded decode_file(const char *path, const char *decoder, double fps);
void decoded_clear(Decoded *decoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decoded_clear)

uint32_t decoded_pixel(const Decoded *decoded, int frame, int x, int y);

/* The largest mean difference of a colour channel from what the pattern painted, over all frames. */
double worst_frame_error(const Decoded *decoded, const Pattern *pattern);
