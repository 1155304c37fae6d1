/* How the players behave in a round: what they fight with, and whether they take it seriously. */
#pragma once

#include "analysis/match/match.h"
#include "analysis/match/reading/evidence.h"

ClueSet conduct_clues(const Match *match, const Round *round);
