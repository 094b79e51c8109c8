/* Carries exchanges over HTTP with CivetWeb, which is left nothing of its own to serve. */
#include <civetweb.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "serve/connections.h"
#include "serve/exchange.h"

enum {
    MIB = 1024 * 1024,
    HANDLER_STACK_BYTES = 8 * MIB,
    MOST_ANALYSES = 4, /* uploads worked on at once; the others wait, which bounds memory */
    MOST_DRAINED_BYTES = 256 * MIB,
    PIECE_BYTES = 16 * 1024 /* a client that moves less than this counts as silent */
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
    serve_connections connections;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int analyses; /* in hand */
};

static serve_server *server_of(const struct mg_connection *connection) {
    return mg_get_user_data(mg_get_context(connection));
}

static int on_open(const struct mg_connection *connection, void **watched) {
    *watched = NULL;
    serve_connections_count(&server_of(connection)->connections, 1);
    return 0;
}

static void on_close(const struct mg_connection *connection) {
    serve_connections_count(&server_of(connection)->connections, -1);
}

/* As mg_read, but -1 once the server is stopping. */
static int read_piece(struct mg_connection *connection, char piece[PIECE_BYTES]) {
    serve_connection_waits(mg_get_user_connection_data(connection));
    return server_of(connection)->connections.stopping ? -1
                                                       : mg_read(connection, piece, PIECE_BYTES);
}

static bool expects_continue(const struct mg_connection *connection) {
    const char *expect = mg_get_header(connection, "Expect");
    return expect && !strcasecmp(expect, "100-continue");
}

static bool read_body(struct mg_connection *connection, serve_exchange *exchange) {
    unsigned traits = exchange->route->traits;
    if (!(traits & (SERVE_TAKES_FILE | SERVE_TAKES_JSON)))
        return true;
    size_t limit =
        traits & SERVE_TAKES_FILE ? exchange->settings->max_upload_bytes : SERVE_MAX_JSON_BYTES;
    long long stated = mg_get_request_info(connection)->content_length;
    bool too_large = stated > (long long)limit;
    if (!too_large && expects_continue(connection))
        mg_printf(connection, "HTTP/1.1 100 Continue\r\n\r\n");
    sy_buffer *body = &exchange->body;
    int got = 1;
    while (!too_large && got > 0 && sy_buffer_reserve(body, PIECE_BYTES)) {
        got = read_piece(connection, body->data + body->size);
        body->size += (size_t)SY_MAX(got, 0);
        body->data[body->size] = '\0';
        too_large = body->size > limit;
    }
    if (too_large)
        return serve_refuse(exchange, 413, "too_large", "the request is past the limit of %zu MiB",
                            limit / MIB);
    if (body->failed)
        return serve_refuse(exchange, 500, "failed", "out of memory");
    if (got || (long long)body->size < stated)
        return serve_refuse(exchange, 400, "bad_request", "the request broke off");
    return !(traits & SERVE_TAKES_FILE) ||
           serve_find_files(exchange, mg_get_header(connection, "Content-Type"));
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

static void settle(serve_server *server, struct mg_connection *connection,
                   serve_exchange *exchange) {
    if (!serve_admit(exchange))
        return;
    if (!serve_is_api(exchange)) {
        serve_asset(exchange);
    } else if (serve_find_route(exchange) &&
               serve_read_parameters(exchange, mg_get_request_info(connection)->query_string) &&
               read_body(connection, exchange)) {
        serve_connection_works(mg_get_user_connection_data(connection));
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
    bool report = exchange->type && !strcmp(exchange->type, SERVE_HTML) && serve_is_api(exchange);
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s%s%s%s%s\r\n",
              status, mg_get_response_code_text(connection, status),
              exchange->type ? exchange->type : "application/json", exchange->reply.size,
              report ? report_policy : "", report ? strchr(fixed_headers, '\n') + 1 : fixed_headers,
              status == 401 ? "WWW-Authenticate: Bearer\r\n" : "", status == 405 ? "Allow: " : "",
              status == 405 ? exchange->allow : "", status == 405 ? "\r\n" : "");
    size_t size = strcmp(exchange->method, "HEAD") ? exchange->reply.size : 0;
    for (size_t at = 0; at < size; at += PIECE_BYTES) {
        serve_connection_waits(mg_get_user_connection_data(connection));
        if (mg_write(connection, exchange->reply.data + at, SY_MIN(size - at, PIECE_BYTES)) <= 0)
            break;
    }
}

/* Closing on a client that is still sending would reset the connection, and lose the refusal. */
static void drain(struct mg_connection *connection) {
    char ignored[PIECE_BYTES];
    if (expects_continue(connection) ||
        mg_get_request_info(connection)->content_length > MOST_DRAINED_BYTES)
        return;
    for (int left = MOST_DRAINED_BYTES, got = 1; left > 0 && got > 0; left -= got)
        got = read_piece(connection, ignored);
}

static int answer(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    serve_server *server = server_of(connection);
    serve_connection *watched =
        serve_connection_take(&server->connections, request->remote_addr, request->remote_port);
    if (!watched)
        return 400;
    mg_set_user_connection_data(connection, watched);
    serve_exchange exchange = {.settings = server->settings,
                               .stopping = &server->connections.stopping,
                               .socket = watched->socket,
                               .method = request->request_method,
                               .path = request->local_uri ? request->local_uri : "",
                               .host = mg_get_header(connection, "Host"),
                               .origin = mg_get_header(connection, "Origin"),
                               .fetch_site = mg_get_header(connection, "Sec-Fetch-Site"),
                               .authorization = mg_get_header(connection, "Authorization"),
                               .status = 200};
    if (!server->connections.stopping)
        settle(server, connection, &exchange);
    else
        serve_refuse(&exchange, 503, "busy", "the server is stopping");
    send_reply(connection, &exchange);
    sy_buffer_free(&exchange.body);
    sy_buffer_free(&exchange.reply);
    sy_arena_free(&exchange.arena);
    if (exchange.status != 200)
        drain(connection);
    serve_connection_release(&server->connections, watched);
    return exchange.status;
}

sayso_status serve_start(const serve_settings *settings, serve_server **server,
                         sayso_error *error) {
    *server = NULL;
    sayso_status status = serve_vet_settings(settings, error);
    if (status)
        return status;
    static serve_server only; /* its threads end with the process */
    serve_server *self = &only;
    self->settings = settings;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    if (!serve_connections_start(&self->connections))
        return sy_fail(error, SAYSO_ERROR_MEMORY, "cannot start a thread");
    char place[64], threads[8];
    snprintf(threads, sizeof threads, "%d", SERVE_THREADS);
    snprintf(place, sizeof place, strchr(settings->address, ':') ? "[%s]:%u" : "%s:%u",
             settings->address, (unsigned)settings->port);
    const char *options[] = {"listening_ports",
                             place,
                             "num_threads",
                             threads,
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
    self->context = mg_start(&(struct mg_callbacks){.init_connection = on_open,
                                                    .begin_request = answer,
                                                    .connection_close = on_close},
                             self, options);
    if (!self->context) {
        mg_exit_library();
        return sy_fail(error, SAYSO_ERROR_IO,
                       "cannot listen on %s: the port may be in use (try --port), or the address "
                       "not this machine's",
                       place);
    }
    self->connections.server_port = serve_port(self);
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
void serve_stop(serve_server *server) { serve_connections_stop(&server->connections); }
