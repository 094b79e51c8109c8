/* Turning bytes in any encoding, and character references, into UTF-8. */
#ifndef SY_CHARSET_H
#define SY_CHARSET_H

#include "read/io/stream.h"

typedef struct {
    uint64_t count;      /* bytes that were not valid in the encoding */
    uint64_t first_line; /* where the first one stands */
} sy_repairs;

/* Makes `decoded` the UTF-8 of `source`, which must outlive it, as must `repairs`. A byte order
 * mark wins, then UTF-16 told by its zero bytes, then `label` (may be NULL or unknown). Otherwise
 * it is UTF-8, with Windows-1252 for whatever is not. False when memory ran out. */
bool sy_charset_open(sy_stream *decoded, sy_stream *source, const char *label, sy_repairs *repairs);

/* The same for bytes in memory, appended to `out`. Returns the number of bytes repaired. */
uint64_t sy_charset_decode(sy_slice bytes, const char *label, sy_buffer *out);

bool sy_charset_known(const char *label);
/* "UTF-16LE" and the like when `head` starts text in a wide encoding, or else NULL. */
const char *sy_charset_wide(sy_slice head);
uint32_t sy_windows_1252(unsigned char byte);

/* Reads a reference such as "&#39;" or "&rsquo;" at the start of `text`, and returns its size.
 * 0 when there is none, or its name is not one of those that prose uses. */
size_t sy_entity_read(sy_slice text, uint32_t *code_point);
/* Appends `text` with such references replaced. */
void sy_entities_decode(sy_slice text, sy_buffer *out);

#endif
