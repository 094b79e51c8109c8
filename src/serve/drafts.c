/* The route that checks a draft. It never opens the archive. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "serve/upload.h"

typedef struct {
    serve_exchange *exchange;
    serve_upload upload;
    serve_draft draft;
    sayso_findings *findings[SERVE_MAX_DRAFT_STORIES];
    sayso_report_options options;
} checking;

static bool check_stories(checking *self) {
    sayso_status status = SAYSO_OK;
    sayso_error error;
    for (uint32_t i = 0; i < self->draft.count && !status; i++)
        status = sayso_check(self->draft.results[i], self->exchange->settings->style,
                             &self->findings[i], &error);
    return serve_succeeded(self->exchange, status, &error);
}

static bool add_story(serve_exchange *exchange, const sayso_result *result,
                      const sayso_findings *findings) {
    sy_buffer *out = &exchange->reply;
    char *lines;
    size_t size;
    sayso_error error;
    sy_json_open_object(out, NULL);
    if (!serve_add_record(exchange, "article", result) ||
        !serve_succeeded(exchange, sayso_findings_json(result, findings, &lines, &size, &error),
                         &error))
        return false;
    serve_add_lines(exchange, "findings", lines);
    sy_json_add_integer(out, "waived", findings->waived);
    sy_json_close_object(out);
    return true;
}

static bool add_report(checking *self) {
    sayso_report *report;
    sayso_error error;
    sy_buffer html = {0};
    sayso_status status = sayso_report_new(&self->options, &report, &error);
    for (uint32_t i = 0; i <= self->draft.count && !status; i++) {
        const char *piece;
        size_t size;
        status = i < self->draft.count ? sayso_report_add(report, self->draft.results[i],
                                                          self->findings[i], &piece, &size, &error)
                                       : sayso_report_finish(report, &piece, &size, &error);
        sy_buffer_add(&html, piece, size);
    }
    sy_json_add_text(&self->exchange->reply, "report", html.data, html.size);
    self->exchange->reply.failed |= html.failed;
    sy_buffer_free(&html);
    sayso_report_free(report);
    return serve_succeeded(self->exchange, status, &error);
}

static void answer_in_json(checking *self, bool with_report) {
    sy_buffer *out = &self->exchange->reply;
    sy_json_open_object(out, NULL);
    sy_json_open_array(out, "stories");
    for (uint32_t i = 0; i < self->draft.count; i++)
        if (!add_story(self->exchange, self->draft.results[i], self->findings[i]))
            return;
    sy_json_close_array(out);
    serve_add_messages(&self->upload);
    if (!with_report || add_report(self))
        sy_json_close_object(out);
}

void serve_check(serve_exchange *exchange) {
    checking self = {exchange, .upload = {exchange}};
    bool with_report;
    const serve_file *file = serve_need_file(exchange, "file");
    if (file && serve_take_choice(exchange, "report", "false", "true", &with_report) &&
        serve_take_choice(exchange, "thoughts", "false", "true", &self.options.thoughts) &&
        serve_begin_upload(&self.upload) && serve_read_draft(&self.upload, file, &self.draft) &&
        check_stories(&self))
        answer_in_json(&self, with_report);
    for (uint32_t i = 0; i < self.draft.count; i++)
        sayso_findings_free(self.findings[i]);
    serve_draft_free(&self.draft);
}
