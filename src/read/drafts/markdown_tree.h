/* Parsing Markdown with cmark-gfm, for footnotes and strike-through. It would abort when memory
 * runs out. */
#ifndef SY_MARKDOWN_TREE_H
#define SY_MARKDOWN_TREE_H

#include <cmark-gfm.h>

#include "base/slice.h"
#include "sayso.h"

/* Calls `visit` with the tree, and frees the tree. Gives SAYSO_ERROR_MEMORY or SAYSO_ERROR_LIMIT
 * when cmark wants more than there is or may be, or brackets nest too deeply. That can cut `visit`
 * short inside any call to cmark, so whatever it allocates must be reachable from `context`. */
sayso_status sy_markdown_parse(sy_slice source, void (*visit)(cmark_node *root, void *context),
                               void *context);

static inline bool sy_markdown_is_struck(cmark_node *node) {
    return !strcmp(cmark_node_get_type_string(node), "strikethrough");
}

#endif
