/* The options as they were typed, each time that they were. GLib's parser keeps only the last. */
#pragma once

#include "base/digest.h"
#include "cli/command.h"

/* Refuses a second value for an option that names one thing, and adds to `digest` the command and every
 * option that can shape a result. `words` are the command's name and its arguments, which must be valid. */
bool typed_options_check(const Command *command, char **words, Digest *digest, GError **error);
