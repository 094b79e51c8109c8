/* The word lists in lang/en/, which the build turns into one table. docs/patterns.md has the
 * notation. lang/en/FOLDER/some-name.txt is SY_LEX_SOME_NAME, and its feature `rare` is the bit
 * SY_SOME_NAME_RARE in "lang/FOLDER.h". */
#ifndef SY_LEXICON_H
#define SY_LEXICON_H

#include "base/map.h"
#include "lang/lists.h" /* generated: sy_lexicon_name */
#include "text/text.h"

typedef struct {
    uint32_t length; /* in tokens; 0 when nothing matched */
    int value;       /* the entry's features, its number, or its set of synonyms */
} sy_match;

/* The value of a one-word entry, or -1. `word` is the hash of a token or of its lemma. */
int sy_lookup(sy_lexicon_name list, uint64_t word);

/* Whether a one-word entry has any of these features. */
static inline bool sy_has_feature(sy_lexicon_name list, uint64_t word, int features) {
    int value = sy_lookup(list, word);
    return value > 0 && (value & features);
}

/* The longest entry that starts at the range's first token and ends inside it. */
sy_match sy_lookup_phrase(sy_lexicon_name list, const sy_text *text, sy_range range);

#endif
