/* Undoing gzip, zstd, bzip2 and xz, within a budget. */
#ifndef SY_INFLATE_H
#define SY_INFLATE_H

#include "read/io/budget.h"
#include "read/io/stream.h"

/* `head` is the first 16 bytes or more. */
bool sy_is_compressed(sy_slice head);
/* For a `source` that is compressed. It and `budget` must outlive `stream`. False when memory ran
 * out. */
bool sy_inflate_open(sy_stream *stream, sy_stream *source, sy_budget *budget);

#endif
