/* Which moment of a recording each frame of a video shows. */
#pragma once

#include "base/timed.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Match Match;

typedef struct {
    int64_t first_frame;
    char *title;
} Chapter;

typedef struct {
    double fps, speed;
    bool recording_clock; /* keeps pauses and slow motion, as the game's demo player shows them */
} Playback;

typedef struct CutList CutList;

/* Plays the spans one after the other. Borrows the match. */
CutList *cut_list_new(const Match *match, const Span *spans, size_t count, Playback playback);
void cut_list_free(CutList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CutList, cut_list_free)

int64_t cut_list_frame_count(const CutList *list);
double cut_list_time_of(const CutList *list, int64_t frame);

/* A Chapter for each round that it shows; the array frees their titles. */
GArray *cut_list_chapters(const CutList *list);
