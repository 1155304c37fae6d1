/* What a command is. Its --help, manual page and shell completion are all made from this description. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *title;           /* "Picture options" */
    const GOptionEntry *entries; /* ends with G_OPTION_ENTRY_NULL; an arg_description "a|b" lists choices */
} OptionGroup;

enum { MOST_OPTION_GROUPS = 12, ANY_NUMBER = G_MAXINT };

typedef struct {
    const char *name;
    const char *arguments; /* "DEMO... [-o OUT]" */
    const char *summary;   /* one short line, for the list of commands */
    const char *details;   /* more for --help; may be NULL */
    const char *examples;  /* lines that each end in a newline: "# comment" or "demradar ..." */
    int least_arguments, most_arguments;
    const OptionGroup *groups[MOST_OPTION_GROUPS];

    /* `arguments` is NULL-terminated. On false, `error` is printed if set, and the exit status is 2 for
     * FAULT_USAGE and otherwise 1. */
    bool (*run)(const char *const *arguments, GError **error);
} Command;

extern const Command render_command, frame_command, info_command, export_command, layers_command,
    route_command, heatmap_command, review_command;
