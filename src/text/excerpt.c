#include "text/excerpt.h"

#include <string.h>

#include "text/characters.h"

static size_t copy_on_one_line(char *to, const char *text, size_t size) {
    size_t kept = 0;
    bool blank_due = false;
    for (size_t at = 0; at < size;) {
        size_t start = at;
        sy_char_class class = sy_class_of(sy_next_character(text, size, &at));
        if (class == SY_CHAR_SPACE || class == SY_CHAR_NEWLINE) {
            blank_due = kept > 0;
            continue;
        }
        if (blank_due)
            to[kept++] = ' ';
        blank_due = false;
        memcpy(to + kept, text + start, at - start);
        kept += at - start;
    }
    return kept;
}

/* The nearest gap between words at or before `at`, or failing that between characters. */
static size_t gap_before(const char *text, size_t at) {
    enum { LONGEST_WORD = 20 };
    for (size_t back = 0; back < LONGEST_WORD && back < at; back++)
        if (text[at - back] == ' ')
            return at - back;
    while (at && sy_utf8_continues(text[at]))
        at--;
    return at;
}

const char *sy_excerpt_of(sy_arena *arena, const char *text, size_t size, size_t most) {
    static const char ellipsis[] = " … ";
    size_t head = size, tail = size;
    if (size > most + most / 4) {
        head = gap_before(text, most * 2 / 3);
        tail = SY_MAX(head, gap_before(text, size - most / 3));
    }
    char *line = SY_NEW(arena, char, head + sizeof ellipsis + size - tail);
    if (!line)
        return "";
    size_t kept = copy_on_one_line(line, text, head);
    if (head < size) {
        memcpy(line + kept, ellipsis, sizeof ellipsis);
        copy_on_one_line(line + kept + sizeof ellipsis - 1, text + tail, size - tail);
    }
    return line;
}
