/* What a side did in a round, in a few words, from where its own players went. */
#pragma once

#include "analysis/replay.h"

/* "A via Ramp, fast" for attackers, "2 A, 1 Mid, 2 B" for defenders. Newly allocated; NULL if the
 * recording shows too little of the side, or the map has neither sites nor place names. */
char *tactic_describe(const Replay *replay, const Round *round, Side side);

/* The site at this spot, "A" or, without a letter, "Site 1". Newly allocated; NULL if there is none. */
char *tactic_site_at(const Stage *stage, Vec3 position);
