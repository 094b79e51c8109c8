/* Reads a model file, trusting nothing in it. */
#include "nn/model.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/asset.h"
#include "base/error.h"
#include "base/limit.h"
#include "text/features.h"

SY_ASSET(sy_builtin_model);
SY_ASSET(sy_builtin_parser);

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are used where they lie");

typedef struct {
    char magic[8];
    uint32_t format, width, hidden, layer_count, link_width, vocabulary_size;
    uint64_t fingerprint, checksum, size, unused;
} header;

static void take_vocabulary(sy_weights *in, sayso_model *model) {
    enum { BUCKETS = 1 << SY_WORD_INDEX_BITS };
    const uint64_t *words = sy_take_bytes(in, (size_t)model->vocabulary_size * sizeof *words);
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

static void take_weights(sy_weights *in, sayso_model *model) {
    uint32_t width = model->width, hidden = model->hidden;
    take_vocabulary(in, model);
    model->words = sy_take_embedding(in, (size_t)model->vocabulary_size + 1, width);
    model->features = sy_take_embedding(in, SY_FEATURE_ROWS, width);
    for (size_t i = 0; i < SY_COUNT(model->window); i++)
        model->window[i] = sy_take_matrix(in, width, width);
    for (size_t i = 0; i < model->layer_count; i++)
        model->layers[i] = sy_take_layer(in, width, hidden);
    model->scores = sy_take_matrix(in, width, SY_STORED_SCORES);
    model->scores.outputs = SY_SCORES;
    for (int edge = 0; edge < 2; edge++)
        model->span_edges[edge] = sy_take_matrix(in, width, 2 * model->link_width);
    model->pair_rows = sy_take_floats(in, (size_t)SY_PAIR_ROWS * model->link_width);
    model->pair_score = sy_take_floats(in, model->link_width);
    model->calibration = sy_take_floats(in, SY_EVIDENCE);
    model->least_confidence = sy_take_floats(in, 1);
    sy_take_end(in);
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
static sayso_status open_encoder(const char *name, const char *bytes, size_t size, sy_arena arena,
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
        model->checksum = head.checksum;
        snprintf(model->hash, sizeof model->hash, "%016" PRIx64, head.checksum);
        sy_weights in = {bytes + sizeof head, bytes + size, NULL, &model->arena};
        take_weights(&in, model);
        if (in.fault)
            status =
                sy_fail(error, SAYSO_ERROR_MODEL, "%s: the model is damaged: %s", name, in.fault);
        else if (model->arena.failed)
            status = sy_out_of_memory(error);
    }
    if (status)
        sayso_model_free(model);
    else
        *result = model;
    return status;
}

/* Adds the parser and the encoder that it reads, or else frees the model. */
static sayso_status complete(sayso_model **model, sayso_error *error) {
    sayso_model *own = *model;
    sayso_status status = SAYSO_OK;
    if (!own->builtin)
        status = open_encoder("built-in model", sy_builtin_model, sy_builtin_model_size,
                              (sy_arena){0}, &own->builtin, error);
    sayso_model *builtin = own->builtin;
    if (!status) {
        sy_weights in = {sy_builtin_parser, sy_builtin_parser + sy_builtin_parser_size, NULL,
                         &own->arena};
        sy_take_parser(&in, builtin->checksum, builtin->width, builtin->vocabulary_size + 1,
                       &builtin->parser);
        if (in.fault)
            status = sy_fail(error, SAYSO_ERROR_MODEL, "built-in model: %s", in.fault);
        else if (own->arena.failed)
            status = sy_out_of_memory(error);
    }
    if (status) {
        sayso_model_free(own);
        *model = NULL;
    }
    return status;
}

sayso_status sayso_model_builtin(sayso_model **model, sayso_error *error) {
    *model = NULL;
    sayso_status status = open_encoder("built-in model", sy_builtin_model, sy_builtin_model_size,
                                       (sy_arena){0}, model, error);
    if (!*model)
        return status;
    (*model)->builtin = *model;
    return complete(model, error);
}

sayso_status sy_model_from_memory(const char *name, const void *bytes, size_t size,
                                  sayso_model **model, sayso_error *error) {
    *model = NULL;
    sy_arena arena = {0};
    const char *copy = sy_arena_copy(&arena, bytes, size, 1);
    sayso_status status = open_encoder(name, copy, size, arena, model, error);
    return *model ? complete(model, error) : status;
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
    return open_encoder(path, bytes, size, arena, model, error);
}

sayso_status sy_encoder_load(const char *path, sayso_model **model, sayso_error *error) {
    *model = NULL;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_to_read(path, error);
    sayso_status status = read_model(path, file, model, error);
    fclose(file);
    return status;
}

sayso_status sayso_model_load(const char *path, sayso_model **model, sayso_error *error) {
    sayso_status status = sy_encoder_load(path, model, error);
    return *model ? complete(model, error) : status;
}

const char *sayso_model_hash(const sayso_model *model) { return model->hash; }

sayso_status sayso_model_use_kernel(sayso_model *model, const char *name, sayso_error *error) {
    const sy_kernel *kernel = sy_kernel_find(name);
    if (!kernel)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "this processor has no kernel called %s; it has %s and scalar", name,
                       sy_kernel_find(NULL)->name);
    model->kernel = model->builtin->kernel = kernel;
    return SAYSO_OK;
}

const char *sayso_model_kernel(const sayso_model *model) { return model->kernel->name; }

void sayso_model_free(sayso_model *model) {
    if (!model)
        return;
    if (model->builtin != model)
        sayso_model_free(model->builtin);
    sy_arena arena = model->arena;
    sy_arena_free(&arena);
}
