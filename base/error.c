#include "base/error.h"

#include "base/job.h"

GQuark demradar_error_quark(void)
{
    return g_quark_from_static_string("demradar");
}

bool fail(GError **error, Fault fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(DEMRADAR_ERROR, (int)fault, format, arguments));
    va_end(arguments);
    return false;
}

bool cancelled(GError **error)
{
    return job_is_cancelled(job_current()) && !fail(error, FAULT_CANCELLED, "interrupted");
}

bool fail_at_line(GError **error, const char *path, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(cause, -1);
    return fail(error, FAULT_INPUT, "%s:%d: %s", path, line, valid);
}
