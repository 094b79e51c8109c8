/* The sentence encoder: a vector for each token in its context. Their mean is the vector of a
 * sentence, or of any part of it. train/sentences/network.py is the same in PyTorch. */
#ifndef SY_MEANING_H
#define SY_MEANING_H

#include "nn/network.h"

enum { SY_MEANING_WIDTH = 128, SY_MEANING_HIDDEN = 64, SY_MEANING_LAYERS = 2 };

typedef struct {
    float values[SY_MEANING_WIDTH];
} sy_vector;

/* The weights, used where they lie in the program, and one thread's scratch memory. */
typedef struct {
    uint32_t vocabulary_size;
    const uint64_t *vocabulary; /* ascending; word i has row i + 1, and any other row 0 */
    sy_embedding words;
    sy_layer layers[SY_MEANING_LAYERS];
    sy_matrix projection;
    sy_network network;
} sy_meaning_encoder;

/* `builtin` lends its kernel. False when memory ran out. */
bool sy_meaning_encoder_init(sy_arena *arena, const sayso_model *builtin,
                             sy_meaning_encoder *encoder);

/* All words that the encoder does not know look alike to it. */
bool sy_knows_meaning(const sy_meaning_encoder *encoder, const sy_token *token);

/* Fills a vector for each of up to SY_WINDOW tokens. */
void sy_encode_meaning(sy_meaning_encoder *encoder, const sy_token *tokens, uint32_t count,
                       sy_vector *vectors);

void sy_add_vector(sy_vector *sum, const sy_vector *vector, float scale);
float sy_dot(const sy_vector *a, const sy_vector *b);
/* Of length 1, so that the product of two is their cosine; or else zero. */
sy_vector sy_unit_vector(const sy_vector *vector);

#endif
