/* Times as users type them. */
#include "analysis/match/spans.h"

#include "base/error.h"
#include "base/remedy.h"

#include <string.h>

static bool clock_parse(const char *text, double *seconds)
{
    if (!g_regex_match_simple("^([0-9]{1,9}(:[0-5]?[0-9]){0,2}(\\.[0-9]*)?|\\.[0-9]+)$", text, G_REGEX_RAW,
                              0))
        return false;
    g_auto(GStrv) fields = g_strsplit(text, ":", -1);
    *seconds = 0;
    for (char **field = fields; *field; field++)
        *seconds = *seconds * SECONDS_PER_MINUTE + g_ascii_strtod(*field, NULL);
    return true;
}

static bool not_a_time(const char *text, GError **error)
{
    return fail(error, FAULT_USAGE, "\"%s\" is not a time; write 83.5, 1:23.5, 1:02:03 or r5+20", text);
}

bool time_parse(const Match *match, const char *text, double *time, GError **error)
{
    if (g_ascii_tolower(text[0]) != 'r' || !g_ascii_isdigit(text[1]))
        return clock_parse(text, time) || not_a_time(text, error);
    char *rest = NULL;
    const gint64 number = g_ascii_strtoll(text + 1, &rest, 10);
    double offset = 0;
    if (*rest && (!strchr("+-", *rest) || !clock_parse(rest + 1, &offset)))
        return not_a_time(text, error);
    const Round *round = match_find_round(match, (int)MIN(number, G_MAXINT), error);
    if (round)
        *time = fmax(0, round_play_start(round) + (*rest == '-' ? -offset : offset));
    return round != NULL;
}

bool moment_parse(const Match *match, const char *text, double *time, GError **error)
{
    if (!time_parse(match, text, time, error))
        return false;
    if (*time <= match->timeline->duration)
        return true;
    g_autofree char *length = time_format(match->timeline->duration);
    return fail(error, FAULT_USAGE, CHOSEN_MOMENT " %s lies past the end of the recording, which lasts %s",
                text, length);
}
