/* Carries exchanges over HTTP with CivetWeb, which is left nothing of its own to serve. */
#include <civetweb.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "serve/exchange.h"

enum {
    MIB = 1024 * 1024,
    HANDLER_STACK_BYTES = 8 * MIB,
    MOST_ANALYSES = 4, /* uploads worked on at once; the others wait, which bounds memory */
    MOST_DRAINED_BYTES = 256 * MIB,
    READ_BYTES = 64 * 1024
};

static const char fixed_headers[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\nReferrer-Policy: same-origin\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\nCross-Origin-Opener-Policy: same-origin\r\n"
    "Cache-Control: no-store\r\nConnection: close\r\n";

/* A report carries its own style and script, and a stricter policy for them in its head. */
static const char report_policy[] = "Content-Security-Policy: frame-ancestors 'none'\r\n";

struct serve_server {
    const serve_settings *settings;
    struct mg_context *context;
    atomic_bool stopping;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int requests, analyses; /* in hand */
};

static bool expects_continue(const struct mg_connection *connection) {
    const char *expect = mg_get_header(connection, "Expect");
    return expect && !strcasecmp(expect, "100-continue");
}

static bool read_body(struct mg_connection *connection, serve_exchange *exchange) {
    unsigned traits = exchange->route->traits;
    if (!(traits & (SERVE_TAKES_FILE | SERVE_TAKES_JSON)))
        return true;
    const char *type = mg_get_header(connection, "Content-Type");
    if (type && !strncasecmp(type, "multipart/form-data", strlen("multipart/form-data")))
        return serve_refuse(exchange, 400, "bad_request",
                            "send the file itself as the body, not a multipart form");
    size_t limit =
        traits & SERVE_TAKES_FILE ? exchange->settings->max_upload_bytes : SERVE_MAX_JSON_BYTES;
    long long stated = mg_get_request_info(connection)->content_length;
    bool too_large = stated > (long long)limit;
    if (!too_large && expects_continue(connection))
        mg_printf(connection, "HTTP/1.1 100 Continue\r\n\r\n");
    sy_buffer *body = &exchange->body;
    int got = 1;
    while (!too_large && got > 0 && sy_buffer_reserve(body, READ_BYTES)) {
        got = mg_read(connection, body->data + body->size, READ_BYTES);
        body->size += (size_t)SY_MAX(got, 0);
        body->data[body->size] = '\0';
        too_large = body->size > limit;
    }
    if (too_large)
        return serve_refuse(exchange, 413, "too_large", "the request is past the limit of %zu MiB",
                            limit / MIB);
    if (body->failed)
        return serve_refuse(exchange, 500, "failed", "out of memory");
    return (got == 0 && (long long)body->size >= stated) ||
           serve_refuse(exchange, 400, "bad_request", "the request broke off");
}

static void *call_handler(void *argument) {
    serve_exchange *exchange = argument;
    exchange->route->handle(exchange);
    sayso_archive_close(exchange->archive);
    return NULL;
}

/* CivetWeb's threads may have as little as 100 KB of stack, too little for parsers and SQLite. */
static void handle_on_own_thread(serve_exchange *exchange) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, HANDLER_STACK_BYTES);
    if (pthread_create(&thread, &attributes, call_handler, exchange))
        serve_refuse(exchange, 503, "busy", "the server cannot start another thread");
    else
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void count_analysis(serve_server *server, int change) {
    pthread_mutex_lock(&server->lock);
    while (server->analyses + change > MOST_ANALYSES)
        pthread_cond_wait(&server->changed, &server->lock);
    server->analyses += change;
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
}

/* Returns whether the server is still running. */
static bool count_request(serve_server *server, int change) {
    pthread_mutex_lock(&server->lock);
    server->requests += change;
    bool running = !server->stopping;
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
    return running;
}

static void settle(serve_server *server, struct mg_connection *connection,
                   serve_exchange *exchange) {
    if (!serve_admit(exchange))
        return;
    if (!serve_is_api(exchange)) {
        serve_asset(exchange);
    } else if (serve_find_route(exchange) &&
               serve_read_parameters(exchange, mg_get_request_info(connection)->query_string) &&
               read_body(connection, exchange)) {
        bool analyses = exchange->route->traits & SERVE_TAKES_FILE;
        if (analyses)
            count_analysis(server, 1);
        handle_on_own_thread(exchange);
        if (analyses)
            count_analysis(server, -1);
    }
    if (exchange->reply.failed || exchange->arena.failed)
        serve_refuse(exchange, 500, "failed", "out of memory");
}

