/* The one HTTP server. What it serves is private (enemy positions, the user's files), so it listens on
 * loopback only, answers only to its own name, and tells browsers to let no other site read or embed an
 * answer. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { HTTP_CONNECTIONS_MAX = 64, HTTP_HEADER_BYTES_MAX = 16 << 10, HTTP_IDLE_SECONDS = 30 };
enum { HTTP_BODY_BYTES_MAX = 8 << 20 };

typedef enum {
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_PART = 206,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TOO_LARGE = 413,
} HttpStatus;

typedef struct HttpRequest HttpRequest;

/* Without the secret. */
const char *http_request_path(const HttpRequest *request);

/* What a POST sent; NULL for a GET. */
GBytes *http_request_body(const HttpRequest *request);

/* A value from the query string; NULL if it is not there. */
const char *http_request_argument(const HttpRequest *request, const char *name);

typedef struct {
    HttpStatus status;
    const char *type;   /* static; NULL without a body */
    GBytes *body;       /* the server takes it over; may be NULL */
    bool is_whole_page; /* its scripts and pictures are inside it */
} HttpReply;

/* Plain text for a person to read. */
HttpReply http_reply_text(HttpStatus status, const char *text);

/* A file that is compiled in, with the type that its name gives; 404 if there is none. */
HttpReply http_reply_embedded(const char *path);

/* The same for a file that we wrote. A page among those brings its own rules for scripts. */
HttpReply http_reply_file(const char *path);

/* Called on the connection's own thread, and so may wait. Implementations embed it as their first member. */
typedef struct HttpHandler HttpHandler;
struct HttpHandler {
    HttpReply (*answer)(HttpHandler *handler, const HttpRequest *request);

    /* Its address then holds a new secret, which every request must have, and it takes POST too. Otherwise
     * other pages on this computer may show its page in a frame, though not read it. */
    bool is_private;
};

typedef struct HttpServer HttpServer;

/* Port 0 takes a free one. Borrows the handler. */
HttpServer *http_server_start(uint16_t port, HttpHandler *handler, GError **error);

/* Waits for the answers that are under way. */
void http_server_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_stop)

/* "http://127.0.0.1:PORT/", and "SECRET/" after that if it is private. */
const char *http_server_address(const HttpServer *server);
