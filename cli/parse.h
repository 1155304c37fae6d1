/* A command line to Settings. Several threads may parse at once. */
#pragma once

#include "cli/command.h"

/* `words` are the command's name and what follows it, NULL-terminated. Reads no file but those that options
 * name: they are checked before any work, whether or not the command will come to need them. */
Settings *settings_parse(const Command *command, const char *const *words, GError **error);
