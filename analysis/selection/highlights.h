/* What our own director finds worth watching: the coming duel, and the bomb. */
#pragma once

#include "analysis/match/match.h"

#define HIGHLIGHT_MAX_SECONDS 12.0

typedef enum { INTEREST_NONE, INTEREST_CARRIER, INTEREST_DUEL, INTEREST_BOMB } Interest;

typedef struct {
    Span span;
    double last_cut; /* a later cut would come too late to show it */
    PersonId person;
    Interest interest;
} Highlight;

/* An array of Highlight, sorted by their beginnings. With `foresight` they begin before a kill. Without it
 * they begin as someone opens fire, since a cut ahead of a duel would tell that an enemy is near. */
GArray *highlights_find(const Match *match, bool foresight);
