/* HTML's character references where they turn up outside HTML: in feeds, exports and Markdown. */
#ifndef SY_ENTITY_H
#define SY_ENTITY_H

#include "base/slice.h"

/* Reads a reference such as "&#39;" or "&rsquo;" at the start of `text`, and returns its size.
 * 0 when there is none that stands for one character. */
size_t sy_entity_read(sy_slice text, uint32_t *code_point);
/* Appends `text` with such references replaced. */
void sy_entities_decode(sy_slice text, sy_buffer *out);

#endif
