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
} Pace;

typedef struct Reel Reel;

/* Plays the spans one after the other. Borrows the match. */
Reel *reel_new(const Match *match, const Span *spans, size_t count, Pace pace);
void reel_free(Reel *reel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reel, reel_free)

int64_t reel_frame_count(const Reel *reel);
double reel_time_of(const Reel *reel, int64_t frame);

/* A Chapter for each round that it shows; the array frees their titles. */
GArray *reel_chapters(const Reel *reel);
