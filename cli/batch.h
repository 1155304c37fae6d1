/* Runs a command's work for one demo on all the demos, archives and folders that the user named. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *const *demos; /* NULL-terminated, for open_replay; several only with --join */
    const char *output;       /* already checked; NULL for standard output */
} Job;

typedef struct {
    const char *ending;   /* follows the demo's name in its output's: ".mp4", ".players.csv" */
    bool prints;          /* one demo without -o goes to standard output */
    bool uses_all_cores;  /* then demos take turns; otherwise `run` is called on several threads at once */
    bool names_own_files; /* `output` is only a pattern for its files, so it is neither checked nor skipped */
    bool (*run)(const Job *job, GError **error);
} Batch;

/* `paths` is NULL-terminated. One demo is written to -o. Several are a batch, which writes into the folder
 * -o, skips outputs that exist, goes on past failures and ends with a summary. */
bool batch_run(const Batch *batch, const char *const *paths, GError **error);

/* For a command that adds demos up into one result: those in these files, archives and folders, each as a
 * NULL-terminated list of one, or with --join all in one list. Fails if there is none. */
GPtrArray *batch_find_recordings(const char *const *paths, GError **error);

/* False past the last. Among several, shows progress and makes that one the subject of messages. */
bool batch_take(const GPtrArray *recordings, guint index);

/* -o if it names a file; else the first demo's name with `ending`, in the folder -o or the current one.
 * NULL if it cannot be written. */
char *batch_prepare_output(const GPtrArray *recordings, const char *ending, GError **error);

/* Says where a result went, unless the user named that path himself. Returns true. */
bool batch_announce(const char *path);
