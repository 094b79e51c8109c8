#include "match/lemmas.h"

#include "text/lexicon_table.h"

enum { MOST_READINGS = 8 }; /* of one run of tokens that all open entries of one list */

sy_match sy_lookup_inflected(sy_lexicon_name list, const sy_tree *tree, uint32_t at) {
    /* Stages ask at every token, and few open an entry. */
    bool opens = at < tree->count &&
                 (sy_lexicon_get(sy_hash_join(list, tree->text->tokens.items[at].word)) ||
                  sy_lexicon_get(sy_hash_join(list, tree->nodes[at].lemma)));
    return opens ? sy_lookup_featured(list, 0, tree, at, UINT32_MAX) : (sy_match){0};
}

sy_match sy_lookup_featured(sy_lexicon_name list, int features, const sy_tree *tree, uint32_t at,
                            uint32_t longest) {
    sy_match match = {0};
    const sy_token *tokens = tree->text->tokens.items;
    uint64_t keys[2][MOST_READINGS];
    keys[0][0] = list;
    bool as_written = features & SY_AS_WRITTEN;
    features &= ~SY_AS_WRITTEN;
    for (uint32_t i = 0, open = 1; open && at < tree->count && at + i < tree->count; i++) {
        if (i == longest || tokens[at + i].sentence != tokens[at].sentence)
            break;
        uint64_t forms[] = {tokens[at + i].word, tree->nodes[at + i].lemma};
        uint32_t form_count = as_written || forms[0] == forms[1] ? 1 : 2,
                 readings = open * form_count;
        open = 0;
        for (uint32_t r = 0; r < readings; r++) {
            uint64_t key = sy_hash_join(keys[i % 2][r / form_count], forms[r % form_count]);
            int known = sy_lexicon_get(key);
            if ((known & SY_IS_ENTRY) && match.length <= i && (!features || (known & features)))
                match = (sy_match){i + 1, known & SY_VALUE_BITS};
            if ((known & SY_GOES_ON) && open < MOST_READINGS)
                keys[(i + 1) % 2][open++] = key;
        }
    }
    return match;
}
