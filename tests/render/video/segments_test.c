#include "render/video/segments.h"

#include <criterion/criterion.h>
#include <pthread.h>

Test(segments, cover_any_video_once_and_begin_at_every_chapter)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 500; trial++) {
        const int frame_count = g_rand_int_range(random, 1, 3000);
        const Recipe recipe = {.threads = g_rand_int_range(random, 1, 17),
                               .segment_frames = g_rand_int_range(random, 1, 400)};
        const Chapter chapter = {.first_frame = g_rand_int_range(random, 0, frame_count + 20)};
        g_autoptr(SegmentQueue) queue = segment_queue_new(
            &recipe, &(VideoOptions){.chapters = &chapter, .chapter_count = 1}, frame_count);
        int64_t next = 0;
        bool sound = true;
        for (Segment segment; segment_queue_claim(queue, &segment); next = segment.end_frame) {
            sound &= segment.first_frame == next && segment.end_frame > next;
            sound &= segment.end_frame - next <= recipe.segment_frames;
            sound &= chapter.first_frame <= next || chapter.first_frame >= segment.end_frame;
        }
        cr_assert(sound && next == frame_count, "trial %d", trial);
    }
}

enum { WORKERS = 3, FRAMES = 600, CLAIMED_PACKET_BYTES = 8 << 20, MOST_WAITING_PACKETS = 16 };

/* The queue goes by the size that a packet states, so these need no data. */
static void *put_large_packets(void *queue)
{
    for (Segment segment; segment_queue_claim(queue, &segment);) {
        for (int64_t frame = segment.first_frame; frame < segment.end_frame; frame++) {
            GQueue packets = G_QUEUE_INIT;
            AVPacket *packet = av_packet_alloc();
            packet->pts = frame;
            packet->size = CLAIMED_PACKET_BYTES;
            g_queue_push_tail(&packets, packet);
            segment_queue_put(queue, segment, &packets);
        }
    }
    return NULL;
}

Test(segments, workers_wait_for_the_reader_and_packets_arrive_in_order)
{
    const Recipe recipe = {.threads = WORKERS, .segment_frames = 50};
    g_autoptr(SegmentQueue) queue = segment_queue_new(&recipe, &(VideoOptions){0}, FRAMES);
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        cr_assert_eq(pthread_create(&workers[i], NULL, put_large_packets, queue), 0);
    int64_t next = 0;
    for (QueueState state = QUEUE_OPEN; state == QUEUE_OPEN;) {
        GQueue packets = G_QUEUE_INIT;
        int64_t frames_done = 0;
        state = segment_queue_take(queue, &packets, &frames_done);
        cr_assert_leq(frames_done - next, MOST_WAITING_PACKETS);
        for (const GList *link = packets.head; link; link = link->next)
            cr_assert_eq(((const AVPacket *)link->data)->pts, next++);
        packets_clear(&packets);
    }
    cr_assert_eq(next, FRAMES);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
}
