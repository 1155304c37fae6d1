/* Connections become players: one who reconnects, or plays in several files, is one player. */
#pragma once

#include "analysis/match/match.h"

/* Fills in player_of, and the players with their names. */
void players_find(Match *match);
