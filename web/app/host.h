/* What the app needs of the command line, which lies downstream of it. */
#pragma once

#include "analysis/replay.h"
#include "base/job.h"

typedef struct {
    const char *version;
    const char *const *game_folders; /* those that it was started with; NULL-terminated, or NULL */

    /* As command_run. */
    bool (*run)(Job *job, const char *const *words, GError **error);

    /* Whether the command has this option, and it names no file. */
    bool (*offers)(const char *verb, const char *option);
} AppHost;
