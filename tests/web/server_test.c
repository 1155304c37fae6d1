#include "tests/support/http.h"
#include "web/overlay/routes.h"

#include <criterion/criterion.h>
#include <string.h>

static LivePicture *picture;
static OverlayRoutes routes;
static HttpServer *server;

static void start(void)
{
    picture = live_picture_new(64, 64);
    routes = overlay_routes(picture);
    server = http_server_start(0, &routes.handler, NULL);
}

static void stop(void)
{
    http_server_stop(server);
    live_picture_free(picture);
}

TestSuite(server, .init = start, .fini = stop);

static int status_of(const char *request)
{
    g_auto(HttpAnswer) answer = http_send(http_server_address(server), request);
    return answer.status;
}

Test(server, it_answers_only_to_its_own_name_and_pages)
{
    cr_expect_eq(status_of("GET /state.json HTTP/1.1\r\nHost: HOST\r\n\r\n"), 200);
    cr_expect_eq(status_of("GET /state.json HTTP/1.1\r\nHost: HOST\r\nOrigin: http://HOST\r\n\r\n"), 200);
    const char *const strangers[] = {"Host: radar.example",
                                     "Host: 127.0.0.1",
                                     "Host: HOST.radar.example",
                                     "Accept: */*",
                                     "Host: HOST\r\nOrigin: http://radar.example",
                                     "Host: HOST\r\nOrigin: null"};
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        g_autofree char *request = g_strdup_printf("GET /state.json HTTP/1.0\r\n%s\r\n\r\n", strangers[i]);
        cr_expect_eq(status_of(request), 403, "%s", strangers[i]);
    }
}

Test(server, no_other_site_may_read_or_embed_an_answer)
{
    g_auto(HttpAnswer) answer = http_get(http_server_address(server), "/frame.png");
    cr_expect(answer.status == 200 && !strstr(answer.headers, "Access-Control"));
    cr_expect(strstr(answer.headers, "Cross-Origin-Resource-Policy: same-origin"));
    cr_expect(strstr(answer.headers, "frame-ancestors 'self'"));
}

Test(server, requests_are_bounded_and_reach_only_the_overlay)
{
    cr_expect_eq(status_of("POST / HTTP/1.1\r\nHost: HOST\r\nContent-Length: 0\r\n\r\n"), 405);
    cr_expect_eq(status_of("GET / HTTP/1.1\r\nHost: HOST\r\nContent-Length: 999999999\r\n\r\n"), 400);
    cr_expect_eq(status_of("GET /patch?since=x HTTP/1.1\r\nHost: HOST\r\n\r\n"), 400);
    cr_expect_eq(status_of("GET /../../../Makefile HTTP/1.1\r\nHost: HOST\r\n\r\n"), 404);
    g_autofree char *filler = g_strnfill(2 * (gsize)HTTP_HEADER_BYTES_MAX, 'a');
    g_autofree char *request = g_strdup_printf("GET / HTTP/1.1\r\nHost: HOST\r\nCookie: %s\r\n\r\n", filler);
    cr_expect_neq(status_of(request), 200);
    cr_expect_eq(status_of("GET / HTTP/1.1\r\nHost: HOST\r\n\r\n"), 200);
}

Test(server, a_port_that_is_taken_is_an_error)
{
    g_autoptr(GError) error = NULL;
    const uint16_t port = (uint16_t)g_ascii_strtoull(strrchr(http_server_address(server), ':') + 1, NULL, 10);
    cr_expect_null(http_server_start(port, &routes.handler, &error));
    cr_expect(error && strstr(error->message, "port"));
}
