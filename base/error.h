/* The error domain, and how long work learns that it should stop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define DEMRADAR_ERROR (demradar_error_quark())

typedef enum {
    FAULT_INPUT,     /* a file is missing, damaged or not what it should be */
    FAULT_LIMIT,     /* input passes a stated limit */
    FAULT_OUTPUT,    /* a result cannot be written */
    FAULT_USAGE,     /* an option or argument is wrong */
    FAULT_CANCELLED, /* the user stopped the job */
} Fault;

GQuark demradar_error_quark(void);

/* Sets `error` and returns false, so that a caller can `return fail(...)`. */
bool fail(GError **error, Fault fault, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for a mistake in a text file: FAULT_INPUT, "PATH:LINE: cause". */
bool fail_at_line(GError **error, const char *path, int line, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* True, with `error` set, once the current job is cancelled. Long loops ask now and then. */
bool cancelled(GError **error);
