/* Passing over the markup in Markdown's source, up to the end of the block that ends on
 * `place->last_line`. */
#ifndef SY_MARKDOWN_SOURCE_H
#define SY_MARKDOWN_SOURCE_H

#include "read/common/place.h"

/* The size of the source that spells `character` here, or 0. */
size_t sy_source_spelling_size(sy_slice source, sy_slice character, bool code);
bool sy_source_in_block(const sy_place *place);
/* Whether the ~~ that the source is at has another after it in the block. */
bool sy_source_opens_strike(const sy_place *place);
void sy_source_pass_until(sy_place *place, char byte);
/* Passes "](address "title")" or "][label]", whose letters could be taken for the text's. */
void sy_source_pass_link_tail(sy_place *place);
void sy_source_pass_line(sy_place *place);

#endif
