/* What the recording shows of each round that might count. */
#pragma once

#include "analysis/match/match.h"
#include "analysis/match/reading/evidence.h"

/* The freeze and round times that a server is set to. Zeroed, they are unknown. */
typedef struct {
    int16_t clock_seconds;
    int16_t has_freeze;
} Pace;

bool pace_differs(Pace one, Pace other);

typedef struct {
    int t, ct;
} SideScore;

static inline int side_score_sum(SideScore score)
{
    return score.t + score.ct;
}

typedef struct {
    const Round *round;
    ClueSet clues; /* those that hold under every reading */
    Pace pace;
    bool restarted, sides_changed; /* since the round before, of those that might count */
    bool follows_gap;              /* the recording may have missed play before it: it begins a file */
    bool begins_map;
    SideScore board;       /* the scoreboard, where recorded rounds do not explain it; else 0:0 */
    SideScore missed;      /* wins that were not recorded, if the game before simply went on */
    bool cannot_follow_on; /* the scoreboard says that it did not */
} RoundFacts;

/* An array of RoundFacts: of the `chosen` rounds, or with NULL of all that no restart called off. */
GArray *round_facts_find(const Match *match, const bool *chosen);

/* The scoreboard as a round began, also where only later rounds give it away; -1:-1 if unknown. */
SideScore scoreboard_at(const Match *match, const Round *round);
