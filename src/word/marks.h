/* The marks in a document's text that say which words a comment is about. */
#ifndef SY_WORD_MARKS_H
#define SY_WORD_MARKS_H

#include "word/package.h"

/* What a mark must stand outside of: the run of a piece of text, or else the whole of the text box
 * or formula that it is in, where Word allows no comment. */
mxml_node_t *sy_word_holder_of(mxml_node_t *text);

/* Marks the start or the end of comment `id`, after so many code points of a w:t, splitting its run
 * if need be. What stands before the mark stays in that w:t, so go from the last mark to the first.
 */
void sy_word_add_mark(sy_word_package *package, mxml_node_t *text, uint32_t code_point,
                      const char *id, bool is_end);
/* Takes out a mark or a reference, and a run that it leaves empty. */
void sy_word_remove_mark(mxml_node_t *mark);

#endif
