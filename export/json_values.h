/* JSON values that are null when unknown. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <math.h>

/* For JSON_REAL_PRECISION: enough for three decimals, and too few to show binary noise. */
enum { JSON_DIGITS = 10 };

static inline json_t *text_value(const char *text)
{
    if (!text || !*text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1); /* names of maps and places are a file's bytes */
    return json_string(valid);
}

/* To three decimals. */
static inline json_t *number_value(double number)
{
    return isfinite(number) ? json_real(round(number * 1000) / 1000) : json_null();
}

static inline json_t *count_value(int count)
{
    return count >= 0 ? json_integer(count) : json_null();
}
