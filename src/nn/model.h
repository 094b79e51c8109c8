/* A model's weights in memory. docs/model.md describes the file, and train/export.py writes it. */
#ifndef SY_MODEL_H
#define SY_MODEL_H

#include "nn/labels.h"
#include "nn/parser_weights.h"
#include "sayso.h"
#include "text/text.h"

enum {
    SY_MODEL_FORMAT = 1,
    SY_MOST_LAYERS = 8,
    SY_WIDEST_LAYER = 1024,
    /* Tag 0 is outside; a span of label n has 2n - 1 on its first token and 2n on the rest. */
    SY_ROLE_TAGS = 2 * SY_ROLES - 1,
    SY_ENTITY_TAGS = 2 * SY_ENTITY_TYPES - 1,
    SY_STORED_SCORES = 64, /* a token's: roles, entities, parts of speech, padding */
    SY_SCORES =
        SY_OUTPUT_STEP, /* the parts of speech only help training, so this many are worked out */
    SY_WORD_INDEX_BITS = 14,
    SY_PAIR_ROWS = 96,
    SY_EVIDENCE = 16
};

struct sayso_model {
    uint32_t width, hidden, layer_count, link_width, vocabulary_size;
    const uint64_t *vocabulary; /* ascending; word i has row i + 1, and any other row 0 */
    uint32_t *first_word; /* for each value of a hash's top SY_WORD_INDEX_BITS, and one more */
    sy_embedding words, features;
    sy_matrix window[3]; /* the convolution: the token before, the token, the token after */
    sy_layer layers[SY_MOST_LAYERS];
    sy_matrix scores;
    sy_matrix span_edges[2];             /* from a span's first and last token to query and key */
    const float *pair_rows, *pair_score; /* the pointer's embeddings and its last layer */
    const float *calibration;            /* a weight for each piece of evidence */
    const float *least_confidence;

    /* The parser and the classifiers read the built-in encoder, so a user's model keeps that
     * beside it. The built-in model points at itself. */
    sayso_model *builtin;
    sy_parser_weights parser; /* of the built-in model only */

    const sy_kernel *kernel;
    uint64_t checksum;

    char hash[17];
    sy_arena arena;
};

/* Loads a copy of a model file's bytes. `name` is for messages. */
sayso_status sy_model_from_memory(const char *name, const void *bytes, size_t size,
                                  sayso_model **model, sayso_error *error);

/* For training: loads a file with no parser, so that it can only run the encoder. */
sayso_status sy_encoder_load(const char *path, sayso_model **model, sayso_error *error);

/* The checksum of everything after a file's header. */
uint64_t sy_model_checksum(const void *bytes, size_t size);

#endif
