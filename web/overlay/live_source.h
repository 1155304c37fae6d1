/* The recordings that a source has begun, and which moment of which is due. There are several while a delay
 * still holds back the end of the last map. */
#pragma once

#include "analysis/live_replay.h"

typedef struct LiveSource LiveSource;

/* `source` is as for tail_new. Borrows the options. */
LiveSource *live_source_follow(const char *source, double delay_seconds, const ReplayOptions *options,
                               GError **error);

/* A finished demo, played over and over from the first call on. */
LiveSource *live_source_rehearse(const char *path, const ReplayOptions *options, GError **error);

void live_source_free(LiveSource *live);

typedef enum { AIR_PLAYING, AIR_NO_RECORDING, AIR_DELAYED, AIR_STALLED, AIR_ENDED } AirState;

typedef struct {
    AirState state;
    LiveReplay *replay; /* NULL if nothing can be shown yet; lasts until the next call */
    const char *path;
    bool is_new; /* another recording than at the last call */
    double time;
} OnAir;

/* Reads what has come. Adds to `warnings` why a file cannot be followed. */
OnAir live_source_advance(LiveSource *live, double now, GPtrArray *warnings);
