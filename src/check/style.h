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

/* The length of the longest phrase at a token that the house added to a list, and whether one that
 * it took out overlaps some words. `style` may be NULL. */
uint32_t sy_style_adds(const sayso_style *style, sy_word_list list, const sy_text *text,
                       uint32_t at);
bool sy_style_removes(const sayso_style *style, sy_word_list list, const sy_text *text,
                      sy_range words);

#endif
