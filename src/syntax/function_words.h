/* What lang/en/grammar/ says of the small words that carry grammar. */
#ifndef SY_FUNCTION_WORDS_H
#define SY_FUNCTION_WORDS_H

#include "syntax/tree.h"

static inline bool sy_lemma_listed(const sy_tree *tree, uint32_t at, sy_lexicon_name list) {
    return at < tree->count && sy_lookup(list, sy_lemma(tree, at)) >= 0;
}

#define sy_is_definite_word(tree, at) sy_lemma_listed(tree, at, SY_LEX_DEFINITE_WORDS)
#define sy_is_negative_word(tree, at) sy_lemma_listed(tree, at, SY_LEX_NEGATIVE_WORDS)
#define sy_is_quantity_noun(tree, at) sy_lemma_listed(tree, at, SY_LEX_QUANTITY_NOUNS)

#endif
