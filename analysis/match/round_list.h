/* Lists of round numbers as users type and read them: "3,5-7". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int first, last;
} RoundRange;

/* Reads one item of a list: "3" or "5-7". `example` shows the user what a list looks like. */
bool round_range_parse(const char *item, const char *example, RoundRange *range, GError **error);

/* The items of a list, without their spaces. An empty list has one empty item. */
GStrv round_list_split(const char *list);

/* The numbers, from 1, of the rounds that are marked. Newly allocated. */
char *round_list_format(const bool *marked, size_t count);
