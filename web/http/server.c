#include "web/http/server.h"

#include "base/embedded.h"
#include "base/error.h"

#include <gio/gnetworking.h>
#include <microhttpd.h>
#include <stdatomic.h>
#include <string.h>

#define LOOPBACK_ADDRESS UINT32_C(0x7F000001)
enum { DEFAULT_HTTP_PORT = 80 };

struct HttpServer {
    struct MHD_Daemon *daemon;
    HttpHandler *handler;
    atomic_uint port; /* 0 until it is known */
    char *address;
};

struct HttpRequest {
    struct MHD_Connection *connection;
    const char *path;
};

static const struct {
    const char *name, *value;
} GUARDING_HEADERS[] = {
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy", "default-src 'self'; frame-ancestors 'self'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
};

const char *http_request_path(const HttpRequest *request)
{
    return request->path;
}

const char *http_request_argument(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

static const char *header_of(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

HttpReply http_reply_text(HttpStatus status, const char *text)
{
    return (HttpReply){status, "text/plain; charset=utf-8", g_bytes_new(text, strlen(text))};
}

HttpReply http_reply_embedded(const char *path)
{
    static const struct {
        const char *ending, *type;
    } TYPES[] = {{".html", "text/html; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".css", "text/css; charset=utf-8"}};
    const EmbeddedFile *file = embedded_find(path);
    for (size_t i = 0; file && i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_has_suffix(file->path, TYPES[i].ending))
            return (HttpReply){HTTP_OK, TYPES[i].type, g_bytes_new_static(file->text, file->size)};
    return http_reply_text(HTTP_NOT_FOUND, "There is no such page.");
}

/* Another site can point its own name at 127.0.0.1, but the browser then sends that name. */
static bool is_own_name(const HttpServer *server, const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *own = g_strdup_printf("%s:%u", names[i], server->port);
        if (g_ascii_strcasecmp(host, own) == 0 ||
            (server->port == DEFAULT_HTTP_PORT && g_ascii_strcasecmp(host, names[i]) == 0))
            return true;
    }
    return false;
}

static bool is_from_own_page(const HttpServer *server, const HttpRequest *request)
{
    const char *origin = header_of(request, MHD_HTTP_HEADER_ORIGIN);
    return !origin ||
           (g_str_has_prefix(origin, "http://") && is_own_name(server, origin + strlen("http://")));
}

static HttpReply refusal_for(const HttpServer *server, const HttpRequest *request, const char *method)
{
    if (!is_own_name(server, header_of(request, MHD_HTTP_HEADER_HOST)) || !is_from_own_page(server, request))
        return http_reply_text(HTTP_FORBIDDEN, "Open the address that demradar printed.");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return http_reply_text(HTTP_WRONG_METHOD, "This address can only be read.");
    const char *length = header_of(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (header_of(request, MHD_HTTP_HEADER_TRANSFER_ENCODING) || (length && strcmp(length, "0") != 0))
        return http_reply_text(HTTP_BAD_REQUEST, "This request takes no body.");
    return (HttpReply){.status = HTTP_OK};
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, HttpReply reply)
{
    gsize size = 0;
    void *data = reply.body ? g_bytes_unref_to_data(reply.body, &size) : NULL;
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(size, data, g_free);
    if (reply.type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, reply.type);
    for (size_t i = 0; i < G_N_ELEMENTS(GUARDING_HEADERS); i++)
        MHD_add_response_header(response, GUARDING_HEADERS[i].name, GUARDING_HEADERS[i].value);
    const enum MHD_Result queued = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return queued;
}

/* Called first with the headers alone. An answer at that point closes the connection, unread. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version G_GNUC_UNUSED,
                                  const char *upload G_GNUC_UNUSED, size_t *upload_size G_GNUC_UNUSED,
                                  void **admitted)
{
    HttpServer *server = context;
    const HttpRequest request = {connection, path};
    if (*admitted)
        return send_reply(connection, server->handler->answer(server->handler, &request));
    const HttpReply refusal = refusal_for(server, &request, method);
    if (refusal.status != HTTP_OK)
        return send_reply(connection, refusal);
    *admitted = server;
    return MHD_YES;
}

HttpServer *http_server_start(uint16_t port, HttpHandler *handler, GError **error)
{
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_port = g_htons(port)};
    loopback.sin_addr.s_addr = g_htonl(LOOPBACK_ADDRESS);
    HttpServer *server = g_new0(HttpServer, 1);
    server->handler = handler;
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_AUTO, port, NULL, NULL,
        on_request, server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)HTTP_CONNECTIONS_MAX, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HTTP_HEADER_BYTES_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)HTTP_IDLE_SECONDS, MHD_OPTION_END);
    if (!server->daemon) {
        g_free(server);
        fail(error, FAULT_OUTPUT,
             "cannot listen on port %u; another program, or another demradar, may be using it", port);
        return NULL;
    }
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    server->address = g_strdup_printf("http://127.0.0.1:%u/", server->port);
    return server;
}

void http_server_stop(HttpServer *server)
{
    if (!server)
        return;
    MHD_stop_daemon(server->daemon);
    g_free(server->address);
    g_free(server);
}

const char *http_server_address(const HttpServer *server)
{
    return server->address;
}
