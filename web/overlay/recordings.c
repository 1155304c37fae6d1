#include "web/overlay/recordings.h"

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
    bool has_failed, was_cued;
} Recording;

struct Recordings {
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

static Recording *recording_at(const Recordings *recordings, guint index)
{
    return index < recordings->queue->len ? recordings->queue->pdata[index] : NULL;
}

static Recording *newest(const Recordings *recordings)
{
    return recording_at(recordings, recordings->queue->len - 1);
}

/* On the recorder's clock; NAN before play begins. */
static double end_of(const Recording *recording)
{
    const Timeline *timeline = live_replay_timeline(recording->replay);
    return timeline->part_count ? timeline_to_recording_time(timeline, timeline->duration) : NAN;
}

static void add_recording(Recordings *recordings, const char *path, LiveReplay *replay)
{
    if (newest(recordings) && isnan(end_of(newest(recordings))))
        g_ptr_array_set_size(recordings->queue, (gint)recordings->queue->len - 1);
    Recording *recording = g_new(Recording, 1);
    *recording =
        (Recording){g_strdup(path), replay, playhead_new(recordings->delay_seconds), .position = NAN};
    g_ptr_array_add(recordings->queue, recording);
}

static Recordings *recordings_new(const ReplayOptions *options, GError **error)
{
    if (!live_replay_check(options, error))
        return NULL;
    Recordings *recordings = g_new(Recordings, 1);
    *recordings =
        (Recordings){options, .queue = g_ptr_array_new_with_free_func((GDestroyNotify)recording_free),
                     .rehearsal_start = NAN};
    return recordings;
}

void recordings_free(Recordings *recordings)
{
    if (!recordings)
        return;
    tail_free(recordings->tail);
    g_ptr_array_unref(recordings->queue);
    g_free(recordings);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recordings, recordings_free)

Recordings *recordings_follow(const char *source, double delay_seconds, const ReplayOptions *options,
                              GError **error)
{
    g_autoptr(Recordings) recordings = recordings_new(options, error);
    if (!recordings)
        return NULL;
    recordings->delay_seconds = delay_seconds;
    recordings->tail = tail_new(source, ".dem", RECENT_SECONDS + delay_seconds, error);
    return recordings->tail ? g_steal_pointer(&recordings) : NULL;
}

Recordings *recordings_rehearse(const char *path, const ReplayOptions *options, GError **error)
{
    g_autoptr(Recordings) recordings = recordings_new(options, error);
    LiveReplay *replay = recordings ? live_replay_open(path, options, error) : NULL;
    if (!replay)
        return NULL;
    add_recording(recordings, path, replay);
    return g_steal_pointer(&recordings);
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

static void read_news(Recordings *recordings, double now, GPtrArray *warnings)
{
    for (TailPiece piece; !cancelled(NULL) && (piece = tail_read(recordings->tail, now)).bytes.size;) {
        if (piece.begins_file) {
            hear_end(newest(recordings), now);
            add_recording(recordings, piece.path, live_replay_new(piece.path, recordings->options));
        }
        feed(newest(recordings), piece.bytes, warnings);
    }
    hear_end(newest(recordings), now);
}

static CueState advance(Recordings *recordings, double now)
{
    for (guint i = 0; i < recordings->queue->len; i++)
        recording_at(recordings, i)->position = playhead_advance(recording_at(recordings, i)->playhead, now);
    while (recordings->queue->len > 1 && playhead_is_at_end(recording_at(recordings, 0)->playhead) &&
           !isnan(recording_at(recordings, 1)->position))
        g_ptr_array_remove_index(recordings->queue, 0);
    const Recording *current = recording_at(recordings, 0);
    if (!current || isnan(current->position))
        return current && !isnan(end_of(current)) ? CUE_DELAYED : CUE_NO_RECORDING;
    if (!playhead_is_starved(current->playhead, now))
        return CUE_PLAYING;
    return playhead_is_at_end(current->playhead) && live_replay_is_closed(current->replay) ? CUE_ENDED
                                                                                           : CUE_STALLED;
}

static CueState rehearse(Recordings *recordings, double now)
{
    Recording *recording = newest(recordings);
    recordings->rehearsal_start = fmin(recordings->rehearsal_start, now);
    recording->position =
        end_of(recording) > 0 ? fmod(now - recordings->rehearsal_start, end_of(recording)) : 0;
    return CUE_PLAYING;
}

Cue recordings_cue(Recordings *recordings, double now, GPtrArray *warnings)
{
    if (recordings->tail)
        read_news(recordings, now, warnings);
    const CueState state = recordings->tail ? advance(recordings, now) : rehearse(recordings, now);
    Recording *current = recording_at(recordings, 0);
    if (!current || isnan(current->position))
        return (Cue){.state = state};
    const Timeline *timeline = live_replay_timeline(current->replay);
    const double time = timeline_from_recording_time(timeline, current->position);
    const Cue cue = {state, current->replay, current->path, !current->was_cued,
                     CLAMP(time, 0, timeline->duration)};
    current->was_cued = true;
    return cue;
}
