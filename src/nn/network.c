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

uint32_t *sy_word_rows(sy_arena *arena, const sayso_model *model, const sy_text *text) {
    uint32_t *rows = SY_SCRATCH(arena, uint32_t, text->tokens.count);
    const sy_token *tokens = text->tokens.items;
    for (uint32_t i = 0; rows && i < text->tokens.count; i++) {
        if (i + SY_ROWS_AHEAD < text->tokens.count)
            __builtin_prefetch(model->vocabulary +
                               *bucket_of(model, tokens[i + SY_ROWS_AHEAD].word));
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

void sy_network_normalize_rows(sy_network *network, uint32_t first, uint32_t count) {
    size_t width = network->model->width;
    for (size_t i = first; i < first + count; i++)
        network->scales[i] = network->model->kernel->normalize(
            network->state + i * width, (uint32_t)width, network->levels + i * width);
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
        sy_network_normalize_rows(network, i, 1);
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
        kernel->multiply(&model->window[1], sy_network_rows(network, first, size), sums, false);
        kernel->multiply(&model->window[0],
                         sy_network_rows(network, first + at_start - 1, size - at_start),
                         sums + at_start * width, true);
        kernel->multiply(&model->window[2], sy_network_rows(network, first + 1, size - at_end),
                         sums, true);
        kernel->add_positive(sums, size * width, network->state + first * width);
        /* The next tile still reads the last row as it was. */
        sy_network_normalize_rows(network, first + at_start - 1, size - at_start + at_end);
    }
}

void sy_network_recur_batch(sy_network *network, const sy_layer *layer, const sy_batch *batch) {
    const sy_kernel *kernel = network->model->kernel;
    sy_lstm *lstm = &network->lstm;
    sy_lstm_run(lstm, kernel, layer, sy_network_rows(network, 0, batch->rows), batch);
    size_t both = layer->output.inputs, width = layer->output.outputs;
    for (uint32_t first = 0; first < batch->rows; first += SY_TILE) {
        sy_rows outputs = {lstm->outputs + first * both, both, lstm->output_scales,
                           SY_MIN((uint32_t)SY_TILE, batch->rows - first), false};
        kernel->multiply(&layer->output, outputs, network->state + first * width, true);
        sy_network_normalize_rows(network, first, outputs.count);
    }
}

void sy_network_run(sy_network *network, const uint32_t *words, const uint16_t *features,
                    const sy_batch *batch) {
    embed(network, words, features, batch->rows);
    for (size_t i = 0; i < batch->count; i++)
        convolve(network, batch->sequences[i]);
    for (size_t i = 0; i < network->model->layer_count; i++)
        sy_network_recur_batch(network, &network->model->layers[i], batch);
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
