#include "nn/transformer.h"

#include <math.h>
#include <string.h>

#include "nn/decode.h"
#include "nn/dot_product.h"

enum { WIDTH = 384, WIDE = 4 * WIDTH, HEAD_WIDTH = 32, ATTENTION = 3 * WIDTH };

typedef struct sy_transformer_scratch {
    float state[SY_MOST_PIECES][WIDTH], attended[SY_MOST_PIECES][WIDTH];
    float products[SY_MOST_PIECES * WIDE];
    uint8_t levels[SY_MOST_PIECES * WIDE];
    float scales[SY_MOST_PIECES];
    float keys[HEAD_WIDTH * SY_MOST_PIECES],
        shares[SY_MOST_PIECES * SY_MOST_PIECES]; /* of one head */
    sy_piece_scores scores[SY_MOST_PIECES];
} scratch;

/* ---- The file, which train/transformer/export.py writes ---- */

static sy_layer_norm take_layer_norm(sy_weights *in) {
    const float *gains = sy_take_floats(in, WIDTH);
    return (sy_layer_norm){gains, sy_take_floats(in, WIDTH)};
}

bool sy_transformer_init(sy_arena *arena, const sy_kernel *kernel, const char *weights, size_t size,
                         sy_transformer *transformer) {
    sy_weights in = {weights, weights + size, NULL, arena};
    uint32_t count = *(const uint32_t *)sy_take_bytes(&in, sizeof count);
    size_t rows = SY_SPELLED_PIECES + count;
    transformer->kernel = kernel;
    transformer->vocabulary =
        (sy_piece_vocabulary){sy_take_bytes(&in, count * sizeof count), count};
    transformer->piece_rows = sy_take_bytes(&in, rows * WIDTH / 4);
    transformer->piece_scales = sy_take_floats(&in, rows);
    transformer->positions = sy_take_embedding(&in, SY_MOST_PIECES, WIDTH);
    transformer->marks = sy_take_embedding(&in, SY_MARK_ROWS, WIDTH);
    transformer->after_embedding = take_layer_norm(&in);
    for (size_t i = 0; i < SY_TRANSFORMER_LAYERS; i++) {
        sy_transformer_layer *layer = &transformer->layers[i];
        layer->attention = sy_take_packed_matrix(&in, WIDTH, ATTENTION);
        layer->attended = sy_take_packed_matrix(&in, WIDTH, WIDTH);
        layer->widen = sy_take_packed_matrix(&in, WIDTH, WIDE);
        layer->narrow = sy_take_packed_matrix(&in, WIDE, WIDTH);
        layer->after_attention = take_layer_norm(&in);
        layer->after_narrowing = take_layer_norm(&in);
        layer->interest = sy_take_floats(&in, WIDTH + 1);
    }
    transformer->scores = sy_take_packed_matrix(&in, WIDTH, SY_PIECE_SCORES);
    sy_take_end(&in);
    transformer->scratch = SY_SCRATCH(arena, scratch, 1);
    return transformer->scratch && !in.fault;
}

/* ---- The layers ---- */

static void layer_norm(float *restrict state, sy_layer_norm norm) {
    float mean = 0;
    for (size_t i = 0; i < WIDTH; i += 4)
        mean += (state[i] + state[i + 1] + (state[i + 2] + state[i + 3])) / WIDTH;
    for (size_t i = 0; i < WIDTH; i++)
        state[i] -= mean;
    float scale = 1 / sqrtf(sy_dot_product(state, state, WIDTH) / WIDTH + 1e-12F);
    for (size_t i = 0; i < WIDTH; i++)
        state[i] = state[i] * scale * norm.gains[i] + norm.shifts[i];
}

static void apply(const sy_transformer *self, const sy_matrix *matrix, const float *rows,
                  uint32_t count, float *out, bool add) {
    scratch *work = self->scratch;
    size_t width = matrix->inputs;
    self->kernel->normalize(rows, matrix->inputs, count, work->levels, work->scales);
    for (size_t i = 0; i < count; i++, rows += width)
        work->scales[i] *= sqrtf(sy_dot_product(rows, rows, width) / (float)width);
    sy_rows in = {.values = work->levels, .stride = width, .scales = work->scales, .count = count};
    sy_multiply(self->kernel, matrix, in, out, add);
}

