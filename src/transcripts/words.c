#include "transcripts/words.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/asset.h"
#include "lang/transcripts.h"
#include "text/characters.h"
#include "text/lexicon.h"
#include "text/numbers.h"

SY_ASSET(sy_full_forms);
SY_ASSET(sy_sounds);

/* A bracket that is never closed must not hide the rest of a paragraph. */
enum { LONGEST_ASIDE = 40, LONGEST_SPELLING = 64 };

/* Takes what stands before `separator` off `*rest`, and the separator too. */
static sy_slice take_item(sy_slice *rest, char separator) {
    const char *end = memchr(rest->data, separator, rest->size);
    sy_slice item = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = sy_slice_from(*rest, item.size + (end != NULL));
    return item;
}

static sy_rewrites read_table(sy_arena *arena, const char *table) {
    sy_rewrites rows = {0};
    for (sy_slice rest = sy_slice_of(table), line; sy_slice_line(&rest, &line);) {
        sy_slice from = take_item(&line, '\t');
        if (line.size)
            SY_PUSH(arena, rows, (sy_rewrite){from, line});
    }
    return rows;
}

static sy_spoken_word spelled(sy_arena *arena, sy_slice text) {
    char letters[LONGEST_SPELLING + 4];
    size_t size = 0;
    for (size_t at = 0; at < text.size && size < LONGEST_SPELLING;) {
        uint32_t character = sy_next_character(text.data, text.size, &at);
        if (sy_is_alphanumeric(sy_class_of(character)))
            size += sy_utf8_encode(sy_fold(character), letters + size);
    }
    const char *spelling = sy_arena_text(arena, letters, size);
    return (sy_spoken_word){sy_word(letters, size), spelling ? spelling : ""};
}

void sy_spellings_load(sy_arena *arena, sy_spellings *spellings) {
    *spellings = (sy_spellings){read_table(arena, sy_full_forms), read_table(arena, sy_sounds)};
    for (uint32_t i = 0; i < spellings->full_forms.count; i++) {
        sy_rewrite row = spellings->full_forms.items[i];
        uint64_t key = spelled(arena, row.from).key;
        sy_map_put(arena, &spellings->full_form_of, sy_word(row.from.data, row.from.size),
                   (int32_t)i);
        while (row.to.size) {
            sy_slice reading = take_item(&row.to, '|');
            sy_map_put(arena, &spellings->readings,
                       sy_hash_join(key, sy_word(reading.data, reading.size)), 1);
        }
    }
}

typedef struct {
    sy_arena *arena;
    const sy_spellings *spellings;
    const sy_text *text;
    const sy_token *tokens;
    sy_range range;
    sy_spoken_words *words;
    uint32_t first;                 /* the first word that this range adds */
    uint32_t pending;               /* flags for the next word */
    uint32_t aside_end, filler_end; /* in tokens */
} speller;

static sy_slice text_of(const speller *s, uint32_t first, uint32_t last) {
    uint32_t start = s->tokens[first].byte_start;
    return (sy_slice){s->text->bytes + start, s->tokens[last].byte_end - start};
}

static bool is_attached(const speller *s, uint32_t at) {
    return at < s->range.token_end && !(s->tokens[at].flags & SY_SPACE_BEFORE);
}

static bool is_wordlike(const speller *s, uint32_t at) {
    return at < s->range.token_end && s->tokens[at].kind <= SY_TOKEN_NUMBER;
}

