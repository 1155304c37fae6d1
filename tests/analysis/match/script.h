/* Recordings of made-up matches, written as one character per round. */
#pragma once

#include "analysis/match/match.h"

enum { SQUAD_SIZE = 5 };
#define SCRIPT_FREEZE_SECONDS 5.0
#define SCRIPT_PLAY_SECONDS 40.0

/* "Red | Ann" and four more begin as T, "[Blue] Fay" and four more as CT. They are persons 0 to 9.
 *
 *   r, b    a round that Red or Blue wins        R, B  the same, and it is meant to count
 *   k       a knife round that Red wins          d     a draw
 *   .       a round that is cut off              ~     the sides swap
 *   !       a restart, so "!!!" is live on three
 *   |       the next file, on the same map       /     another map
 *   ( )     what lies between is not recorded    ?     short for "(r)"
 *   =       from here on a plugin shows the total of R and B on the scoreboard
 *   L, H    the server says "live", or "half time"
 *
 * The round after a restart or a swap is played with pistols, and all others with rifles. These change the
 * next round:
 *
 *   $       it has rifles in any case            _     it has no freeze time and a long clock
 *   *       players respawn in it
 *
 * A number before a character repeats it; spaces mean nothing. */
Timeline *script_timeline(const char *script);

/* By round of the latest such recording: whether it was written R or B. */
bool script_meant_to_count(size_t round);

/* The match of such a recording. Both last until the next call. `options` may be NULL. */
const Match *script_match(const char *script, const MatchOptions *options);

/* "30 live 16:14": how many rounds count, and Red's and Blue's score. Lasts until the next call. */
const char *script_result(const char *script);
