#include "base/error.h"
#include "base/job.h"
#include "base/pool.h"
#include "render/video/segments.h"

#include <criterion/criterion.h>
#include <stdatomic.h>

Test(segments, cover_any_video_once_and_begin_at_every_chapter)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 500; trial++) {
        const int frame_count = g_rand_int_range(random, 1, 3000);
        const Recipe recipe = {.threads = g_rand_int_range(random, 1, 17),
                               .segment_frames = g_rand_int_range(random, 1, 400)};
        const Chapter chapter = {.first_frame = g_rand_int_range(random, 0, frame_count + 20)};
        g_autoptr(SegmentQueue) queue =
            segment_queue_new(&recipe, &(VideoOptions){.chapters = &chapter, .chapter_count = 1},
                              (VideoPart){0, frame_count, frame_count}, NULL);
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

enum { WORKERS = 3, FRAMES = 600, CLAIMED_PACKET_BYTES = 8 << 20, MOST_WAITING_PACKETS = 32 };

typedef struct {
    PacketWriter writer;
    SegmentQueue *queue;
    int64_t written, failing_frame;
    atomic_int_least64_t put;
} Recorder;

static bool record(PacketWriter *writer, AVPacket *packet, GError **error)
{
    Recorder *recorder = (Recorder *)writer;
    cr_assert_leq(recorder->put - recorder->written, MOST_WAITING_PACKETS + WORKERS);
    cr_assert_eq(packet->pts, recorder->written++);
    return packet->pts != recorder->failing_frame || fail(error, FAULT_OUTPUT, "full");
}

/* The queue goes by the size that a packet states, so these need no data. */
static bool put_large_packets(G_GNUC_UNUSED size_t index, void *data, GError **error)
{
    Recorder *recorder = data;
    for (Segment segment; segment_queue_claim(recorder->queue, &segment);) {
        for (int64_t frame = segment.first_frame; frame < segment.end_frame; frame++) {
            GQueue packets = G_QUEUE_INIT;
            AVPacket *packet = av_packet_alloc();
            packet->pts = frame;
            packet->size = CLAIMED_PACKET_BYTES;
            g_queue_push_tail(&packets, packet);
            recorder->put++;
            if (!segment_queue_put(recorder->queue, segment, &packets, error))
                return false;
        }
    }
    return true;
}

static int64_t count_written(int64_t failing_frame, GError **error)
{
    const Recipe recipe = {.threads = WORKERS, .segment_frames = 50};
    Recorder recorder = {.writer = {record}, .failing_frame = failing_frame};
    g_autoptr(SegmentQueue) queue =
        segment_queue_new(&recipe, &(VideoOptions){0}, (VideoPart){0, FRAMES, FRAMES}, &recorder.writer);
    recorder.queue = queue;
    job_limit_threads(job_current(), WORKERS);
    pool_for_each(WORKERS, put_large_packets, &recorder, error);
    return recorder.written;
}

Test(segments, few_packets_wait_and_all_are_written_in_order)
{
    cr_assert_eq(count_written(-1, NULL), FRAMES);
}

Test(segments, a_write_that_fails_stops_every_worker)
{
    g_autoptr(GError) error = NULL;
    cr_assert_eq(count_written(120, &error), 121);
    cr_assert_str_eq(error->message, "full");
}
