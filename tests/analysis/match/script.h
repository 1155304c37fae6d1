/* Recordings of made-up matches, written as one character per round. */
#pragma once

#include "analysis/match/match.h"

enum { SQUAD_SIZE = 5 };
#define SCRIPT_FREEZE_SECONDS 5.0
#define SCRIPT_PLAY_SECONDS 40.0

/* "Red | Ann" and four more begin as T, "[Blue] Fay" and four more as CT. They are persons 0 to 9.
 *
 *   r, b    a round that Red or Blue wins        k    a knife round that Red wins
 *   d       a draw                               .    a round that is cut off
 *   !       a restart, so "!!!" is live on three ~    the sides swap
 *   |       the next file, on the same map       /    another map
 *   ?       a round won by Red that the recording misses
 *
 * A number before a character repeats it; spaces mean nothing. */
Timeline *script_timeline(const char *script);

/* The match of such a recording. Both last until the next call. `options` may be NULL. */
const Match *script_match(const char *script, const MatchOptions *options);

/* "30 live 16:14": how many rounds count, and Red's and Blue's score. Lasts until the next call. */
const char *script_result(const char *script);
