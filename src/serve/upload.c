/* Reading and analysing the file in a request's body, without writing it anywhere. */
#include "serve/upload.h"

#include <inttypes.h>
#include <string.h>

#include "write/escape.h"

static void remember(serve_upload *upload, serve_messages *messages, const char *message) {
    sy_arena *arena = &upload->exchange->arena;
    const char *copy =
        messages->count++ < SERVE_MAX_MESSAGES ? sy_arena_string(arena, message) : NULL;
    if (copy)
        SY_PUSH(arena, messages->first, copy);
}

static void on_notice(void *context, const sayso_notice *notice) {
    serve_upload *upload = context;
    remember(upload, &upload->notices, notice->message);
}

static bool open_reader(serve_upload *upload, const char *name, sayso_reader **reader) {
    serve_exchange *exchange = upload->exchange;
    SY_LIST(const char *) fields = {0};
    for (const char *field; (field = serve_take(exchange, "field"));)
        SY_PUSH(&exchange->arena, fields, field);
    sayso_read_options options = {.format = serve_take(exchange, "input_format"),
                                  .date = serve_take(exchange, "date"),
                                  .encoding = serve_take(exchange, "encoding"),
                                  .fields = fields.items,
                                  .field_count = fields.count,
                                  .on_notice = on_notice,
                                  .context = upload};
    const char *order = serve_take(exchange, "date_order");
    if (order && !strcmp(order, "dmy"))
        options.date_order = SAYSO_DATE_ORDER_DAY_FIRST;
    else if (order && !strcmp(order, "mdy"))
        options.date_order = SAYSO_DATE_ORDER_MONTH_FIRST;
    else if (order)
        return serve_refuse(exchange, 400, "bad_request", "date_order must be dmy or mdy");
    if (!serve_took_all(exchange))
        return false;
    sayso_error error;
    return serve_succeeded(exchange,
                           sayso_reader_open_memory(sy_buffer_string(&exchange->body),
                                                    exchange->body.size, name, &options, reader,
                                                    &error),
                           &error);
}

static bool going(serve_exchange *exchange) {
    if (*exchange->stopping)
        serve_refuse(exchange, 503, "busy", "the server is stopping");
    return exchange->status == 200;
}

static void take_next(serve_upload *upload, sayso_pool *pool) {
    sayso_result *result;
    sayso_error error;
    if (sayso_pool_next(pool, &result, NULL, &error)) {
        remember(upload, &upload->problems, error.message);
        upload->read--;
    } else {
        upload->take(upload->context, result);
    }
}

static void analyse_all(serve_upload *upload, sayso_reader *reader, sayso_pool *pool) {
    while (going(upload->exchange)) {
        const sayso_article *article;
        sayso_error error;
        sayso_status status = SAYSO_OK;
        if (sayso_pool_full(pool)) {
            take_next(upload, pool);
        } else if (!(status = sayso_reader_next(reader, &article, &error))) {
            if (!article)
                break;
            if (upload->wanted(upload->context, article))
                status = sayso_pool_submit(pool, article, NULL, &error);
            upload->read += !status;
        }
        if (status)
            remember(upload, &upload->problems, error.message);
    }
    while (going(upload->exchange) && sayso_pool_pending(pool))
        take_next(upload, pool);
}

bool serve_read_upload(serve_upload *upload) {
    serve_exchange *exchange = upload->exchange;
    const char *given = serve_take(exchange, "name"), *name = given ? given : "upload";
    sayso_reader *reader = NULL;
    sayso_pool *pool;
    sayso_error error;
    if (!open_reader(upload, name, &reader))
        return false;
    if (serve_succeeded(exchange,
                        sayso_pool_new(exchange->settings->model, upload->jobs, &pool, &error),
                        &error)) {
        analyse_all(upload, reader, pool);
        sayso_pool_free(pool);
    }
    sayso_reader_free(reader);
    if (exchange->status != 200 || upload->read)
        return exchange->status == 200;
    const serve_messages *why = upload->problems.count ? &upload->problems : &upload->notices;
    if (why->first.count)
        return serve_refuse(exchange, 422, "unreadable", "%s", why->first.items[0]);
    return serve_refuse(exchange, 422, "unreadable", "%s: there is no article in it", name);
}

static void add_list(sy_buffer *out, const char *key, const serve_messages *messages) {
    sy_buffer_format(out, ",\"%s\":[", key);
    for (uint32_t i = 0; i < messages->first.count; i++) {
        sy_buffer_add_string(out, i ? "," : "");
        sy_json_string(out, messages->first.items[i]);
    }
    sy_buffer_add_byte(out, ']');
}

void serve_add_messages(const serve_upload *upload) {
    sy_buffer *out = &upload->exchange->reply;
    sy_buffer_format(out, "\"skipped\":%" PRIu64, upload->problems.count);
    add_list(out, "problems", &upload->problems);
    add_list(out, "notices", &upload->notices);
}
