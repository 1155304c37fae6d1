/* The server's rounds, cut into runs at each restart, side swap, map and file. A step of match_new. */
#pragma once

#include "analysis/match/match.h"

typedef struct {
    Round *first, *last;
    const Round *typical;  /* one whose line-up stands for the run */
    int wins[SIDE_CT + 1]; /* by side, in the recording */
    int decided;           /* their sum */
    int length;            /* the same, with the rounds played before the recording began */
    int map;               /* goes up at each change of map */
    bool announced;        /* begun by "live on three" */
    bool follows_swap;     /* begun by a side swap alone */
    bool starts_part, ends_part, has_knife;
} Run;

/* An array of Run. Marks the knife rounds, and fills in the server's score where later rounds give it away.
 */
GArray *runs_find(Match *match);
