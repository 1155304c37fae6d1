/* What `make install` adds to the program, made from the commands' own descriptions so that it cannot drift.
 * The list of commands ends with NULL. Both print to standard output. */
#pragma once

#include "cli/command.h"

void print_manual_page(const Command *const *commands);
void print_bash_completion(const Command *const *commands);
