/* Keeping article text as text in JSON, in CSV and on terminals. */
#include "write/escape.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"

static bool is_control(uint32_t c) { return c < 0x20 || (c >= 0x7F && c <= 0x9F); }

static bool is_line_separator(uint32_t c) { return c == 0x85 || c == 0x2028 || c == 0x2029; }

static bool is_space(uint32_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || is_line_separator(c);
}

static bool overrides_direction(uint32_t c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static bool is_plain_json(char byte) {
    unsigned char c = (unsigned char)byte;
    return c >= 0x20 && c < 0x7F && c != '"' && c != '\\';
}

/* Line separators are escaped too, because Python's splitlines would cut a record there. */
static void add_json_code_point(sy_buffer *out, uint32_t c) {
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *found = c && c < 0x80 ? strchr(escaped, (int)c) : NULL;
    if (found)
        sy_buffer_add(out, (char[]){'\\', letters[found - escaped]}, 2);
    else if (is_control(c) || is_line_separator(c))
        sy_buffer_format(out, "\\u%04x", (unsigned)c);
    else
        sy_buffer_add_code_point(out, c);
}

void sy_json_text(sy_buffer *out, const char *text, size_t size) {
    sy_buffer_add_byte(out, '"');
    for (size_t at = 0; at < size;) {
        size_t start = at;
        while (at < size && is_plain_json(text[at]))
            at++;
        sy_buffer_add(out, text + start, at - start);
        if (at < size)
            add_json_code_point(out, sy_utf8_next(text, size, &at));
    }
    sy_buffer_add_byte(out, '"');
}

void sy_json_string(sy_buffer *out, const char *string) {
    if (string)
        sy_json_text(out, string, strlen(string));
    else
        sy_buffer_add_string(out, "null");
}

void sy_add_decimal(sy_buffer *out, double value, int places) {
    uint64_t scale = 1;
    for (int i = 0; i < places; i++)
        scale *= 10;
    double rounded = round(fabs(value) * (double)scale);
    uint64_t scaled = rounded < 1e19 ? (uint64_t)rounded : 0;
    if (value < 0 && scaled)
        sy_buffer_add_byte(out, '-');
    sy_buffer_add_number(out, scaled / scale);
    if (scaled % scale)
        sy_buffer_add_byte(out, '.');
    for (uint64_t rest = scaled % scale; rest && scale >= 10; rest %= scale) {
        scale /= 10;
        sy_buffer_add_byte(out, (char)('0' + rest / scale));
    }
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
        else if (c != '\n' && is_control(c))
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
            bool unsafe = is_control(c) || overrides_direction(c);
            sy_buffer_add_code_point(out, unsafe ? SY_REPLACEMENT_CHARACTER : c);
        }
        after_space = is_space(c);
    }
}

void sy_terminal_string(sy_buffer *out, const char *string) {
    if (string)
        sy_terminal_text(out, string, strlen(string));
}
