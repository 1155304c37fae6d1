/* The first step of a command that works on the library. */
#pragma once

#include "cli/command.h"
#include "library/library.h"

extern const OptionGroup library_options; /* --index */

/* Indexes the demos that the arguments name. Fails if there is no demo that can be read; then `error` may
 * stay unset. `scouting` may be NULL. */
Library *open_library(const Settings *settings, Scouting *scouting, GError **error);

/* The same for a command that only looks names up, and then reads these NULL-terminated demos itself. If the
 * user's index cannot be used, a temporary one is. */
Library *open_library_for_names(const Settings *settings, const char *const *demos, GError **error);
