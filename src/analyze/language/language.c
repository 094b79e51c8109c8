/* Tells English from text that plainly is not, by its commonest words and its script. */
#include "analyze/stages.h"
#include "analyze/words.h"
#include "base/utf8.h"

enum {
    SAMPLE = 400,      /* tokens, spread evenly over a longer text */
    LEAST_FOREIGN = 3, /* fewer foreign words than this prove nothing */
    LEAST_UNKNOWN = 16,
    ENGLISH_SHARE = 16 /* English prose has a listed word far more often than once in so many */
};

typedef struct {
    uint32_t english;
    uint32_t foreign; /* common words of other languages, and words in other scripts */
    uint32_t unknown; /* different words in small letters that are in neither list */
    uint64_t seen[8]; /* a bit for the hash of each of those */
} tally;

/* How many words a token in another script stands for: Chinese and Thai leave out the spaces. */
static uint32_t words_in_other_script(const sy_text *text, const sy_token *token) {
    size_t at = token->byte_start;
    uint32_t first = sy_utf8_next(text->bytes, text->size, &at);
    bool latin = first < 0x370 || (first >= 0x1D00 && first < 0x1F00) ||
                 (first >= 0xFB00 && first < 0xFB07) || (first >= 0xFF21 && first <= 0xFF5A) ||
                 (first >= 0x1D400 && first < 0x1D6A8);
    if (latin)
        return 0;
    bool unspaced = (first >= 0xE00 && first < 0x10A0) || (first >= 0x1780 && first < 0x1800) ||
                    (first >= 0x3040 && first < 0xA000);
    return unspaced ? 1 + (token->byte_end - token->byte_start) / 6 : 1;
}

static void count_word(const sy_document *document, uint32_t at, tally *counts) {
    const sy_token *token = &document->text.tokens.items[at];
    uint32_t other = words_in_other_script(&document->text, token);
    if (other) {
        counts->foreign += other;
    } else if (sy_value_at(document, SY_LEX_ENGLISH_WORDS, at) >= 0) {
        counts->english++;
    } else if ((token->flags & SY_CAPITALIZED) &&
               !(token->flags & (SY_STARTS_SENTENCE | SY_ALL_CAPITALS))) {
        return;
    } else if (sy_value_at(document, SY_LEX_FOREIGN_WORDS, at) >= 0) {
        /* The particles of names, as in "Ana de la Cruz" and "al-Sayyid", have a list of their own.
         */
        uint32_t next = at + 1 + sy_is(&document->text, at + 1, "-");
        counts->foreign += sy_value_at(document, SY_LEX_FOREIGN_NAME_PARTS, at) < 0 ||
                           (!sy_flag_at(document, next, SY_CAPITALIZED) &&
                            sy_value_at(document, SY_LEX_FOREIGN_NAME_PARTS, next) < 0);
    } else if (!(token->flags & SY_CAPITALIZED)) {
        uint64_t *slot = &counts->seen[token->word >> 61], bit = 1ULL << (token->word >> 55 & 63);
        counts->unknown += !(*slot & bit);
        *slot |= bit;
    }
}

static bool plainly_foreign(const tally *counts) {
    uint32_t strange = counts->foreign + counts->unknown;
    if (counts->foreign >= LEAST_FOREIGN && counts->foreign > 2 * counts->english &&
        strange > 5 * counts->english)
        return true;
    if (counts->foreign == LEAST_FOREIGN - 1 && !counts->english && counts->unknown >= 3)
        return true;
    return strange >= LEAST_UNKNOWN && counts->english * ENGLISH_SHARE < strange;
}

bool sy_looks_english(const sy_document *document) {
    const sy_text *text = &document->text;
    tally all = {0}, unquoted = {0};
    uint32_t step = (text->tokens.count / SAMPLE) | 1;
    for (uint32_t at = 0; at < text->tokens.count; at += step) {
        if (text->tokens.items[at].kind != SY_TOKEN_WORD)
            continue;
        count_word(document, at, &all);
        if (!text->tokens.items[at].quote_depth)
            count_word(document, at, &unquoted);
    }
    /* A story is in the language of its own sentences, whatever it quotes. */
    if (unquoted.english > unquoted.foreign && !plainly_foreign(&unquoted))
        return true;
    return !plainly_foreign(&all) &&
           !(plainly_foreign(&unquoted) && unquoted.unknown > all.english);
}
