#include "analysis/match/name_fit.h"

#include <glib.h>
#include <string.h>

char *name_fold(const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    return g_utf8_casefold(valid, -1);
}

Fit name_fit(const char *name, const char *typed, const char *folded)
{
    if (g_str_equal(name, typed))
        return FIT_EXACT;
    if (!g_utf8_validate(name, -1, NULL))
        return FIT_NONE;
    g_autofree char *folded_name =
        g_str_is_ascii(name) ? g_ascii_strdown(name, -1) : g_utf8_casefold(name, -1);
    if (g_str_equal(folded_name, folded))
        return FIT_OTHER_CASE;
    return *folded && strstr(folded_name, folded) ? FIT_PART : FIT_NONE;
}
