/* Patterns over tokens and arcs. docs/patterns.md has the notation.
 *
 * "lang/FOLDER.h" names what lang/en/FOLDER/some-name.patterns holds: SY_SOME_NAME is all of its
 * patterns, SY_SOME_NAME_REFUSAL those called `refusal`, and SY_SOME_NAME_PARTY the capture
 * `party`. */
#ifndef SY_PATTERNS_H
#define SY_PATTERNS_H

#include "match/program.h"
#include "syntax/tree.h"

typedef struct {
    int pattern;                         /* the constant of its name */
    int line;                            /* where it stands in its file */
    sy_range range;                      /* leaves out what conditions looked at */
    sy_range captures[SY_MOST_CAPTURES]; /* empty for those that took no part */
} sy_hit;

/* The first of `patterns`, in the order of their file, that matches from the token on. A match
 * stays in its sentence and takes a bounded time. `hit` may be NULL. */
bool sy_match_at(const sy_tree *tree, int patterns, uint32_t at, sy_hit *hit);

/* The same for the first token of a range at which one matches. It may end beyond the range. */
bool sy_match_in(const sy_tree *tree, int patterns, sy_range range, sy_hit *hit);

/* A capture's first token, or SY_NO_TOKEN. */
static inline uint32_t sy_captured(const sy_hit *hit, int capture) {
    sy_range range = hit->captures[capture];
    return range.token_start < range.token_end ? range.token_start : SY_NO_TOKEN;
}

#endif
