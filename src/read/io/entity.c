#include "read/io/entity.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "read/io/gumbo_run.h"

enum { LONGEST_NAME = 31, LONGEST_NUMBER = 8 /* "#x10FFFF" */ };

/* Gumbo has HTML's table of names, and shows it only by parsing. */
static uint32_t look_up(sy_slice reference) {
    char markup[sizeof "<body>&;" + LONGEST_NAME] = "<body>";
    memcpy(markup + strlen("<body>"), reference.data, reference.size);
    sy_gumbo_run run;
    const GumboNode *body;
    uint32_t code_point = 0;
    if (!sy_gumbo_parse(&run, sy_slice_of(markup), 1, &body) && body->v.element.children.length) {
        const GumboNode *node = body->v.element.children.data[0];
        size_t size = strlen(node->v.text.text), at = 0;
        code_point = size ? sy_utf8_next(node->v.text.text, size, &at) : 0;
        code_point = at == size ? code_point : 0;
    }
    sy_arena_free(&run.arena);
    return code_point;
}

/* Most numbers stand for themselves, which takes no parser to tell. 0 for the others. */
static uint32_t plain_number(const char *digits, const char *end) {
    char *read_to;
    bool hex = sy_ascii_lower(digits[0]) == 'x';
    unsigned long value = strtoul(digits + hex, &read_to, hex ? 16 : 10);
    return read_to == end && (value < 0x80 || (value >= 0xA0 && value < 0xD800)) ? (uint32_t)value
                                                                                 : 0;
}

size_t sy_entity_read(sy_slice text, uint32_t *code_point) {
    if (!sy_slice_starts(text, "&"))
        return 0;
    bool numeric = sy_slice_starts(text, "&#");
    size_t end = 1 + numeric,
           last = SY_MIN(text.size - 1, 1U + (numeric ? LONGEST_NUMBER : LONGEST_NAME));
    while (end < last && (sy_ascii_letter(text.data[end]) || sy_ascii_digit(text.data[end])))
        end++;
    if (end < 3 || text.data[end] != ';')
        return 0;
    *code_point = numeric ? plain_number(text.data + 2, text.data + end) : 0;
    if (!*code_point)
        *code_point = look_up((sy_slice){text.data, end + 1});
    return *code_point ? end + 1 : 0;
}

void sy_entities_decode(sy_slice text, sy_buffer *out) {
    for (const char *mark; text.size && (mark = memchr(text.data, '&', text.size));) {
        uint32_t code_point;
        sy_buffer_add(out, text.data, (size_t)(mark - text.data));
        text = sy_slice_from(text, (size_t)(mark - text.data));
        size_t size = sy_entity_read(text, &code_point);
        sy_buffer_add_code_point(out, size ? code_point : '&');
        text = sy_slice_from(text, SY_MAX(size, 1));
    }
    sy_buffer_add(out, text.data, text.size);
}
