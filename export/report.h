/* Tables and the whole match as JSON values, for `info` and the pages. Flags are true or false. */
#pragma once

#include "export/table.h"

#include <jansson.h>

/* A list with an object for each row. */
json_t *report_table(const Table *table, const TableSource *source);

/* That round's row of `rounds`. This and the next are for pages that are passed on, and so anonymous. */
json_t *report_round(const Replay *replay, const Round *round, Perspective perspective);

/* The rows of `stats`. A perspective keeps only the play of its own side. */
json_t *report_stats(const Replay *replay, const Spans *spans, Perspective perspective);

/* The whole recording: what `info --json` prints. `spans` is NULL if it holds no play. */
json_t *report_summary(const Replay *replay, const Spans *spans);
