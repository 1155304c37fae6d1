#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum { LINE_COLUMNS = 100, DESCRIPTION_COLUMN = 28 };

char *help_option_form(const GOptionEntry *entry)
{
    GString *form = g_string_new(NULL);
    if (entry->short_name)
        g_string_append_printf(form, "-%c, ", entry->short_name);
    g_string_append_printf(form, "--%s", entry->long_name);
    if (entry->arg_description)
        g_string_append_printf(form, " %s", entry->arg_description);
    return g_string_free(form, FALSE);
}

static void print_option(const GOptionEntry *entry)
{
    g_autofree char *form = help_option_form(entry);
    g_auto(GStrv) words = g_strsplit(entry->description, " ", -1);
    int column = printf("  %s ", form);
    for (char **word = words; *word; word++) {
        const int limit = word == words ? DESCRIPTION_COLUMN : LINE_COLUMNS - (int)strlen(*word) - 1;
        if (column > limit) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s %s", MAX(DESCRIPTION_COLUMN - column, 0), "", *word);
    }
    putchar('\n');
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
        printf("\n%s%s", command->details, g_str_has_suffix(command->details, "\n") ? "" : "\n");
    print_examples(command->examples);
    for (const OptionGroup *const *group = command->groups; *group; group++) {
        printf("\n%s:\n", (*group)->title);
        for (const GOptionEntry *entry = (*group)->entries; entry->long_name; entry++)
            print_option(entry);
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
