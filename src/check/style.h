/* A house style as the rules see it. */
#ifndef SY_STYLE_H
#define SY_STYLE_H

#include "check/rules.h"
#include "sayso.h"
#include "text/lexicon.h"

enum { SY_MAX_STYLE_BYTES = 1024 * 1024, SY_MAX_PHRASE_TOKENS = 12 };

/* The word lists that a house may add to and take from. */
typedef enum {
    SY_WORDS_LOADED_VERBS,
    SY_WORDS_VAGUE_PHRASES,
    SY_WORDS_VAGUE_SOURCES,
    SY_WORDS_FORMULAS,
    SY_WORDS_WRONGDOING,
    SY_WORDS_OPINIONS,
    SY_WORDS_OUTLETS,
    SY_WORDS_OWN_NAMES,
    SY_WORDS_KNOWN_NAMES,
    SY_WORD_LISTS
} sy_word_list;

struct sayso_style {
    sy_arena arena; /* owns the style */
    const char *path;
    bool chosen[SY_RULES]; /* the house gave the rule a severity */
    sayso_severity severities[SY_RULES];
    sy_map phrases;
};

/* The longest entry of the built-in list as the house has changed it, which starts at the range's
 * first token. The house's own entries have the value 0. `style` may be NULL. */
sy_match sy_style_match(const sayso_style *style, const sy_lexicons *lexicons, sy_word_list list,
                        const sy_text *text, sy_range range);

#endif
