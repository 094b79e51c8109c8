#include "text/lexicon.h"

#include "text/lexicon_table.h"

int sy_lookup(sy_lexicon_name list, uint64_t word) {
    int known = sy_lexicon_get(sy_hash_join(list, word));
    return known & SY_IS_ENTRY ? known & SY_VALUE_BITS : -1;
}

sy_match sy_lookup_phrase(sy_lexicon_name list, const sy_text *text, sy_range range) {
    sy_match match = {0};
    uint64_t key = list;
    uint32_t end = SY_MIN(range.token_end, text->tokens.count);
    for (uint32_t at = range.token_start; at < end; at++) {
        key = sy_hash_join(key, text->tokens.items[at].word);
        int known = sy_lexicon_get(key);
        if (known & SY_IS_ENTRY)
            match = (sy_match){at + 1 - range.token_start, known & SY_VALUE_BITS};
        if (!(known & SY_GOES_ON))
            break;
    }
    return match;
}
