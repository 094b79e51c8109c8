/* Finds the person whose surname a lone name misspells by one letter. */
#include "analyze/entities/entities.h"

enum { SHORTEST_MISSPELT = 5, LONGEST_MISSPELT = 24 };

/* Two spellings that differ by one letter agree once a letter is left out of either or both.
 * The first letter always stays. Returns the number of keys. */
static uint32_t spelling_keys(const sy_document *document, uint32_t at,
                              uint64_t keys[LONGEST_MISSPELT]) {
    const sy_token *token = &document->text.tokens.items[at];
    const char *word = document->text.bytes + token->byte_start;
    uint32_t size = token->byte_end - token->byte_start;
    if (size < SHORTEST_MISSPELT || size > LONGEST_MISSPELT)
        return 0;
    for (uint32_t gap = 1; gap <= size; gap++) {
        uint64_t key = SY_HASH_START;
        for (uint32_t i = 0; i < size; i++)
            if (i != gap)
                key = sy_hash_step(key, (unsigned char)word[i] | 0x20U);
        keys[gap - 1] = sy_hash_join(SY_BY_SPELLING, key);
    }
    return size;
}

sy_party *sy_misspelt_from(sy_document *document, uint32_t at, uint32_t *filed) {
    uint64_t keys[LONGEST_MISSPELT];
    for (; *filed < document->parties.count; ++*filed) {
        sy_party *party = document->parties.items[*filed];
        sy_person_name words = sy_person_name_in(&document->text, party->words);
        uint32_t count = words.count > 1 ? spelling_keys(document, words.last, keys) : 0;
        while (count--)
            sy_file(document, keys[count], party, 0);
    }
    for (uint32_t count = spelling_keys(document, at, keys); count--;) {
        sy_party *party = sy_last_filed(document, keys[count]);
        if (party && party->introduced < at)
            return party;
    }
    return NULL;
}
