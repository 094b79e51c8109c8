/* From byte offsets in a text to lines, columns and paragraphs, and back. */
#ifndef SY_POSITIONS_H
#define SY_POSITIONS_H

#include "base/arena.h"
#include "base/buffer.h"
#include "sayso.h"

/* A line ends in \n, \r\n or \r. The text is borrowed. */
typedef struct {
    const char *text;
    size_t size;
    SY_LIST(uint32_t) starts;
} sy_lines;

/* Leaves a failure in the arena. */
sy_lines sy_lines_of(sy_arena *arena, const char *text, size_t size);

typedef enum { SY_UNIT_BYTE, SY_UNIT_UTF16, SY_UNIT_CODE_POINT } sy_unit;

/* Both count from 0, the column in some unit. */
typedef struct {
    uint32_t line, column;
} sy_position;

/* These two take time linear in the length of the line. */
sy_position sy_position_at(const sy_lines *lines, uint32_t byte_offset, sy_unit unit);
/* A column past the end of its line gives that end, and a line past the last the text's size. */
uint32_t sy_offset_at(const sy_lines *lines, sy_position position, sy_unit unit);

/* The index of the last span that starts at or before the byte, or else 0. */
uint32_t sy_span_index(sayso_spans spans, uint32_t byte_offset);

/* Where a span stands in the user's file. `lines` are those of the result's text. */
sayso_place sy_place_of_span(const sy_lines *lines, const sayso_result *result, sayso_span span);

/* As [start, end] in code points. */
void sy_json_add_span(sy_buffer *out, const char *key, const sayso_result *result, sayso_span span);
/* Adds "span", "line", "column" and the rest to the object that is open. */
void sy_json_add_place(sy_buffer *out, const sayso_result *result, sayso_span span,
                       sayso_place place);

#endif
