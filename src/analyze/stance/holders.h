/* Which statement holds a token, and whether the words that it holds are about its own speaker. */
#ifndef SY_HOLDERS_H
#define SY_HOLDERS_H

#include "analyze/document.h"

/* Whether the subject of a verb in a statement's content is its speaker. */
bool sy_said_of_self(const sy_document *document, const sy_statement *statement, uint32_t verb);

/* For each token, the index of the innermost statement that has it in its content, or in its cue;
 * SAYSO_NONE where none has. */
typedef struct {
    int32_t *content, *cue;
} sy_owners;

/* False when memory ran out. */
bool sy_find_owners(sy_arena *arena, const sy_document *document, sy_owners *owners);
void sy_set_owner(int32_t *owners, sy_range range, int32_t owner);

#endif
