/* Word lists matched by lemma, so that they need not spell out inflections. */
#ifndef SY_MATCH_LEMMAS_H
#define SY_MATCH_LEMMAS_H

#include "syntax/tree.h"

/* The longest entry that starts at the token and ends in its sentence. Each of its words may be
 * a token as written or its lemma: "turn down" matches "turned down". As written wins a tie. */
sy_match sy_lookup_inflected(sy_lexicon_name list, const sy_tree *tree, uint32_t at);

enum { SY_AS_WRITTEN = 1 << 30 }; /* among the features below, it leaves lemmas aside */

/* The same among entries of at most `longest` tokens with any of these features, or 0 for all. */
sy_match sy_lookup_featured(sy_lexicon_name list, int features, const sy_tree *tree, uint32_t at,
                            uint32_t longest);

#endif
