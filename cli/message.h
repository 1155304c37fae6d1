/* Messages and the progress bar, on standard error. Control characters in them never reach the terminal.
 * Any thread may call these. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Each prints one line; give no newline. */
void message_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void message_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void message_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Names what this thread's messages are about, until it is called with NULL. Borrows the text. */
void message_set_subject(const char *subject);

/* Draws a bar with the time left, on a terminal only. It goes when `done` reaches `total`. */
void progress_show(int64_t done, int64_t total);
