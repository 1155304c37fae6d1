#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum { LINE_COLUMNS = 110, DESCRIPTION_COLUMN = 29 };

char *help_option_form(const Option *option)
{
    GString *form = g_string_new(NULL);
    if (option->letter)
        g_string_append_printf(form, "-%c, ", option->letter);
    g_string_append_printf(form, "--%s", option->name);
    if (option->value_name)
        g_string_append_printf(form, " %s", option->value_name);
    return g_string_free(form, FALSE);
}

/* Goes on from `column`, which is at most `indent`, and ends the line. */
static void print_wrapped(const char *text, int column, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (word != words && column + (int)strlen(*word) >= LINE_COLUMNS) {
            putchar('\n');
            column = 0;
        } else if (word != words) {
            column += printf(" ");
        }
        column += printf("%*s%s", MAX(indent - column, 0), "", *word);
    }
    putchar('\n');
}

static void print_option(const Option *option)
{
    g_autofree char *form = help_option_form(option);
    int column = printf("  %s", form);
    if (column + 2 > DESCRIPTION_COLUMN) {
        putchar('\n');
        column = 0;
    }
    print_wrapped(option->description, column, DESCRIPTION_COLUMN);
}

static void print_details(const char *details)
{
    g_autofree char *text = g_strchomp(g_strdup(details));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    putchar('\n');
    for (char **line = lines; *line; line++)
        print_wrapped(*line, 0, 0);
}

static void print_examples(const char *examples)
{
    g_auto(GStrv) lines = g_strsplit(examples, "\n", -1);
    puts("\nExamples:");
    for (char **line = lines; *line; line++) {
        if (**line)
            printf("  %s\n", *line);
    }
}

void help_print_command(const Command *command)
{
    printf("Usage: demradar %s %s [OPTION...]\n\n%s\n", command->name, command->arguments, command->summary);
    if (command->details)
        print_details(command->details);
    print_examples(command->examples);
    for (const OptionGroup *const *group = command->groups; *group; group++) {
        printf("\n%s:\n", (*group)->title);
        for (const Option *option = (*group)->options; option->name; option++)
            print_option(option);
    }
}

void help_print_overview(const Command *const *commands)
{
    puts("Usage: demradar COMMAND [ARGUMENT...] [OPTION...]\n\n" PROGRAM_SUMMARY ".\n\nCommands:");
    for (; *commands; commands++)
        printf("  %-9s %s\n", (*commands)->name, (*commands)->summary);
    print_examples("demradar render match.dem --game ~/Half-Life\n"
                   "demradar render match.dem --rounds 14 --view action -o round14.mp4\n"
                   "demradar review match.dem\n"
                   "demradar info match.dem\n");
    puts("\n\"demradar COMMAND --help\" lists a command's options. \"demradar --version\" prints the "
         "version.");
}