static void embed(const sy_transformer *self, sy_piece piece, size_t position, float *state) {
    static const float LEVELS[] = {-10, -3, 3, 10}; /* the best four for a normal distribution */
    const uint8_t *row = self->piece_rows + (size_t)piece.row * WIDTH / 4;
    for (size_t i = 0; i < WIDTH; i++)
        state[i] = LEVELS[row[i / 4] >> i % 4 * 2 & 3] * self->piece_scales[piece.row];
    self->kernel->add_scaled(self->positions.rows + position * WIDTH,
                             self->positions.scales[position], WIDTH, state);
    for (size_t i = 0; i < SY_PIECE_MARKS; i++)
        self->kernel->add_scaled(self->marks.rows + (size_t)piece.marks[i] * WIDTH,
                                 self->marks.scales[piece.marks[i]], WIDTH, state);
    layer_norm(state, self->after_embedding);
}

/* The head that has the numbers from `first` on. Its queries come scaled. */
static void attend(const sy_transformer *self, size_t first, uint32_t count) {
    scratch *work = self->scratch;
    size_t columns = sy_whole_columns(count);
    memset(work->keys, 0, HEAD_WIDTH * columns * sizeof *work->keys);
    for (size_t i = 0; i < count; i++) {
        const float *key = work->products + i * ATTENTION + WIDTH + first;
        for (size_t k = 0; k < HEAD_WIDTH; k++)
            work->keys[k * columns + i] = key[k];
    }
    sy_float_rows queries = {work->products + first, ATTENTION, count};
    sy_float_rows keys = {work->keys, columns, HEAD_WIDTH};
    sy_float_rows values = {work->products + 2 * (size_t)WIDTH + first, ATTENTION, count};
    self->kernel->multiply_floats(queries, keys, columns, work->shares, columns);
    for (size_t i = 0; i < count; i++)
        sy_softmax(work->shares + i * columns, count);
    self->kernel->multiply_floats((sy_float_rows){work->shares, columns, count}, values, HEAD_WIDTH,
                                  (float *)work->attended + first, WIDTH);
}

static void run_layer(const sy_transformer *self, const sy_transformer_layer *layer,
                      uint32_t count) {
    scratch *work = self->scratch;
    float *state = (float *)work->state, *products = work->products;
    apply(self, &layer->attention, state, count, products, false);
    for (size_t first = 0; first < WIDTH; first += HEAD_WIDTH)
        attend(self, first, count);
    apply(self, &layer->attended, (const float *)work->attended, count, state, true);
    for (size_t i = 0; i < count; i++)
        layer_norm(work->state[i], layer->after_attention);
    apply(self, &layer->widen, state, count, products, false);
    self->kernel->gelu(products, (size_t)count * WIDE);
    apply(self, &layer->narrow, products, count, state, true);
    for (size_t i = 0; i < count; i++)
        layer_norm(work->state[i], layer->after_narrowing);
}

static bool is_of_interest(const scratch *work, const sy_transformer_layer *layer, uint32_t count) {
    for (size_t i = 0; i < count; i++)
        if (sy_dot_product(work->state[i], layer->interest, WIDTH) + layer->interest[WIDTH] >= 0)
            return true;
    return false;
}

const sy_piece_scores *sy_transform(sy_transformer *transformer, const sy_pieces *pieces,
                                    bool may_stop) {
    scratch *work = transformer->scratch;
    for (size_t i = 0; i < pieces->count; i++)
        embed(transformer, pieces->items[i], i, work->state[i]);
    for (size_t i = 0; i < SY_TRANSFORMER_LAYERS; i++) {
        const sy_transformer_layer *layer = &transformer->layers[i];
        run_layer(transformer, layer, pieces->count);
        if (may_stop && !is_of_interest(work, layer, pieces->count))
            return NULL;
    }
    apply(transformer, &transformer->scores, (const float *)work->state, pieces->count,
          (float *)work->scores, false);
    return work->scores;
}
