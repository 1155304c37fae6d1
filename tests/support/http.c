#include "tests/support/http.h"

#include <criterion/criterion.h>
#include <gio/gio.h>
#include <string.h>

#define LOOPBACK_PREFIX "http://127.0.0.1:"

static GString *exchange(guint16 port, const GString *request)
{
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    g_autoptr(GSocketAddress) server = g_inet_socket_address_new_from_string("127.0.0.1", port);
    cr_assert(g_socket_connect(socket, server, NULL, NULL));
    g_socket_send(socket, request->str, request->len, NULL, NULL);
    GString *answer = g_string_new("");
    char buffer[1 << 16];
    for (gssize count; (count = g_socket_receive(socket, buffer, sizeof buffer, NULL, NULL)) > 0;)
        g_string_append_len(answer, buffer, count);
    return answer;
}

HttpAnswer http_send(const char *address, const char *request)
{
    cr_assert(g_str_has_prefix(address, LOOPBACK_PREFIX), "%s", address);
    const guint16 port = (guint16)g_ascii_strtoull(address + strlen(LOOPBACK_PREFIX), NULL, 10);
    g_autofree char *host = g_strdup_printf("127.0.0.1:%u", port);
    g_autoptr(GString) text = g_string_new(request);
    g_string_replace(text, "HOST", host, 0);
    g_string_replace(text, "\r\n\r\n", "\r\nConnection: close\r\n\r\n", 1);
    g_autoptr(GString) answer = exchange(port, text);
    const char *gap = strstr(answer->str, "\r\n\r\n");
    const size_t head = gap ? (size_t)(gap - answer->str) + 4 : 0;
    return (HttpAnswer){gap ? (int)g_ascii_strtoll(strchr(answer->str, ' '), NULL, 10) : 0,
                        g_strndup(answer->str, head), g_bytes_new(answer->str + head, answer->len - head)};
}

HttpAnswer http_get(const char *address, const char *path)
{
    g_autofree char *request = g_strdup_printf("GET %s HTTP/1.1\r\nHost: HOST\r\n\r\n", path);
    return http_send(address, request);
}

void http_answer_clear(HttpAnswer *answer)
{
    g_free(answer->headers);
    g_bytes_unref(answer->body);
}
