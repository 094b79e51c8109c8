/* Cuts a result into passages. It uses only the public result, which may have been read back. */
#include "diff/version.h"

#include <stdlib.h>
#include <string.h>

#include "lang/diff.h"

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
static void claim(cutter *c, sayso_spans spans, int32_t holder, int32_t statement) {
    const sy_text *text = &c->version->text;
    for (uint32_t i = 0; i < spans.count; i++) {
        uint32_t end = first_token_from(text, spans.items[i].byte_end);
        for (uint32_t at = first_token_from(text, spans.items[i].byte_start);
             at < end && c->owners[at] == holder; at++)
            c->owners[at] = statement;
    }
}

static void flag_tokens(const sy_text *text, sayso_span span, bool *flags) {
    for (uint32_t at = first_token_from(text, span.byte_start);
         at < text->tokens.count && text->tokens.items[at].byte_start < span.byte_end; at++)
        flags[at] = true;
}

uint32_t sy_parties_of(const sayso_result *result, int32_t statement, int32_t *parties) {
    uint32_t count = 0;
    for (int depth = 0; statement != SAYSO_NONE && depth < SY_MOST_PARTIES; depth++) {
        const sayso_statement *own = &result->statements[statement];
        for (uint32_t i = 0; i <= own->co_speaker_count && count < SY_MOST_PARTIES; i++) {
            parties[count] = i ? own->co_speakers[i - 1] : own->speaker;
            count += parties[count] != SAYSO_NONE;
        }
        statement = own->within;
    }
    return count;
}

/* A statement inside another takes its words from that one, unless they are part of a quotation,
 * which is compared whole. What is only thought, or was never said, is the writer's. */
static void mark_statement(cutter *c, int32_t index) {
    const sayso_result *result = c->version->result;
    const sayso_statement *statement = &result->statements[index];
    const sy_text *text = &c->version->text;
    uint32_t cue = statement->cue.count ? first_token_from(text, statement->cue.items[0].byte_start)
                                        : text->tokens.count;
    bool has_cue = cue < text->tokens.count;
    if (statement->mode != SAYSO_MODE_SAID ||
        (statement->within != SAYSO_NONE &&
         (!has_cue || c->owners[cue] != statement->within || text->tokens.items[cue].quote_depth)))
        return;
    claim(c, statement->content.count ? statement->content : statement->cue, statement->within,
          index);
    if (statement->within != SAYSO_NONE) {
        claim(c, statement->source, statement->within, SAYSO_NONE);
        claim(c, statement->cue, statement->within, SAYSO_NONE);
    }
    if (has_cue)
        c->framed[text->tokens.items[cue].sentence] = true;
    int32_t parties[SY_MOST_PARTIES];
    for (uint32_t i = sy_parties_of(result, index, parties); i--;) {
        sy_cited *source = &c->version->sources[parties[i]];
        source->statement = source->heard ? source->statement : (uint32_t)index;
        source->heard = true;
    }
}

static sy_voice_kind voice_of(const sayso_result *result, int32_t statement) {
    int32_t parties[SY_MOST_PARTIES];
    for (uint32_t i = sy_parties_of(result, statement, parties); i--;)
        if (sy_voice_kind_of(&result->sources[parties[i]]) == SY_VOICE_UNNAMED)
            return SY_VOICE_UNNAMED;
    return result->statements[statement].speaker == SAYSO_NONE ? SY_VOICE_UNKNOWN : SY_VOICE_NAMED;
}

