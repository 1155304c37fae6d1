/* The `players` and `events` tables of `export`. A NULL path is standard output. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "cli/table.h"

/* Samples at whole multiples of 1 / `rate_hz` seconds, so that any selection gives the same rows. Needs the
 * replay's maps. */
bool export_players(const Replay *replay, const Spans *spans, double rate_hz, const char *path, bool replace,
                    TableFormat format, GError **error);
bool export_events(const Replay *replay, const Spans *spans, const char *path, bool replace,
                   TableFormat format, GError **error);
