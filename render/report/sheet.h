/* A report's summary as text for a terminal. */
#pragma once

#include <jansson.h>

/* Newly allocated. */
char *sheet_from_summary(const json_t *summary);
