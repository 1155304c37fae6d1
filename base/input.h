/* What a path that is given for reading leads to. "-" is standard input. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define STANDARD_INPUT "-"

bool input_is_standard(const char *path);

/* Standard input, a pipe or a device: it gives its bytes once, and in order. */
bool input_is_pipe(const char *path);

/* The path as messages give it. */
const char *input_title(const char *path);

/* The file that holds `path`: itself, or the archive it leads into. NULL if there is none. */
char *input_container(const char *path);
