#include "serve/upload.h"

#include <string.h>

#include "base/json.h"
#include "base/limit.h"
#include "pipeline/pipeline.h"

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

bool serve_begin_upload(serve_upload *upload) {
    serve_exchange *exchange = upload->exchange;
    sayso_read_options *options = &upload->options;
    *options = (sayso_read_options){.format = serve_take(exchange, "input_format"),
                                    .date = serve_take(exchange, "date"),
                                    .encoding = serve_take(exchange, "encoding"),
                                    .on_notice = on_notice,
                                    .context = upload};
    options->fields = serve_take_each(exchange, "field", &options->field_count);
    options->keep = serve_take_each(exchange, "keep", &options->keep_count);
    const char *order = serve_take(exchange, "date_order");
    if (order && !strcmp(order, "dmy"))
        options->date_order = SAYSO_DATE_ORDER_DAY_FIRST;
    else if (order && !strcmp(order, "mdy"))
        options->date_order = SAYSO_DATE_ORDER_MONTH_FIRST;
    else if (order)
        return serve_refuse(exchange, 400, "bad_request", "date_order must be dmy or mdy");
    return serve_took_all(exchange);
}

static bool going(serve_exchange *exchange) {
    if (*exchange->stopping)
        serve_refuse(exchange, 503, "busy", "the server is stopping");
    return exchange->status == 200;
}

static bool wanted(void *context, const sayso_article *article) {
    const serve_upload *upload = context;
    return upload->wanted(upload->context, article);
}

static bool take(void *context, sayso_result *result) {
    const serve_upload *upload = context;
    return upload->take(upload->context, result) && going(upload->exchange);
}

static bool skip(void *context, const sayso_error *error) {
    serve_upload *upload = context;
    remember(upload, &upload->problems, error->message);
    return true;
}

static bool between(void *context, const sayso_read_counts *counts) {
    (void)counts;
    return going(((serve_upload *)context)->exchange);
}

bool serve_read_upload(serve_upload *upload, const serve_file *file) {
    serve_exchange *exchange = upload->exchange;
    sayso_read_options options = upload->options;
    options.encoding = file->encoding ? file->encoding : options.encoding;
    uint32_t problems_before = upload->problems.first.count;
    sy_pipeline pipeline = {wanted, take, skip, between, upload};
    sayso_reader *reader = NULL;
    sayso_error error;
    sayso_status status =
        sayso_reader_open_memory(file->bytes, file->size, file->name, &options, &reader, &error);
    if (!status)
        status = sy_pipeline_start(&pipeline, exchange->settings->model, upload->jobs, &error);
    if (!status)
        sy_pipeline_read(&pipeline, reader);
    bool finished = serve_succeeded(exchange, status, &error) && sy_pipeline_finish(&pipeline);
    sayso_reader_free(reader);
    if (!finished || pipeline.counts.read)
        return finished;
    if (upload->problems.first.count > problems_before)
        return serve_refuse(exchange, 422, "unreadable", "%s",
                            upload->problems.first.items[problems_before]);
    if (upload->notices.first.count)
        return serve_refuse(exchange, 422, "unreadable", "%s", upload->notices.first.items[0]);
    return serve_refuse(exchange, 422, "unreadable", "%s: there is no article in it", file->name);
}

void serve_add_messages(const serve_upload *upload) {
    sy_buffer *out = &upload->exchange->reply;
    sy_json_add_integer(out, "skipped", (int64_t)upload->problems.count);
    sy_json_add_strings(out, "problems", upload->problems.first.items,
                        upload->problems.first.count);
    sy_json_add_strings(out, "notices", upload->notices.first.items, upload->notices.first.count);
}

/* A small zip file can hold a great many stories. */
static bool fits_draft(void *context, const sayso_article *article) {
    serve_draft *draft = context;
    draft->text_bytes += article->text_size;
    if (++draft->seen <= SERVE_MAX_DRAFT_STORIES && draft->text_bytes <= SY_MAX_ARTICLE_BYTES)
        return true;
    return serve_refuse(draft->exchange, 413, "too_large",
                        "%s: at most %d stories and %d MiB of text are checked at once",
                        article->file, SERVE_MAX_DRAFT_STORIES, SY_MAX_ARTICLE_BYTES >> 20);
}

static bool hold(void *context, sayso_result *result) {
    serve_draft *draft = context;
    draft->results[draft->count++] = result;
    return true;
}

bool serve_read_draft(serve_upload *upload, const serve_file *file, serve_draft *draft) {
    draft->exchange = upload->exchange;
    upload->jobs = 1;
    upload->wanted = fits_draft;
    upload->take = hold;
    upload->context = draft;
    return serve_read_upload(upload, file);
}

void serve_draft_free(serve_draft *draft) {
    for (uint32_t i = 0; i < draft->count; i++)
        sayso_result_free(draft->results[i]);
}
