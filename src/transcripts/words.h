/* Text as the words that were spoken: "didn't" is "did" and "not", "twelve" and "12" are one. */
#ifndef SY_TRANSCRIPTS_WORDS_H
#define SY_TRANSCRIPTS_WORDS_H

#include "base/map.h"
#include "base/slice.h"
#include "text/text.h"

enum {
    SY_WORD_DROPPABLE = 1 << 0, /* a hesitation, or a filler where it stands */
    SY_WORD_FUNCTION = 1 << 1,
    SY_WORD_SLIGHT = 1 << 2, /* a machine may lose it or add it */
    SY_WORD_NEGATION = 1 << 3,
    SY_WORD_NUMBER = 1 << 4,
    SY_WORD_AMBIGUOUS = 1 << 5, /* "'s", which has several full forms */
    SY_WORD_ASIDE = 1 << 6,     /* in brackets: a writer's insertion or a transcriber's note */
    SY_WORD_UNHEARD = 1 << 7,   /* "[inaudible]" */
    SY_WORD_BEFORE_PAUSE = 1 << 8,
    SY_WORD_BROKEN_OFF = 1 << 9, /* "we wen-", "we…" */
    SY_WORD_AFTER_ELLIPSIS = 1 << 10,
    SY_WORD_STARTS_SENTENCE = 1 << 11,
    SY_WORD_STARTS_PARAGRAPH = 1 << 12,
    SY_WORD_QUOTED = 1 << 13,
    SY_WORD_CAPITALIZED = 1 << 14,
    SY_WORD_OPTIONAL = 1 << 15,
    SY_WORD_DANGLING = 1 << 16,
    SY_WORD_PRICE = 1 << 17 /* a number with a sign, whose currency is the next word */
};

typedef struct {
    uint64_t key;         /* the hash of its spelling */
    const char *spelling; /* in full, in small letters or digits, without punctuation */
    const char *text;     /* as written; the second word of "gonna" has none of its own */
    uint32_t size, flags;
    uint32_t turn; /* in the material */
} sy_spoken_word;

typedef SY_LIST(sy_spoken_word) sy_spoken_words;

typedef struct {
    sy_slice from, to;
} sy_rewrite;

typedef SY_LIST(sy_rewrite) sy_rewrites;

/* The tables of lang/en/transcripts/ that map words to words. */
typedef struct {
    sy_rewrites full_forms, sounds;
    sy_map full_form_of; /* by a token's hash */
    sy_map readings;     /* has the join of an ambiguous word's key with each of its readings' */
} sy_spellings;

/* These leave a failure in the arena. The words point into the text's bytes. */
void sy_spellings_load(sy_arena *arena, sy_spellings *spellings);
void sy_add_spoken_words(sy_arena *arena, const sy_spellings *spellings, const sy_text *text,
                         sy_range tokens, sy_spoken_words *words);

/* The same for a name or another short text of its own. */
sy_spoken_words sy_spoken_words_of(sy_arena *arena, const sy_spellings *spellings, sy_slice bytes);

static inline bool sy_same_word(const sy_spellings *spellings, const sy_spoken_word *a,
                                const sy_spoken_word *b) {
    return a->key == b->key ||
           (a->flags & SY_WORD_AMBIGUOUS &&
            sy_map_get(&spellings->readings, sy_hash_join(a->key, b->key), 0)) ||
           (b->flags & SY_WORD_AMBIGUOUS &&
            sy_map_get(&spellings->readings, sy_hash_join(b->key, a->key), 0));
}

/* Whether it counts when two passages are compared. */
static inline bool sy_is_solid(const sy_spoken_word *word) {
    return !(word->flags & (SY_WORD_DROPPABLE | SY_WORD_ASIDE));
}

static inline bool sy_is_content(const sy_spoken_word *word) {
    return sy_is_solid(word) && !(word->flags & (SY_WORD_FUNCTION | SY_WORD_NEGATION));
}

/* A half-open run of words. */
typedef struct {
    uint32_t start, end;
} sy_run;

static inline uint32_t sy_run_size(sy_run run) { return run.end - run.start; }

#endif
