#include "base/time_text.h"

#include <glib.h>
#include <math.h>

char *time_format(double seconds)
{
    const int whole = (int)fmax(seconds, 0), hours = whole / SECONDS_PER_HOUR;
    const int minutes = whole % SECONDS_PER_HOUR / SECONDS_PER_MINUTE, rest = whole % SECONDS_PER_MINUTE;
    return hours ? g_strdup_printf("%d:%02d:%02d", hours, minutes, rest)
                 : g_strdup_printf("%d:%02d", minutes, rest);
}
