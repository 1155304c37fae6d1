#include "render/video/segments.h"

#include "base/job.h"

#include <pthread.h>

enum {
    MOST_BYTES_PER_WORKER = 24 << 20,
    LEAST_SEGMENT_SHARE = 5, /* the last segments shrink to a fifth of the longest */
};

typedef struct {
    Segment segment;
    int64_t frames_left;
    GQueue packets;
    size_t bytes;
} Slot;

struct SegmentQueue {
    pthread_mutex_t lock;
    pthread_cond_t drained;
    GArray *slots;
    guint claimed, due; /* the next to be encoded, and the one that is being written */
    size_t bytes, most_bytes;
    int64_t frames_done, frame_count;
    PacketWriter *writer;
    bool writing, stopped;
};

static Slot *slot_at(const SegmentQueue *queue, guint index)
{
    return &g_array_index(queue->slots, Slot, index);
}

void packets_clear(GQueue *packets)
{
    for (AVPacket *packet; (packet = g_queue_pop_head(packets));)
        av_packet_free(&packet);
}

/* Shorter towards the part's end, so that all workers finish together; even up to the next chapter. */
static int64_t segment_length(const Recipe *recipe, int64_t frames_left, int64_t frames_to_chapter)
{
    if (!recipe->segment_frames)
        return frames_left;
    const int64_t least = MAX(recipe->segment_frames / LEAST_SEGMENT_SHARE, 1);
    const int64_t share = (frames_left + recipe->threads - 1) / recipe->threads;
    const int64_t most = CLAMP(share, least, recipe->segment_frames);
    const int64_t count = (frames_to_chapter + most - 1) / most;
    return (frames_to_chapter + count - 1) / count;
}

SegmentQueue *segment_queue_new(const Recipe *recipe, const VideoOptions *options, VideoPart part,
                                PacketWriter *writer)
{
    SegmentQueue *queue = g_new0(SegmentQueue, 1);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->drained, NULL);
    queue->most_bytes = (size_t)MOST_BYTES_PER_WORKER * (size_t)recipe->threads;
    queue->frames_done = part.first_frame;
    queue->frame_count = part.frame_count;
    queue->writer = writer;
    queue->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    size_t chapter = 0;
    for (int64_t frame = part.first_frame; frame < part.end_frame;) {
        while (chapter < options->chapter_count && options->chapters[chapter].first_frame <= frame)
            chapter++;
        const int64_t limit =
            chapter < options->chapter_count ? options->chapters[chapter].first_frame : part.end_frame;
        const int64_t length =
            segment_length(recipe, part.end_frame - frame, MIN(limit, part.end_frame) - frame);
        const Slot slot = {.segment = {queue->slots->len, frame, frame + length}, .frames_left = length};
        g_array_append_val(queue->slots, slot);
        frame += length;
    }
    return queue;
}

void segment_queue_free(SegmentQueue *queue)
{
    for (guint i = 0; i < queue->slots->len; i++)
        packets_clear(&slot_at(queue, i)->packets);
    g_array_unref(queue->slots);
    pthread_cond_destroy(&queue->drained);
    pthread_mutex_destroy(&queue->lock);
    g_free(queue);
}

guint segment_queue_length(const SegmentQueue *queue)
{
    return queue->slots->len;
}

bool segment_queue_claim(SegmentQueue *queue, Segment *segment)
{
    pthread_mutex_lock(&queue->lock);
    const bool found = !queue->stopped && queue->claimed < queue->slots->len;
    if (found)
        *segment = slot_at(queue, queue->claimed++)->segment;
    pthread_mutex_unlock(&queue->lock);
    return found;
}

/* The segment that is due must go on whatever the later ones hold, or all would wait for ever. */
static bool has_room(const SegmentQueue *queue, guint index)
{
    if (index <= queue->due)
        return slot_at(queue, index)->bytes < MOST_BYTES_PER_WORKER;
    return queue->bytes < queue->most_bytes;
}

/* Gives up the lock meanwhile, so that a slow disk does not hold up the other workers. */
static void write_slot(SegmentQueue *queue, Slot *slot, GError **error)
{
    GQueue packets = slot->packets;
    g_queue_init(&slot->packets);
    queue->bytes -= slot->bytes;
    slot->bytes = 0;
    pthread_mutex_unlock(&queue->lock);
    bool written = true;
    for (GList *link = packets.head; written && link; link = link->next)
        written = queue->writer->write(queue->writer, link->data, error);
    packets_clear(&packets);
    pthread_mutex_lock(&queue->lock);
    queue->stopped |= !written;
}

static void write_due_packets(SegmentQueue *queue, GError **error)
{
    queue->writing = true;
    while (!queue->stopped && queue->due < queue->slots->len) {
        Slot *slot = slot_at(queue, queue->due);
        if (slot->packets.length > 0)
            write_slot(queue, slot, error);
        else if (slot->frames_left == 0)
            queue->due++;
        else
            break;
        pthread_cond_broadcast(&queue->drained);
    }
    queue->writing = false;
}

bool segment_queue_put(SegmentQueue *queue, Segment segment, GQueue *packets, GError **error)
{
    pthread_mutex_lock(&queue->lock);
    Slot *slot = slot_at(queue, segment.index);
    for (AVPacket *packet; (packet = g_queue_pop_head(packets));) {
        g_queue_push_tail(&slot->packets, packet);
        slot->bytes += (size_t)packet->size;
        queue->bytes += (size_t)packet->size;
    }
    slot->frames_left--;
    job_report_progress(++queue->frames_done, queue->frame_count);
    if (!queue->writing)
        write_due_packets(queue, error);
    while (!queue->stopped && !has_room(queue, segment.index))
        pthread_cond_wait(&queue->drained, &queue->lock);
    const bool open = !queue->stopped;
    pthread_mutex_unlock(&queue->lock);
    return open;
}

void segment_queue_stop(SegmentQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->stopped = true;
    pthread_cond_broadcast(&queue->drained);
    pthread_mutex_unlock(&queue->lock);
}
