#include "base/positions.h"

#include <string.h>

#include "base/json.h"
#include "base/utf8.h"

sy_lines sy_lines_of(sy_arena *arena, const char *text, size_t size) {
    sy_lines lines = {text, size};
    SY_PUSH(arena, lines.starts, 0);
    for (uint32_t at = 0; at < size; at++)
        if (text[at] == '\n' || (text[at] == '\r' && (at + 1 == size || text[at + 1] != '\n')))
            SY_PUSH(arena, lines.starts, at + 1);
    return lines;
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

uint32_t sy_span_index(sayso_spans spans, uint32_t byte_offset) {
    uint32_t count = count_up_to(spans.items, spans.count, sizeof(sayso_span), byte_offset);
    return count ? count - 1 : 0;
}

static uint32_t line_at(const sy_lines *lines, uint32_t offset) {
    uint32_t count = count_up_to(lines->starts.items, lines->starts.count, sizeof offset, offset);
    return count ? count - 1 : 0;
}

/* A character's whole width is counted at its first byte. */
static uint32_t width_of(char byte, sy_unit unit) {
    if (unit == SY_UNIT_BYTE)
        return 1;
    if (sy_utf8_continues(byte))
        return 0;
    return unit == SY_UNIT_UTF16 && (unsigned char)byte >= 0xF0 ? 2 : 1;
}

sy_position sy_position_at(const sy_lines *lines, uint32_t byte_offset, sy_unit unit) {
    sy_position position = {line_at(lines, byte_offset), 0};
    size_t end = SY_MIN(byte_offset, lines->size);
    for (size_t at = position.line ? lines->starts.items[position.line] : 0; at < end; at++)
        position.column += width_of(lines->text[at], unit);
    return position;
}

uint32_t sy_offset_at(const sy_lines *lines, sy_position position, sy_unit unit) {
    if (position.line >= lines->starts.count)
        return (uint32_t)lines->size;
    const char *text = lines->text;
    uint32_t at = lines->starts.items[position.line];
    for (uint32_t column = 0; at < lines->size && text[at] != '\n' && text[at] != '\r'; at++) {
        if (column >= position.column && !sy_utf8_continues(text[at]))
            break;
        column += width_of(text[at], unit);
    }
    return at;
}

static void locate(const sy_lines *lines, const sayso_result *result, uint32_t offset,
                   uint32_t *line, uint32_t *column) {
    const sayso_article *article = &result->article;
    uint32_t before =
        count_up_to(article->anchors, article->anchor_count, sizeof(sayso_anchor), offset);
    sayso_anchor anchor = before ? article->anchors[before - 1] : (sayso_anchor){0, 1, 1};
    uint32_t own_line = line_at(lines, offset), anchor_line = line_at(lines, anchor.byte_offset);
    if (own_line > anchor_line)
        anchor =
            (sayso_anchor){lines->starts.items[own_line], anchor.line + own_line - anchor_line, 1};
    *line = anchor.line;
    *column = anchor.column + sayso_result_code_point(result, offset) -
              sayso_result_code_point(result, anchor.byte_offset);
}

sayso_place sy_place_of_span(const sy_lines *lines, const sayso_result *result, sayso_span span) {
    sayso_place place = {.in_file = result->article.anchor_count > 0};
    locate(lines, result, span.byte_start, &place.line, &place.column);
    /* The last character is located, as the next may lie past markup or a comment. */
    uint32_t last = span.byte_end > span.byte_start ? span.byte_end - 1 : span.byte_start;
    while (last > span.byte_start && sy_utf8_continues(result->article.text[last]))
        last--;
    locate(lines, result, last, &place.end_line, &place.end_column);
    place.end_column += span.byte_end > span.byte_start;
    place.paragraph = sy_span_index(result->paragraphs, span.byte_start) + 1;
    return place;
}

void sy_json_add_span(sy_buffer *out, const char *key, const sayso_result *result,
                      sayso_span span) {
    sy_json_open_array(out, key);
    sy_json_add_integer(out, NULL, sayso_result_code_point(result, span.byte_start));
    sy_json_add_integer(out, NULL, sayso_result_code_point(result, span.byte_end));
    sy_json_close_array(out);
}

void sy_json_add_place(sy_buffer *out, const sayso_result *result, sayso_span span,
                       sayso_place place) {
    sy_json_add_span(out, "span", result, span);
    sy_json_add_integer(out, "line", place.line);
    sy_json_add_integer(out, "column", place.column);
    sy_json_add_integer(out, "end_line", place.end_line);
    sy_json_add_integer(out, "end_column", place.end_column);
    sy_json_add_integer(out, "paragraph", place.paragraph);
    sy_json_add_bool(out, "in_file", place.in_file);
}
