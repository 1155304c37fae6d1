/* What admins' scripts and match plugins say in the chat. Only English is understood, and players' own chat
 * is no evidence: they ask "live?" and say "gg" at any time. */
#pragma once

#include "analysis/match/match.h"
#include "analysis/match/reading/evidence.h"

/* From what was said since `before`, which may be NULL, was decided, until play has begun in `round`. */
ClueSet announcement_clues(const Timeline *timeline, const Round *before, const Round *round);

/* From what was said between this round's decision and the end of the recording. */
ClueSet announcement_clues_after(const Timeline *timeline, const Round *round);
