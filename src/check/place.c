#include "check/place.h"

#include <string.h>

#include "base/error.h"
#include "text/characters.h"

sy_places sy_places_of(sy_arena *arena, const sayso_result *result) {
    sy_places places = {.result = result};
    const char *text = result->article.text;
    SY_PUSH(arena, places.line_starts, 0);
    for (uint32_t at = 0; at < result->article.text_size; at++)
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
            SY_PUSH(arena, places.line_starts, at + 1);
    return places;
}

/* How many items start at or before `offset`. Each begins with its offset, and they ascend. */
static uint32_t count_up_to(const void *items, uint32_t count, size_t item_size, uint32_t offset) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2, start;
        memcpy(&start, (const char *)items + middle * item_size, sizeof start);
        if (start <= offset)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static uint32_t line_of(const sy_places *places, uint32_t offset) {
    return count_up_to(places->line_starts.items, places->line_starts.count, sizeof offset, offset);
}

static void locate(const sy_places *places, uint32_t offset, uint32_t *line, uint32_t *column) {
    const sayso_result *result = places->result;
    const sayso_article *article = &result->article;
    uint32_t before =
        count_up_to(article->anchors, article->anchor_count, sizeof(sayso_anchor), offset);
    sayso_anchor anchor = before ? article->anchors[before - 1] : (sayso_anchor){0, 1, 1};
    uint32_t own_line = line_of(places, offset), anchor_line = line_of(places, anchor.byte_offset);
    if (own_line > anchor_line)
        anchor = (sayso_anchor){places->line_starts.items[own_line - 1],
                                anchor.line + own_line - anchor_line, 1};
    *line = anchor.line;
    *column = anchor.column + sayso_result_code_point(result, offset) -
              sayso_result_code_point(result, anchor.byte_offset);
}

sayso_place sy_place_of(const sy_places *places, sayso_span span) {
    const sayso_result *result = places->result;
    sayso_place place = {.in_file = result->article.anchor_count > 0};
    locate(places, span.byte_start, &place.line, &place.column);
    /* The last character is located, as the next may lie past markup or a comment. */
    uint32_t last = span.byte_end > span.byte_start ? span.byte_end - 1 : span.byte_start;
    while (last > span.byte_start && sy_utf8_continues(result->article.text[last]))
        last--;
    locate(places, last, &place.end_line, &place.end_column);
    place.end_column += span.byte_end > span.byte_start;
    place.paragraph = count_up_to(result->paragraphs.items, result->paragraphs.count,
                                  sizeof(sayso_span), span.byte_start);
    place.paragraph = SY_MAX(place.paragraph, 1);
    return place;
}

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

const char *sy_excerpt(sy_arena *arena, const char *text, size_t size, size_t most) {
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

void sy_place_json(sy_buffer *out, const sayso_result *result, sayso_span span, sayso_place place) {
    sy_buffer_format(out,
                     "\"span\":[%u,%u],\"line\":%u,\"column\":%u,\"end_line\":%u,"
                     "\"end_column\":%u,\"paragraph\":%u,\"in_file\":%s",
                     sayso_result_code_point(result, span.byte_start),
                     sayso_result_code_point(result, span.byte_end), place.line, place.column,
                     place.end_line, place.end_column, place.paragraph,
                     place.in_file ? "true" : "false");
}

sayso_status sy_hand_over(sy_buffer *out, char **bytes, size_t *size, sayso_error *error) {
    *bytes = NULL;
    *size = 0;
    if (!sy_buffer_reserve(out, 1) || out->failed) {
        sy_buffer_free(out);
        return sy_out_of_memory(error);
    }
    out->data[out->size] = '\0';
    *bytes = out->data;
    *size = out->size;
    return SAYSO_OK;
}
