/* A match's highlights: its best plays, without their dead time, to fill a given length. */
#pragma once

#include "analysis/match/spans.h"

enum { NO_PLAYER = -1 };

typedef struct {
    double seconds;
    const Spans *spans; /* the play to choose from */
    int player;         /* only his plays; NO_PLAYER for everybody's */
    int team;           /* only theirs; NO_TEAM for both teams' */
} BestPlayOptions;

/* A play with dead time in it has several of these in a row, which differ only in `span` and `time`. */
typedef struct {
    Span span;          /* in whole tenths of a second, so that printing loses nothing */
    double time;        /* of the last thing that happens in it */
    const Round *round; /* NULL outside every round */
    int player;         /* whose play it is; NO_PLAYER if a team's */
    const char *event;  /* "kill", "multikill", "clutch", "defuse" or "round" */
    char *caption;
} PlayCut;

/* An array of PlayCut in match order, which frees their captions. Empty if nothing happened. */
GArray *best_plays_find(const Match *match, const BestPlayOptions *options);
