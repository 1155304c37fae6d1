/* A video cut into segments, which workers encode side by side and take turns to write in order. The
 * packets that wait for their turn are bounded in size. All functions but _new and _free may be called at
 * once. */
#pragma once

#include "render/video/recipe.h"

typedef struct SegmentQueue SegmentQueue;

typedef struct {
    guint index;
    int64_t first_frame, end_frame;
} Segment;

/* Gets every packet in order, from one worker at a time. Implementations embed it as their first member. */
typedef struct PacketWriter PacketWriter;
struct PacketWriter {
    bool (*write)(PacketWriter *writer, AVPacket *packet, GError **error);
};

/* The frames of a video that one queue holds. */
typedef struct {
    int64_t first_frame, end_frame;
    int64_t frame_count; /* of the whole video */
} VideoPart;

/* Each chapter begins a segment, so that a player can jump straight to it. */
SegmentQueue *segment_queue_new(const Recipe *recipe, const VideoOptions *options, VideoPart part,
                                PacketWriter *writer);
void segment_queue_free(SegmentQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SegmentQueue, segment_queue_free)

guint segment_queue_length(const SegmentQueue *queue);

/* False when there is no more to do. */
bool segment_queue_claim(SegmentQueue *queue, Segment *segment);

/* Hands over what one more frame gave, emptying `packets`, and writes what is due unless another worker is at
 * it. Waits while too much is queued. False once the queue is stopped, as it is by a write that fails; only
 * that sets `error`. */
bool segment_queue_put(SegmentQueue *queue, Segment segment, GQueue *packets, GError **error);

void segment_queue_stop(SegmentQueue *queue);

/* Frees the AVPackets in it. */
void packets_clear(GQueue *packets);
