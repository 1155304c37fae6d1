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

typedef struct EditList EditList;

/* Plays the spans one after the other. Borrows the match. */
EditList *edit_list_new(const Match *match, const Span *spans, size_t count, Playback playback);
void edit_list_free(EditList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EditList, edit_list_free)

int64_t edit_list_frame_count(const EditList *list);
double edit_list_time_of(const EditList *list, int64_t frame);

/* Which of the spans that frame shows. */
size_t edit_list_span_of(const EditList *list, int64_t frame);

/* An empty array of Chapter, which frees their titles. */
GArray *chapters_new(void);

/* Such an array, with a chapter for each round that it shows. */
GArray *edit_list_chapters(const EditList *list);
