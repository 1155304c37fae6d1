/* --help, and the references that are made from the same descriptions. */
#include "cli/command.h"
#include "export/table.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <signal.h>

enum { TERMINAL_COLUMNS = 80 };

/* The files and folders that the examples name. Each page's examples start without the others' results. */
static void lay_out_examples(void)
{
    const char *script = "rm -rf ./*; mkdir demos; ln -s \"$SAMPLES\"/{match.dem,cstrike} .; "
                         "ln -s \"$SAMPLES\"/{match.dem,league.dem.xz,cstrike} demos; "
                         "ln -s \"$SAMPLES\" 'C:\\Games\\Half-Life'; "
                         "ln -s \"$SAMPLES/cstrike\" 'C:\\Games\\Half-Life\\cstrike'";
    cr_assert_eq(run_shell(script).status, 0);
}

/* Keeps videos cheap, and servers off the usual ports. */
static const char *added_options(const char *command)
{
    if (g_str_equal(command, "render"))
        return " --size 160x90 --fps 1 --speed 4 --map-mode flat";
    if (g_str_equal(command, "app"))
        return " --port 0 --no-browser";
    return g_str_equal(command, "live") ? " --port 0" : "";
}

static void run_example(const char *line)
{
    g_autofree char *command = g_strndup(line, strcspn(line, " "));
    g_autofree char *whole = g_strconcat(line, added_options(command), NULL);
    g_auto(GStrv) words = NULL;
    cr_assert(g_shell_parse_argv(whole, NULL, &words, NULL), "%s", line);
    if (strstr(whole, "--port 0")) {
        const Started server = start_program((const char *const *)words);
        cr_expect(g_str_has_prefix(server.address, "http://127.0.0.1:"), "%s", line);
        kill(server.process, SIGTERM);
        await_program(server);
        return;
    }
    const Outcome outcome = run_program((const char *const *)words);
    cr_expect(outcome.status == 0 && !strstr(outcome.err, "warning") && !strstr(outcome.err, "Nothing"),
              "%s: %s", line, outcome.err);
}

static void run_examples_in(const char *help)
{
    g_auto(GStrv) pieces = g_strsplit(help, "\n    demradar ", -1);
    cr_assert_gt(g_strv_length(pieces), 2, "%s", help);
    lay_out_examples();
    for (char **piece = pieces + 1; *piece; piece++) {
        g_autofree char *line = g_strndup(*piece, strcspn(*piece, "\n"));
        run_example(line);
    }
}

Test(help, every_example_works_on_the_samples)
{
    run_examples_in(RUN_OK("--help").out);
    for (const Command *const *command = ALL_COMMANDS; *command; command++)
        run_examples_in(RUN_OK((*command)->name, "--help").out);
}

static bool is_sentence(const char *text)
{
    return (g_ascii_isupper(*text) || *text == '"') && g_str_has_suffix(text, ".");
}

Test(help, every_option_has_one_name_and_whole_sentences_that_are_in_each_reference)
{
    const char *manual = RUN_OK("--manual").out, *reference = RUN_OK("--options").out;
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        cr_expect(strstr(manual, (*command)->summary) && strstr(reference, (*command)->summary));
        g_autoptr(GPtrArray) options = command_options(*command);
        for (guint i = 0; i < options->len; i++) {
            const Option *option = options->pdata[i];
            g_autofree char *row = g_strconcat("--", option->name, option->value_name ? " " : "` |", NULL);
            cr_expect(is_sentence(option->description) && strstr(reference, row), "%s", row);
            cr_expect_eq(command_find_option(*command, option->name), option, "%s comes twice", row);
        }
    }
}

Test(help, all_but_the_lines_to_copy_fit_a_narrow_terminal)
{
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        g_auto(GStrv) lines = g_strsplit(RUN_OK("help", (*command)->name).out, "\n", -1);
        for (char **line = lines; *line; line++)
            cr_expect(strlen(*line) <= TERMINAL_COLUMNS || g_str_has_prefix(*line, "    demradar "), "%s",
                      *line);
    }
}

Test(help, export_lists_every_table)
{
    const char *help = RUN_OK("export", "-h").out;
    for (const Table *const *table = ALL_TABLES; *table; table++) {
        g_autofree char *entry = g_strconcat("\n  ", (*table)->name, "  ", NULL);
        cr_expect(strstr(help, entry), "%s", entry);
    }
}

Test(help, help_on_help_or_on_an_option_is_the_overview)
{
    const char *overview = RUN_OK("help").out;
    const char *const words[] = {"--help", "-h", "/?", "help", "--version"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        cr_expect_str_eq(RUN_OK("help", words[i]).out, overview);
        cr_expect_str_eq(RUN_OK("--help", words[i]).out, overview);
    }
}
