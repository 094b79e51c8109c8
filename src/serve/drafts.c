/* The route that checks a draft. It never opens the archive. */
#include <stdlib.h>
#include <string.h>

#include "read/io/limit.h"
#include "serve/upload.h"
#include "write/escape.h"

typedef struct {
    serve_exchange *exchange;
    sayso_report *report; /* NULL unless one was asked for */
    sy_buffer html;
    uint32_t seen, written;
    size_t text_bytes;
} draft;

/* The whole reply is held in memory, and a small zip file can hold a great many stories. */
static bool wanted(void *context, const sayso_article *article) {
    draft *self = context;
    self->text_bytes += article->text_size;
    if (++self->seen <= SERVE_MAX_DRAFT_STORIES && self->text_bytes <= SY_MAX_ARTICLE_BYTES)
        return true;
    return serve_refuse(self->exchange, 413, "too_large",
                        "%s: at most %d stories and %d MiB of text are checked at once",
                        article->file, SERVE_MAX_DRAFT_STORIES, SY_MAX_ARTICLE_BYTES / SY_MIB);
}

static sayso_status add_findings(draft *self, const sayso_result *result,
                                 const sayso_findings *findings, sayso_error *error) {
    char *lines;
    size_t size;
    sayso_status status = sayso_findings_json(result, findings, &lines, &size, error);
    if (status)
        return status;
    for (char *end = lines; (end = strchr(end, '\n'));)
        *end = ',';
    sy_buffer_add_string(&self->exchange->reply, ",\"findings\":[");
    sy_buffer_add(&self->exchange->reply, lines, size ? size - 1 : 0);
    sy_buffer_format(&self->exchange->reply, "],\"waived\":%u}", findings->waived);
    free(lines);
    const char *piece;
    if (self->report &&
        !(status = sayso_report_add(self->report, result, findings, &piece, &size, error)))
        sy_buffer_add(&self->html, piece, size);
    return status;
}

static void take(void *context, sayso_result *result) {
    draft *self = context;
    serve_exchange *exchange = self->exchange;
    sayso_findings *findings;
    sayso_error error;
    sy_buffer_add_string(&exchange->reply, self->written++ ? ",{\"article\":" : "{\"article\":");
    if (serve_add_record(exchange, result) &&
        serve_succeeded(exchange, sayso_check(result, exchange->settings->style, &findings, &error),
                        &error)) {
        serve_succeeded(exchange, add_findings(self, result, findings, &error), &error);
        sayso_findings_free(findings);
    }
    sayso_result_free(result);
}

static void finish(draft *self, const serve_upload *upload) {
    sy_buffer *out = &self->exchange->reply;
    sy_buffer_add_string(out, "],");
    serve_add_messages(upload);
    if (self->report) {
        const char *piece;
        size_t size;
        out->failed |= sayso_report_finish(self->report, &piece, &size, NULL) != SAYSO_OK;
        sy_buffer_add(&self->html, piece, size);
        out->failed |= self->html.failed;
        sy_buffer_add_string(out, ",\"report\":");
        sy_json_text(out, self->html.data, self->html.size);
    }
    sy_buffer_add_byte(out, '}');
}

void serve_check(serve_exchange *exchange) {
    draft self = {.exchange = exchange};
    serve_upload upload = {exchange, .jobs = 1, wanted, take, &self};
    sayso_report_options options = {0};
    sayso_error error;
    bool report;
    if (!serve_take_choice(exchange, "report", "false", "true", &report) ||
        !serve_take_choice(exchange, "thoughts", "false", "true", &options.thoughts) ||
        (report &&
         !serve_succeeded(exchange, sayso_report_new(&options, &self.report, &error), &error)))
        return;
    sy_buffer_add_string(&exchange->reply, "{\"stories\":[");
    if (serve_read_upload(&upload))
        finish(&self, &upload);
    sayso_report_free(self.report);
    sy_buffer_free(&self.html);
}
