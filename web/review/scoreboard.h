/* The players' figures for the page. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"

#include <jansson.h>

/* The rows of report_stats, with the page's `names` (by player), and each share as a whole percentage. */
json_t *scoreboard_describe(const Replay *replay, const Spans *spans, Perspective perspective,
                            const char *const *names);
