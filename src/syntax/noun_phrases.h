/* Noun phrases, and the appositions that say the same thing twice. */
#ifndef SY_NOUN_PHRASES_H
#define SY_NOUN_PHRASES_H

#include "syntax/tree.h"

typedef enum { SY_BARE, SY_INDEFINITE, SY_DEFINITE, SY_POSSESSED } sy_determiner;

/* In "the mayor's two aides at the port, who left": `core` ends at "aides" and `range` at "port".
 * Neither takes in appositions, relative clauses or further conjuncts. */
typedef struct {
    uint32_t head;
    sy_range core, range;
    uint32_t possessor; /* "mayor", or a word such as "her" */
    uint32_t numeral;   /* "two" */
    sy_determiner determiner;
    bool plural;
    bool negated; /* "no aide", "neither aide", "nobody" */
} sy_noun_phrase;

sy_noun_phrase sy_noun_phrase_of(const sy_tree *tree, uint32_t head);

/* The head of the phrase in which the token is a premodifier, or else the token itself. */
uint32_t sy_phrase_head(const sy_tree *tree, uint32_t at);

/* "aides" for "one of the aides" and "a group of aides"; otherwise the token itself. */
uint32_t sy_quantified_noun(const sy_tree *tree, uint32_t head);

/* "Ana Ruiz, 46, the director" in order: the first from any of them, and the one after `at`. */
uint32_t sy_first_appositive(const sy_tree *tree, uint32_t at);
uint32_t sy_next_appositive(const sy_tree *tree, uint32_t at);

/* The noun that "who", "which", "that" or "whose" goes back to in a relative clause. */
uint32_t sy_relative_antecedent(const sy_tree *tree, uint32_t at);

#endif
