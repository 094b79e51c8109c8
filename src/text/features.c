#include "text/features.h"

#include "text/characters.h"

enum { PREFIX, SUFFIX, SHAPE, LAYOUT, QUOTING };

/* Where each feature's rows start in the table. */
static const uint16_t FIRST_ROW[] = {0, 3072, 7168, 8192, 8448, SY_FEATURE_ROWS};

static uint16_t row_of(int feature, uint64_t value) {
    uint32_t rows = FIRST_ROW[feature + 1] - FIRST_ROW[feature];
    return (uint16_t)(FIRST_ROW[feature] +
                      (feature >= LAYOUT ? value : sy_hash_join(value, 0) % rows));
}

static bool is_quote(const sy_token *token) {
    return token->kind == SY_TOKEN_OPEN_QUOTE || token->kind == SY_TOKEN_CLOSE_QUOTE;
}

uint64_t sy_feature_word(const sy_token *token) {
    return is_quote(token) ? sy_hash_join(token->kind, 0) : token->word;
}

static void spelling_rows(const sy_text *text, const sy_token *token, uint16_t *rows) {
    uint64_t prefix = 0, suffix = 0, shape = token->kind;
    uint32_t length = 0, run = 0, shape_length = 0, previous = 0;
    bool has_spelling = token->kind == SY_TOKEN_WORD || token->kind == SY_TOKEN_NUMBER;
    for (size_t at = token->byte_start; has_spelling && at < token->byte_end;) {
        uint32_t value = sy_next_character(text->bytes, text->size, &at);
        bool plain = value - 'a' < 26;
        sy_char_class class = plain ? SY_CHAR_SMALL : sy_class_of(value);
        if (class == SY_CHAR_SILENT)
            continue;
        uint32_t folded = plain ? value : sy_fold(value);
        if (length++ < 3)
            prefix = prefix << 21 | folded;
        suffix = (suffix << 21 | folded) & (UINT64_MAX >> 1); /* the last three */
        uint32_t look = sy_is_alphanumeric(class) ? class : folded;
        run = look == previous ? run + 1 : 1;
        previous = look;
        if (run <= 4 && shape_length++ < 8)
            shape = sy_hash_step(shape, look);
    }
    rows[PREFIX] = row_of(PREFIX, prefix);
    rows[SUFFIX] = row_of(SUFFIX, suffix);
    rows[SHAPE] = row_of(SHAPE, shape);
}

/* Line breaks inside a paragraph are left out, so that wrapping a text changes nothing. */
static uint32_t layout_of(const sy_text *text, const sy_token *token) {
    sy_range paragraph = text->paragraphs.items[token->paragraph];
    const sy_token *tokens = text->tokens.items;
    uint32_t start = token->flags & SY_STARTS_PARAGRAPH  ? 3
                     : token->flags & SY_STARTS_SENTENCE ? 2
                                                         : (token->flags & SY_SPACE_BEFORE) != 0;
    bool first_sentence = token->sentence == tokens[paragraph.token_start].sentence;
    bool last_sentence = token->sentence == tokens[paragraph.token_end - 1].sentence;
    return start | first_sentence << 2 | last_sentence << 3 |
           (uint32_t)(token->flags & (SY_CAPITALIZED | SY_ALL_CAPITALS)) << 4;
}

/* What tells speech from a title or a scare quote: its length, and how it opens and ends. */
static uint32_t manner_of(const sy_text *text, const sy_quotation *quotation) {
    uint32_t start = quotation->range.token_start, end = quotation->range.token_end;
    uint32_t length = end - start, last = end - 1 - quotation->closed;
    uint32_t ending = !quotation->closed ? 3 + quotation->runs_on
                      : sy_is(text, last, ",")
                          ? 1
                          : 2 * (text->tokens.items[last].kind == SY_TOKEN_PUNCTUATION);
    uint32_t opening = quotation->reopened
                           ? 2
                           : length > 1 && (text->tokens.items[start + 1].flags & SY_CAPITALIZED);
    return (ending * 3 + opening) * 3 + (length > 5) + (length > 11);
}

void sy_feature_rows(const sy_text *text, uint16_t *rows) {
    for (uint32_t i = 0; i < text->tokens.count; i++) {
        uint16_t *own = rows + (size_t)i * SY_FEATURES;
        spelling_rows(text, &text->tokens.items[i], own);
        own[LAYOUT] = row_of(LAYOUT, layout_of(text, &text->tokens.items[i]));
        own[QUOTING] = row_of(QUOTING, 0);
    }
    for (uint32_t q = 0; q < text->quotations.count; q++) {
        const sy_quotation *quotation = &text->quotations.items[q];
        uint16_t row = row_of(QUOTING, 1 + manner_of(text, quotation) * 2 + (quotation->depth > 1));
        for (uint32_t i = quotation->range.token_start; i < quotation->range.token_end; i++)
            rows[(size_t)i * SY_FEATURES + QUOTING] = row;
    }
}

uint64_t sy_feature_fingerprint(void) {
    static const char probe[] =
        "Dr. Zoë O'Brien-Núñez of the U.S. NAVY didn't pay $1,200.50 on Jan. 3rd -- or 12\" more."
        " \"It's ‘the miners’ hall,’ isn’t it?\" she asked… See https://example.org/a.\n\n"
        "“One rock 'n' roll night in the '60s,\nand another.\n\n“Yes,” AT&T said. ``Never.''";
    sy_arena arena = {0};
    sy_text text;
    uint64_t hash = 0;
    uint16_t *rows = sy_text_parse(&arena, probe, sizeof probe - 1, &text)
                         ? SY_NEW(&arena, uint16_t, text.tokens.count * SY_FEATURES)
                         : NULL;
    if (rows) {
        sy_feature_rows(&text, rows);
        for (uint32_t i = 0; i < text.tokens.count * SY_FEATURES; i++)
            hash =
                sy_hash_join(hash + rows[i], sy_feature_word(&text.tokens.items[i / SY_FEATURES]));
    }
    sy_arena_free(&arena);
    return hash;
}
