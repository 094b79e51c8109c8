/* Holds the network's parts of speech to what a word can be. It attends to roles first, and so
 * takes "economists" in "…, economists say" for a pronoun, as most words in that place are. */
#include "analyze/statements.h"

enum { ALWAYS = 100 }; /* see lang/en/grammar/closed-classes.txt */

#define ONLY(part) (1U << SY_POS_##part)

sy_part_of_speech sy_choose_pos(const sy_lexicons *lexicons, const sy_token *token,
                                const float *scores) {
    if (token->kind == SY_TOKEN_NUMBER)
        return SY_POS_NUMBER;
    if (token->kind != SY_TOKEN_WORD && token->kind != SY_TOKEN_APOSTROPHE &&
        token->kind != SY_TOKEN_SYMBOL)
        return SY_POS_OTHER;
    int listed = sy_lexicon_word(lexicons, SY_LEX_CLOSED_CLASSES, token->word);
    if (listed >= ALWAYS && !(token->flags & SY_ALL_CAPITALS))
        return (sy_part_of_speech)(listed - ALWAYS);
    uint32_t barred =
        listed >= 0 ? 0 : ONLY(PRONOUN) | ONLY(POSSESSIVE_PRONOUN) | ONLY(DETERMINER) | ONLY(MODAL);
    if (token->kind == SY_TOKEN_WORD && !(token->flags & SY_CAPITALIZED))
        barred |= ONLY(PROPER_NOUN) | ONLY(PLURAL_PROPER_NOUN);
    if (listed == SY_POS_MODAL && !(token->flags & SY_CAPITALIZED))
        barred |= ONLY(VERB_BASE) | ONLY(VERB_PRESENT) | ONLY(VERB_PAST);
    sy_part_of_speech best = SY_POS_OTHER;
    for (sy_part_of_speech part = 1; part < SY_POS_COUNT; part++)
        if (!(barred >> part & 1) && scores[part] > scores[best])
            best = part;
    return best;
}
