#include "cli/message.h"

#include "base/platform.h"
#include "base/safe_text.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { BAR_COLUMNS = 30, REDRAW_MICROSECONDS = 100000, LEAST_MICROSECONDS_TO_ESTIMATE = 500000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local const char *current_subject;

static struct {
    int64_t done, total;
    gint64 began, drawn; /* monotonic microseconds */
    int columns;         /* now on the screen */
} bar;

static void erase_bar(void)
{
    if (bar.columns)
        fprintf(stderr, "\r%*s\r", bar.columns, "");
    bar.columns = 0;
}

G_GNUC_PRINTF(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    const bool needs_subject = current_subject && !strstr(text, current_subject);
    g_autofree char *line = needs_subject ? g_strconcat(current_subject, ": ", text, NULL) : g_strdup(text);
    g_autofree char *harmless = printable_text(line);
    pthread_mutex_lock(&lock);
    erase_bar();
    fprintf(stderr, "%s%s\n", prefix, harmless);
    pthread_mutex_unlock(&lock);
}

void message_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

void message_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("warning: ", format, arguments);
    va_end(arguments);
}

void message_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("demradar: ", format, arguments);
    va_end(arguments);
}

void message_set_subject(const char *subject)
{
    current_subject = subject;
}

static void draw_bar(gint64 now)
{
    const double share = (double)bar.done / (double)bar.total;
    g_autoptr(GString) line = g_string_new("[");
    for (int i = 0; i < BAR_COLUMNS; i++)
        g_string_append_c(line, i < (int)(share * BAR_COLUMNS) ? '#' : '-');
    g_string_append_printf(line, "] %3d%%", (int)(share * 100));
    if (bar.done > 0 && now - bar.began >= LEAST_MICROSECONDS_TO_ESTIMATE) {
        const int left = (int)((double)(now - bar.began) / G_USEC_PER_SEC * (1 - share) / share) + 1;
        g_string_append_printf(line, "  %d:%02d left", left / 60, left % 60);
    }
    fprintf(stderr, "\r%-*s", bar.columns, line->str);
    bar.columns = MAX(bar.columns, (int)line->len);
    bar.drawn = now;
}

void progress_show(int64_t done, int64_t total)
{
    if (!platform_is_terminal(stderr))
        return;
    const gint64 now = g_get_monotonic_time();
    pthread_mutex_lock(&lock);
    if (total != bar.total || done < bar.done)
        bar.began = now;
    bar.done = done;
    bar.total = total;
    if (done >= total)
        erase_bar();
    else if (now - bar.drawn >= REDRAW_MICROSECONDS)
        draw_bar(now);
    pthread_mutex_unlock(&lock);
}
