/* How many of a story's words rest on each source, and on none. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/utf8.h"
#include "write/voices.h"
#include "write/write.h"

typedef struct {
    sayso_span span;
    uint32_t statement;
} claim;

typedef SY_LIST(claim) claims;

static int by_position(const void *left, const void *right) {
    const claim *a = left, *b = right;
    if (a->span.byte_start != b->span.byte_start)
        return a->span.byte_start < b->span.byte_start ? -1 : 1;
    return (a->statement > b->statement) - (a->statement < b->statement);
}

static void collect(sy_arena *arena, const sayso_result *result, bool thoughts, claims *found) {
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->stance == SAYSO_STANCE_UNREACHABLE ||
            !sy_statement_counts(statement, thoughts))
            continue;
        const sayso_spans parts[] = {statement->source, statement->cue, statement->content};
        for (size_t part = 0; part < SY_COUNT(parts); part++)
            for (uint32_t k = 0; k < parts[part].count; k++)
                SY_PUSH(arena, *found, (claim){parts[part].items[k], i});
    }
    if (found->count)
        qsort(found->items, found->count, sizeof(claim), by_position);
}

static bool parts_words(uint32_t c) {
    return c <= ' ' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x2014;
}

static bool makes_word(uint32_t c) {
    if (c < 0x80)
        return (c | 0x20) - 'a' < 26 || c - '0' < 10;
    return c >= 0xC0 && (c < 0x2000 || c > 0x2BFF);
}

/* Counts the words whose first letter or digit lies between `*at` and `end`, and steps there. */
static uint32_t count_words(const sayso_article *article, size_t *at, size_t end, bool *in_word) {
    uint32_t words = 0;
    size_t here = *at;
    bool inside = *in_word;
    while (here < end) {
        uint32_t c = (unsigned char)article->text[here];
        if (c < 0x80) {
            here++;
        } else {
            size_t next = here;
            c = sy_utf8_next(article->text, article->text_size, &next);
            here = next;
        }
        bool now = (inside | makes_word(c)) & !parts_words(c);
        words += now & !inside;
        inside = now;
    }
    *at = here;
    *in_word = inside;
    return words;
}

/* Joint speakers share the words evenly, and the first gets those left over. */
static void credit(const sayso_result *result, const sayso_statement *statement, uint32_t words,
                   sayso_shares *shares, uint32_t *source_words) {
    uint32_t *const by_basis[] = {&shares->named, &shares->anonymous, &shares->vague};
    uint32_t others = statement->co_speaker_count, each = words / (others + 1);
    for (uint32_t i = 0; i <= others; i++) {
        int32_t speaker = i ? statement->co_speakers[i - 1] : statement->speaker;
        uint32_t portion = i ? each : words - each * others;
        *by_basis[sy_basis_of(result, speaker)] += portion;
        if (source_words && speaker != SAYSO_NONE)
            source_words[speaker] += portion;
    }
}

sayso_status sayso_result_shares(const sayso_result *result, bool thoughts, sayso_shares *shares,
                                 uint32_t *source_words, sayso_error *error) {
    *shares = (sayso_shares){0};
    if (source_words)
        memset(source_words, 0, result->source_count * sizeof *source_words);
    sy_arena arena = {0};
    claims found = {0};
    collect(&arena, result, thoughts, &found);
    uint32_t *words = SY_NEW(&arena, uint32_t, result->statement_count);
    const sayso_article *article = &result->article;
    size_t at = 0;
    bool in_word = false;
    /* Where statements overlap, the words go to the one that starts first, which in a nest is the
     * outermost: the story has them on that speaker's word. */
    for (uint32_t i = 0; words && i < found.count; i++) {
        shares->unsourced += count_words(article, &at, found.items[i].span.byte_start, &in_word);
        words[found.items[i].statement] +=
            count_words(article, &at, found.items[i].span.byte_end, &in_word);
    }
    for (uint32_t i = 0; words && i < result->statement_count; i++)
        credit(result, &result->statements[i], words[i], shares, source_words);
    shares->unsourced += count_words(article, &at, article->text_size, &in_word);
    shares->words = shares->named + shares->anonymous + shares->vague + shares->unsourced;
    bool failed = arena.failed;
    sy_arena_free(&arena);
    return failed ? sy_out_of_memory(error) : SAYSO_OK;
}
