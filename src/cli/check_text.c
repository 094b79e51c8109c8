/* Findings and rules for a terminal. */
#include <inttypes.h>
#include <string.h>

#include "cli/check.h"

static sy_style style_of(sayso_severity severity) {
    static const sy_style styles[] = {SY_STYLE_DIM, SY_STYLE_BLUE, SY_STYLE_YELLOW, SY_STYLE_RED};
    return styles[severity];
}

static bool write_page(cli_call *call, sy_page *page) {
    bool written = cli_write_buffer(call, &page->out);
    sy_page_free(page);
    return written;
}

void check_add_place(sy_buffer *out, const sayso_article *article, sayso_place place) {
    sy_buffer_add_string(out, article->file);
    if (place.in_file) {
        sy_buffer_format(out, ":%" PRIu32 ":%" PRIu32, place.line, place.column);
        return;
    }
    if (article->id && strcmp(article->id, article->file)) /* one of several in the file */
        sy_buffer_format(out, ": %s", article->id);
    if (place.paragraph)
        sy_buffer_format(out, ": paragraph %" PRIu32, place.paragraph);
    else
        sy_buffer_add_string(out, ": headline");
}

/* The first line is never wrapped, so that an editor or grep finds all of it. */
static void add_finding(sy_page *page, const sayso_article *article, const sayso_finding *finding) {
    sy_buffer place = {0};
    uint32_t width = page->width;
    check_add_place(&place, article, finding->place);
    page->out.failed |= place.failed;
    page->width = 0;
    sy_page_format(page, SY_STYLE_BOLD, "%s:", sy_buffer_string(&place));
    sy_page_string(page, SY_STYLE_PLAIN, " ");
    sy_page_format(page, style_of(finding->severity),
                   "%s:", sayso_severity_name(finding->severity));
    sy_page_format(page, SY_STYLE_PLAIN, " %s: ", finding->rule->name);
    sy_page_string(page, SY_STYLE_CYAN, finding->words);
    sy_page_end(page);
    page->width = width;
    sy_page_begin(page, 4, 4);
    sy_page_string(page, SY_STYLE_PLAIN, finding->message);
    sy_page_end(page);
    sy_buffer_free(&place);
}

bool check_print_findings(cli_call *call, const sayso_result *result,
                          const sayso_findings *findings) {
    sy_page page = cli_page(call);
    for (uint32_t i = 0; i < findings->count; i++)
        add_finding(&page, &result->article, &findings->items[i]);
    return write_page(call, &page);
}

static void add_section(sy_page *page, const char *heading, const char *text) {
    sy_page_end(page);
    sy_page_string(page, SY_STYLE_BOLD, heading);
    sy_page_end(page);
    for (const char *at = text; *at; at += *at == '\n') {
        size_t size = strcspn(at, "\n");
        sy_page_begin(page, size ? 4 : 0, 4);
        sy_page_text(page, SY_STYLE_PLAIN, at, size);
        sy_page_end(page);
        at += size;
    }
}

bool check_explain(cli_call *call, const sayso_rule *rule, const sayso_style *style) {
    sy_page page = cli_page(call);
    sayso_severity severity = sayso_style_severity(style, rule);
    sy_page_string(&page, SY_STYLE_BOLD, rule->name);
    sy_page_string(&page, SY_STYLE_PLAIN, ": ");
    sy_page_string(&page, style_of(severity), sayso_severity_name(severity));
    if (severity != rule->severity)
        sy_page_format(&page, SY_STYLE_PLAIN, " (set in %s; by default %s)",
                       sayso_style_path(style), sayso_severity_name(rule->severity));
    sy_page_end(&page);
    sy_page_string(&page, SY_STYLE_PLAIN, rule->summary);
    sy_page_end(&page);
    add_section(&page, "Why", rule->reason);
    add_section(&page, "Example", rule->example);
    add_section(&page, "Mended", rule->mended);
    if (rule->after)
        add_section(&page, "After the published policy of", rule->after);
    return write_page(call, &page);
}

bool check_list_rules(cli_call *call, const sayso_style *style) {
    enum { SEVERITY_COLUMN = 21, SUMMARY_COLUMN = 33 };
    sy_page page = cli_page(call);
    for (uint32_t i = 0; sayso_rule_at(i); i++) {
        const sayso_rule *rule = sayso_rule_at(i);
        sayso_severity severity = sayso_style_severity(style, rule);
        sy_page_begin(&page, 0, SUMMARY_COLUMN);
        sy_page_string(&page, SY_STYLE_BOLD, rule->name);
        sy_page_tab(&page, SEVERITY_COLUMN);
        sy_page_string(&page, style_of(severity), sayso_severity_name(severity));
        sy_page_tab(&page, SUMMARY_COLUMN);
        sy_page_string(&page, SY_STYLE_PLAIN, rule->summary);
        sy_page_end(&page);
    }
    if (style)
        cli_note(call, "house style: %s", sayso_style_path(style));
    return write_page(call, &page);
}
