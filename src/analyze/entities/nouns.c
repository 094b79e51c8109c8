#include "analyze/entities/nouns.h"

static bool look_up(uint64_t word, sy_noun *noun) {
    static const struct {
        sy_lexicon_name list;
        sy_noun_class class;
    } LISTS[] = {{SY_LEX_INSIDER_NOUNS, SY_NOUN_INSIDER},
                 {SY_LEX_PERSON_NOUNS, SY_NOUN_PERSON},
                 {SY_LEX_ORGANIZATION_NOUNS, SY_NOUN_ORGANIZATION},
                 {SY_LEX_DOCUMENT_NOUNS, SY_NOUN_DOCUMENT},
                 {SY_LEX_VOICE_NOUNS, SY_NOUN_VOICE},
                 {SY_LEX_EPITHET_NOUNS, SY_NOUN_EPITHET},
                 {SY_LEX_KIN_NOUNS, SY_NOUN_KIN},
                 {SY_LEX_OUTLET_NOUNS, SY_NOUN_OUTLET}};
    for (size_t i = 0; i < SY_COUNT(LISTS); i++) {
        int features = sy_lookup(LISTS[i].list, word);
        if (features < 0 || (LISTS[i].class == SY_NOUN_OUTLET && features))
            continue;
        *noun = (sy_noun){.singular = word, .class = LISTS[i].class, .features = features};
        if (sy_noun_human(*noun) && noun->class != SY_NOUN_INSIDER)
            noun->pronoun = features & (SY_HE | SY_SHE);
        return true;
    }
    return false;
}

sy_noun sy_read_noun(const sy_document *document, uint32_t at) {
    if (!sy_kind_at(document, at, SY_TOKEN_WORD))
        return (sy_noun){0};
    if (!sy_flag_at(document, at, SY_SPACE_BEFORE) && sy_fits(document, SY_ENTITIES_PARTICLE, at))
        at -= 2;
    const sy_token *token = &document->text.tokens.items[at];
    sy_noun noun = {.singular = token->word};
    if (look_up(token->word, &noun) || sy_is_verb(&document->tree, at))
        return noun;
    sy_part_of_speech pos = sy_pos_at(document, at);
    uint64_t singular = sy_lookup(SY_LEX_PHRASE_WORDS, token->word) < 0
                            ? sy_lemma(&document->tree, at)
                        : SY_SMALL(document, at, PEOPLE) ? sy_literal("person")
                                                         : token->word;
    /* A capitalized plural is its own lemma. */
    const char *word = document->text.bytes + token->byte_start;
    size_t size = token->byte_end - token->byte_start;
    if (singular == token->word && size > 2 && (word[size - 1] | 0x20) == 's' &&
        word[size - 2] != word[size - 1])
        singular = sy_word(word, size - 1);
    bool listed = singular != token->word && look_up(singular, &noun);
    noun.plural = listed || pos == SY_POS_PLURAL_NOUN || pos == SY_POS_PLURAL_PROPER_NOUN;
    return noun;
}

uint64_t sy_noun_sense(sy_noun noun) {
    int group = sy_lookup(SY_LEX_NOUN_SYNONYMS, noun.singular);
    return group > 0 ? (uint64_t)group : noun.singular;
}

bool sy_may_be_trade(const sy_document *document, uint32_t at) {
    enum { SHORTEST_STEM = 3, LONGEST_ENDING = 6 };
    if (!sy_kind_at(document, at, SY_TOKEN_WORD))
        return false;
    if (sy_in(document, SY_LEX_CALLINGS, at))
        return true;
    const sy_token *token = &document->text.tokens.items[at];
    size_t size = token->byte_end - token->byte_start;
    for (size_t length = 2; length <= LONGEST_ENDING && length + SHORTEST_STEM < size; length++) {
        const char *ending = document->text.bytes + token->byte_end - length;
        if (sy_lookup(SY_LEX_TRADE_ENDINGS, sy_hash_bytes(SY_HASH_START, ending, length)) >= 0)
            return true;
    }
    return false;
}
