/* What is seen in Markdown without parsing it: that it is Markdown, and its front matter. */
#ifndef SY_MARKDOWN_SIGNS_H
#define SY_MARKDOWN_SIGNS_H

#include "read/common/format.h"

bool sy_looks_like_markdown(sy_slice head);

/* Takes fields from YAML or TOML front matter, or from a pandoc title block, at the start of
 * `text`. Returns its size, or 0 when there is none. `input` and `record` may both be NULL. */
size_t sy_read_front_matter(const sy_input *input, sy_slice text, sy_record *record);

#endif