bool sy_same_speaker(const sy_version *version, const sy_version *other, const sy_passage *a,
                     const sy_passage *b) {
    if (a->speaker == SAYSO_NONE || b->speaker == SAYSO_NONE)
        return false;
    const sayso_statement *theirs = &other->result->statements[b->statement];
    int32_t partner = version->sources[a->speaker].partner;
    bool same = partner == b->speaker;
    for (uint32_t i = 0; i < SY_MIN(theirs->co_speaker_count, SY_MOST_PARTIES); i++)
        same |= partner == theirs->co_speakers[i];
    return same;
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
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
        passage.voice = voice_of(result, statement);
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

static void read_sources(sy_arena *arena, sy_version *version) {
    for (uint32_t i = 0; i < version->result->source_count; i++) {
        const sayso_source *source = &version->result->sources[i];
        sy_arena scratch = {0};
        version->sources[i] =
            (sy_cited){.partner = SAYSO_NONE, .name = sy_person_name_of(&scratch, source->name)};
        arena->failed |= scratch.failed;
        sy_arena_free(&scratch);
        for (uint32_t k = 0; k < source->mentions.count; k++)
            flag_tokens(&version->text, source->mentions.items[k], version->mentioned);
    }
}

uint32_t sy_calendar_number(const sy_text *text, uint32_t at) {
    enum { MONTHS = 12 };
    const sy_token *token = &text->tokens.items[at];
    if (!(token->flags & SY_CAPITALIZED))
        return 0;
    size_t size = token->byte_end - token->byte_start - (text->bytes[token->byte_end - 1] == '.');
    int month = sy_lookup(SY_LEX_MONTHS, sy_word(text->bytes + token->byte_start, size));
    int day = sy_lookup(SY_LEX_WEEKDAYS, token->word);
    bool in_name = at + 1 < text->tokens.count && token[1].flags & SY_CAPITALIZED &&
                   !(token[1].flags & SY_STARTS_SENTENCE);
    return (uint32_t)(day > 0 ? MONTHS + day : month > 0 && !in_name ? month : 0);
}

/* The result lists only the dates that could be worked out, so "Friday" and "June 3" may be
 * missing. A source called May is no month. */
static void flag_dates(sy_version *version) {
    const sy_text *text = &version->text;
    const sy_token *tokens = text->tokens.items;
    for (uint32_t i = 0; i < version->result->date_count; i++)
        flag_tokens(text, version->result->dates[i].span, version->dated);
    for (uint32_t at = 0; at < text->tokens.count; at++) {
        version->dated[at] |=
            sy_has_feature(SY_LEX_SMALL_WORDS, tokens[at].word, SY_SMALL_WORDS_DAY);
        if (version->mentioned[at] || !sy_calendar_number(text, at))
            continue;
        for (uint32_t near = at ? at - 1 : 0; near <= at + 1 && near < text->tokens.count; near++)
            version->dated[near] |= near == at || tokens[near].kind == SY_TOKEN_NUMBER;
    }
}

void sy_version_read(sy_arena *arena, const sayso_result *result, sy_version *version) {
    const sayso_article *article = &result->article;
    *version = (sy_version){result, .lines = sy_lines_of(arena, article->text, article->text_size)};
    sy_text *text = &version->text;
    if (!sy_text_parse(arena, article->text, (uint32_t)article->text_size, text))
        return;
    cutter c = {arena, version, SY_NEW(arena, int32_t, text->tokens.count),
                SY_NEW(arena, bool, text->sentences.count)};
    version->sentence_hashes = SY_NEW(arena, uint64_t, text->sentences.count);
    version->sources = SY_NEW(arena, sy_cited, result->source_count);
    version->dated = SY_NEW(arena, bool, text->tokens.count);
    version->mentioned = SY_NEW(arena, bool, text->tokens.count);
    if (arena->failed)
        return;
    read_sources(arena, version);
    flag_dates(version);
    for (uint32_t at = 0; at < text->tokens.count; at++) {
        const sy_token *token = &text->tokens.items[at];
        c.owners[at] = SAYSO_NONE;
        sy_map_put(arena, &version->contents, token->word, 1);
        if (token->flags & SY_CAPITALIZED && !sy_opens_sentence(text, at))
            sy_map_put(arena, &version->capitalized, token->word, 1);
    }
    for (uint32_t i = 0; i < result->statement_count; i++)
        mark_statement(&c, (int32_t)i);
    for (uint32_t i = 0; i < text->sentences.count; i++) {
        cut_sentence(&c, i);
        sy_map_put(arena, &version->contents, version->sentence_hashes[i], 1);
    }
    join_quotes(&c);
}