static void add_word(speller *s, sy_spoken_word word, sy_slice text, uint32_t at) {
    int features = SY_MAX(sy_lookup(SY_LEX_SPOKEN_WORDS, word.key), 0) |
                   SY_MAX(sy_lookup(SY_LEX_SPOKEN_WORDS, s->tokens[at].word), 0);
    word.text = text.data;
    word.size = (uint32_t)text.size;
    word.flags |= s->pending | (at < s->filler_end ? SY_WORD_DROPPABLE : 0) |
                  (at < s->aside_end ? SY_WORD_ASIDE : 0) |
                  (features & SY_SPOKEN_WORDS_FUNCTION ? SY_WORD_FUNCTION : 0) |
                  (features & SY_SPOKEN_WORDS_OPTIONAL ? SY_WORD_OPTIONAL : 0) |
                  (features & SY_SPOKEN_WORDS_DANGLING ? SY_WORD_DANGLING : 0) |
                  (features & SY_SPOKEN_WORDS_SLIGHT ? SY_WORD_SLIGHT : 0) |
                  (features & SY_SPOKEN_WORDS_UNHEARD && at < s->aside_end ? SY_WORD_UNHEARD : 0) |
                  (sy_lookup(SY_LEX_NEGATIVE_WORDS, word.key) >= 0 ? SY_WORD_NEGATION : 0) |
                  (s->tokens[at].quote_depth ? SY_WORD_QUOTED : 0) |
                  (s->tokens[at].flags & SY_CAPITALIZED ? SY_WORD_CAPITALIZED : 0);
    s->pending = 0;
    SY_PUSH(s->arena, *s->words, word);
}

static sy_spoken_word *last_word(const speller *s) {
    return s->words->count > s->first ? &s->words->items[s->words->count - 1] : NULL;
}

static const sy_rewrite *full_form(const speller *s, uint32_t at) {
    int32_t row = sy_map_get(&s->spellings->full_form_of, s->tokens[at].word, -1);
    return row < 0 ? NULL : &s->spellings->full_forms.items[row];
}

static void add_token(speller *s, uint32_t at) {
    sy_slice text = text_of(s, at, at);
    const sy_rewrite *row = full_form(s, at);
    if (!row || memchr(row->to.data, '|', row->to.size)) {
        sy_spoken_word word = spelled(s->arena, text);
        /* "Sanders's" is also written "Sanders'". */
        bool doubled = row && text.size > 1 && is_attached(s, at) && at &&
                       text.data[-1] == text.data[text.size - 1];
        word.flags = (row ? SY_WORD_AMBIGUOUS : 0) | (doubled ? SY_WORD_DROPPABLE : 0);
        if (*word.spelling)
            add_word(s, word, text, at);
        return;
    }
    for (sy_slice rest = row->to; rest.size; text = sy_slice_from(text, text.size))
        add_word(s, spelled(s->arena, take_item(&rest, ' ')), text, at);
}

/* A currency's sign is written before the sum and spoken after it, or not at all. */
static uint32_t add_number(speller *s, uint32_t at) {
    const sy_rewrite *currency =
        s->tokens[at].kind == SY_TOKEN_SYMBOL && is_attached(s, at + 1) ? full_form(s, at) : NULL;
    uint32_t start = at + (currency != NULL);
    sy_number number = sy_number_at(s->text, (sy_range){start, s->range.token_end});
    if (!number.length)
        return 0;
    char digits[LONGEST_SPELLING];
    uint64_t thousandths = (uint64_t)SY_MIN(number.value * 1000 + 0.5, 1e19);
    snprintf(digits, sizeof digits, thousandths % 1000 ? "%" PRIu64 ".%03u" : "%" PRIu64,
             thousandths / 1000, (unsigned)(thousandths % 1000));
    const char *spelling = sy_arena_string(s->arena, digits);
    sy_slice text = text_of(s, at, start + number.length - 1);
    add_word(s,
             (sy_spoken_word){sy_word(digits, strlen(digits)), spelling ? spelling : "",
                              .flags = SY_WORD_NUMBER | (currency ? SY_WORD_PRICE : 0)},
             text, at);
    if (currency) {
        sy_spoken_word name = spelled(s->arena, currency->to);
        name.flags = SY_WORD_DROPPABLE;
        add_word(s, name, sy_slice_from(text, text.size), at);
    }
    return start + number.length - at;
}

