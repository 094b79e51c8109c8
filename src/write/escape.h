/* Keeping article text as text in CSV and on terminals. */
#ifndef SY_ESCAPE_H
#define SY_ESCAPE_H

#include "base/buffer.h"
#include "base/decimal.h"

/* Control characters, and the overrides of direction that would reorder the words after them. */
static inline bool sy_steers_display(uint32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* One CSV cell, without a separator. A cell that a spreadsheet would run as a formula gets an
 * apostrophe in front, and direction overrides and control characters but line feeds become U+FFFD.
 */
void sy_csv_text(sy_buffer *out, const char *text, size_t size);
/* NULL gives an empty cell. */
void sy_csv_string(sy_buffer *out, const char *string);

/* One line that is safe on a terminal: each run of white space becomes one blank, and control
 * characters, direction overrides and bytes that are not UTF-8 become U+FFFD. */
void sy_terminal_text(sy_buffer *out, const char *text, size_t size);
/* NULL adds nothing. */
void sy_terminal_string(sy_buffer *out, const char *string);

#endif
