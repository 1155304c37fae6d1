/* Times as people read them. */
#pragma once

enum { SECONDS_PER_MINUTE = 60, SECONDS_PER_HOUR = 3600 };

/* "1:23" or "1:02:03", newly allocated. */
char *time_format(double seconds);
