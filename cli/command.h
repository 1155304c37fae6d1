/* What a command is. Its --help, manual page and shell completion are all made from this description. */
#pragma once

#include "base/job.h"
#include "cli/option.h"

enum { MOST_OPTION_GROUPS = 12, ANY_NUMBER = G_MAXINT };

typedef struct {
    const char *name;
    const char *arguments; /* "DEMO... [-o OUT]" */
    const char *summary;   /* one short line, for the list of commands */
    const char *details;   /* more for --help; may be NULL */
    const char *examples;  /* lines that each end in a newline: "# comment" or "demradar ..." */
    int least_arguments, most_arguments;
    const OptionGroup *groups[MOST_OPTION_GROUPS];

    /* On false, `error` is printed if set, and the exit status is 2 for
     * FAULT_USAGE and otherwise 1. */
    bool (*run)(const Settings *settings, GError **error);
} Command;

extern const Command render_command, frame_command, info_command, export_command, layers_command,
    route_command, heatmap_command, review_command, live_command;
extern const Command app_command, find_command, scout_command;

extern const Command *const ALL_COMMANDS[]; /* ends with NULL */

/* NULL if there is none of that name. */
const Command *command_find(const char *name);

/* Runs a command line as `job`, on this thread and the worker pool. `words` begin with the command's name and
 * end with NULL. On false, `error` is unset if the job's messages have said it all. Several threads may each
 * run a job at once. */
bool command_run(Job *job, const char *const *words, GError **error);
