/* Whether a run of rounds is part of the match, given the match so far and the runs that follow. */
#pragma once

#include "analysis/match/runs.h"

enum {
    HALF_ROUNDS = 15,
    SHORT_HALF_ROUNDS = 12,
    OVERTIME_HALF_ROUNDS = 3,
    FIRST_OVERTIME_HALF = 2,
};

/* The match on one map, as far as it has been read. */
typedef struct {
    Match *match;
    const Run *end;      /* past the last run */
    const Round *latest; /* the latest live round; NULL before the first on this map */
    int score[TEAM_COUNT];
    bool score_known;
    int number;           /* of the latest live round */
    int half, half_begun; /* the second is the sum of the scores as this half began */
    int half_rounds;      /* the length of a regular half; 0 until one is complete */
    int overtime_rounds;  /* of this overtime's first half */
    bool announced;       /* some half was */
} Progress;

bool is_half_length(int rounds);
int progress_rounds_won(const Progress *at);
bool progress_overtime_is_due(const Progress *at);
bool progress_is_won(const Progress *at);

/* What comes after a run on the same map. */
typedef struct {
    const Run *official; /* the next run that is announced or as long as a half */
    const Run *played;   /* the next in which a round is decided */
    bool knife;          /* a knife round comes before the official one */
} Sequel;

Sequel verdict_sequel(const Progress *at, const Run *run);
bool verdict_counts(const Progress *at, const Run *run);
