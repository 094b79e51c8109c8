/* Two matched versions, and the changes that have been found between them. */
#ifndef SY_DIFF_CHANGES_H
#define SY_DIFF_CHANGES_H

#include "diff/version.h"

enum { BEFORE = 0, AFTER = 1 }; /* the sides */

typedef struct {
    sy_arena *scratch, *kept;
    sy_version versions[2];
    bool *matched[2];    /* for each statement, whether any of its passages has a partner */
    bool named_alone[2]; /* a named source has words here that it lacks in the other version */

    sy_map reported;
    SY_LIST(sayso_change) changes;
} sy_diff;

/* `format` takes two strings. */
const char *sy_diff_format(sy_diff *c, const char *format, const char *a, const char *b);
sayso_change_side sy_range_side(sy_diff *c, int side, sy_range range, int32_t speaker);
sayso_change_side sy_statement_side(sy_diff *c, int side, uint32_t index, int32_t speaker);
/* True only the first time that a kind of change is met at a place. */
bool sy_is_news(sy_diff *c, sayso_change_kind kind, uint64_t place);
/* A NULL message stands for the kind's usual one. */
void sy_add_change(sy_diff *c, sayso_change_kind kind, sayso_change_side before,
                   sayso_change_side after, const char *message);

/* ---- Passages that both versions have: `a` is the earlier, and `own` that of `side` ---- */

void sy_compare_pair(sy_diff *c, const sy_passage *a, const sy_passage *b);
/* `cut`: a sentence beside them was put into the quotation, or taken out. */
void sy_compare_quotes(sy_diff *c, const sy_passage *a, const sy_passage *b, bool cut);
/* An unchanged "she said" has a new speaker only where a name came or went. Otherwise it is just
 * the analysis that differs. */
bool sy_is_recast(const sy_diff *c, int side, const sy_passage *own, const sy_passage *other);
/* Whether the same sources say both and pass them on, in any order. */
bool sy_same_parties(const sy_diff *c, int side, const sy_passage *own, const sy_passage *other);

#endif
