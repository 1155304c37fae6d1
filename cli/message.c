#include "cli/message.h"

#include "base/job.h"

#include <string.h>

static _Thread_local const char *current_subject;

G_GNUC_PRINTF(2, 0) static void report(MessageKind kind, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    const bool needs_subject = current_subject && !strstr(text, current_subject);
    g_autofree char *line = needs_subject ? g_strconcat(current_subject, ": ", text, NULL) : g_strdup(text);
    job_report_message(kind, line);
}

void message_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(MESSAGE_NOTE, format, arguments);
    va_end(arguments);
}

void message_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(MESSAGE_WARNING, format, arguments);
    va_end(arguments);
}

void message_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(MESSAGE_ERROR, format, arguments);
    va_end(arguments);
}

void message_set_subject(const char *subject)
{
    current_subject = subject;
}
