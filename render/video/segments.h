/* A video cut into segments, which workers encode side by side and one reader takes in order. The packets
 * that wait between them are bounded in size. All functions but _new and _free may be called at once. */
#pragma once

#include "render/video/recipe.h"

typedef struct SegmentQueue SegmentQueue;

typedef struct {
    guint index;
    int64_t first_frame, end_frame;
} Segment;

/* Each chapter begins a segment, so that a player can jump straight to it. */
SegmentQueue *segment_queue_new(const Recipe *recipe, const VideoOptions *options, int64_t frame_count);
void segment_queue_free(SegmentQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SegmentQueue, segment_queue_free)

guint segment_queue_length(const SegmentQueue *queue);

/* For workers: false when there is no more to do. */
bool segment_queue_claim(SegmentQueue *queue, Segment *segment);

/* Hands over what one more frame gave, emptying `packets`. Waits while too much is queued. False once the
 * queue is stopped. */
bool segment_queue_put(SegmentQueue *queue, Segment segment, GQueue *packets);

typedef enum { QUEUE_OPEN, QUEUE_FINISHED, QUEUE_STOPPED } QueueState;

/* For the reader: waits a moment at most, and adds the next packets, if any, to `packets`. */
QueueState segment_queue_take(SegmentQueue *queue, GQueue *packets, int64_t *frames_done);

void segment_queue_stop(SegmentQueue *queue);

/* Frees the AVPackets in it. */
void packets_clear(GQueue *packets);
