#include "nn/classifier.h"

#include <string.h>

#include "nn/decode.h"

/* The start of a head's file, which train/heads/export.py writes. */
typedef struct {
    uint64_t encoder; /* the checksum of the model whose states it was trained on */
    uint32_t slot_count, feature_count, hidden, class_count;
} header;

void sy_example_start(sy_example *example, const sayso_model *encoder, sy_rows states) {
    *example = (sy_example){.encoder = encoder, .states = states};
}

void sy_add_state(sy_example *example, uint32_t slot, uint32_t at) {
    if (at >= example->states.count)
        return;
    uint8_t levels[SY_SLOT_WIDTH]; /* a copy cannot alias the slot, so the loop is vectorised */
    memcpy(levels, example->states.values + at * example->states.stride, sizeof levels);
    float scale = example->states.scales[at];
    for (size_t i = 0; i < SY_SLOT_WIDTH; i++)
        example->slots[slot][i] += (float)(levels[i] - SY_ZERO) * scale;
    example->filled[slot] = true;
}

void sy_add_embedding(sy_example *example, uint32_t slot, uint64_t word) {
    const sayso_model *encoder = example->encoder;
    size_t row = sy_word_row(encoder, word);
    if (!row)
        return;
    encoder->kernel->add_scaled(encoder->words.rows + row * SY_SLOT_WIDTH,
                                encoder->words.scales[row], SY_SLOT_WIDTH, example->slots[slot]);
    example->filled[slot] = true;
}

void sy_add_feature(sy_example *example, uint64_t name, uint64_t value) {
    uint32_t feature = (uint32_t)sy_hash_join(name, value);
    for (uint32_t i = 0; i < example->feature_count; i++)
        if (example->features[i] == feature)
            return;
    if (example->feature_count < SY_MOST_FEATURES)
        example->features[example->feature_count++] = feature;
}

float sy_slot_levels(const sy_example *example, uint32_t slot, uint8_t levels[SY_SLOT_WIDTH]) {
    float scale;
    example->encoder->kernel->normalize(example->slots[slot], SY_SLOT_WIDTH, 1, levels, &scale);
    return scale;
}

static void add_slots(sy_weights *in, const header *head, const sy_example *example,
                      float *hidden) {
    for (uint32_t slot = 0; slot < head->slot_count; slot++) {
        sy_matrix matrix = sy_take_packed_matrix(in, SY_SLOT_WIDTH, head->hidden);
        if (!example->filled[slot])
            continue;
        uint8_t levels[SY_SLOT_WIDTH];
        float scale = sy_slot_levels(example, slot, levels);
        sy_rows row = {levels, SY_SLOT_WIDTH, &scale, 1, false};
        sy_multiply(example->encoder->kernel, &matrix, row, hidden, true);
    }
}

/* A feature that training did not see adds nothing. The tables are seldom in the cache, so all the
 * binary searches take each step together, and rows are asked for before any is added. */
static void add_features(sy_weights *in, const header *head, const sy_example *example,
                         float *hidden) {
    const uint32_t *known =
        sy_take_bytes(in, (size_t)head->feature_count * sizeof *known); /* ascending */
    const int8_t *table = sy_take_bytes(in, (size_t)head->feature_count * head->hidden);
    const float *scales = sy_take_bytes(in, (size_t)head->feature_count * sizeof *scales);
    size_t rows[SY_MOST_FEATURES] = {0}, count = head->feature_count ? example->feature_count : 0;
    for (size_t left = head->feature_count; left > 1; left -= left / 2)
        for (size_t i = 0; i < count; i++)
            rows[i] += (known[rows[i] + left / 2] <= example->features[i]) * (left / 2);
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (known[rows[i]] == example->features[i])
            rows[found++] = rows[i];
    for (size_t i = 0; i < found; i++) {
        __builtin_prefetch(scales + rows[i]);
        for (size_t unit = 0; unit < head->hidden; unit += SY_CACHE_LINE)
            __builtin_prefetch(table + rows[i] * head->hidden + unit);
    }
    for (size_t i = 0; i < found; i++)
        example->encoder->kernel->add_scaled(table + rows[i] * head->hidden, scales[rows[i]],
                                             head->hidden, hidden);
}

uint32_t sy_predict(const char *head, size_t size, const sy_example *example,
                    float probabilities[SY_MOST_CLASSES]) {
    sy_weights in = {head, head + size};
    const header *shape = sy_take_bytes(&in, sizeof *shape);
    size_t units = shape->hidden, classes = shape->class_count;
    float hidden[SY_WIDEST_HEAD], active[SY_WIDEST_HEAD] = {0};
    memcpy(hidden, sy_take_bytes(&in, units * sizeof *hidden), units * sizeof *hidden);
    add_slots(&in, shape, example, hidden);
    add_features(&in, shape, example, hidden);

    const sy_kernel *kernel = example->encoder->kernel;
    kernel->add_positive(hidden, units, active);
    /* Columns past the last class read on into the next row or the padded biases, and are ignored.
     */
    sy_float_rows weights = {sy_take_bytes(&in, units * classes * sizeof(float)), classes, units};
    kernel->multiply_floats((sy_float_rows){active, units, 1}, weights, SY_MOST_CLASSES,
                            probabilities, 0);
    const float *biases = sy_take_bytes(&in, classes * sizeof *biases);
    for (size_t i = 0; i < classes; i++)
        probabilities[i] += biases[i];
    sy_softmax(probabilities, shape->class_count);
    return sy_best_index(probabilities, shape->class_count);
}
