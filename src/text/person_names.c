#include "text/person_names.h"

#include <string.h>

#include "lang/sources.h"
#include "text/lexicon.h"

static uint32_t letter_bit(const sy_text *text, const sy_token *token) {
    uint32_t letter = (uint32_t)(text->bytes[token->byte_start] | 0x20) - 'a';
    return letter < 26 ? 1U << letter : 0;
}

sy_person_name sy_person_name_in(const sy_text *text, sy_range range) {
    sy_person_name name = {.last = range.token_end - 1};
    for (uint32_t at = range.token_start; at < range.token_end && name.count < SY_NAME_WORDS;
         at++) {
        const sy_token *token = &text->tokens.items[at];
        bool inner = at + 1 < range.token_end;
        int particle = inner || name.count ? sy_lookup(SY_LEX_NAME_PARTICLES, token->word) : -1;
        if (particle > 0) {
            name.generation = letter_bit(text, token);
            continue;
        }
        if (token->kind != SY_TOKEN_WORD ||
            (!particle && inner && (!(token->flags & SY_CAPITALIZED) || sy_is(text, at + 1, "-"))))
            continue;
        bool surname = !inner || sy_lookup(SY_LEX_NAME_PARTICLES, token[1].word) > 0 ||
                       sy_is(text, at + 1, ",");
        name.middle |= name.initials && !surname ? letter_bit(text, token) : 0;
        name.initials |= surname ? 0 : letter_bit(text, token);
        if (inner &&
            (text->bytes[token->byte_end - 1] == '.' || token->byte_end - token->byte_start == 1))
            continue;
        int form = surname ? -1 : sy_lookup(SY_LEX_SHORT_NAMES, token->word);
        name.words[name.count++] = form > 0 ? (uint64_t)form : token->word;
        name.last = at;
    }
    return name;
}

sy_person_name sy_person_name_of(sy_arena *scratch, const char *string) {
    sy_text text;
    if (!string || !sy_text_parse(scratch, string, (uint32_t)strlen(string), &text))
        return (sy_person_name){0};
    sy_range range = {0, text.tokens.count};
    int pronoun = 0;
    for (; range.token_start + 1 < range.token_end; range.token_start++) {
        uint64_t word = text.tokens.items[range.token_start].word;
        int honorific = sy_lookup(SY_LEX_HONORIFICS, word);
        bool title = sy_lookup(SY_LEX_PERSON_NOUNS, word) >= 0 ||
                     sy_lookup(SY_LEX_TITLE_MODIFIERS, word) >= 0;
        if (honorific < 0 && (!title || sy_lookup(SY_LEX_GIVEN_NAMES, word) >= 0))
            break;
        pronoun |= SY_MAX(honorific, 0);
    }
    sy_person_name name = sy_person_name_in(&text, range);
    name.pronoun = pronoun;
    return name;
}

static bool holds_word(const sy_person_name *name, uint64_t word) {
    for (uint32_t i = 0; i < name->count; i++)
        if (name->words[i] == word)
            return true;
    return false;
}

bool sy_may_be_one_person(const sy_person_name *a, const sy_person_name *b) {
    const sy_person_name *part = a->count < b->count ? a : b, *whole = part == a ? b : a;
    if (!part->count || (a->middle && b->middle && !(a->middle & b->middle)) ||
        (a->pronoun && b->pronoun && a->pronoun != b->pronoun) ||
        (a->generation != b->generation && (part->count > 1 || part->generation)) ||
        (part->count == 1 && part->initials && whole->initials && !(a->initials & b->initials)))
        return false;
    for (uint32_t i = 0; i < part->count; i++)
        if (!holds_word(whole, part->words[i]))
            return false;
    return true;
}
