/* The word lists in lang/en/, matched against tokens.
 *
 * lang/en/FOLDER/some-name.txt is SY_LEX_SOME_NAME. A line holds a word or phrase, and perhaps
 * " = " and a number, which is otherwise 0. Case is ignored, and # starts a comment line. */
#ifndef SY_LEXICON_H
#define SY_LEXICON_H

#include "base/map.h"
#include "lexicon_names.h" /* built from the folder: sy_lexicon_name */
#include "text/text.h"

enum { SY_LEXICON_FILTER_BITS = 18 };

typedef struct {
    sy_arena arena;
    sy_map phrases;
    /* A bit for each key's top bits. Most look-ups fail, and this keeps them in the cache. */
    uint8_t filter[1 << (SY_LEXICON_FILTER_BITS - 3)];
} sy_lexicons;

/* Starts from zero. False when memory ran out. */
bool sy_lexicons_load(sy_lexicons *lexicons);
void sy_lexicons_free(sy_lexicons *lexicons);

typedef struct {
    uint32_t length; /* in tokens; 0 when nothing matched */
    int value;       /* 0 to 65,535 */
} sy_match;

/* The longest entry that starts at the range's first token and ends inside it. */
sy_match sy_lexicon_match(const sy_lexicons *lexicons, sy_lexicon_name name, const sy_text *text,
                          sy_range range);

/* The value of a one-word entry, or -1. `word` is a token's hash. */
int sy_lexicon_word(const sy_lexicons *lexicons, sy_lexicon_name name, uint64_t word);

#endif
