/* The first and last steps of a command that works on the library. */
#pragma once

#include "cli/command.h"
#include "library/library.h"

extern const OptionGroup library_options; /* --index */

/* Of the arguments. Fails if they hold no demo that can be read; then `error` may stay unset. */
Library *open_library(const Settings *settings, GError **error);

/* Fails if the result lacks something that could not be read. */
bool library_finish(const Library *library, GError **error);