static void notice_filler(speller *s, uint32_t at) {
    sy_match filler =
        sy_lookup_phrase(SY_LEX_SPOKEN_WORDS, s->text, (sy_range){at, s->range.token_end});
    const sy_spoken_word *last = last_word(s);
    bool after_pause = !last || last->flags & (SY_WORD_BEFORE_PAUSE | SY_WORD_DROPPABLE);
    if (filler.value & SY_SPOKEN_WORDS_HESITATION ||
        (filler.value & SY_SPOKEN_WORDS_OPENER && after_pause) ||
        (filler.value & SY_SPOKEN_WORDS_FILLER && after_pause &&
         !is_wordlike(s, at + filler.length)))
        s->filler_end = SY_MAX(s->filler_end, at + filler.length);
}

/* The letters beside "[T]he" and "want[ed]" are part of the insertion. */
static void notice_aside(speller *s, uint32_t at) {
    uint64_t closing = sy_is(s->text, at, "[") ? sy_literal("]") : sy_literal(")");
    for (uint32_t end = at; end < SY_MIN(at + LONGEST_ASIDE, s->range.token_end); end++) {
        if (s->tokens[end].word != closing)
            continue;
        s->aside_end = end + 1 + (is_attached(s, end + 1) && is_wordlike(s, end + 1));
        if (last_word(s) && is_attached(s, at) && is_wordlike(s, at - 1))
            last_word(s)->flags |= SY_WORD_ASIDE;
        return;
    }
}

static void notice_punctuation(speller *s, uint32_t at) {
    sy_slice text = text_of(s, at, at);
    bool hyphen = sy_is(s->text, at, "-"), dash = s->tokens[at].word == sy_word("--", 2);
    bool ellipsis = sy_is(s->text, at, "...") || sy_slice_starts(text, "..") ||
                    (sy_is(s->text, at, ".") && sy_is(s->text, at + 1, "."));
    if (sy_is(s->text, at, "[") || sy_is(s->text, at, "(")) {
        notice_aside(s, at);
    } else if (last_word(s) && !(hyphen && is_attached(s, at) && is_attached(s, at + 1) &&
                                 is_wordlike(s, at + 1))) {
        last_word(s)->flags |=
            SY_WORD_BEFORE_PAUSE | (hyphen || dash || ellipsis ? SY_WORD_BROKEN_OFF : 0);
        s->pending |= ellipsis ? SY_WORD_AFTER_ELLIPSIS : 0;
    }
}

void sy_add_spoken_words(sy_arena *arena, const sy_spellings *spellings, const sy_text *text,
                         sy_range tokens, sy_spoken_words *words) {
    speller s = {arena, spellings, text, text->tokens.items, tokens, words, words->count};
    for (uint32_t at = tokens.token_start; at < tokens.token_end && !arena->failed;) {
        const sy_token *token = &s.tokens[at];
        if (token->flags & SY_STARTS_PARAGRAPH && last_word(&s))
            last_word(&s)->flags |= SY_WORD_BEFORE_PAUSE;
        s.pending |= (token->flags & SY_STARTS_SENTENCE ? SY_WORD_STARTS_SENTENCE : 0) |
                     (token->flags & SY_STARTS_PARAGRAPH ? SY_WORD_STARTS_PARAGRAPH : 0);
        notice_filler(&s, at);
        uint32_t length = add_number(&s, at);
        if (!length && token->kind == SY_TOKEN_PUNCTUATION && !full_form(&s, at))
            notice_punctuation(&s, at);
        else if (!length)
            add_token(&s, at);
        at += SY_MAX(length, 1);
    }
}

sy_spoken_words sy_spoken_words_of(sy_arena *arena, const sy_spellings *spellings, sy_slice bytes) {
    sy_text text;
    sy_spoken_words words = {0};
    if (sy_text_parse(arena, bytes.data, (uint32_t)bytes.size, &text))
        sy_add_spoken_words(arena, spellings, &text, (sy_range){0, text.tokens.count}, &words);
    return words;
}
