/* Builds the tree of every sentence with the parser's network. */
#ifndef SY_PARSE_H
#define SY_PARSE_H

#include "nn/parser.h"
#include "syntax/tree.h"

/* `words` and `states` are the built-in encoder's, for each token. Leaves each node's `entity` as
 * it is. */
void sy_parse(sy_parser *parser, const uint32_t *words, sy_rows states, sy_tree *tree);

#endif
