/* Frames to a video file, on every core. */
#pragma once

#include "analysis/scene/edit_list.h"

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Both belong to the painter, and hold until it paints again. */
typedef struct {
    cairo_surface_t *image;       /* ARGB32, premultiplied */
    const cairo_region_t *damage; /* where it differs from this painter's last frame; on even pixels */
} PaintedFrame;

/* Used by one thread. Paints any frame in any order. Implementations embed it as their first member. */
typedef struct FramePainter FramePainter;
struct FramePainter {
    PaintedFrame (*paint)(FramePainter *painter, int64_t frame);
    void (*free)(FramePainter *painter);
};

typedef struct FrameSource FrameSource;
struct FrameSource {
    FramePainter *(*painter_new)(const FrameSource *source);
    int64_t frame_count;
    int width, height;

    /* NULL if any frame can be painted at any time. Otherwise the video has parts, of which one at a time is
     * in memory. This loads the one that holds `frame`, while no painter exists, and sets `end` to the frame
     * after its last. */
    bool (*load_part)(const FrameSource *source, int64_t frame, int64_t *end, GError **error);
};

static inline bool frame_source_load(const FrameSource *source, int64_t frame, int64_t *end, GError **error)
{
    *end = source->frame_count;
    return !source->load_part || source->load_part(source, frame, end, error);
}

typedef enum { QUALITY_FAST, QUALITY_SMALL, QUALITY_BEST } Quality;

typedef struct {
    double fps;
    Quality quality;
    bool transparent;
    const char *encoder; /* NULL for the container's usual one */
    int threads;
    const Chapter *chapters;
    size_t chapter_count;
} VideoOptions;

/* The container follows the path's ending. The file appears whole or not at all. The current job is told the
 * progress, in frames. */
bool video_write(const FrameSource *source, const VideoOptions *options, const char *path, bool replace,
                 GError **error);

/* Whether video_write would accept these; cheap, so that a mistake shows before a demo is read. */
bool video_check(int width, int height, const VideoOptions *options, const char *path, GError **error);
