/* Finds the command, reads its options, runs it, and turns the outcome into an exit status. */
#include "base/platform.h"
#include "cli/help.h"
#include "cli/manual.h"
#include "cli/message.h"
#include "cli/options.h"
#include "cli/picture.h"
#include "cli/typed_options.h"
#include "cli/version.h"

#include <errno.h>
#include <libavutil/log.h>
#include <string.h>

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } ExitStatus;

static const Command *const commands[] = {
    &render_command,  &frame_command,  &info_command, &export_command, &layers_command, &route_command,
    &heatmap_command, &review_command, NULL,
};

static const Command *find_command(const char *name)
{
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool asks_for_help(char *const *arguments)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (is_help(*arguments))
            return true;
    }
    return false;
}

/* Leaves the command's name and its arguments in `words`. */
static bool read_options(const Command *command, GStrv *words, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    for (const OptionGroup *const *group = command->groups; *group; group++)
        g_option_context_add_main_entries(context, (*group)->entries, NULL);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, words, &refusal))
        return fail(error, FAULT_USAGE, "%s", refusal->message);

    for (char **word = *words; *word; word++) {
        if (strcmp(*word, "--") == 0) { /* GLib keeps it before names that begin with a dash */
            g_free(*word);
            memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
            break;
        }
    }
    const int count = (int)g_strv_length(*words) - 1;
    if (count < command->least_arguments || count > command->most_arguments)
        return fail(error, FAULT_USAGE, "too %s arguments: demradar %s %s",
                    count < command->least_arguments ? "few" : "many", command->name, command->arguments);
    return true;
}

/* Before any work, and whether or not the command will come to need them. */
static bool check_options(const Command *command, char **typed, GError **error)
{
    g_autoptr(Digest) digest = digest_new();
    if (!typed_options_check(command, typed, digest, error) || !game_options_check(digest, error) ||
        !picture_options_check(digest, error))
        return false;
    shared.digest = digest_finish(digest);
    return true;
}

static bool run_command(const Command *command, char **typed, GError **error)
{
    if (asks_for_help(typed)) {
        help_print_command(command);
        return true;
    }
    g_auto(GStrv) words = g_strdupv(typed);
    shared.threads = platform_core_count();
    if (!read_options(command, &words, error))
        return false;
    platform_catch_interrupts();
    return check_options(command, typed, error) && command->run((const char *const *)words + 1, error);
}

static bool run_without_command(char **typed, GError **error)
{
    if (!typed[0]) {
        help_print_overview(commands);
        return fail(error, FAULT_USAGE, "no command was given");
    }
    const Command *topic = typed[1] ? find_command(typed[1]) : NULL;
    const bool help = is_help(typed[0]) || strcmp(typed[0], "help") == 0;
    if (help && topic)
        help_print_command(topic);
    else if (help)
        help_print_overview(commands);
    else if (strcmp(typed[0], "--version") == 0)
        puts("demradar " DEMRADAR_VERSION);
    else if (strcmp(typed[0], "--manual") == 0)
        print_manual_page(commands);
    else if (strcmp(typed[0], "--completion") == 0)
        print_bash_completion(commands);
    else
        return fail(error, FAULT_USAGE, "there is no command \"%s\"", typed[0]);
    return true;
}

static ExitStatus report_failure(const Command *command, const GError *error)
{
    if (error)
        message_error("%s", error->message);
    platform_pass_on_interrupt();
    if (!g_error_matches(error, DEMRADAR_ERROR, FAULT_USAGE))
        return STATUS_FAILED;
    message_note("Try \"demradar %s%s--help\".", command ? command->name : "", command ? " " : "");
    return STATUS_USAGE;
}

int main(int argc, char **argv)
{
    platform_use_utf8();
    av_log_set_level(AV_LOG_QUIET);
    const Command *command = argc > 1 ? find_command(argv[1]) : NULL;
    g_autoptr(GError) error = NULL;
    bool done = command ? run_command(command, argv + 1, &error) : run_without_command(argv + 1, &error);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = fail(&error, FAULT_OUTPUT, "cannot write standard output: %s", g_strerror(errno));
    return (int)(done ? STATUS_DONE : report_failure(command, error));
}
