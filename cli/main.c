/* Runs the command line as a job on the terminal, and turns the outcome into an exit status. */
#include "base/platform.h"
#include "cli/completion.h"
#include "cli/help.h"
#include "cli/manual.h"
#include "cli/message.h"
#include "cli/terminal.h"
#include "cli/version.h"
#include "export/manual.h"

#include <errno.h>
#include <libavutil/log.h>
#include <string.h>

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } ExitStatus;

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 || strcmp(argument, "/?") == 0;
}

static bool asks_for_help(char *const *arguments)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (is_help(*arguments))
            return true;
    }
    return false;
}

static bool run_command(const Command *command, char **typed, GError **error)
{
    if (asks_for_help(typed)) {
        help_print_command(command);
        return true;
    }
    platform_catch_interrupts(job_current());
    return platform_check_installation(error) &&
           command_run(job_current(), (const char *const *)typed, error);
}

static bool is_help_command(const char *word)
{
    return is_help(word) || strcmp(word, "help") == 0;
}

/* `word` follows the request for help, and may be NULL. */
static bool print_help(const char *word, GError **error)
{
    const char *topic = word && word[0] != '-' && !is_help_command(word) ? word : NULL;
    const Command *command = topic ? command_find(topic) : NULL;
    if (topic && !command)
        return command_refuse_name(topic, error);
    if (command)
        help_print_command(command);
    else
        help_print_overview();
    return true;
}

static bool run_without_command(char **typed, GError **error)
{
    if (!typed[0]) {
        help_print_overview();
        return fail(error, FAULT_USAGE, "Write one of these commands after \"demradar\".");
    }
    if (is_help_command(typed[0]))
        return print_help(typed[1], error);
    if (strcmp(typed[0], "--version") == 0)
        puts("demradar " DEMRADAR_VERSION);
    else if (strcmp(typed[0], "--manual") == 0)
        print_manual_page();
    else if (strcmp(typed[0], "--options") == 0)
        print_option_reference();
    else if (strcmp(typed[0], "--columns") == 0)
        print_column_reference();
    else if (strcmp(typed[0], "--completion") == 0)
        print_bash_completion();
    else
        return command_refuse_name(typed[0], error);
    return true;
}

static ExitStatus report_failure(char *const *typed, const GError *error)
{
    if (g_error_matches(error, DEMRADAR_ERROR, FAULT_CANCELLED))
        message_note("demradar was stopped.");
    else if (error)
        message_error("%s", error->message);
    platform_pass_on_interrupt();
    if (!g_error_matches(error, DEMRADAR_ERROR, FAULT_USAGE))
        return STATUS_FAILED;
    if (typed[0] && command_find(typed[0]))
        message_note("For help and examples, type \"demradar %s --help\".", typed[0]);
    else if (typed[0])
        message_note("For a list of the commands, type \"demradar --help\".");
    return STATUS_USAGE;
}

/* From Explorer there is no command to type: the app takes whatever was dropped on the program. */
static char **with_implied_command(char **typed)
{
    if (!platform_owns_console() ||
        (typed[0] && (command_find(typed[0]) || !g_file_test(typed[0], G_FILE_TEST_EXISTS))))
        return typed;
    char **words = g_new0(char *, g_strv_length(typed) + 2);
    words[0] = "app";
    memcpy(words + 1, typed, g_strv_length(typed) * sizeof *typed);
    return words;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    char **given = platform_start(argv) + 1, **typed = with_implied_command(given);
    av_log_set_level(AV_LOG_QUIET);
    Terminal terminal = terminal_open();
    job_enter(job_new(&terminal.sink)); /* never freed, as Ctrl-C may come at any time */
    const Command *command = typed[0] ? command_find(typed[0]) : NULL;
    g_autoptr(GError) error = NULL;
    bool done = command ? run_command(command, typed, &error) : run_without_command(typed, &error);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = fail(&error, FAULT_OUTPUT,
                    "The result could not be printed (%s). Save it in a file with -o instead.",
                    g_strerror(errno));
    const ExitStatus status = done ? STATUS_DONE : report_failure(typed, error);
    if (!done && typed != given) {
        message_note("Press Enter to close this window.");
        getchar();
    }
    return (int)status;
}
