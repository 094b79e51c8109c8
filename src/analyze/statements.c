#include "analyze/statements.h"

#include <string.h>

#include "text/features.h"

sy_tagger *sy_tagger_new(sy_arena *arena, const sayso_model *model) {
    sy_tagger *tagger = SY_NEW(arena, sy_tagger, 1);
    if (!tagger)
        return NULL;
    tagger->scores = SY_SCRATCH(arena, float, SY_WINDOW *SY_SCORES);
    tagger->vectors = SY_SCRATCH(arena, float, SY_WINDOW * 2 * model->link_width);
    const sayso_model *builtin = model->builtin ? model->builtin : model;
    sy_parser_init(arena, builtin, &tagger->parser);
    tagger->network = &tagger->parser.network;
    if (model != builtin && (tagger->network = SY_NEW(arena, sy_network, 1)))
        sy_network_init(arena, model, tagger->network);
    return arena->failed ? NULL : tagger;
}

static sy_range shifted(sy_range range, sy_range window) {
    return (sy_range){range.token_start + window.token_start, range.token_end + window.token_start};
}

/* Decodes the scores from `first` on into the tagger's spans, and returns their number. */
static uint32_t decode(sy_tagger *tagger, const sy_document *document, sy_range window,
                       uint32_t first, uint32_t tag_count) {
    uint32_t count = window.token_end - window.token_start;
    sy_best_tags(tagger->scores + first, SY_SCORES, tag_count,
                 document->text.tokens.items + window.token_start, count, tagger->tags);
    return sy_tagged_spans(tagger->tags, count, tagger->spans);
}

static void add_entities(sy_tagger *tagger, sy_document *document, sy_range window) {
    for (uint32_t at = window.token_start; at < window.token_end; at++)
        document->tagged_at[at] = SAYSO_NONE;
    uint32_t count = decode(tagger, document, window, SY_ROLE_TAGS, SY_ENTITY_TAGS);
    for (uint32_t i = 0; i < count; i++) {
        sy_tagged_name entity = {shifted(tagger->spans[i].range, window), tagger->spans[i].label};
        if (!SY_PUSH(&document->arena, document->tagged, entity))
            return;
        for (uint32_t at = entity.range.token_start; at < entity.range.token_end; at++) {
            document->tagged_at[at] = (int32_t)document->tagged.count - 1;
            document->tree.nodes[at].entity = (uint8_t)entity.type;
        }
    }
}

static bool has_word(const sy_token *tokens, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (tokens[at].kind == SY_TOKEN_WORD || tokens[at].kind == SY_TOKEN_NUMBER)
            return true;
    return false;
}

static void chain_contents(sy_tagger *tagger, const sy_token *tokens, uint32_t span_count) {
    for (uint32_t i = 0; i < span_count; i++)
        tagger->next_content[i] = SAYSO_NONE;
    for (uint32_t i = span_count; i-- > 0;) {
        int32_t cue = tagger->links[i].target;
        if (tagger->spans[i].label == SY_ROLE_CONTENT && cue != SAYSO_NONE &&
            has_word(tokens, tagger->spans[i].range)) {
            tagger->next_content[i] = tagger->next_content[cue];
            tagger->next_content[cue] = (int32_t)i;
        }
    }
}

static float confidence_of(const sayso_model *model, const sy_evidence *evidence) {
    float odds = 0;
    for (size_t i = 0; i < SY_EVIDENCE; i++)
        odds += evidence->values[i] * model->calibration[i];
    return 1 / (1 + sy_exp(-odds));
}

/* Whether the tagger only broke off for a few words in the middle of one reported clause. */
static bool is_stumble(const sy_text *text, sy_range first, sy_range second) {
    enum { LONGEST_GAP = 4 };
    const sy_token *end = &text->tokens.items[first.token_end - 1];
    const sy_token *start = &text->tokens.items[second.token_start];
    return start - end <= LONGEST_GAP + 1 && end->sentence == start->sentence &&
           end->kind != SY_TOKEN_CLOSE_QUOTE && start->kind != SY_TOKEN_OPEN_QUOTE;
}

