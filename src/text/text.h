/* A text cut into tokens, paragraphs, sentences and quotations. */
#ifndef SY_TEXT_H
#define SY_TEXT_H

#include "base/arena.h"
#include "base/hash.h"

typedef struct {
    uint32_t token_start, token_end; /* half-open */
} sy_range;

typedef SY_LIST(sy_range) sy_ranges;

typedef enum {
    SY_TOKEN_WORD,
    SY_TOKEN_NUMBER, /* opens with a digit: 2012, 9,000, 11:14, 1970s, 3rd */
    SY_TOKEN_PUNCTUATION,
    SY_TOKEN_SYMBOL,     /* $, %, emoji, web addresses, inch marks */
    SY_TOKEN_APOSTROPHE, /* alone, as in "the miners' hall" */
    SY_TOKEN_OPEN_QUOTE,
    SY_TOKEN_CLOSE_QUOTE
} sy_token_kind;

enum {
    SY_CAPITALIZED = 1,      /* opens with a capital letter */
    SY_ALL_CAPITALS = 2,     /* two or more letters, none of them small */
    SY_SPACE_BEFORE = 4,     /* or the start of the text */
    SY_STARTS_LINE = 8,      /* also inside a hard-wrapped paragraph */
    SY_STARTS_SENTENCE = 16, /* a quotation may hold several */
    SY_STARTS_PARAGRAPH = 32
};

/* Hyphens and dashes are tokens ("Ali", "-", "Mohammadi"), and so are "'s", "'re", "'ve", "'ll",
 * "'d", "'m" and "n't" ("did", "n't"; "wo", "n't"). Abbreviations and initials keep their full
 * stop ("Mr.", "Jan.", "U.S.", "J."). "O'Brien" is one token. */
typedef struct {
    uint64_t word; /* sy_word() of its text */
    uint32_t byte_start, byte_end;
    uint32_t sentence, paragraph;
    uint8_t kind;        /* sy_token_kind */
    uint8_t flags;       /* SY_CAPITALIZED and the rest */
    uint8_t quote_depth; /* the quotations that hold it; their marks count as inside */
} sy_token;

/* One paragraph's part of a quotation, marks included. */
typedef struct {
    sy_range range;
    uint8_t depth; /* 1 for the outermost */
    bool closed;   /* false: it runs to the end of the paragraph with no mark */
    bool runs_on;  /* unclosed, and the next paragraph reopens it */
    bool reopened; /* it goes on from the paragraph before */
} sy_quotation;

typedef struct {
    const char *bytes; /* valid UTF-8, borrowed */
    uint32_t size;
    SY_LIST(sy_token) tokens;
    sy_ranges paragraphs, sentences;
    SY_LIST(sy_quotation) quotations; /* in the order in which they open */
} sy_text;

/* False when memory ran out. */
bool sy_text_parse(sy_arena *arena, const char *bytes, uint32_t size, sy_text *text);

/* The hash of a word, with case and the styles of apostrophes and quotation marks folded. */
uint64_t sy_word(const char *bytes, size_t size);

/* The same for a literal in small ASCII letters, worked out by the compiler. */
static inline __attribute__((always_inline)) uint64_t sy_literal(const char *word) {
    uint64_t hash = SY_HASH_START;
#pragma GCC unroll 32
    for (size_t i = 0; i < __builtin_strlen(word); i++)
        hash = sy_hash_step(hash, (unsigned char)word[i]);
    return hash;
}

/* Whether token `index` is this word. An index outside the text, `0 - 1` included, is no word. */
static inline __attribute__((always_inline)) bool sy_is(const sy_text *text, uint32_t index,
                                                        const char *word) {
    return index < text->tokens.count && text->tokens.items[index].word == sy_literal(word);
}

/* The words of a range, each run of white space as one blank. NULL when memory ran out. */
char *sy_range_string(sy_arena *arena, const sy_text *text, sy_range range);

#endif
