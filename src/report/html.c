#include "report/html.h"

#include <stdarg.h>
#include <string.h>

#include "base/asset.h"
#include "base/hand_over.h"
#include "base/utf8.h"
#include "report_script_hash.h"
#include "write/escape.h"

SY_ASSET(sy_theme_css);
SY_ASSET(sy_story_css);
SY_ASSET(sy_audit_css);
SY_ASSET(sy_report_js);
SY_ASSET(sy_patterns_svg);

static void add_text(sy_buffer *out, const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint32_t c = sy_utf8_next(text, size, &at);
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'')
            sy_buffer_format(out, "&#%u;", (unsigned)c);
        else if ((c >= '\t' && c <= '\r') || c == 0x85)
            sy_buffer_add_byte(out, c == '\n' ? '\n' : ' ');
        else
            sy_buffer_add_code_point(out, sy_steers_display(c) ? SY_REPLACEMENT_CHARACTER : c);
    }
}

static void add_count(sy_buffer *out, long long count) {
    long long unit = 1;
    while (count / unit >= 1000)
        unit *= 1000;
    sy_buffer_format(out, "%lld", count / unit);
    for (; unit > 1; unit /= 1000)
        sy_buffer_format(out, ",%03lld", count % unit / (unit / 1000));
}

void sy_html(sy_buffer *out, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%'));) {
        sy_buffer_add(out, format, (size_t)(mark - format));
        const char *letter = mark + 1 + strspn(mark + 1, ".*l0123456789");
        if (*letter == 's') {
            int size = letter == mark + 1 ? -1 : va_arg(values, int);
            const char *text = va_arg(values, const char *);
            if (text)
                add_text(out, text, size < 0 ? strlen(text) : (size_t)size);
        } else if (*letter == 'u') {
            sy_buffer_add_number(out, va_arg(values, unsigned));
        } else if (*letter == 'd') {
            add_count(out, va_arg(values, long long));
        } else if (*letter == 'f') {
            sy_add_decimal(out, va_arg(values, double), letter[-1] - '0');
        } else {
            sy_buffer_add_byte(out, '%');
        }
        format = letter + 1;
    }
    va_end(values);
    sy_buffer_add_string(out, format);
}

void sy_html_begin(sy_buffer *out, sy_report_kind kind, const char *title) {
    const char *name = kind == SY_REPORT_AUDIT ? "Source audit" : "Sourcing report";
    sy_html(out,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'sha256-" SY_REPORT_SCRIPT_HASH "'; "
            "img-src data:; base-uri 'none'; form-action 'none'\">\n"
            "<link rel=\"icon\" href=\"data:,\">\n<title>%s%s%s</title>\n<style>\n",
            title ? title : "", title ? " · " : "", name);
    sy_buffer_add_string(out, sy_theme_css);
    sy_buffer_add_string(out, kind == SY_REPORT_AUDIT ? sy_audit_css : sy_story_css);
    sy_html(out,
            "</style>\n</head>\n<body>\n<header class='masthead'><span class='wordmark'>sayso"
            "</span><span>%s</span></header>\n<main class='report'>\n",
            name);
    sy_buffer_add_string(out, sy_patterns_svg);
}

void sy_html_end(sy_buffer *out, sy_report_kind kind, const char *model) {
    sy_html(out,
            "</main>\n<footer class='colophon'>This report is about sourcing, not truth. A model "
            "read the text and can be wrong: go back to the words before you act. "
            "<span>sayso %s%s%s</span></footer>\n",
            SAYSO_VERSION, model ? " · model " : "", model ? model : "");
    if (kind == SY_REPORT_STORIES)
        sy_buffer_format(out, "<script>%s</script>\n", sy_report_js);
    sy_html(out, "</body>\n</html>\n");
}

void sy_html_block(sy_buffer *out, double start, double end) {
    for (int layer = 0; layer < 2; layer++)
        sy_html(out, "<rect class='%s' x='%.2f%%' width='%.2f%%' height='100%%'/>",
                layer ? "pattern" : "block", 100 * start, 100 * (end - start));
}

void sy_html_swatch(sy_buffer *out) {
    sy_html(out, "<svg class='swatch' aria-hidden='true'>");
    sy_html_block(out, 0, 1);
    sy_html(out, "</svg>");
}
