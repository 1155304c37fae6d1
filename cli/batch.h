/* Runs a command's work for one demo on all the demos, archives and folders that the user named. */
#pragma once

#include "base/error.h"
#include "cli/demo_search.h"
#include "cli/settings.h"

/* One recording, and where its result goes. */
typedef struct {
    const Settings *settings;
    const char *const *demos; /* NULL-terminated, for open_replay; several only with --join */
    const char *output;       /* already checked; "-" for standard output */
} BatchItem;

typedef struct {
    const char *ending;   /* follows the demo's name in its output's: ".mp4", ".players.csv" */
    bool prints;          /* one demo without -o goes to standard output */
    bool uses_all_cores;  /* then demos take turns; otherwise `run` is called on several threads at once */
    bool names_own_files; /* `output` is only a pattern for its files, which it checks by itself */
    bool (*run)(const BatchItem *item, GError **error);
    /* In place of a batch, if -o names a .csv or .json file: one result for all demos. May be NULL. */
    bool (*run_together)(const Settings *settings, const Found *found, GError **error);
} Batch;

/* `paths` is NULL-terminated. One demo is written to -o. Several are a batch, which writes into the folder
 * -o, skips outputs that are up to date, goes on past failures and ends with a summary. */
bool batch_run(const Settings *settings, const Batch *batch, const char *const *paths, GError **error);

/* The path for a command's only output: -o if it names a file, or else `name` with `ending` in the folder -o
 * or the current one. NULL if it cannot be written. */
char *batch_prepare_output(const Settings *settings, const char *name, const char *ending, GError **error);

/* Ends a command that has added many demos up. Fails if it went on past any faults, each told in a message. A
 * fault need not mean that a file is bad, or that nothing of it was used. */
bool batch_check_complete(guint faults, GError **error);

/* Says where a result went, unless the user named that path himself. Returns true. */
bool batch_announce(const Settings *settings, const char *path);
