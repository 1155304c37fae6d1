/* Finds the cheapest way through the model, round by round, and those nearly as cheap. */
#pragma once

#include "analysis/match/reading/model.h"

/* An array of readings, each an array with one Move for each RoundFacts. The best is first, and each of the
 * others counts different rounds and costs less than DOUBT_MARGIN more. */
GPtrArray *search_readings(const MatchModel *model, const GArray *all_facts);