static void add_statement(sy_tagger *tagger, sy_document *document, sy_range window, uint32_t cue) {
    const sayso_model *model = tagger->network->model;
    sy_evidence evidence =
        sy_gather_evidence(tagger, document->text.tokens.items + window.token_start,
                           window.token_end - window.token_start, cue);
    sy_statement statement = {.cue = shifted(tagger->spans[cue].range, window),
                              .speaker = SAYSO_NONE,
                              .via = SAYSO_NONE,
                              .confidence = confidence_of(model, &evidence)};
    if (tagger->links[cue].target != SAYSO_NONE)
        statement.source = shifted(tagger->spans[tagger->links[cue].target].range, window);
    for (int32_t i = tagger->next_content[cue], before = (int32_t)cue; i != SAYSO_NONE;
         before = i, i = tagger->next_content[i]) {
        sy_range range = shifted(tagger->spans[i].range, window);
        if (statement.content.count && i == before + 1 &&
            is_stumble(&document->text, shifted(tagger->spans[before].range, window), range))
            statement.content.items[statement.content.count - 1].token_end = range.token_end;
        else if (!SY_PUSH(&document->arena, statement.content, range))
            return;
    }
    if (tagger->observe)
        tagger->observe(tagger->context, document, &statement, &evidence);
    if (statement.confidence >= *model->least_confidence)
        SY_PUSH(&document->arena, document->statements, statement);
}

static void add_statements(sy_tagger *tagger, sy_document *document, sy_range window,
                           sy_rows states) {
    const sy_token *tokens = document->text.tokens.items + window.token_start;
    uint32_t count = decode(tagger, document, window, 0, SY_ROLE_TAGS);
    sy_link_spans(tagger->network->model, states, tokens, tagger->spans, count, tagger->vectors,
                  tagger->links);
    chain_contents(tagger, tokens, count);
    for (size_t i = 0; i < window.token_end - window.token_start; i++)
        sy_softmax(tagger->scores + i * SY_SCORES, SY_ROLE_TAGS);
    for (uint32_t i = 0; i < count; i++)
        if (tagger->spans[i].label == SY_ROLE_CUE && tagger->next_content[i] != SAYSO_NONE)
            add_statement(tagger, document, window, i);
}

/* The network has just read the batch, whose row 0 is the token `start`. */
static void tag_windows(sy_tagger *tagger, sy_document *document, uint32_t start,
                        const sy_batch *batch) {
    const sayso_model *model = tagger->network->model;
    for (const sy_range *rows = batch->sequences; rows < batch->sequences + batch->count; rows++) {
        sy_range window = {start + rows->token_start, start + rows->token_end};
        sy_rows states = sy_rows_in(sy_network_rows(tagger->network, 0, batch->rows), *rows);
        sy_multiply(model->kernel, &model->scores, states, tagger->scores, false);
        add_entities(tagger, document, window);
        add_statements(tagger, document, window, states);
    }
}

void sy_find_statements(sy_tagger *tagger, sy_document *document) {
    const sy_text *text = &document->text;
    sy_arena *arena = &document->arena;
    uint32_t count = text->tokens.count;
    sy_network *builtin = &tagger->parser.network;
    size_t width = builtin->model->width;
    uint16_t *features = SY_NEW(arena, uint16_t, (size_t)count * SY_FEATURES);
    uint8_t *levels = SY_SCRATCH(arena, uint8_t, count * width);
    float *scales = SY_NEW(arena, float, count);
    document->encoder = builtin->model;
    document->states = (sy_rows){levels, width, scales, count, false};
    document->tree = (sy_tree){text, SY_NEW(arena, sy_node, count), count};
    document->tagged_at = SY_NEW(arena, int32_t, count);
    document->word_rows = sy_word_rows(arena, builtin->model, text);
    const uint32_t *words = builtin == tagger->network
                                ? document->word_rows
                                : sy_word_rows(arena, tagger->network->model, text);
    if (arena->failed)
        return;
    sy_feature_rows(text, features);
    for (uint32_t start = 0; start < count && !arena->failed;) {
        sy_batch batch = sy_next_batch(text, start, sy_next_window);
        const uint16_t *rows = features + (size_t)start * SY_FEATURES;
        sy_network_run(tagger->network, words + start, rows, &batch);
        if (builtin != tagger->network)
            sy_network_run(builtin, document->word_rows + start, rows, &batch);
        memcpy(levels + start * width, builtin->levels, batch.rows * width);
        memcpy(scales + start, builtin->scales, batch.rows * sizeof *scales);
        tag_windows(tagger, document, start, &batch);
        start += batch.rows;
    }
    sy_sort_statements(document);
}
