#include "render/video/libav_log.h"

#include "base/job.h"

#include <libavutil/log.h>
#include <pthread.h>

enum { LINE_BYTES = 1024 };

static _Thread_local bool forwarding;

static void take_line(void *context, int level, const char *format, va_list arguments)
{
    if (!forwarding || level > AV_LOG_ERROR)
        return;
    char line[LINE_BYTES];
    av_log_format_line2(context, level, format, arguments, line, sizeof line, &(int){true});
    job_report_message(MESSAGE_NOTE, g_strchomp(line));
}

static void take_over_log(void)
{
    av_log_set_callback(take_line);
}

void libav_log_forward(bool on)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, take_over_log);
    forwarding = on;
}
