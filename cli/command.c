#include "cli/command.h"

#include "cli/parse.h"

#include <string.h>

const Command *const ALL_COMMANDS[] = {
    &app_command,   &render_command,  &frame_command,  &info_command, &export_command, &layers_command,
    &route_command, &heatmap_command, &review_command, &live_command, &find_command,   &scout_command,
    NULL,
};

const Command *command_find(const char *name)
{
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}

static bool parse_and_run(const char *const *words, GError **error)
{
    const Command *command = command_find(words[0]);
    if (!command)
        return fail(error, FAULT_USAGE, "there is no command \"%s\"", words[0]);
    g_autoptr(Settings) settings = settings_parse(command, words, error);
    if (!settings)
        return false;
    job_limit_threads(job_current(), settings->threads);
    return command->run(settings, error);
}

bool command_run(Job *job, const char *const *words, GError **error)
{
    Job *outer = job_enter(job);
    const bool done = parse_and_run(words, error);
    job_enter(outer);
    return done;
}
