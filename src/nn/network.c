#include "nn/network.h"

#include <string.h>

#include "text/features.h"

bool sy_network_init(sy_arena *arena, const sayso_model *model, sy_network *network) {
    size_t width = model->width;
    *network = (sy_network){
        .model = model,
        .state = SY_SCRATCH(arena, float, SY_BATCH_ROWS *width),
        .levels = SY_SCRATCH(arena, uint8_t, SY_BATCH_ROWS * width),
        .scales = SY_SCRATCH(arena, float, SY_BATCH_ROWS),
        .sums = SY_SCRATCH(arena, float, SY_TILE *width),
    };
    sy_lstm_init(arena, SY_BATCH_ROWS, width, SY_MAX(model->hidden, (uint32_t)SY_PARSER_HIDDEN),
                 &network->lstm);
    return !arena->failed;
}

static const uint32_t *bucket_of(const sayso_model *model, uint64_t word) {
    return model->first_word + (word >> (64 - SY_WORD_INDEX_BITS));
}

uint32_t sy_word_row(const sayso_model *model, uint64_t word) {
    const uint32_t *bucket = bucket_of(model, word);
    uint32_t first = bucket[0], left = bucket[1] - first;
    for (; left > 1; left -= left / 2)
        first += model->vocabulary[first + left / 2] <= word ? left / 2 : 0;
    return left && model->vocabulary[first] == word ? first + 1 : 0;
}

bool sy_is_common_word(const sayso_model *builtin, uint64_t word) {
    return builtin->parser.common[sy_word_row(builtin, word)];
}

uint32_t *sy_word_rows(sy_arena *arena, const sayso_model *model, const sy_text *text) {
    uint32_t *rows = SY_SCRATCH(arena, uint32_t, text->tokens.count);
    const sy_token *tokens = text->tokens.items;
    for (uint32_t i = 0; rows && i < text->tokens.count; i++) {
        if (i + 2 * SY_ROWS_AHEAD < text->tokens.count) {
            __builtin_prefetch(bucket_of(model, tokens[i + 2 * SY_ROWS_AHEAD].word));
            __builtin_prefetch(model->vocabulary +
                               *bucket_of(model, tokens[i + SY_ROWS_AHEAD].word));
        }
        rows[i] = sy_word_row(model, sy_feature_word(&tokens[i]));
    }
    return rows;
}

/* The tables are far larger than the cache, so a token's rows are asked for ahead of its turn. */
void sy_prefetch_row(const sayso_model *model, const sy_embedding *table, size_t row) {
    __builtin_prefetch(table->scales + row);
    for (size_t at = 0; at < model->width; at += SY_CACHE_LINE)
        __builtin_prefetch(table->rows + row * model->width + at);
}

void sy_add_row(const sayso_model *model, const sy_embedding *table, size_t row, float *state) {
    model->kernel->add_scaled(table->rows + row * model->width, table->scales[row], model->width,
                              state);
}

void sy_network_normalize(sy_network *network, uint32_t first, uint32_t count) {
    uint32_t width = network->model->width;
    size_t start = (size_t)first * width;
    network->model->kernel->normalize(network->state + start, width, count, network->levels + start,
                                      network->scales + first);
}

void sy_network_finish_row(sy_network *network, uint32_t row, uint32_t count) {
    if (row % SY_TILE == SY_TILE - 1 || row == count - 1)
        sy_network_normalize(network, row - row % SY_TILE, row % SY_TILE + 1);
}

static void embed(sy_network *network, const uint32_t *words, const uint16_t *features,
                  uint32_t count) {
    const sayso_model *model = network->model;
    for (uint32_t i = 0; i < count; i++) {
        if (i + SY_ROWS_AHEAD < count) {
            sy_prefetch_row(model, &model->words, words[i + SY_ROWS_AHEAD]);
            for (size_t f = 0; f < SY_FEATURES; f++)
                sy_prefetch_row(model, &model->features,
                                features[(size_t)(i + SY_ROWS_AHEAD) * SY_FEATURES + f]);
        }
        float *state = network->state + (size_t)i * model->width;
        memset(state, 0, model->width * sizeof *state);
        for (size_t f = 0; f < SY_FEATURES; f++)
            sy_add_row(model, &model->features, features[(size_t)i * SY_FEATURES + f], state);
        sy_add_row(model, &model->words, words[i], state);
        sy_network_finish_row(network, i, count);
    }
}

