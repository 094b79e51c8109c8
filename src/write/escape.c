/* Keeping article text as text in CSV and on terminals. */
#include "write/escape.h"

#include <string.h>

#include "base/utf8.h"

static bool is_line_separator(uint32_t c) { return c == 0x85 || c == 0x2028 || c == 0x2029; }

static bool is_space(uint32_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || is_line_separator(c);
}

static bool starts_formula(const char *text, size_t size) {
    size_t at = 0;
    while (at < size && (unsigned char)text[at] <= ' ')
        at++;
    return at < size && strchr("=+-@", text[at]);
}

/* Semicolons are quoted for the spreadsheets that split on them. */
static bool needs_quotes(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (text[i] == ',' || text[i] == ';' || text[i] == '"' || text[i] == '\n')
            return true;
    return false;
}

void sy_csv_text(sy_buffer *out, const char *text, size_t size) {
    bool quoted = needs_quotes(text, size);
    if (quoted)
        sy_buffer_add_byte(out, '"');
    if (starts_formula(text, size))
        sy_buffer_add_byte(out, '\'');
    for (size_t at = 0; at < size;) {
        uint32_t c = sy_utf8_next(text, size, &at);
        if (c == '"')
            sy_buffer_add_byte(out, '"');
        else if (c != '\n' && is_space(c))
            c = ' ';
        else if (c != '\n' && sy_steers_display(c))
            c = SY_REPLACEMENT_CHARACTER;
        sy_buffer_add_code_point(out, c);
    }
    if (quoted)
        sy_buffer_add_byte(out, '"');
}

void sy_csv_string(sy_buffer *out, const char *string) {
    if (string)
        sy_csv_text(out, string, strlen(string));
}

void sy_terminal_text(sy_buffer *out, const char *text, size_t size) {
    bool after_space = false;
    for (size_t at = 0; at < size;) {
        uint32_t c = sy_utf8_next(text, size, &at);
        if (is_space(c)) {
            if (!after_space)
                sy_buffer_add_byte(out, ' ');
        } else {
            sy_buffer_add_code_point(out, sy_steers_display(c) ? SY_REPLACEMENT_CHARACTER : c);
        }
        after_space = is_space(c);
    }
}

void sy_terminal_string(sy_buffer *out, const char *string) {
    if (string)
        sy_terminal_text(out, string, strlen(string));
}
