/* The routes that only read the archive. */
#include <string.h>

#include "archive/csv.h"
#include "archive/store/open.h"
#include "base/json.h"
#include "serve/exchange.h"

/* The parameters that are left are the query's. */
static bool prepare(serve_exchange *exchange, sayso_query *query) {
    sayso_error error;
    for (uint32_t i = 0; query && i < exchange->parameters.count; i++) {
        serve_parameter *given = &exchange->parameters.items[i];
        if (!given->taken &&
            !serve_succeeded(exchange, sayso_query_set(query, given->name, given->value, &error),
                             &error))
            return false;
        given->taken = true;
    }
    return serve_took_all(exchange) && serve_open_archive(exchange, SAYSO_ARCHIVE_READ);
}

/* Defines the handler that puts a query to `ask`, whose answer is a `type`. */
#define QUESTION(handler, type, ask)                                                               \
    void handler(serve_exchange *exchange) {                                                       \
        sayso_query query = {0};                                                                   \
        sayso_error error;                                                                         \
        type *answer;                                                                              \
        if (prepare(exchange, &query) &&                                                           \
            serve_succeeded(exchange, ask(exchange->archive, &query, &answer, &error), &error))    \
            serve_answer(exchange, answer);                                                        \
    }

QUESTION(serve_trace, sayso_trace, sayso_archive_trace)
QUESTION(serve_evidence, sayso_rows, sayso_archive_evidence)
QUESTION(serve_sources, sayso_profiles, sayso_archive_sources)
QUESTION(serve_articles, sayso_entries, sayso_archive_list)

static void answer_in_rows(serve_exchange *exchange, bool sample) {
    bool csv;
    if (!serve_take_choice(exchange, "format", "json", "csv", &csv))
        return;
    sayso_query query = {.limit = csv && !sample ? UINT32_MAX : 0};
    sayso_error error;
    sayso_rows *rows;
    if (!prepare(exchange, &query) ||
        !serve_succeeded(exchange,
                         (sample ? sayso_archive_sample
                                 : sayso_archive_search)(exchange->archive, &query, &rows, &error),
                         &error))
        return;
    if (!csv) {
        serve_answer(exchange, rows);
        return;
    }
    exchange->type = SERVE_CSV;
    sy_rows_csv(&exchange->reply, rows);
    sayso_answer_free(rows);
}

void serve_search(serve_exchange *exchange) { answer_in_rows(exchange, false); }

void serve_sample(serve_exchange *exchange) { answer_in_rows(exchange, true); }

void serve_status(serve_exchange *exchange) {
    const serve_settings *settings = exchange->settings;
    if (!serve_took_all(exchange))
        return;
    sayso_error error;
    sayso_archive *archive;
    sayso_status status =
        sy_archive_open(settings->db, SAYSO_ARCHIVE_READ, settings->read_only, &archive, &error);
    sayso_archive_close(archive);
    sy_buffer *out = &exchange->reply;
    const char *slash = strrchr(settings->db, '/');
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "version", sayso_version());
    sy_json_add_string(out, "model", sayso_model_hash(settings->model));
    sy_json_add_string(out, "archive", slash ? slash + 1 : settings->db);
    sy_json_add_bool(out, "archive_exists", status != SAYSO_ERROR_NOT_FOUND);
    sy_json_add_bool(out, "read_only", settings->read_only);
    sy_json_add_integer(out, "max_upload_bytes", (int64_t)settings->max_upload_bytes);
    sy_json_close_object(out);
}

void serve_overview(serve_exchange *exchange) {
    sayso_error error;
    sayso_overview *overview;
    if (prepare(exchange, NULL) &&
        serve_succeeded(exchange, sayso_archive_overview(exchange->archive, &overview, &error),
                        &error))
        serve_answer(exchange, overview);
}

void serve_source(serve_exchange *exchange) {
    sayso_error error;
    sayso_source_page *page;
    if (prepare(exchange, NULL) &&
        serve_succeeded(exchange,
                        sayso_archive_source(exchange->archive, exchange->number, &page, &error),
                        &error))
        serve_answer(exchange, page);
}

void serve_corrections(serve_exchange *exchange) {
    sayso_error error;
    sayso_corrections *made;
    if (prepare(exchange, NULL) &&
        serve_succeeded(exchange, sayso_archive_corrections(exchange->archive, &made, &error),
                        &error))
        serve_answer(exchange, made);
}

void serve_audit(serve_exchange *exchange) {
    sayso_query query = {0};
    sayso_error error;
    sayso_audit *audit;
    const char *format = serve_take(exchange, "format");
    bool html = format && !strcmp(format, "html"), csv = format && !strcmp(format, "csv");
    if (format && !html && !csv && strcmp(format, "json")) {
        serve_refuse(exchange, 400, "bad_request", "format must be csv, json or html, not \"%s\"",
                     format);
        return;
    }
    if (!prepare(exchange, &query) ||
        !serve_succeeded(exchange, sayso_archive_audit(exchange->archive, &query, &audit, &error),
                         &error))
        return;
    if (!html && !csv) {
        serve_answer(exchange, audit);
        return;
    }
    char *bytes;
    size_t size;
    if (csv) {
        exchange->type = SERVE_CSV;
        sy_audit_csv(&exchange->reply, audit);
    } else if (serve_succeeded(exchange, sayso_audit_html(audit, &query, &bytes, &size, &error),
                               &error)) {
        serve_document(exchange, SERVE_HTML, bytes, size);
    }
    sayso_answer_free(audit);
}

void serve_article(serve_exchange *exchange) {
    sayso_report_options options = {0};
    sayso_error error;
    sayso_result *result;
    uint32_t version = 0;
    bool html;
    if (!serve_take_choice(exchange, "format", "json", "html", &html) ||
        !serve_take_choice(exchange, "thoughts", "false", "true", &options.thoughts) ||
        !serve_take_number(exchange, "version", &version) || !prepare(exchange, NULL) ||
        !serve_succeeded(
            exchange,
            sayso_archive_article(exchange->archive, exchange->number, version, &result, &error),
            &error))
        return;
    char *bytes;
    size_t size;
    if (!html)
        serve_add_record(exchange, NULL, result);
    else if (serve_succeeded(exchange,
                             sayso_report_html(result, NULL, &options, &bytes, &size, &error),
                             &error))
        serve_document(exchange, SERVE_HTML, bytes, size);
    sayso_result_free(result);
}
