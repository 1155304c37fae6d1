/* When the teams change sides, to the moment: they often do so within a round. A step of match_new. */
#pragma once

#include "analysis/match/match.h"

/* Once every round has its t_team: fills in match->swaps. */
void swaps_find(Match *match);
