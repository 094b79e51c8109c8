/* The route that checks a draft. It never opens the archive. */
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "serve/upload.h"

#define DOCX "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

typedef struct {
    serve_exchange *exchange;
    serve_upload upload;
    const serve_file *file;
    SY_LIST(serve_file) against;
    serve_draft draft;
    sayso_findings *findings[SERVE_MAX_DRAFT_STORIES];
    sayso_report_options options;
    bool with_report, as_docx;
    const char *dismissed; /* as "0,4": places among all the stories' findings */
} checking;

static bool read_request(checking *self) {
    serve_exchange *exchange = self->exchange;
    for (const serve_file *file; (file = serve_take_file(exchange, "against"));)
        SY_PUSH(&exchange->arena, self->against, *file);
    self->file = serve_need_file(exchange, "file");
    if (!self->file || !serve_take_choice(exchange, "format", "json", "docx", &self->as_docx))
        return false;
    self->dismissed = self->as_docx ? serve_take(exchange, "dismiss") : NULL;
    if (self->dismissed && self->dismissed[strspn(self->dismissed, "0123456789,")])
        return serve_refuse(exchange, 400, "bad_request", "dismiss must be a list such as 0,4");
    return serve_take_choice(exchange, "report", "false", "true", &self->with_report) &&
           serve_take_choice(exchange, "thoughts", "false", "true", &self->options.thoughts) &&
           serve_begin_upload(&self->upload);
}

/* Its readers' notices are not passed on, since a file's name may be a source's. */
static sayso_status read_material(const checking *self, sayso_material **material,
                                  sayso_error *error) {
    sayso_status status = sayso_material_new(material, error);
    for (uint32_t i = 0; i < self->against.count && !status; i++) {
        const serve_file *file = &self->against.items[i];
        sayso_read_options options = {.encoding = file->encoding ? file->encoding
                                                                 : self->upload.options.encoding};
        status = sayso_material_add_memory(*material, file->bytes, file->size, file->name, &options,
                                           error);
    }
    return status;
}

static bool check_stories(checking *self) {
    sayso_material *material = NULL;
    sayso_error error;
    sayso_status status = self->against.count ? read_material(self, &material, &error) : SAYSO_OK;
    for (uint32_t i = 0; i < self->draft.count && !status; i++)
        status = sayso_check_against(self->draft.results[i], self->exchange->settings->style,
                                     material, &self->findings[i], &error);
    sayso_material_free(material);
    return serve_succeeded(self->exchange, status, &error);
}

static bool add_story(serve_exchange *exchange, const sayso_result *result,
                      const sayso_findings *findings) {
    sy_buffer *out = &exchange->reply;
    char *line;
    size_t size;
    sayso_error error;
    sy_json_open_object(out, NULL);
    if (!serve_add_record(exchange, "article", result) ||
        !serve_succeeded(exchange, sayso_check_json(result, findings, &line, &size, &error),
                         &error))
        return false;
    sy_json_add_raw(out, NULL, line + 1, size - strlen("{}\n")); /* its members become ours */
    free(line);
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

static void answer_in_json(checking *self) {
    sy_buffer *out = &self->exchange->reply;
    sy_json_open_object(out, NULL);
    sy_json_open_array(out, "stories");
    for (uint32_t i = 0; i < self->draft.count; i++)
        if (!add_story(self->exchange, self->draft.results[i], self->findings[i]))
            return;
    sy_json_close_array(out);
    serve_add_messages(&self->upload);
    if (!self->with_report || add_report(self))
        sy_json_close_object(out);
}

/* For each finding of each story in turn, whether it is dismissed. */
static const bool *mark_dismissed(const checking *self) {
    size_t total = 0;
    for (uint32_t i = 0; i < self->draft.count; i++)
        total += self->findings[i]->count;
    bool *dismissed = SY_NEW(&self->exchange->arena, bool, total);
    for (const char *at = self->dismissed; dismissed && at && *(at += strspn(at, ","));) {
        size_t place = strtoul(at, NULL, 10);
        if (place < total)
            dismissed[place] = true;
        at += strcspn(at, ",");
    }
    return dismissed;
}

static void answer_in_docx(checking *self) {
    sy_arena *arena = &self->exchange->arena;
    sayso_findings kept[SERVE_MAX_DRAFT_STORIES];
    sayso_checked articles[SERVE_MAX_DRAFT_STORIES];
    const bool *dismissed = mark_dismissed(self);
    for (uint32_t i = 0; dismissed && i < self->draft.count; i++) {
        SY_LIST(sayso_finding) items = {0};
        for (uint32_t k = 0; k < self->findings[i]->count; k++)
            if (!*dismissed++)
                SY_PUSH(arena, items, self->findings[i]->items[k]);
        kept[i] = (sayso_findings){items.items, items.count};
        articles[i] = (sayso_checked){self->draft.results[i], &kept[i]};
    }
    char *bytes;
    size_t size;
    sayso_error error;
    if (dismissed &&
        serve_succeeded(self->exchange,
                        sayso_findings_docx(self->file->bytes, self->file->size, articles,
                                            self->draft.count, &bytes, &size, &error),
                        &error))
        serve_document(self->exchange, DOCX, bytes, size);
}

void serve_check(serve_exchange *exchange) {
    checking self = {exchange, .upload = {exchange}};
    if (read_request(&self) && serve_read_draft(&self.upload, self.file, &self.draft) &&
        check_stories(&self)) {
        if (self.as_docx)
            answer_in_docx(&self);
        else
            answer_in_json(&self);
    }
    for (uint32_t i = 0; i < self.draft.count; i++)
        sayso_findings_free(self.findings[i]);
    serve_draft_free(&self.draft);
}
