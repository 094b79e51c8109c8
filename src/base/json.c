#include "base/json.h"

#include <string.h>

#include "base/decimal.h"
#include "base/utf8.h"

static bool is_plain(char byte) {
    unsigned char c = (unsigned char)byte;
    return c >= 0x20 && c < 0x7F && c != '"' && c != '\\';
}

/* Line separators are escaped too, because Python's splitlines would cut a record there. */
static void add_code_point(sy_buffer *out, uint32_t c) {
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *found = c && c < 0x80 ? strchr(escaped, (int)c) : NULL;
    if (found)
        sy_buffer_add(out, (char[]){'\\', letters[found - escaped]}, 2);
    else if (c <= 0x9F || c == 0x2028 || c == 0x2029)
        sy_buffer_format(out, "\\u%04x", (unsigned)c);
    else
        sy_buffer_add_code_point(out, c);
}

static void add_quoted(sy_buffer *out, const char *text, size_t size) {
    sy_buffer_add_byte(out, '"');
    for (size_t at = 0; at < size;) {
        size_t start = at;
        while (at < size && is_plain(text[at]))
            at++;
        sy_buffer_add(out, text + start, at - start);
        if (at < size)
            add_code_point(out, sy_utf8_next(text, size, &at));
    }
    sy_buffer_add_byte(out, '"');
}

static void begin_value(sy_buffer *out, const char *key) {
    if (out->size && !strchr("{[:,\n", out->data[out->size - 1]))
        sy_buffer_add_byte(out, ',');
    if (key) {
        add_quoted(out, key, strlen(key));
        sy_buffer_add_byte(out, ':');
    }
}

void sy_json_add_raw(sy_buffer *out, const char *key, const char *json, size_t size) {
    begin_value(out, key);
    sy_buffer_add(out, json, size);
}

static void add_literal(sy_buffer *out, const char *key, const char *literal) {
    sy_json_add_raw(out, key, literal, strlen(literal));
}

void sy_json_open_object(sy_buffer *out, const char *key) { add_literal(out, key, "{"); }

void sy_json_close_object(sy_buffer *out) { sy_buffer_add_byte(out, '}'); }

void sy_json_open_array(sy_buffer *out, const char *key) { add_literal(out, key, "["); }

void sy_json_close_array(sy_buffer *out) { sy_buffer_add_byte(out, ']'); }

void sy_json_add_text(sy_buffer *out, const char *key, const char *text, size_t size) {
    begin_value(out, key);
    add_quoted(out, text, size);
}

void sy_json_add_string(sy_buffer *out, const char *key, const char *string) {
    if (string)
        sy_json_add_text(out, key, string, strlen(string));
    else
        sy_json_add_null(out, key);
}

void sy_json_add_strings(sy_buffer *out, const char *key, const char *const *items,
                         uint32_t count) {
    sy_json_open_array(out, key);
    for (uint32_t i = 0; i < count; i++)
        sy_json_add_string(out, NULL, items[i]);
    sy_json_close_array(out);
}

void sy_json_add_integer(sy_buffer *out, const char *key, int64_t value) {
    add_literal(out, key, value < 0 ? "-" : "");
    sy_buffer_add_number(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void sy_json_add_index(sy_buffer *out, const char *key, int64_t index) {
    if (index < 0)
        sy_json_add_null(out, key);
    else
        sy_json_add_integer(out, key, index);
}

void sy_json_add_decimal(sy_buffer *out, const char *key, double value, int places) {
    begin_value(out, key);
    sy_add_decimal(out, value, places);
}

void sy_json_add_bool(sy_buffer *out, const char *key, bool value) {
    add_literal(out, key, value ? "true" : "false");
}

void sy_json_add_null(sy_buffer *out, const char *key) { add_literal(out, key, "null"); }
