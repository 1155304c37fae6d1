/* The tables of a recording, and how their rows get to a sink. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "export/row_sink.h"

/* What the rows are taken from. */
typedef struct {
    const Replay *replay;
    const Spans *spans;
    Perspective perspective; /* what its team could not know of the enemy is left out */
    double rate_hz;          /* for `players` */
    const char *demo;        /* for the column of that name; NULL for each file's own name */
    bool is_anonymous;       /* leaves out files' names and player keys, which hold Steam IDs */

    /* table_read sets these for `list_rows`. */
    GStrv demo_names;  /* by part */
    GStrv player_keys; /* by player; NULL if anonymous */
} TableSource;

typedef struct Rows Rows;

typedef struct {
    const char *name;
    const char *description;   /* in Markdown */
    const ColumnGroup *groups; /* ends with {0} */
    bool uses_maps;            /* in a replay without them, some columns are unknown */
    void (*list_rows)(const TableSource *source, Rows *rows);
    /* Fails if rows would be missing for want of a map. May be NULL. */
    bool (*check)(const TableSource *source, GError **error);
} Table;

extern const Table PLAYERS_TABLE, EVENTS_TABLE, ROUNDS_TABLE, STATS_TABLE, KILLS_TABLE, DAMAGE_TABLE,
    BLINDS_TABLE, GRENADES_TABLE, SHOTS_TABLE, PLAYER_ROUNDS_TABLE;
extern const Table *const ALL_TABLES[]; /* NULL-terminated */

/* A new array of Column, in order, each with its full name, description and offset. */
GArray *table_columns(const Table *table);

/* The same for one group. */
GArray *column_group_expand(const ColumnGroup *group);

/* Gives each row to the sink. Fails only if the job is cancelled. Threads may share a source. */
bool table_read(const Table *table, const TableSource *source, RowSink sink, GError **error);

/* For `list_rows`. `row` is the struct whose members the table's columns name. */
void rows_add(Rows *rows, const void *row);
