/* Turning bytes into UTF-8: one conversion, from an encoding that is named and never guessed. */
#ifndef SY_CHARSET_H
#define SY_CHARSET_H

#include "read/io/stream.h"

/* Stands in every error about undecodable bytes that this option could mend, and in no other. */
#define SY_ENCODING_ADVICE "--encoding windows-1252"

/* Makes `decoded` the UTF-8 of `source`, which must outlive it, as must `fault_line`. The encoding
 * is the one that a byte order mark names, or else `label` (may be NULL or unknown), or else UTF-8.
 * Undecodable bytes come out as 0xFF, which is never valid, so that they cost only their record;
 * `*fault_line` gets the line of the first. False when memory ran out. */
bool sy_charset_open(sy_stream *decoded, sy_stream *source, const char *label,
                     uint64_t *fault_line);

/* The same for bytes in memory, appended to `out`. Returns the line of the first fault, or 0. */
uint64_t sy_charset_decode(sy_slice bytes, const char *label, sy_buffer *out);

bool sy_charset_known(const char *label);
/* The encoding that a byte order mark at the start of `head` names, or NULL. */
const char *sy_charset_of_mark(sy_slice head);

#endif
