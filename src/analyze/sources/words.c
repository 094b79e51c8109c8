#include "analyze/sources/words.h"

#include "text/steps.h"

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
        int value = sy_lookup(LISTS[i].list, word);
        if (value < 0 || (value && LISTS[i].class == SY_NOUN_OUTLET))
            continue;
        *noun = (sy_noun){.singular = word, .class = LISTS[i].class, .value = value};
        return true;
    }
    return false;
}

static bool ends_in(const char *word, size_t size, const char *ending) {
    size_t length = __builtin_strlen(ending);
    if (size <= length + 1)
        return false;
    for (size_t i = 0; i < length; i++)
        if ((word[size - length + i] | 0x20) != ending[i])
            return false;
    return true;
}

/* The hashes that the word's singular may have, if it is a plural. Returns their number. */
static size_t singulars_of(const sy_document *document, uint32_t at, uint64_t singulars[2]) {
    const sy_token *token = &document->text.tokens.items[at];
    const char *word = document->text.bytes + token->byte_start;
    size_t size = token->byte_end - token->byte_start, count = 0;
    if (ends_in(word, size, "s") && !ends_in(word, size, "ss"))
        singulars[count++] = sy_word(word, size - 1);
    if (ends_in(word, size, "ies"))
        singulars[count++] = sy_hash_step(sy_word(word, size - 3), 'y');
    else if (ends_in(word, size, "es"))
        singulars[count++] = sy_word(word, size - 2);
    else if (ends_in(word, size, "men") || SY_IS(document, at, "men"))
        singulars[count++] = sy_hash_step(sy_hash_step(sy_word(word, size - 2), 'a'), 'n');
    else if (SY_IS(document, at, "people"))
        singulars[count++] = sy_literal("person");
    else if (SY_IS(document, at, "children"))
        singulars[count++] = sy_literal("child");
    return count;
}

sy_noun sy_read_noun(const sy_document *document, uint32_t at) {
    sy_noun noun = {0};
    if (!sy_kind_at(document, at, SY_TOKEN_WORD))
        return noun;
    noun.singular = document->text.tokens.items[at].word;
    if (look_up(noun.singular, &noun))
        return noun;
    uint64_t singulars[2];
    size_t count = singulars_of(document, at, singulars), tried = 0;
    while (tried < count && !look_up(singulars[tried], &noun))
        tried++;
    sy_part_of_speech part = sy_pos_at(document, at);
    noun.plural = tried < count || part == SY_POS_PLURAL_NOUN || part == SY_POS_PLURAL_PROPER_NOUN;
    return noun;
}

uint64_t sy_noun_sense(sy_noun noun) {
    int group = sy_lookup(SY_LEX_NOUN_SYNONYMS, noun.singular);
    return group > 0 ? (uint64_t)group : noun.singular;
}

bool sy_among(const sy_document *document, uint32_t at, const char *words) {
    return sy_token_listed(words, &document->text, at);
}

bool sy_opens_at(const sy_document *document, uint32_t at) {
    return sy_flag_at(document, at, SY_STARTS_SENTENCE) ||
           sy_kind_at(document, at - 1, SY_TOKEN_OPEN_QUOTE) || SY_IS(document, at - 1, ":") ||
           document->text.tokens.items[at - 1].word == sy_hash_step(SY_HASH_START, 0x2014);
}

bool sy_has_plural_verb(const sy_document *document, uint32_t at) {
    const sy_text *text = &document->text;
    return text->bytes[text->tokens.items[at].byte_end - 1] == 's' &&
           sy_kind_at(document, at, SY_TOKEN_WORD) &&
           sy_among(document, at + 1, " are were have say argue believe think warn ");
}

bool sy_has_telling_verb(const sy_document *document, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_in(document, SY_LEX_TELLING_VERBS, at))
            return true;
    return false;
}

bool sy_ends_like_a_trade(const sy_document *document, uint32_t at) {
    static const char *const ENDINGS[] = {"er", "or",  "ist",  "ian",   "man",
                                          "ee", "ant", "hand", "smith", "wright"};
    if (!sy_kind_at(document, at, SY_TOKEN_WORD))
        return false;
    const sy_token *token = &document->text.tokens.items[at];
    size_t size = token->byte_end - token->byte_start;
    for (size_t i = 0; i < SY_COUNT(ENDINGS) && size > 5; i++)
        if (ends_in(document->text.bytes + token->byte_start, size, ENDINGS[i]))
            return true;
    return false;
}
