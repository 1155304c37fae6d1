/* The `rounds` and `stats` tables of `export`. A NULL path is standard output. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "cli/table.h"

/* Sites, places and tactics need the replay's maps. */
bool export_rounds(const Replay *replay, const Spans *spans, const char *path, bool replace,
                   TableFormat format, GError **error);
bool export_stats(const Replay *replay, const Spans *spans, const char *path, bool replace,
                  TableFormat format, GError **error);
