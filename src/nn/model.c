/* Reads a model file, trusting nothing in it. */
#include "nn/model.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/asset.h"
#include "base/error.h"
#include "base/limit.h"
#include "text/features.h"

SY_ASSET(sy_builtin_model);

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are used where they lie");

enum { ALIGNMENT = 64, LARGEST_NUMBER = 10000 /* keeps every sum finite */ };

typedef struct {
    char magic[8];
    uint32_t format, width, hidden, layer_count, link_width, vocabulary_size;
    uint64_t fingerprint, checksum, size, unused;
} header;

/* Once `fault` is set, nothing more is read. */
typedef struct {
    const char *at, *end, *fault;
    sy_arena *arena;
} cursor;

static const void *take(cursor *in, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!in->fault && size > (size_t)(in->end - in->at))
        in->fault = "it has fewer weights than its layers need";
    if (in->fault)
        return NULL;
    in->at += size;
    return in->at - size;
}

static const float *take_floats(cursor *in, size_t count) {
    const float *values = take(in, count * sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        if (!(fabsf(values[i]) <= LARGEST_NUMBER))
            in->fault = "a weight is out of range";
    return values;
}

static sy_embedding take_embedding(cursor *in, size_t rows, size_t width) {
    const int8_t *values = take(in, rows * width);
    return (sy_embedding){values, take_floats(in, rows)};
}

static bool lanes_fit(const int8_t step[SY_INPUT_STEP]) {
    int sums[2][2] = {{0}};
    for (int i = 0; i < SY_INPUT_STEP; i++)
        sums[i / 2 % 2][step[i] < 0] += abs(step[i]);
    return SY_MAX(SY_MAX(sums[0][0], sums[0][1]), SY_MAX(sums[1][0], sums[1][1])) <= SY_LANE_LIMIT;
}

static sy_matrix take_matrix(cursor *in, uint32_t inputs, uint32_t outputs) {
    const int8_t *row = take(in, (size_t)inputs * outputs);
    sy_matrix matrix = {.inputs = inputs, .outputs = outputs, .scales = take_floats(in, outputs)};
    matrix.biases = take_floats(in, outputs);
    if (in->fault)
        return matrix;
    int8_t *packed = SY_NEW(in->arena, int8_t, (size_t)inputs * outputs + ALIGNMENT);
    int32_t *offsets = SY_NEW(in->arena, int32_t, outputs);
    if (!packed || !offsets)
        return matrix;
    packed += -(uintptr_t)packed % ALIGNMENT;
    for (uint32_t output = 0; output < outputs; output++, row += inputs) {
        for (uint32_t input = 0; input < inputs; input += 4) {
            if (input % SY_INPUT_STEP == 0 && !lanes_fit(row + input))
                in->fault = "its weights could overflow the vector kernels";
            memcpy(packed + sy_packed_index(inputs, output, input), row + input, 4);
            offsets[output] +=
                SY_ZERO * (row[input] + row[input + 1] + row[input + 2] + row[input + 3]);
        }
    }
    matrix.weights = packed;
    matrix.offsets = offsets;
    return matrix;
}

static void take_vocabulary(cursor *in, sayso_model *model) {
    enum { BUCKETS = 1 << SY_WORD_INDEX_BITS };
    const uint64_t *words = take(in, (size_t)model->vocabulary_size * sizeof *words);
    model->vocabulary = words;
    model->first_word = SY_NEW(in->arena, uint32_t, BUCKETS + 1);
    if (!words || !model->first_word)
        return;
    for (uint32_t i = 0; i < model->vocabulary_size; i++) {
        if (i && words[i] <= words[i - 1])
            in->fault = "its vocabulary is out of order";
        model->first_word[(words[i] >> (64 - SY_WORD_INDEX_BITS)) + 1]++;
    }
    for (size_t bucket = 0; bucket < BUCKETS; bucket++)
        model->first_word[bucket + 1] += model->first_word[bucket];
}

static void take_weights(cursor *in, sayso_model *model) {
    uint32_t width = model->width, hidden = model->hidden;
    take_vocabulary(in, model);
    model->words = take_embedding(in, (size_t)model->vocabulary_size + 1, width);
    model->features = take_embedding(in, SY_FEATURE_ROWS, width);
    for (size_t i = 0; i < SY_COUNT(model->window); i++)
        model->window[i] = take_matrix(in, width, width);
    for (sy_layer *layer = model->layers; layer < model->layers + model->layer_count; layer++) {
        for (int direction = 0; direction < 2; direction++) {
            layer->input[direction] = take_matrix(in, width, 4 * hidden);
            layer->recurrent[direction] = take_matrix(in, hidden, 4 * hidden);
        }
        layer->output = take_matrix(in, 2 * hidden, width);
    }
    model->scores = take_matrix(in, width, SY_SCORES);
    for (int edge = 0; edge < 2; edge++)
        model->span_edges[edge] = take_matrix(in, width, 2 * model->link_width);
    model->pair_rows = take_floats(in, (size_t)SY_PAIR_ROWS * model->link_width);
    model->pair_score = take_floats(in, model->link_width);
    model->calibration = take_floats(in, SY_EVIDENCE);
    model->least_confidence = take_floats(in, 1);
    if (!in->fault && in->at != in->end)
        in->fault = "it has more weights than its layers need";
}

uint64_t sy_model_checksum(const void *bytes, size_t size) {
    uint64_t hash = SY_HASH_START, word;
    for (size_t at = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = sy_hash_join(hash, word);
    }
    return hash;
}

static bool is_width(uint32_t width, uint32_t step) {
    return width && width <= SY_WIDEST_LAYER && width % step == 0;
}

static sayso_status check_header(const char *name, const char *bytes, size_t size, header *head,
                                 sayso_error *error) {
    if (size < sizeof *head || memcmp(bytes, "SAYSOMDL", sizeof head->magic) != 0)
        return sy_fail(error, SAYSO_ERROR_MODEL, "%s: not a sayso model", name);
    memcpy(head, bytes, sizeof *head);
    if (head->format != SY_MODEL_FORMAT)
        return sy_fail(error, SAYSO_ERROR_MODEL,
                       "%s: the model has format version %" PRIu32
                       ", and this sayso reads version %d",
                       name, head->format, SY_MODEL_FORMAT);
    if (head->size != size)
        return sy_fail(error, SAYSO_ERROR_MODEL,
                       "%s: the model is damaged: it has %zu bytes and should have %" PRIu64, name,
                       size, head->size);
    /* The built-in model is part of the program, and reading all of it would slow the start. */
    if (bytes != sy_builtin_model &&
        head->checksum != sy_model_checksum(bytes + sizeof *head, size - sizeof *head))
        return sy_fail(error, SAYSO_ERROR_MODEL, "%s: the model is damaged: its checksum is wrong",
                       name);
    if (!is_width(head->width, SY_OUTPUT_STEP) || !is_width(head->hidden, SY_INPUT_STEP) ||
        !is_width(head->link_width, SY_INPUT_STEP) || head->layer_count > SY_MOST_LAYERS ||
        head->unused)
        return sy_fail(error, SAYSO_ERROR_MODEL,
                       "%s: the model is damaged: its layers have impossible sizes", name);
    uint64_t fingerprint = sy_feature_fingerprint();
    if (!fingerprint)
        return sy_out_of_memory(error);
    if (head->fingerprint != fingerprint)
        return sy_fail(
            error, SAYSO_ERROR_MODEL,
            "%s: the model was trained on other features than this sayso computes; train it again",
            name);
    return SAYSO_OK;
}

/* The model takes over `arena`, and `bytes` lie in it or in the program. */
static sayso_status open_model(const char *name, const char *bytes, size_t size, sy_arena arena,
                               sayso_model **result, sayso_error *error) {
    sayso_model *model = arena.failed ? NULL : SY_NEW(&arena, sayso_model, 1);
    if (!model) {
        sy_arena_free(&arena);
        return sy_out_of_memory(error);
    }
    model->arena = arena;
    header head;
    sayso_status status = check_header(name, bytes, size, &head, error);
    if (!status) {
        model->width = head.width;
        model->hidden = head.hidden;
        model->layer_count = head.layer_count;
        model->link_width = head.link_width;
        model->vocabulary_size = head.vocabulary_size;
        model->kernel = sy_kernel_find(NULL);
        snprintf(model->hash, sizeof model->hash, "%016" PRIx64, head.checksum);
        cursor in = {bytes + sizeof head, bytes + size, NULL, &model->arena};
        take_weights(&in, model);
        if (in.fault)
            status =
                sy_fail(error, SAYSO_ERROR_MODEL, "%s: the model is damaged: %s", name, in.fault);
        else if (model->arena.failed || !sy_lexicons_load(&model->lexicons))
            status = sy_out_of_memory(error);
    }
    if (status)
        sayso_model_free(model);
    else
        *result = model;
    return status;
}

sayso_status sayso_model_builtin(sayso_model **model, sayso_error *error) {
    *model = NULL;
    return open_model("built-in model", sy_builtin_model, sy_builtin_model_size, (sy_arena){0},
                      model, error);
}

sayso_status sy_model_from_memory(const char *name, const void *bytes, size_t size,
                                  sayso_model **model, sayso_error *error) {
    *model = NULL;
    sy_arena arena = {0};
    const char *copy = sy_arena_copy(&arena, bytes, size, 1);
    return open_model(name, copy, size, arena, model, error);
}

static sayso_status fail_to_read(const char *path, sayso_error *error) {
    char reason[128] = "";
    strerror_r(errno, reason, sizeof reason);
    return sy_fail(error, SAYSO_ERROR_IO, "%s: cannot read the model: %s", path, reason);
}

static sayso_status read_model(const char *path, FILE *file, sayso_model **model,
                               sayso_error *error) {
    struct stat facts;
    if (fstat(fileno(file), &facts))
        return fail_to_read(path, error);
    if (!S_ISREG(facts.st_mode))
        return sy_fail(error, SAYSO_ERROR_MODEL, "%s: not a sayso model: it is no plain file",
                       path);
    if (facts.st_size > SY_MAX_MODEL_BYTES)
        return sy_fail(error, SAYSO_ERROR_MODEL, "%s: not a sayso model: it is over %d MiB", path,
                       SY_MAX_MODEL_BYTES >> 20);
    sy_arena arena = {0};
    char *bytes = SY_NEW(&arena, char, (size_t)facts.st_size);
    size_t size = bytes ? fread(bytes, 1, (size_t)facts.st_size, file) : 0;
    if (ferror(file)) {
        sayso_status status = fail_to_read(path, error);
        sy_arena_free(&arena);
        return status;
    }
    return open_model(path, bytes, size, arena, model, error);
}

sayso_status sayso_model_load(const char *path, sayso_model **model, sayso_error *error) {
    *model = NULL;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_to_read(path, error);
    sayso_status status = read_model(path, file, model, error);
    fclose(file);
    return status;
}

const char *sayso_model_hash(const sayso_model *model) { return model->hash; }

sayso_status sayso_model_use_kernel(sayso_model *model, const char *name, sayso_error *error) {
    const sy_kernel *kernel = sy_kernel_find(name);
    if (!kernel)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "this processor has no kernel called %s; it has %s and scalar", name,
                       sy_kernel_find(NULL)->name);
    model->kernel = kernel;
    return SAYSO_OK;
}

const char *sayso_model_kernel(const sayso_model *model) { return model->kernel->name; }

void sayso_model_free(sayso_model *model) {
    if (!model)
        return;
    sy_lexicons_free(&model->lexicons);
    sy_arena arena = model->arena;
    sy_arena_free(&arena);
}
