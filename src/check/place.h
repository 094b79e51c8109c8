/* From bytes of an article's text to lines, columns and paragraphs, and to words fit to show. */
#ifndef SY_PLACE_H
#define SY_PLACE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "sayso.h"

typedef struct {
    const sayso_result *result;
    SY_LIST(uint32_t) line_starts;
} sy_places;

/* Leaves a failure in the arena. */
sy_places sy_places_of(sy_arena *arena, const sayso_result *result);
sayso_place sy_place_of(const sy_places *places, sayso_span span);

/* The text on one line, with its middle cut out past about `most` bytes. */
const char *sy_excerpt(sy_arena *arena, const char *text, size_t size, size_t most);

/* Appends "span", "line", "column" and the rest as members of a JSON object. */
void sy_place_json(sy_buffer *out, const sayso_result *result, sayso_span span, sayso_place place);

/* Hands the buffer's bytes to a caller who frees them, or reports that memory ran out. */
sayso_status sy_hand_over(sy_buffer *out, char **bytes, size_t *size, sayso_error *error);

#endif