/* Only the middle matrix has a bias, so a missing neighbour adds nothing. */
static void convolve(sy_network *network, sy_range window) {
    const sayso_model *model = network->model;
    const sy_kernel *kernel = model->kernel;
    size_t width = model->width;
    float *sums = network->sums;
    for (uint32_t first = window.token_start; first < window.token_end; first += SY_TILE) {
        uint32_t size = SY_MIN((uint32_t)SY_TILE, window.token_end - first);
        uint32_t at_start = first == window.token_start, at_end = first + size == window.token_end;
        sy_multiply(kernel, &model->window[1], sy_network_rows(network, first, size), sums, false);
        sy_multiply(kernel, &model->window[0],
                    sy_network_rows(network, first + at_start - 1, size - at_start),
                    sums + at_start * width, true);
        sy_multiply(kernel, &model->window[2], sy_network_rows(network, first + 1, size - at_end),
                    sums, true);
        kernel->add_positive(sums, size * width, network->state + first * width);
        /* The next tile still reads the last row as it was. */
        sy_network_normalize(network, first + at_start - 1, size - at_start + at_end);
    }
}

void sy_network_recur(sy_network *network, const sy_layer *layer, const sy_batch *batch) {
    const sy_kernel *kernel = network->model->kernel;
    sy_lstm *lstm = &network->lstm;
    sy_lstm_run(lstm, kernel, layer, sy_network_rows(network, 0, batch->rows), batch);
    size_t both = layer->output.inputs, width = layer->output.outputs;
    for (uint32_t first = 0; first < batch->rows; first += SY_TILE) {
        sy_rows outputs = {lstm->outputs + first * both, both, lstm->output_scales,
                           SY_MIN((uint32_t)SY_TILE, batch->rows - first), false};
        sy_multiply(kernel, &layer->output, outputs, network->state + first * width, true);
        sy_network_normalize(network, first, outputs.count);
    }
}

void sy_network_run(sy_network *network, const uint32_t *words, const uint16_t *features,
                    const sy_batch *batch) {
    embed(network, words, features, batch->rows);
    for (size_t i = 0; i < batch->count; i++)
        convolve(network, batch->sequences[i]);
    for (size_t i = 0; i < network->model->layer_count; i++)
        sy_network_recur(network, &network->model->layers[i], batch);
}

sy_range sy_next_window(const sy_text *text, uint32_t start) {
    uint32_t left = text->tokens.count - start;
    if (left <= SY_WINDOW)
        return (sy_range){start, text->tokens.count};
    uint32_t share = SY_MIN(left / 2, (uint32_t)SY_WINDOW);
    const sy_token *next = &text->tokens.items[start + share];
    uint32_t paragraph = text->paragraphs.items[next->paragraph].token_start;
    uint32_t sentence = text->sentences.items[next->sentence].token_start;
    uint32_t least = start + SY_WINDOW / 8;
    return (sy_range){start, paragraph >= least  ? paragraph
                             : sentence >= least ? sentence
                                                 : start + share};
}

sy_batch sy_next_batch(const sy_text *text, uint32_t start, sy_cutter *cut) {
    sy_batch batch = {0};
    while (batch.count < SY_BATCH_SEQUENCES && start + batch.rows < text->tokens.count) {
        uint32_t end = cut(text, start + batch.rows).token_end - start;
        if (end > SY_BATCH_ROWS)
            break;
        batch.sequences[batch.count++] = (sy_range){batch.rows, end};
        batch.rows = end;
    }
    return batch;
}
