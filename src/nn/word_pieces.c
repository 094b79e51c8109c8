#include "nn/word_pieces.h"

#include <stdlib.h>

#include "text/characters.h"

enum { LONGEST_WORD = 24 }; /* characters; the rest of a longer word is not read */

static int by_value(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static uint32_t spell(const sy_text *text, const sy_token *token, uint32_t *letters) {
    if (token->kind == SY_TOKEN_OPEN_QUOTE || token->kind == SY_TOKEN_CLOSE_QUOTE) {
        letters[0] = '"';
        return 1;
    }
    uint32_t length = 0;
    for (size_t at = token->byte_start; at < token->byte_end && length < LONGEST_WORD;) {
        uint32_t value = sy_next_character(text->bytes, text->size, &at);
        if (sy_class_of(value) != SY_CHAR_SILENT)
            letters[length++] = sy_fold(value);
    }
    return length;
}

static bool is_plain(uint32_t letter) { return letter - 'a' < 26 || letter - '0' < 10; }

uint32_t sy_word_pieces(sy_piece_vocabulary vocabulary, const sy_text *text, uint32_t token,
                        uint32_t most, uint16_t *rows) {
    uint32_t letters[LONGEST_WORD], count = 0;
    uint32_t length = spell(text, &text->tokens.items[token], letters);
    rows[0] = SY_PIECE_UNKNOWN;
    for (uint32_t start = 0, next = 1; start < length && count < most; start = next++) {
        bool inside = start && is_plain(letters[start - 1]) && is_plain(letters[start]);
        uint64_t hash = inside ? sy_literal("##") : SY_HASH_START;
        const uint32_t *longest = NULL;
        for (uint32_t at = start; at < length; at++) {
            hash = sy_hash_step(hash, letters[at]);
            const uint32_t *found = bsearch(&(uint32_t){(uint32_t)hash}, vocabulary.hashes,
                                            vocabulary.count, sizeof *found, by_value);
            if (found) {
                longest = found;
                next = at + 1;
            }
        }
        if (longest)
            rows[count++] = (uint16_t)(SY_SPELLED_PIECES + (longest - vocabulary.hashes));
    }
    return SY_MAX(count, 1);
}
