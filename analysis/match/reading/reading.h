/* Which rounds count, with their numbers, halves and score. No message in a demo says so: we weigh every
 * reading that model.h allows by the evidence in evidence.c, and take the best. Steps of match_new. */
#pragma once

#include "analysis/match/match.h"

/* Another reading, nearly as good. */
typedef struct {
    bool *counts;          /* by round */
    const Round *last;     /* its last live round; NULL if it has none */
    int final_t, final_ct; /* its score, by the sides of that round */
} Rival;

/* Sets each round's kind and score; for live rounds also number, half, pistol and t_team. `chosen` says by
 * round which ones count, or is NULL. Returns an array of Rival, the likeliest first. */
GArray *reading_apply_best(Match *match, const MatchOptions *options, const bool *chosen);

/* Once the teams have their names: marks the doubtful rounds, and says why in match->doubts. */
void reading_note_doubts(Match *match, const GArray *rivals);
