/* Which runs of rounds are halves of the match, and the numbers and score that follow. A step of match_new.
 */
#pragma once

#include "analysis/match/match.h"

/* Sets each round's kind; for live rounds also number, half, pistol and t_team; and all scores. */
void halves_find(Match *match, const MatchOptions *options);
