/* The recordings that a source has begun, and which moment of which is due. There are several while a delay
 * still holds back the end of the last map. */
#pragma once

#include "analysis/live_replay.h"

typedef struct Recordings Recordings;

/* `source` is as for tail_new. Borrows the options. */
Recordings *recordings_follow(const char *source, double delay_seconds, const ReplayOptions *options,
                              GError **error);

/* A finished demo, played over and over from the first call on. */
Recordings *recordings_rehearse(const char *path, const ReplayOptions *options, GError **error);

void recordings_free(Recordings *recordings);

typedef enum { CUE_PLAYING, CUE_NO_RECORDING, CUE_DELAYED, CUE_STALLED, CUE_ENDED } CueState;

typedef struct {
    CueState state;
    LiveReplay *replay; /* NULL if nothing can be shown yet; lasts until the next call */
    const char *path;
    bool is_new; /* another recording than at the last call */
    double time;
} Cue;

/* Reads what has come. Adds to `warnings` why a file cannot be followed. */
Cue recordings_cue(Recordings *recordings, double now, GPtrArray *warnings);
