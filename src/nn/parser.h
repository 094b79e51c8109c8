/* The parser's network: it reads each sentence's states from the built-in encoder, and gives each
 * token a head, a relation and a part of speech. train/parser/network.py is the same in PyTorch. */
#ifndef SY_PARSER_H
#define SY_PARSER_H

#include "nn/network.h"
#include "nn/spanning_tree.h"

typedef struct {
    uint8_t head; /* counted from the start of the sentence; the root's is itself */
    uint8_t relation, pos;
} sy_arc;

/* One thread's scratch memory. */
typedef struct {
    sy_network network;
    float *features; /* SY_PARSER_OUTPUTS a token */
    float *keys;     /* the heads' vectors, a row for each dimension */
    sy_chart *chart;
    float *relation_scores;
    uint8_t distance_classes[2 * SY_LONGEST_PARSE]; /* by a head's offset, with 0 in the middle */
} sy_parser;

bool sy_parser_init(sy_arena *arena, const sayso_model *builtin, sy_parser *parser);

/* Reads a batch of sentences, each of 1 to SY_LONGEST_PARSE tokens. */
void sy_parser_read(sy_parser *parser, const uint32_t *words, sy_rows states,
                    const sy_batch *batch);

/* The arcs of one sentence of the batch just read. They are a projective tree. */
void sy_parser_arcs(sy_parser *parser, sy_range sentence, sy_arc *arcs);

#endif
