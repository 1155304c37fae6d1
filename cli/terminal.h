/* A job's messages and its progress bar, on standard error. Control characters never reach the terminal. */
#pragma once

#include "base/job.h"

typedef struct {
    JobSink sink;
    int64_t done, total;
    gint64 began, drawn; /* monotonic microseconds */
    int columns;         /* of the bar that is now on the screen */
} Terminal;

/* It shows progress only if standard error is a terminal. */
Terminal terminal_open(void);
