/* A report's summary as text for a terminal. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Newly allocated. */
char *printout_from_summary(const json_t *summary, bool every_round);
