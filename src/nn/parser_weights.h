/* The parser's weights, which are built in. docs/model.md describes their file. */
#ifndef SY_PARSER_WEIGHTS_H
#define SY_PARSER_WEIGHTS_H

#include "nn/weights.h"

enum {
    SY_PARSER_LAYERS = 2,
    SY_PARSER_HIDDEN = 48,
    SY_ARC_WIDTH = 64,
    SY_DISTANCES = 32,
    SY_PARSER_OUTPUTS = 4 * SY_ARC_WIDTH + SY_DISTANCES + 32, /* the last: parts of speech */
    SY_RELATION_SCORES = 64
};

/* A lemma is a word less its last `cut` characters, and then `ending`. */
typedef struct {
    uint8_t cut;
    char ending[7];
} sy_lemma_edit;

typedef struct {
    sy_embedding words; /* rows as in the encoder */
    sy_layer layers[SY_PARSER_LAYERS];
    sy_matrix mixer, features, relations;
    const float *distances;
    const uint8_t
        *common; /* for each word, whether news nearly always writes it in small letters */

    /* Word endings, as ascending hashes, each with the index of its edit. */
    const uint32_t *endings;
    const uint16_t *ending_edits;
    uint32_t ending_count;
    const sy_lemma_edit *edits; /* the first changes nothing */
} sy_parser_weights;

/* `encoder` is the checksum of the model whose states the parser must have been trained on. */
void sy_take_parser(sy_weights *in, uint64_t encoder, uint32_t width, uint32_t word_rows,
                    sy_parser_weights *parser);

#endif
