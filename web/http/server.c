#include "web/http/server.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/platform.h"

#include <gio/gnetworking.h>
#include <microhttpd.h>
#include <stdatomic.h>
#include <string.h>

#define LOOPBACK_ADDRESS UINT32_C(0x7F000001)
enum { DEFAULT_HTTP_PORT = 80, SECRET_BYTES = 16 };

struct HttpServer {
    struct MHD_Daemon *daemon;
    HttpHandler *handler;
    atomic_uint port; /* 0 until it is known */
    char *prefix;     /* "/SECRET", or "" */
    char *address;
};

struct HttpRequest {
    struct MHD_Connection *connection;
    const char *path;
    GBytes *body;
};

static const struct {
    const char *name, *value;
} GUARDING_HEADERS[] = {
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
};

const char *http_request_path(const HttpRequest *request)
{
    return request->path;
}

GBytes *http_request_body(const HttpRequest *request)
{
    return request->body;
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
    return (HttpReply){
        .status = status, .type = "text/plain; charset=utf-8", .body = g_bytes_new(text, strlen(text))};
}

static const char *type_of(const char *path)
{
    static const struct {
        const char *ending, *type;
    } TYPES[] = {{".html", "text/html; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".css", "text/css; charset=utf-8"},
                 {".json", "application/json"},
                 {".csv", "text/csv; charset=utf-8"},
                 {".png", "image/png"},
                 {".gif", "image/gif"},
                 {".svg", "image/svg+xml"},
                 {".mp4", "video/mp4"},
                 {".webm", "video/webm"}};
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_has_suffix(path, TYPES[i].ending))
            return TYPES[i].type;
    return "application/octet-stream";
}

HttpReply http_reply_embedded(const char *path)
{
    const EmbeddedFile *file = embedded_find(path);
    if (!file)
        return http_reply_text(HTTP_NOT_FOUND, "There is no such page.");
    return (HttpReply){
        .status = HTTP_OK, .type = type_of(file->path), .body = g_bytes_new_static(file->text, file->size)};
}

HttpReply http_reply_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return http_reply_text(HTTP_NOT_FOUND, "This file has been moved or deleted.");
    return (HttpReply){.status = HTTP_OK,
                       .type = type_of(path),
                       .body = g_mapped_file_get_bytes(file),
                       .is_whole_page = true};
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

/* Takes as long for a near guess as for a wild one. */
static bool has_secret(const HttpServer *server, const char *path)
{
    const size_t length = strlen(server->prefix);
    if (strlen(path) <= length)
        return false;
    int difference = path[length] ^ '/';
    for (size_t i = 0; i < length; i++)
        difference |= path[i] ^ server->prefix[i];
    return difference == 0;
}

static bool is_post(const HttpServer *server, const char *method)
{
    return server->handler->is_private && strcmp(method, MHD_HTTP_METHOD_POST) == 0;
}

static HttpReply refusal_for(const HttpServer *server, const HttpRequest *request, const char *method)
{
    if (!is_own_name(server, header_of(request, MHD_HTTP_HEADER_HOST)) ||
        !is_from_own_page(server, request) || !has_secret(server, request->path))
        return http_reply_text(HTTP_FORBIDDEN, "Open the address that demradar printed.");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0 &&
        !is_post(server, method))
        return http_reply_text(HTTP_WRONG_METHOD, "This address can only be read.");
    const char *stated = header_of(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const guint64 length = stated ? g_ascii_strtoull(stated, NULL, 10) : 0;
    if (header_of(request, MHD_HTTP_HEADER_TRANSFER_ENCODING) || (length > 0 && !is_post(server, method)))
        return http_reply_text(HTTP_BAD_REQUEST, "This request takes no such body.");
    if (length > HTTP_BODY_BYTES_MAX)
        return http_reply_text(HTTP_TOO_LARGE, "This request is too large.");
    return (HttpReply){.status = HTTP_OK};
}

static const char *policy_for(const HttpServer *server, const HttpReply *reply)
{
    if (reply->is_whole_page)
        return "frame-ancestors 'self'";
    return server->handler->is_private
               ? "default-src 'self'; frame-src 'self' http://127.0.0.1:*; frame-ancestors 'none'"
               : "default-src 'self'; frame-ancestors 'self' http://127.0.0.1:*";
}

/* A video player seeks with "bytes=FROM-" or "bytes=FROM-TO"; any other range may get the whole. Gives the
 * Content-Range of the part that it leaves, or NULL. */
