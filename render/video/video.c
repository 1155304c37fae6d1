/* Each worker paints and encodes whole segments by itself; the caller's thread writes them in order. */
#include "render/video/video.h"

#include "base/error.h"
#include "render/video/muxer.h"
#include "render/video/segments.h"

#include <pthread.h>

/* Bounds memory on machines with many cores: as many workers as make 32 frames of 1080p. */
enum { MOST_PIXELS_AT_WORK = 32 * 1920 * 1080 };

typedef struct {
    const FrameSource *source;
    const VideoOptions *options;
    Recipe recipe;
    Palette *palette;
    SegmentQueue *queue;
} Production;

typedef struct {
    const Production *production;
    pthread_t thread;
    Encoder *encoder;
    GError *error;
} Worker;

static Encoder *encoder_new(const Production *production, GError **error)
{
    const Recipe *recipe = &production->recipe;
    return recipe->codec ? libav_encoder_new(recipe, production->palette, error)
                         : h264_encoder_new(recipe, error);
}

static bool encode_frame(Worker *worker, FramePainter *painter, Segment segment, int64_t frame,
                         GQueue *packets)
{
    const Recipe *recipe = &worker->production->recipe;
    const cairo_rectangle_int_t whole = {0, 0, recipe->width, recipe->height};
    EncoderInput input = {painter->paint(painter, frame), frame, frame == segment.first_frame};
    cairo_region_t *damage = cairo_region_create_rectangle(&whole);
    if (!input.starts_segment)
        cairo_region_intersect(damage, input.painted.damage);
    input.painted.damage = damage;
    cairo_surface_flush(input.painted.image);
    const bool encoded = worker->encoder->encode(worker->encoder, &input, packets, &worker->error);
    cairo_region_destroy(damage);
    if (!encoded)
        return false;
    if (recipe->segment_frames)
        return packets->length == 1 || fail(&worker->error, FAULT_OUTPUT, "the encoder held a frame back");
    return frame + 1 < segment.end_frame ||
           worker->encoder->encode(worker->encoder, NULL, packets, &worker->error);
}

static bool encode_segments(Worker *worker, FramePainter *painter)
{
    SegmentQueue *queue = worker->production->queue;
    GQueue packets = G_QUEUE_INIT;
    bool going = true;
    for (Segment segment; going && segment_queue_claim(queue, &segment);) {
        for (int64_t frame = segment.first_frame; going && frame < segment.end_frame; frame++)
            going = encode_frame(worker, painter, segment, frame, &packets) &&
                    segment_queue_put(queue, segment, &packets);
    }
    packets_clear(&packets);
    return going;
}

static void *work(void *data)
{
    Worker *worker = data;
    const Production *production = worker->production;
    if (!worker->encoder)
        worker->encoder = encoder_new(production, &worker->error);
    FramePainter *painter = production->source->painter_new(production->source);
    if (!worker->encoder || !encode_segments(worker, painter))
        segment_queue_stop(production->queue);
    painter->free(painter);
    return NULL;
}

/* False without an error if a worker failed. */
static bool write_packets(const Production *production, Muxer *muxer, GError **error)
{
    GQueue packets = G_QUEUE_INIT;
    QueueState state = QUEUE_OPEN;
    bool written = true;
    while (written && state == QUEUE_OPEN) {
        int64_t frames_done = 0;
        state = segment_queue_take(production->queue, &packets, &frames_done);
        written = !cancelled(error);
        for (GList *link = packets.head; written && link; link = link->next)
            written = muxer_write(muxer, link->data, error);
        packets_clear(&packets);
        if (production->options->progress)
            production->options->progress(frames_done, production->source->frame_count);
    }
    return written && state == QUEUE_FINISHED;
}

/* The first worker already has its encoder. */
static bool run_workers(const Production *production, Worker *workers, int count, Muxer *muxer,
                        GError **error)
{
    int started = 0;
    for (; started < count; started++) {
        workers[started].production = production;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    GError *first = NULL;
    const bool written = started ? write_packets(production, muxer, &first)
                                 : fail(&first, FAULT_OUTPUT, "cannot start a thread");
    segment_queue_stop(production->queue);
    for (int i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        if (!first && !written)
            first = g_steal_pointer(&workers[i].error);
        g_clear_error(&workers[i].error);
    }
    if (first)
        g_propagate_error(error, first);
    return written;
}

static bool produce(const Production *production, Muxer *muxer, GError **error)
{
    const int count = MIN(production->recipe.threads, (int)segment_queue_length(production->queue));
    g_autofree Worker *workers = g_new0(Worker, count);
    workers[0].encoder = encoder_new(production, error);
    const bool written = workers[0].encoder &&
                         muxer_start(muxer, &production->recipe, workers[0].encoder, production->options,
                                     production->source->frame_count, error) &&
                         run_workers(production, workers, count, muxer, error);
    for (int i = 0; i < count; i++) {
        if (workers[i].encoder)
            workers[i].encoder->free(workers[i].encoder);
    }
    return written && muxer_commit(muxer, error);
}

bool video_check(int width, int height, const VideoOptions *options, const char *path, GError **error)
{
    Recipe recipe;
    return recipe_choose(&recipe, width, height, options, path, error);
}

bool video_write(const FrameSource *source, const VideoOptions *options, const char *path, bool replace,
                 GError **error)
{
    Production production = {.source = source, .options = options};
    Recipe *recipe = &production.recipe;
    if (!recipe_choose(recipe, source->width, source->height, options, path, error))
        return false;
    if (source->frame_count <= 0)
        return fail(error, FAULT_USAGE, "the selection is shorter than one frame");
    recipe->threads = MIN(MAX(MOST_PIXELS_AT_WORK / source->width / source->height, 1), recipe->threads);
    if (options->encoder) /* only it can say why it fails, say for lack of a driver */
        av_log_set_level(AV_LOG_ERROR);
    g_autoptr(Muxer) muxer = muxer_open(path, replace, error);
    if (!muxer)
        return false;
    g_autoptr(Palette) palette = recipe->pixel_format == AV_PIX_FMT_PAL8 ? palette_new(source) : NULL;
    g_autoptr(SegmentQueue) queue = segment_queue_new(recipe, options, source->frame_count);
    production.palette = palette;
    production.queue = queue;
    return produce(&production, muxer, error);
}
