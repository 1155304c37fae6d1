#include "cli/manual.h"

#include "cli/help.h"
#include "cli/version.h"

#include <stdio.h>
#include <string.h>

/* Prints lines of text so that roff takes none of it for a request. */
static void print_roff(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '.' && (at == text || at[-1] == '\n'))
            fputs("\\&.", stdout);
        else if (character == '-')
            fputs("\\-", stdout);
        else if (character > '}' || strchr("\\'`^", (int)character))
            printf("\\[u%04X]", character);
        else
            putchar(*at);
    }
    if (!g_str_has_suffix(text, "\n"))
        putchar('\n');
}

static void print_verbatim(const char *text)
{
    puts(".PP\n.EX");
    print_roff(text);
    puts(".EE");
}

static void print_manual_group(const OptionGroup *group)
{
    printf(".SS %s\n", group->title);
    for (const Option *option = group->options; option->name; option++) {
        g_autofree char *form = help_option_form(option);
        puts(".TP\n.B");
        print_roff(form);
        print_roff(option->description);
    }
}

static void print_manual_command(const Command *command)
{
    g_autofree char *title = g_ascii_strup(command->name, -1);
    printf(".SH %s\n.B demradar %s\n", title, command->name);
    print_roff(command->arguments);
    puts(".PP");
    print_roff(command->summary);
    if (command->details && strstr(command->details, "\n ")) { /* indented lines are a list */
        print_verbatim(command->details);
    } else if (command->details) {
        puts(".PP");
        print_roff(command->details);
    }
    print_verbatim(command->examples);
    for (const OptionGroup *const *group = command->groups; *group; group++)
        print_manual_group(*group);
}

void print_manual_page(const Command *const *commands)
{
    puts(".TH DEMRADAR 1 \"\" \"demradar " DEMRADAR_VERSION "\"\n"
         ".SH NAME\ndemradar \\- " PROGRAM_SUMMARY "\n"
         ".SH SYNOPSIS\n.B demradar\n.I COMMAND\n[ARGUMENT...] [OPTION...]\n"
         ".SH DESCRIPTION\n"
         "Results go to standard output or to \\fB\\-o\\fR, and messages to standard error.\n"
         "An output appears whole or not at all, and replaces a file only with \\fB\\-\\-force\\fR.");
    for (; *commands; commands++)
        print_manual_command(*commands);
    puts(".SH ENVIRONMENT\n.TP\n.B DEMRADAR_GAME\nThe game folder to use without \\fB\\-\\-game\\fR.\n"
         ".SH EXIT STATUS\n0 when done, warnings included; 1 when failed, or a route differs; 2 for wrong "
         "usage.");
}

/* In a usage text, what is typed as it stands is in lower case, and what stands for something is not. */
static void print_literal_words(const char *usage)
{
    g_auto(GStrv) words = g_strsplit_set(usage, " |[]", -1);
    for (char **word = words; *word; word++) {
        if (g_regex_match_simple("^[a-z][a-z-]*$", *word, 0, 0))
            printf(" %s", *word);
    }
}

static void print_value_completion(const Command *command, const Option *option)
{
    printf("    '%s --%s')", command->name, option->name);
    if (g_regex_match_simple("FILE|DIR|PATH|PNG", option->value_name, 0, 0)) {
        puts(" return ;;");
        return;
    }
    fputs(" compopt +o default; words='", stdout);
    print_literal_words(option->value_name);
    puts("' ;;");
}

static void print_command_completion(const Command *command)
{
    g_autoptr(GString) options = g_string_new("--help");
    for (const OptionGroup *const *group = command->groups; *group; group++) {
        for (const Option *option = (*group)->options; option->name; option++) {
            g_string_append_printf(options, " --%s", option->name);
            if (option->value_name)
                print_value_completion(command, option);
        }
    }
    printf("    '%s '*) options='%s' arguments='", command->name, options->str);
    print_literal_words(command->arguments);
    puts("' ;;");
}

void print_bash_completion(const Command *const *commands)
{
    fputs("_demradar() {\n"
          "    local words= options= arguments=\n"
          "    case \"${COMP_WORDS[1]} $3\" in\n"
          "    *\" $1\") words='--help --version",
          stdout);
    for (const Command *const *command = commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("' ;;");
    for (; *commands; commands++)
        print_command_completion(*commands);
    puts("    esac\n"
         "    case $2 in -*) words+=\" $options\" ;; ?*) words+=\" $arguments\" ;; esac\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n"
         "    [[ $arguments && $2 && $COMPREPLY ]] && compopt -o filenames &&\n"
         "        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- \"$2\")\n"
         "    return 0\n"
         "}\n"
         "complete -o default -F _demradar demradar");
}
