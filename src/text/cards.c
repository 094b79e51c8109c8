/* Leaves out pop-up cards. A page that shows one over each person's name, when copied as text,
 * reads "Sen. Ana Ruiz Ana Maria RuizPort bill stalls Ferry fares rise MORE said": the name again,
 * other stories' headlines, and the link that closes the card. */
#include <string.h>

#include "text/lexicon.h"
#include "text/steps.h"

enum { LONGEST_NAME = 10, LONGEST_CARD = 200, SHORTEST_HEADLINES = 12 };

static uint32_t size_of(const sy_token *token) { return token->byte_end - token->byte_start; }

static bool fits_in_name(const sy_text *text, uint32_t at) {
    const sy_token *token = &text->tokens.items[at];
    return !(token->flags & SY_STARTS_LINE) &&
           (token->flags & SY_CAPITALIZED || sy_token_listed(" ( ) - ", text, at) ||
            !sy_lookup(SY_LEX_NAME_PARTICLES, token->word));
}

/* Whether the word comes again in the same run of names, perhaps run into a headline. */
static bool is_repeated(const sy_text *text, uint32_t word) {
    const sy_token *tokens = text->tokens.items;
    uint32_t size = size_of(&tokens[word]), end = SY_MIN(text->tokens.count, word + LONGEST_NAME);
    for (uint32_t at = word + 1; at < end && fits_in_name(text, at); at++) {
        const char *other = text->bytes + tokens[at].byte_start;
        if (at > word + 1 && size_of(&tokens[at]) >= size &&
            !memcmp(other, text->bytes + tokens[word].byte_start, size) &&
            (size_of(&tokens[at]) == size || other[size] < 'a'))
            return true;
    }
    return false;
}

/* Headlines come before the link, and are more than a few words: not "said it needs MORE water". */
static bool is_link(const sy_text *text, uint32_t start, uint32_t at) {
    const sy_token *tokens = text->tokens.items;
    uint32_t end = start;
    while (end < at && fits_in_name(text, end))
        end++;
    bool run_on = false; /* the first headline is run into the name: "RuizPort bill stalls" */
    for (uint32_t word = start; word < end; word++)
        for (uint32_t byte = tokens[word].byte_start + 2; byte < tokens[word].byte_end; byte++)
            run_on |= text->bytes[byte] >= 'A' && text->bytes[byte] <= 'Z';
    return sy_lookup(SY_LEX_LINK_VERBS, tokens[at - 1].word) < 0 &&
           (run_on || end == at || (at - end > SHORTEST_HEADLINES && end - start > 2));
}

/* The token after the link that closes a card, or 0. */
static uint32_t card_end(const sy_text *text, uint32_t start) {
    const sy_token *tokens = text->tokens.items;
    for (uint32_t at = start; at < SY_MIN(text->tokens.count, start + LONGEST_CARD) &&
                              !(tokens[at].flags & SY_STARTS_LINE);
         at++)
        if (size_of(&tokens[at]) >= 4 && !memcmp(text->bytes + tokens[at].byte_end - 4, "MORE", 4))
            return is_link(text, start, at) ? at + 1 : 0;
    return 0;
}

void sy_drop_cards(sy_arena *arena, sy_text *text) {
    (void)arena;
    sy_token *tokens = text->tokens.items;
    uint32_t kept = 0;
    for (uint32_t at = 0; at < text->tokens.count;) {
        bool ends_name =
            (tokens[at].flags & (SY_CAPITALIZED | SY_ALL_CAPITALS)) == SY_CAPITALIZED &&
            is_repeated(text, at) && !is_repeated(text, at + 1);
        uint32_t end = ends_name ? card_end(text, at + 1) : 0;
        tokens[kept++] = tokens[at];
        at = end ? end : at + 1;
    }
    text->tokens.count = kept;
}
