/* The labelled fields of an export or a feed that the user asked to keep. */
#ifndef SY_KEEP_H
#define SY_KEEP_H

#include "read/common/format.h"

/* The index of `name` among those kept, in any case, or -1. */
int32_t sy_keep_index(const sy_input *input, sy_slice name);
/* Keeps `value` as one line, if `name` is wanted. A field that repeats is joined with "; ". */
void sy_keep_field(const sy_input *input, sy_record *record, sy_slice name, sy_slice value);

#endif
