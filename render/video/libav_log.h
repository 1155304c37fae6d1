/* FFmpeg has one log for the whole process. This keeps each job's lines apart. */
#pragma once

#include <stdbool.h>

/* While on, the errors that FFmpeg logs on this thread become messages of the current job. */
void libav_log_forward(bool on);
