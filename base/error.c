#include "base/error.h"

#include <stdatomic.h>

static atomic_bool stop_requested;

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

void cancel_request(void)
{
    atomic_store(&stop_requested, true);
}

bool cancelled(GError **error)
{
    return atomic_load(&stop_requested) && !fail(error, FAULT_CANCELLED, "interrupted");
}