static char *cut_to_range(HttpReply *reply, const char *range)
{
    g_auto(GStrv) ends =
        range && g_str_has_prefix(range, "bytes=") ? g_strsplit(range + strlen("bytes="), "-", 2) : NULL;
    const guint64 size = reply->status == HTTP_OK && reply->body ? g_bytes_get_size(reply->body) : 0;
    guint64 from = 0, to = size - 1;
    if (!ends || size == 0 || g_strv_length(ends) != 2 ||
        !g_ascii_string_to_unsigned(ends[0], 10, 0, to, &from, NULL) ||
        (*ends[1] && !g_ascii_string_to_unsigned(ends[1], 10, from, G_MAXUINT64, &to, NULL)))
        return NULL;
    to = MIN(to, size - 1);
    g_autoptr(GBytes) whole = reply->body;
    reply->body = g_bytes_new_from_bytes(whole, from, to - from + 1);
    reply->status = HTTP_PART;
    return g_strdup_printf("bytes %" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, from, to,
                           size);
}

static void release_body(void *body)
{
    g_bytes_unref(body);
}

static enum MHD_Result send_reply(const HttpServer *server, const HttpRequest *request, HttpReply reply)
{
    g_autofree char *part = cut_to_range(&reply, header_of(request, MHD_HTTP_HEADER_RANGE));
    gsize size = 0;
    const void *data = reply.body ? g_bytes_get_data(reply.body, &size) : NULL;
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback_cls(size, (void *)data, release_body, reply.body);
    if (reply.type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, reply.type);
    if (part)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_RANGE, part);
    MHD_add_response_header(response, "Content-Security-Policy", policy_for(server, &reply));
    for (size_t i = 0; i < G_N_ELEMENTS(GUARDING_HEADERS); i++)
        MHD_add_response_header(response, GUARDING_HEADERS[i].name, GUARDING_HEADERS[i].value);
    const enum MHD_Result queued = MHD_queue_response(request->connection, reply.status, response);
    MHD_destroy_response(response);
    return queued;
}

/* Called first with the headers alone, when an answer closes the connection unread; then with each piece of
 * the body; then once more. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version G_GNUC_UNUSED, const char *piece,
                                  size_t *piece_size, void **received)
{
    const HttpServer *server = context;
    HttpRequest request = {connection, path, NULL};
    GByteArray *sent = *received;
    if (!sent) {
        const HttpReply refusal = refusal_for(server, &request, method);
        if (refusal.status != HTTP_OK)
            return send_reply(server, &request, refusal);
        *received = g_byte_array_new();
        return MHD_YES;
    }
    if (*piece_size > 0) {
        g_byte_array_append(sent, (const guint8 *)piece, (guint)*piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    g_autoptr(GBytes) body = is_post(server, method) ? g_bytes_new_static(sent->data, sent->len) : NULL;
    request = (HttpRequest){connection, path + strlen(server->prefix), body};
    return send_reply(server, &request, server->handler->answer(server->handler, &request));
}

static void on_request_end(void *context G_GNUC_UNUSED, struct MHD_Connection *connection G_GNUC_UNUSED,
                           void **received, enum MHD_RequestTerminationCode cause G_GNUC_UNUSED)
{
    if (*received)
        g_byte_array_unref(g_steal_pointer(received));
}

static char *new_prefix(const HttpHandler *handler, GError **error)
{
    uint8_t secret[SECRET_BYTES];
    if (!handler->is_private)
        return g_strdup("");
    if (!platform_random_bytes(secret, sizeof secret)) {
        fail(error, FAULT_OUTPUT, "the system gives no random numbers for a secret address");
        return NULL;
    }
    GString *prefix = g_string_new("/");
    for (size_t i = 0; i < sizeof secret; i++)
        g_string_append_printf(prefix, "%02x", secret[i]);
    return g_string_free(prefix, FALSE);
}

HttpServer *http_server_start(uint16_t port, HttpHandler *handler, GError **error)
{
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_port = g_htons(port)};
    loopback.sin_addr.s_addr = g_htonl(LOOPBACK_ADDRESS);
    char *prefix = new_prefix(handler, error);
    if (!prefix)
        return NULL;
    HttpServer *server = g_new0(HttpServer, 1);
    server->prefix = prefix;
    server->handler = handler;
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_AUTO, port, NULL, NULL,
        on_request, server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)HTTP_CONNECTIONS_MAX, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HTTP_HEADER_BYTES_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)HTTP_IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        on_request_end, NULL, MHD_OPTION_END);
    if (!server->daemon) {
        g_free(prefix);
        g_free(server);
        fail(error, FAULT_OUTPUT,
             "cannot listen on port %u; another program, or another demradar, may be using it", port);
        return NULL;
    }
    server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    server->address = g_strdup_printf("http://127.0.0.1:%u%s/", server->port, prefix);
    return server;
}

void http_server_stop(HttpServer *server)
{
    if (!server)
        return;
    MHD_stop_daemon(server->daemon);
    g_free(server->prefix);
    g_free(server->address);
    g_free(server);
}

const char *http_server_address(const HttpServer *server)
{
    return server->address;
}
