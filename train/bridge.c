/* The library's internals that training uses, as flat arrays for bridge.py. */
#include <string.h>

#include "analyze/statements.h"
#include "syntax/lemmas.h"
#include "text/features.h"

typedef struct {
    uint64_t word;
    uint32_t start, end; /* in code points */
    uint32_t sentence, paragraph;
    uint16_t features[SY_FEATURES];
    uint8_t kind, flags, starts_window;
} bridge_token;

/* Gets a statement's source, cue and content spans as pairs of code points. */
typedef void (*bridge_observer)(const uint32_t *edges, uint32_t count, const float *evidence);

static sy_document *parse(const char *bytes, size_t size) {
    sy_document *document = sy_document_new(&(sayso_article){.text = bytes, .text_size = size});
    if (document)
        sy_text_parse(&document->arena, bytes, (uint32_t)size, &document->text);
    return document;
}

static bool finish(sy_document *document) {
    bool succeeded = document && !document->arena.failed;
    sayso_result_free((sayso_result *)document);
    return succeeded;
}

/* `out` has room for a token a byte. Returns the count, or -1 when memory ran out. */
SAYSO_API int64_t bridge_tokens(const char *bytes, size_t size, bridge_token *out) {
    sy_document *document = parse(bytes, size);
    if (!document)
        return -1;
    const sy_text *text = &document->text;
    uint32_t count = text->tokens.count, next_window = 0;
    uint16_t *rows = SY_NEW(&document->arena, uint16_t, (size_t)count * SY_FEATURES);
    if (!document->arena.failed)
        sy_feature_rows(text, rows);
    for (uint32_t i = 0; i < count && !document->arena.failed; i++) {
        const sy_token *token = &text->tokens.items[i];
        out[i] =
            (bridge_token){.word = sy_feature_word(token),
                           .start = sayso_result_code_point(&document->result, token->byte_start),
                           .end = sayso_result_code_point(&document->result, token->byte_end),
                           .sentence = token->sentence,
                           .paragraph = token->paragraph,
                           .kind = token->kind,
                           .flags = token->flags,
                           .starts_window = i == next_window};
        memcpy(out[i].features, rows + (size_t)i * SY_FEATURES, sizeof out[i].features);
        if (i == next_window)
            next_window = sy_next_window(text, i).token_end;
    }
    return finish(document) ? (int64_t)count : -1;
}

/* Decodes `rows` rows of `length` tokens each. */
SAYSO_API void bridge_best_tags(const float *scores, const uint8_t *flags, size_t rows,
                                uint32_t length, uint32_t tag_count, uint8_t *tags) {
    sy_token tokens[SY_WINDOW] = {{0}};
    for (size_t first = 0; first < rows * length; first += length) {
        for (size_t i = 0; i < length; i++)
            tokens[i].flags = flags[first + i];
        sy_best_tags(scores + first * tag_count, tag_count, tag_count, tokens, length,
                     tags + first);
    }
}

static void observe(void *context, const sy_document *document, const sy_statement *statement,
                    const sy_evidence *evidence) {
    uint32_t edges[2 * SY_WINDOW] = {0}, count = statement->content.count + 2;
    for (size_t i = 0; i < count; i++) {
        sy_range range = i == 0   ? statement->source
                         : i == 1 ? statement->cue
                                  : statement->content.items[i - 2];
        if (sy_range_empty(range))
            continue;
        sayso_span span = sy_range_span(&document->text, range);
        edges[2 * i] = sayso_result_code_point(&document->result, span.byte_start);
        edges[2 * i + 1] = sayso_result_code_point(&document->result, span.byte_end);
    }
    (*(bridge_observer *)context)(edges, 2 * count, evidence->values);
}

/* Runs the network's stage alone, and reports every statement that it considers. */
SAYSO_API bool bridge_statements(const sayso_model *model, const char *bytes, size_t size,
                                 bridge_observer observer) {
    sy_document *document = parse(bytes, size);
    sy_tagger *tagger = document ? sy_tagger_new(&document->arena, model) : NULL;
    if (tagger) {
        tagger->observe = observe;
        tagger->context = &observer;
        sy_find_statements(tagger, document);
    }
    return finish(document);
}

/* Fills the encoder's quantised state and its scale for each token. */
SAYSO_API bool bridge_states(const sayso_model *model, const char *bytes, size_t size,
                             uint8_t *levels, float *scales) {
    sy_document *document = parse(bytes, size);
    sy_tagger *tagger = document ? sy_tagger_new(&document->arena, model) : NULL;
    if (tagger)
        sy_find_statements(tagger, document);
    if (tagger && !document->arena.failed) {
        memcpy(levels, document->states.values, document->states.count * document->states.stride);
        memcpy(scales, document->states.scales, document->states.count * sizeof *scales);
    }
    return finish(document);
}

SAYSO_API sayso_status bridge_load(const char *path, sayso_model **model, sayso_error *error) {
    return sy_encoder_load(path, model, error);
}

SAYSO_API uint32_t bridge_ending_key(const uint32_t *steps, size_t count) {
    uint64_t ending = SY_HASH_START;
    for (size_t i = 0; i < count; i++)
        ending = sy_hash_step(ending, steps[i]);
    return sy_ending_key(ending);
}

SAYSO_API uint64_t bridge_fingerprint(void) { return sy_feature_fingerprint(); }

SAYSO_API uint64_t bridge_checksum(const void *bytes, size_t size) {
    return sy_model_checksum(bytes, size);
}
