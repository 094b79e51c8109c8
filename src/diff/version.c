/* Cuts a result into passages. It uses only the public result, which may have been read back. */
#include "diff/version.h"

#include <stdlib.h>
#include <string.h>

enum { STOCK_DENIAL_WORDS = 3 };

typedef struct {
    sy_arena *arena;
    sy_version *version;
    int32_t *owners; /* each token's statement, or SAYSO_NONE */
    bool *framed;    /* for each sentence, whether it has a statement's source or cue */
} cutter;

static bool is_word(const sy_token *token) {
    return token->kind == SY_TOKEN_WORD || token->kind == SY_TOKEN_NUMBER;
}

static uint32_t first_token_from(const sy_text *text, uint32_t offset) {
    uint32_t low = 0, high = text->tokens.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (text->tokens.items[middle].byte_start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Stops at another statement's words, so that overlapping spans cost no more than others. */
static void claim(cutter *c, sayso_spans spans, int32_t statement) {
    const sy_text *text = &c->version->text;
    for (uint32_t i = 0; i < spans.count; i++) {
        uint32_t end = first_token_from(text, spans.items[i].byte_end);
        for (uint32_t at = first_token_from(text, spans.items[i].byte_start);
             at < end && c->owners[at] == SAYSO_NONE; at++)
            c->owners[at] = statement;
    }
}

static void mark_statements(cutter *c) {
    const sayso_result *result = c->version->result;
    const sy_text *text = &c->version->text;
    for (uint32_t at = 0; at < text->tokens.count; at++)
        c->owners[at] = SAYSO_NONE;
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->mode != SAYSO_MODE_SAID)
            continue;
        claim(c, statement->content.count ? statement->content : statement->cue, (int32_t)i);
        uint32_t cue = statement->cue.count
                           ? first_token_from(text, statement->cue.items[0].byte_start)
                           : text->tokens.count;
        if (cue < text->tokens.count)
            c->framed[text->tokens.items[cue].sentence] = true;
        if (statement->speaker != SAYSO_NONE && !c->version->sources[statement->speaker].heard)
            c->version->sources[statement->speaker] =
                (sy_cited){.heard = true, .partner = SAYSO_NONE, .statement = i};
    }
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool sy_version_names(const sy_version *version, const char *name) {
    const char *last = name ? name : "";
    for (const char *at = last; *at; at++)
        last = *at == ' ' || *at == '-' ? at + 1 : last;
    return sy_map_get(&version->contents, sy_word(last, strlen(last)), 0);
}

bool sy_passage_has(const sy_passage *passage, uint64_t word) {
    return bsearch(&word, passage->words, passage->word_count, sizeof word, by_value) != NULL;
}

static void add_passage(cutter *c, sy_range range, int32_t statement) {
    const sayso_result *result = c->version->result;
    const sy_token *tokens = c->version->text.tokens.items;
    uint64_t *words = SY_NEW(c->arena, uint64_t, range.token_end - range.token_start);
    sy_passage passage = {.range = range,
                          .sentence = tokens[range.token_start].sentence,
                          .statement = statement,
                          .speaker = SAYSO_NONE,
                          .words = words,
                          .partner = SAYSO_NONE};
    if (statement != SAYSO_NONE) {
        passage.speaker = result->statements[statement].speaker;
        passage.voice = passage.speaker == SAYSO_NONE
                            ? SY_VOICE_UNKNOWN
                            : sy_voice_of(&result->sources[passage.speaker]);
    }
    for (uint32_t at = range.token_start; words && at < range.token_end; at++) {
        if (c->owners[at] != statement)
            continue;
        if (tokens[at].quote_depth) {
            uint32_t start = passage.quote.token_end ? passage.quote.token_start : at;
            passage.quote = (sy_range){start, at + 1};
        }
        if (!is_word(&tokens[at]))
            continue;
        words[passage.word_count++] = tokens[at].word;
        passage.hash = sy_hash_join(passage.hash, tokens[at].word);
        if (tokens[at].quote_depth)
            passage.quoted_hash = sy_hash_join(passage.quoted_hash, tokens[at].word);
    }
    if (!passage.word_count)
        return;
    sayso_stance stance =
        statement == SAYSO_NONE ? SAYSO_STANCE_ASSERTS : result->statements[statement].stance;
    passage.stock = stance == SAYSO_STANCE_DECLINES || stance == SAYSO_STANCE_UNREACHABLE ||
                    (stance == SAYSO_STANCE_DENIES && passage.word_count <= STOCK_DENIAL_WORDS);
    qsort(words, passage.word_count, sizeof *words, by_value);
    SY_PUSH(c->arena, c->version->passages, passage);
}

static void cut_sentence(cutter *c, uint32_t index) {
    const sy_text *text = &c->version->text;
    sy_range sentence = text->sentences.items[index], run = {0};
    int32_t current = SAYSO_NONE;
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++) {
        uint64_t *hash = &c->version->sentence_hashes[index];
        if (is_word(&text->tokens.items[at]))
            *hash = sy_hash_join(*hash, text->tokens.items[at].word);
        if (c->owners[at] == SAYSO_NONE)
            continue;
        if (c->owners[at] != current) {
            if (current != SAYSO_NONE)
                add_passage(c, run, current);
            current = c->owners[at];
            run.token_start = at;
        }
        run.token_end = at + 1;
    }
    if (current != SAYSO_NONE)
        add_passage(c, run, current);
    else if (!c->framed[index])
        add_passage(c, sentence, SAYSO_NONE);
}

