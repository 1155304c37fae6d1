/* --help, from the commands' own descriptions. */
#pragma once

#include "cli/command.h"

#define PROGRAM_SUMMARY "Counter-Strike 1.6 demos as radar videos, pictures and tables"

/* Lists of commands end with NULL. Both print to standard output. */
void help_print_overview(const Command *const *commands);
void help_print_command(const Command *command);

/* "-o, --output PATH", newly allocated. */
char *help_option_form(const Option *option);