static void send_reply(struct mg_connection *connection, const serve_exchange *exchange) {
    int status = exchange->status;
    bool report = exchange->type && serve_is_api(exchange);
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s%s%s%s%s\r\n",
              status, mg_get_response_code_text(connection, status),
              exchange->type ? exchange->type : "application/json", exchange->reply.size,
              report ? report_policy : "", report ? strchr(fixed_headers, '\n') + 1 : fixed_headers,
              status == 401 ? "WWW-Authenticate: Bearer\r\n" : "", status == 405 ? "Allow: " : "",
              status == 405 ? exchange->allow : "", status == 405 ? "\r\n" : "");
    if (strcmp(exchange->method, "HEAD"))
        mg_write(connection, sy_buffer_string(&exchange->reply), exchange->reply.size);
}

/* Closing on a client that is still sending would reset the connection, and lose the refusal. */
static void drain(struct mg_connection *connection) {
    char ignored[4096];
    if (expects_continue(connection) ||
        mg_get_request_info(connection)->content_length > MOST_DRAINED_BYTES)
        return;
    for (int left = MOST_DRAINED_BYTES, got = 1; left > 0 && got > 0; left -= got)
        got = mg_read(connection, ignored, sizeof ignored);
}

static int answer(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    serve_server *server = request->user_data;
    serve_exchange exchange = {.settings = server->settings,
                               .stopping = &server->stopping,
                               .method = request->request_method,
                               .path = request->local_uri ? request->local_uri : "",
                               .host = mg_get_header(connection, "Host"),
                               .origin = mg_get_header(connection, "Origin"),
                               .fetch_site = mg_get_header(connection, "Sec-Fetch-Site"),
                               .authorization = mg_get_header(connection, "Authorization"),
                               .status = 200};
    if (count_request(server, 1))
        settle(server, connection, &exchange);
    else
        serve_refuse(&exchange, 503, "busy", "the server is stopping");
    send_reply(connection, &exchange);
    sy_buffer_free(&exchange.body);
    sy_buffer_free(&exchange.reply);
    sy_arena_free(&exchange.arena);
    count_request(server, -1);
    if (exchange.status != 200)
        drain(connection);
    return exchange.status;
}

sayso_status serve_start(const serve_settings *settings, serve_server **server,
                         sayso_error *error) {
    *server = NULL;
    sayso_status status = serve_vet_settings(settings, error);
    if (status)
        return status;
    serve_server *self = calloc(1, sizeof *self);
    if (!self)
        return sy_out_of_memory(error);
    self->settings = settings;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    char place[64];
    snprintf(place, sizeof place, strchr(settings->address, ':') ? "[%s]:%u" : "%s:%u",
             settings->address, (unsigned)settings->port);
    const char *options[] = {"listening_ports",
                             place,
                             "num_threads",
                             "64",
                             "max_request_size",
                             "65536",
                             "request_timeout_ms",
                             "30000",
                             "tcp_nodelay",
                             "1",
                             "listen_backlog",
                             "512",
                             NULL};
    mg_init_library(0);
    self->context = mg_start(&(struct mg_callbacks){.begin_request = answer}, self, options);
    if (!self->context) {
        mg_exit_library();
        free(self);
        return sy_fail(error, SAYSO_ERROR_IO,
                       "cannot listen on %s: the port may be in use (try --port), or the address "
                       "not this machine's",
                       place);
    }
    *server = self;
    return SAYSO_OK;
}

uint16_t serve_port(const serve_server *server) {
    struct mg_server_port port = {0};
    mg_get_server_ports(server->context, 1, &port);
    return (uint16_t)port.port;
}

/* mg_stop is not called: it would sit out CivetWeb's two-second poll, only to end threads that
 * the process is about to end. */
void serve_stop(serve_server *server) {
    pthread_mutex_lock(&server->lock);
    server->stopping = true;
    while (server->requests)
        pthread_cond_wait(&server->changed, &server->lock);
    pthread_mutex_unlock(&server->lock);
}