/* Gives each passage the whole of the quotation that it is a sentence of. */
static void join_quotes(cutter *c) {
    sy_passage *passages = c->version->passages.items;
    const sy_token *tokens = c->version->text.tokens.items;
    for (uint32_t first = 0, end; first < c->version->passages.count; first = end) {
        sy_range quote = passages[first].quote;
        int32_t statement = passages[first].statement;
        for (end = first + 1; quote.token_end && end < c->version->passages.count; end++) {
            const sy_passage *next = &passages[end];
            if (next->statement != statement || !next->quote.token_end ||
                tokens[next->range.token_start].paragraph != tokens[quote.token_start].paragraph)
                break;
            quote.token_end = next->quote.token_end;
        }
        uint64_t hash = 0;
        for (uint32_t at = quote.token_start; at < quote.token_end; at++)
            if (c->owners[at] == statement && tokens[at].quote_depth && is_word(&tokens[at]))
                hash = sy_hash_join(hash, tokens[at].word);
        for (uint32_t i = first; i < end; i++) {
            passages[i].quote = quote;
            passages[i].quote_hash = hash;
        }
    }
}

void sy_version_read(sy_arena *arena, const sayso_result *result, sy_version *version) {
    *version = (sy_version){.result = result, .places = sy_places_of(arena, result)};
    sy_text *text = &version->text;
    if (!sy_text_parse(arena, result->article.text, (uint32_t)result->article.text_size, text))
        return;
    cutter c = {arena, version, SY_NEW(arena, int32_t, text->tokens.count),
                SY_NEW(arena, bool, text->sentences.count)};
    version->sentence_hashes = SY_NEW(arena, uint64_t, text->sentences.count);
    version->sources = SY_NEW(arena, sy_cited, result->source_count);
    if (arena->failed)
        return;
    for (uint32_t i = 0; i < result->source_count; i++)
        version->sources[i].partner = SAYSO_NONE;
    mark_statements(&c);
    for (uint32_t i = 0; i < text->sentences.count; i++) {
        cut_sentence(&c, i);
        sy_map_put(arena, &version->contents, version->sentence_hashes[i], 1);
    }
    for (uint32_t at = 0; at < text->tokens.count; at++)
        sy_map_put(arena, &version->contents, text->tokens.items[at].word, 1);
    join_quotes(&c);
}
