/* A DOCX in memory, whose parts can be opened as trees, changed, and zipped again. Parts that are
 * not opened keep their bytes. */
#ifndef SY_WORD_PACKAGE_H
#define SY_WORD_PACKAGE_H

#include <mxml.h>

#include "base/arena.h"
#include "base/slice.h"
#include "sayso.h"

typedef struct {
    const char *path;
    sy_buffer bytes;
    mxml_node_t *tree; /* its declaration, which holds its root; NULL until it is opened */
} sy_word_part;

/* Starts from zero. The first failure stays in `failure`, and every function takes NULL for a node,
 * so that a run of calls needs one check. */
typedef struct {
    sy_arena arena;
    SY_LIST(sy_word_part) parts;
    sayso_error failure;
} sy_word_package;

void sy_word_unzip(sy_word_package *package, sy_slice zip);
void sy_word_zip(sy_word_package *package, sy_buffer *zip);
void sy_word_package_free(sy_word_package *package);

/* A part's root element, or NULL where there is no such part. */
mxml_node_t *sy_word_open_part(sy_word_package *package, const char *path);
/* The same, but a missing part is made, with this root in this namespace. */
mxml_node_t *sy_word_need_part(sy_word_package *package, const char *path, const char *root,
                               const char *space);

/* Makes the part at `path` one of this type, and the target of this relationship from the part at
 * `from`, which is "" for the package itself. */
void sy_word_register_part(sy_word_package *package, const char *path, const char *content_type,
                           const char *from, const char *relationship);
/* The path of the part that `from` relates to by a type that ends so, or NULL. */
const char *sy_word_related_part(sy_word_package *package, const char *from, const char *type_end);
/* `name` in the folder of the part at `path`. */
const char *sy_word_path_beside(sy_word_package *package, const char *path, const char *name);

/* ---- Nodes. Names are asked about without their prefix. ---- */

/* Returns `node`, having noted a lack of memory if it is NULL. */
mxml_node_t *sy_word_made(sy_word_package *package, mxml_node_t *node);
/* A new last child, with one attribute unless `attribute` is NULL. */
mxml_node_t *sy_word_add(sy_word_package *package, mxml_node_t *parent, const char *name,
                         const char *attribute, const char *value);
/* A new last w:r with these words, of which what XML cannot hold becomes blanks. */
mxml_node_t *sy_word_add_run(sy_word_package *package, mxml_node_t *paragraph, sy_slice text,
                             bool bold);
/* False for text, comments and declarations. */
bool sy_word_is_element(mxml_node_t *node);
/* Whether it is an element with one of "these|names". */
bool sy_word_is(mxml_node_t *node, const char *names);
/* NULL where it has none. */
const char *sy_word_attribute(mxml_node_t *node, const char *name);

/* The node after this one in document order, within `top`. */
mxml_node_t *sy_word_next(mxml_node_t *node, mxml_node_t *top);

#endif
