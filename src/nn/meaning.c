#include "nn/meaning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/asset.h"
#include "nn/dot_product.h"
#include "text/features.h"

SY_ASSET(sy_meaning_weights);

typedef struct {
    char magic[8];
    uint32_t vocabulary_size;
} header;

bool sy_meaning_encoder_init(sy_arena *arena, const sayso_model *builtin,
                             sy_meaning_encoder *encoder) {
    sy_weights in = {sy_meaning_weights, sy_meaning_weights + sy_meaning_weights_size, NULL, arena};
    uint32_t size = ((const header *)sy_take_bytes(&in, sizeof(header)))->vocabulary_size;
    encoder->vocabulary_size = size;
    encoder->vocabulary = sy_take_bytes(&in, size * sizeof *encoder->vocabulary);
    encoder->words = sy_take_embedding(&in, size + 1, SY_MEANING_WIDTH);
    for (size_t i = 0; i < SY_MEANING_LAYERS; i++)
        encoder->layers[i] = sy_take_layer(&in, SY_MEANING_WIDTH, SY_MEANING_HIDDEN);
    encoder->projection = sy_take_matrix(&in, SY_MEANING_WIDTH, SY_MEANING_WIDTH);
    sy_take_end(&in);
    return sy_network_init(arena, builtin, &encoder->network) && !in.fault;
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static size_t row_of(const sy_meaning_encoder *encoder, const sy_token *token) {
    uint64_t word = sy_feature_word(token);
    const uint64_t *found =
        bsearch(&word, encoder->vocabulary, encoder->vocabulary_size, sizeof word, by_value);
    return found ? (size_t)(found - encoder->vocabulary) + 1 : 0;
}

bool sy_knows_meaning(const sy_meaning_encoder *encoder, const sy_token *token) {
    return row_of(encoder, token) > 0;
}

void sy_encode_meaning(sy_meaning_encoder *encoder, const sy_token *tokens, uint32_t count,
                       sy_vector *vectors) {
    sy_network *network = &encoder->network;
    memset(network->state, 0, count * sizeof *vectors);
    for (size_t i = 0; i < count; i++)
        sy_add_row(network->model, &encoder->words, row_of(encoder, &tokens[i]),
                   network->state + i * SY_MEANING_WIDTH);
    sy_network_normalize(network, 0, count);
    for (size_t i = 0; i < SY_MEANING_LAYERS; i++)
        sy_network_recur(network, &encoder->layers[i], &(sy_batch){{{0, count}}, 1, count});
    sy_multiply(network->model->kernel, &encoder->projection, sy_network_rows(network, 0, count),
                (float *)vectors, false);
}

void sy_add_vector(sy_vector *restrict sum, const sy_vector *restrict vector, float scale) {
    for (size_t i = 0; i < SY_MEANING_WIDTH; i++)
        sum->values[i] += vector->values[i] * scale;
}

float sy_dot(const sy_vector *a, const sy_vector *b) {
    return sy_dot_product(a->values, b->values, SY_MEANING_WIDTH);
}

sy_vector sy_unit_vector(const sy_vector *vector) {
    sy_vector unit = {{0}};
    float length = sqrtf(sy_dot(vector, vector));
    sy_add_vector(&unit, vector, length > 0 ? 1 / length : 0);
    return unit;
}
