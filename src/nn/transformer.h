/* A small BERT, for what takes more than grammar to tell. It is built in and used where it lies.
 * train/transformer/network.py is the same in PyTorch. */
#ifndef SY_TRANSFORMER_H
#define SY_TRANSFORMER_H

#include "nn/weights.h"
#include "nn/word_pieces.h"

enum {
    SY_TRANSFORMER_LAYERS = 5,
    SY_MOST_PIECES = 128,
    SY_PIECE_MARKS = 3,
    SY_MARK_ROWS = 64,
    SY_PIECE_SCORES = SY_OUTPUT_STEP
};

/* The embeddings of its marks are added to a piece's own. */
typedef struct {
    uint16_t row, marks[SY_PIECE_MARKS];
} sy_piece;

typedef struct {
    sy_piece items[SY_MOST_PIECES];
    uint32_t count;
} sy_pieces;

typedef struct {
    float values[SY_PIECE_SCORES];
} sy_piece_scores;

typedef struct {
    const float *gains, *shifts;
} sy_layer_norm;

typedef struct {
    sy_matrix attention, attended, widen, narrow; /* the first gives queries, keys and values */
    sy_layer_norm after_attention, after_narrowing;
    const float *interest; /* a weight for each part of a piece's state, then a bias */
} sy_transformer_layer;

/* The weights, and one thread's scratch memory. */
typedef struct {
    const sy_kernel *kernel;
    sy_piece_vocabulary vocabulary;
    const uint8_t *piece_rows; /* four numbers to a byte */
    const float *piece_scales;
    sy_embedding positions, marks;
    sy_layer_norm after_embedding;
    sy_transformer_layer layers[SY_TRANSFORMER_LAYERS];
    sy_matrix scores;
    struct sy_transformer_scratch *scratch;
} sy_transformer;

/* `weights` is aligned to 64 bytes. False when memory ran out. */
bool sy_transformer_init(sy_arena *arena, const sy_kernel *kernel, const char *weights, size_t size,
                         sy_transformer *transformer);

/* The scores of each piece, until the next call. Most text is of no interest, and with `may_stop`
 * this returns NULL after the first layer that finds it so. */
const sy_piece_scores *sy_transform(sy_transformer *transformer, const sy_pieces *pieces,
                                    bool may_stop);

#endif
