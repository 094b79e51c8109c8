/* The steps of sy_text_parse, in order. Each leaves a failure in the arena. */
#ifndef SY_STEPS_H
#define SY_STEPS_H

#include "text/text.h"

/* Every mark that may be a quotation mark leaves as SY_TOKEN_OPEN_QUOTE, and a token after a
 * blank line has SY_STARTS_PARAGRAPH. */
void sy_find_tokens(sy_arena *arena, sy_text *text);
void sy_drop_cards(sy_arena *arena, sy_text *text);
void sy_find_paragraphs(sy_arena *arena, sy_text *text);
void sy_find_quotations(sy_arena *arena, sy_text *text);
void sy_find_sentences(sy_arena *arena, sy_text *text);

/* Whether a short ASCII word, in any case, is in a list written " like this ". These few lists
 * are code rather than lexicons, as the lexicons are themselves cut into tokens. */
bool sy_listed(const char *list, const char *word, size_t size);

static inline bool sy_token_listed(const char *list, const sy_text *text, uint32_t index) {
    if (index >= text->tokens.count)
        return false;
    const sy_token *token = &text->tokens.items[index];
    return sy_listed(list, text->bytes + token->byte_start, token->byte_end - token->byte_start);
}

/* Whether a word keeps the full stop that follows it. `after` is the text past that stop. */
bool sy_is_abbreviation(const char *word, size_t size, const char *after, size_t after_size);
/* Whether an abbreviation, less its stop, leads into a name or number and so ends no sentence. */
bool sy_abbreviation_leads(const char *word, size_t size);

#endif
