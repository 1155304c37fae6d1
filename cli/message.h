/* Messages to the user, through the current job's sink. Any of the job's threads may call these. */
#pragma once

#include <glib.h>

/* Each is one line; give no newline. */
void message_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void message_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void message_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Names what this thread's messages are about, until it is called with NULL. Borrows the text. */
void message_set_subject(const char *subject);
