/* A report on one story or many, written as the stories come. */
#include <stdio.h>
#include <stdlib.h>

#include "base/hand_over.h"
#include "report/story.h"

struct sayso_report {
    sayso_report_options options;
    sy_buffer out;
    sy_buffer first, first_name; /* held back until it is known whether more stories follow */
    sy_buffer contents;
    char model[72];
    uint32_t stories;
    bool finished;
};

static void begin_page(sayso_report *report, const char *title) {
    sy_html_begin(&report->out, SY_REPORT_STORIES, title);
    sy_buffer_add(&report->out, sy_buffer_string(&report->first), report->first.size);
    sy_buffer_free(&report->first);
}

static void add_story(sayso_report *report, const sayso_result *result,
                      const sayso_findings *findings) {
    sy_story story = {.out = report->stories ? &report->out : &report->first,
                      .result = result,
                      .findings = findings,
                      .thoughts = report->options.thoughts,
                      .number = ++report->stories};
    if (story.number == 1) {
        snprintf(report->model, sizeof report->model, "%s", result->model ? result->model : "");
    } else if (story.number == 2) {
        begin_page(report, NULL);
    }
    sy_story_write(&story, &report->contents, story.number == 1 ? &report->first_name : NULL);
    report->out.failed |= report->first.failed || report->first_name.failed;
}

/* The list of stories comes last in the file, and first on the screen. */
static void end_page(sayso_report *report) {
    sy_buffer *out = &report->out;
    if (report->stories < 2)
        begin_page(report, report->first_name.data);
    if (!report->stories)
        sy_html(out, "<p class='notice'>There were no stories to report on.</p>\n");
    if (report->stories > 1) {
        sy_html(out, "<nav class='contents' aria-label='Stories'><h1>%lld stories</h1>\n<ol>\n",
                (long long)report->stories);
        sy_buffer_add(out, sy_buffer_string(&report->contents), report->contents.size);
        sy_html(out, "</ol></nav>\n");
    }
    sy_html_end(out, SY_REPORT_STORIES, *report->model ? report->model : NULL);
    report->finished = true;
}

static void free_held(sayso_report *report) {
    sy_buffer_free(&report->first);
    sy_buffer_free(&report->first_name);
    sy_buffer_free(&report->contents);
}

sayso_status sayso_report_html(const sayso_result *result, const sayso_findings *findings,
                               const sayso_report_options *options, char **bytes, size_t *size,
                               sayso_error *error) {
    sayso_report report = {.options = options ? *options : (sayso_report_options){0}};
    add_story(&report, result, findings);
    end_page(&report);
    free_held(&report);
    return sy_buffer_hand_over(&report.out, bytes, size, error);
}

sayso_status sayso_report_new(const sayso_report_options *options, sayso_report **report,
                              sayso_error *error) {
    *report = calloc(1, sizeof **report);
    if (!*report)
        return sy_out_of_memory(error);
    if (options)
        (*report)->options = *options;
    return SAYSO_OK;
}

/* The next piece: a story, or with a NULL result the end of the report. */
static sayso_status next_piece(sayso_report *report, const sayso_result *result,
                               const sayso_findings *findings, const char **bytes, size_t *size,
                               sayso_error *error) {
    *bytes = "";
    *size = 0;
    if (report->finished)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the report is already finished");
    sy_buffer_truncate(&report->out, 0);
    if (result)
        add_story(report, result, findings);
    else
        end_page(report);
    if (report->out.failed)
        return sy_out_of_memory(error);
    *bytes = sy_buffer_string(&report->out);
    *size = report->out.size;
    return SAYSO_OK;
}

sayso_status sayso_report_add(sayso_report *report, const sayso_result *result,
                              const sayso_findings *findings, const char **bytes, size_t *size,
                              sayso_error *error) {
    return next_piece(report, result, findings, bytes, size, error);
}

sayso_status sayso_report_finish(sayso_report *report, const char **bytes, size_t *size,
                                 sayso_error *error) {
    return next_piece(report, NULL, NULL, bytes, size, error);
}

void sayso_report_free(sayso_report *report) {
    if (!report)
        return;
    free_held(report);
    sy_buffer_free(&report->out);
    free(report);
}
