/* Team names from clan tags. A step of match_new. */
#pragma once

#include "analysis/match/match.h"

void names_find_tags(Match *match, const MatchOptions *options);
