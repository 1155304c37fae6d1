#include "web/overlay/live_source.h"

#include "base/error.h"
#include "base/tail.h"
#include "web/overlay/playhead.h"

/* A demo in the folder that is older than this, and the delay, is not the one being recorded. */
#define RECENT_SECONDS 30.0

typedef struct {
    char *path;
    LiveReplay *replay;
    Playhead *playhead;
    double position; /* NAN until it is due */
    bool has_failed, was_on_air;
} Recording;

struct LiveSource {
    const ReplayOptions *options;
    double delay_seconds;
    Tail *tail;       /* NULL in a rehearsal */
    GPtrArray *queue; /* of Recording, oldest first */
    double rehearsal_start;
};

static void recording_free(Recording *recording)
{
    live_replay_free(recording->replay);
    playhead_free(recording->playhead);
    g_free(recording->path);
    g_free(recording);
}

static Recording *recording_at(const LiveSource *live, guint index)
{
    return index < live->queue->len ? live->queue->pdata[index] : NULL;
}

static Recording *newest(const LiveSource *live)
{
    return recording_at(live, live->queue->len - 1);
}

/* On the recorder's clock; NAN before play begins. */
static double end_of(const Recording *recording)
{
    const Timeline *timeline = live_replay_timeline(recording->replay);
    return timeline->part_count ? timeline_to_recording_time(timeline, timeline->duration) : NAN;
}

static void add_recording(LiveSource *live, const char *path, LiveReplay *replay)
{
    if (newest(live) && isnan(end_of(newest(live))))
        g_ptr_array_set_size(live->queue, (gint)live->queue->len - 1);
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){g_strdup(path), replay, playhead_new(live->delay_seconds), .position = NAN};
    g_ptr_array_add(live->queue, recording);
}

static LiveSource *live_source_new(const ReplayOptions *options, GError **error)
{
    if (!live_replay_check(options, error))
        return NULL;
    LiveSource *live = g_new(LiveSource, 1);
    *live = (LiveSource){options, .queue = g_ptr_array_new_with_free_func((GDestroyNotify)recording_free),
                         .rehearsal_start = NAN};
    return live;
}

void live_source_free(LiveSource *live)
{
    if (!live)
        return;
    tail_free(live->tail);
    g_ptr_array_unref(live->queue);
    g_free(live);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LiveSource, live_source_free)

LiveSource *live_source_follow(const char *source, double delay_seconds, const ReplayOptions *options,
                               GError **error)
{
    g_autoptr(LiveSource) live = live_source_new(options, error);
    if (!live)
        return NULL;
    live->delay_seconds = delay_seconds;
    live->tail = tail_new(source, ".dem", RECENT_SECONDS + delay_seconds, error);
    return live->tail ? g_steal_pointer(&live) : NULL;
}

LiveSource *live_source_rehearse(const char *path, const ReplayOptions *options, GError **error)
{
    g_autoptr(LiveSource) live = live_source_new(options, error);
    LiveReplay *replay = live ? live_replay_open(path, options, error) : NULL;
    if (!replay)
        return NULL;
    add_recording(live, path, replay);
    return g_steal_pointer(&live);
}

static void hear_end(Recording *recording, double now)
{
    if (recording && !isnan(end_of(recording)))
        playhead_hear(recording->playhead, now, end_of(recording));
}

static void feed(Recording *recording, Reader bytes, GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    if (recording->has_failed || live_replay_feed(recording->replay, bytes, &error))
        return;
    recording->has_failed = true;
    g_ptr_array_add(warnings, g_strdup(error->message));
}

static void read_news(LiveSource *live, double now, GPtrArray *warnings)
{
    for (TailPiece piece; !cancelled(NULL) && (piece = tail_read(live->tail, now)).bytes.size;) {
        if (piece.begins_file) {
            hear_end(newest(live), now);
            add_recording(live, piece.path, live_replay_new(piece.path, live->options));
        }
        feed(newest(live), piece.bytes, warnings);
    }
    hear_end(newest(live), now);
}

static AirState advance(LiveSource *live, double now)
{
    for (guint i = 0; i < live->queue->len; i++)
        recording_at(live, i)->position = playhead_advance(recording_at(live, i)->playhead, now);
    while (live->queue->len > 1 && playhead_is_at_end(recording_at(live, 0)->playhead) &&
           !isnan(recording_at(live, 1)->position))
        g_ptr_array_remove_index(live->queue, 0);
    const Recording *current = recording_at(live, 0);
    if (!current || isnan(current->position))
        return current && !isnan(end_of(current)) ? AIR_DELAYED : AIR_NO_RECORDING;
    if (!playhead_is_starved(current->playhead, now))
        return AIR_PLAYING;
    return playhead_is_at_end(current->playhead) && live_replay_is_closed(current->replay) ? AIR_ENDED
                                                                                           : AIR_STALLED;
}

static AirState rehearse(LiveSource *live, double now)
{
    Recording *recording = newest(live);
    live->rehearsal_start = fmin(live->rehearsal_start, now);
    recording->position = end_of(recording) > 0 ? fmod(now - live->rehearsal_start, end_of(recording)) : 0;
    return AIR_PLAYING;
}

OnAir live_source_advance(LiveSource *live, double now, GPtrArray *warnings)
{
    if (live->tail)
        read_news(live, now, warnings);
    const AirState state = live->tail ? advance(live, now) : rehearse(live, now);
    Recording *current = recording_at(live, 0);
    if (!current || isnan(current->position))
        return (OnAir){.state = state};
    const Timeline *timeline = live_replay_timeline(current->replay);
    const double time = timeline_from_recording_time(timeline, current->position);
    const OnAir air = {state, current->replay, current->path, !current->was_on_air,
                       CLAMP(time, 0, timeline->duration)};
    current->was_on_air = true;
    return air;
}
