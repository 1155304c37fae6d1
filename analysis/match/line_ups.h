/* Who is who: connections become players, and players become teams. Steps of match_new. */
#pragma once

#include "analysis/match/match.h"

/* Fills in players, line-ups and has_sides. */
void line_ups_find(Match *match);

/* Whether most of those who played both rounds changed sides between them. */
bool line_ups_swapped(const Match *match, const Round *before, const Round *after);

/* Once the live rounds have their t_team: gives the other rounds theirs, and each player his team. */
void line_ups_assign_teams(Match *match);
