/* Asks a server that the test itself started on loopback. */
#pragma once

#include <glib.h>

typedef struct {
    int status; /* 0 if the connection was closed without an answer */
    char *headers;
    GBytes *body;
} HttpAnswer;

/* `address` is "http://127.0.0.1:PORT/". `request` is all that is sent; HOST in it stands for the server's.
 */
HttpAnswer http_send(const char *address, const char *request);
HttpAnswer http_get(const char *address, const char *path);

void http_answer_clear(HttpAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HttpAnswer, http_answer_clear)
