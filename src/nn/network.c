#include "nn/network.h"

#include <string.h>

#include "text/features.h"

enum { TILE = 32 }; /* tokens whose products are made together, and stay in the cache */
enum { AHEAD = 3, CACHE_LINE = 64 };

bool sy_network_init(sy_arena *arena, const sayso_model *model, sy_network *network) {
    size_t hidden = SY_MAX(model->hidden, (uint32_t)SY_PARSER_HIDDEN);
    *network = (sy_network){
        .model = model,
        .state = SY_NEW(arena, float, SY_WINDOW * model->width),
        .levels = SY_NEW(arena, uint8_t, SY_WINDOW * model->width),
        .scales = SY_NEW(arena, float, SY_WINDOW),
        .hidden = SY_NEW(arena, uint8_t, SY_WINDOW * 2 * hidden),
        .hidden_scales = SY_NEW(arena, float, SY_WINDOW),
        .gates = SY_NEW(arena, float, TILE *SY_MAX(4 * hidden, model->width)),
        .cell = SY_NEW(arena, float, hidden),
        .scores = SY_NEW(arena, float, SY_WINDOW *SY_SCORES),
    };
    for (size_t i = 0; network->hidden_scales && i < SY_WINDOW; i++)
        network->hidden_scales[i] = 1.0F / SY_LEVELS;
    return !arena->failed;
}

uint32_t sy_word_row(const sayso_model *model, uint64_t word) {
    const uint32_t *bucket = model->first_word + (word >> (64 - SY_WORD_INDEX_BITS));
    uint32_t first = bucket[0], left = bucket[1] - first;
    for (; left > 1; left -= left / 2)
        first += model->vocabulary[first + left / 2] <= word ? left / 2 : 0;
    return left && model->vocabulary[first] == word ? first + 1 : 0;
}

/* Each step is taken for all the tokens before the next, so that their cache misses overlap. */
void sy_word_rows(const sayso_model *model, const sy_token *tokens, uint32_t count,
                  uint32_t *rows) {
    for (uint32_t i = 0; i < count; i++)
        rows[i] = model->first_word[sy_feature_word(&tokens[i]) >> (64 - SY_WORD_INDEX_BITS)];
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(model->vocabulary + rows[i]);
    for (uint32_t i = 0; i < count; i++)
        rows[i] = sy_word_row(model, sy_feature_word(&tokens[i]));
}

/* The tables are far larger than the cache, so a token's rows are asked for ahead of its turn. */
void sy_prefetch_row(const sayso_model *model, const sy_embedding *table, size_t row) {
    __builtin_prefetch(table->scales + row);
    for (size_t at = 0; at < model->width; at += CACHE_LINE)
        __builtin_prefetch(table->rows + row * model->width + at);
}

void sy_add_row(const sayso_model *model, const sy_embedding *table, size_t row, float *state) {
    model->kernel->add_scaled(table->rows + row * model->width, table->scales[row], model->width,
                              state);
}

static void normalize(sy_network *network, uint32_t first, uint32_t count) {
    size_t width = network->model->width;
    for (size_t i = first; i < first + count; i++)
        network->scales[i] = network->model->kernel->normalize(
            network->state + i * width, (uint32_t)width, network->levels + i * width);
}

void sy_network_normalize(sy_network *network, uint32_t count) { normalize(network, 0, count); }

static void embed(sy_network *network, const sy_token *tokens, const uint16_t *features,
                  uint32_t count) {
    const sayso_model *model = network->model;
    uint32_t rows[SY_WINDOW];
    sy_word_rows(model, tokens, count, rows);
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            sy_prefetch_row(model, &model->words, rows[i + AHEAD]);
            for (size_t f = 0; f < SY_FEATURES; f++)
                sy_prefetch_row(model, &model->features,
                                features[(size_t)(i + AHEAD) * SY_FEATURES + f]);
        }
        float *state = network->state + (size_t)i * model->width;
        memset(state, 0, model->width * sizeof *state);
        for (size_t f = 0; f < SY_FEATURES; f++)
            sy_add_row(model, &model->features, features[(size_t)i * SY_FEATURES + f], state);
        sy_add_row(model, &model->words, rows[i], state);
        normalize(network, i, 1);
    }
}

/* Only the middle matrix has a bias, so a missing neighbour adds nothing. */
static void convolve(sy_network *network, uint32_t count) {
    const sayso_model *model = network->model;
    const sy_kernel *kernel = model->kernel;
    size_t width = model->width;
    for (uint32_t first = 0; first < count; first += TILE) {
        uint32_t size = SY_MIN((uint32_t)TILE, count - first);
        uint32_t at_start = first == 0, at_end = first + size == count;
        float *sums = network->gates;
        kernel->multiply(&model->window[1], sy_network_rows(network, first, size), sums, false);
        kernel->multiply(&model->window[0],
                         sy_network_rows(network, first + at_start - 1, size - at_start),
                         sums + at_start * width, true);
        kernel->multiply(&model->window[2], sy_network_rows(network, first + 1, size - at_end),
                         sums, true);
        kernel->add_positive(sums, size * width, network->state + first * width);
    }
    normalize(network, 0, count);
}

static void run_lstm(sy_network *network, const sy_layer *layer, bool backward, uint32_t count) {
    const sy_kernel *kernel = network->model->kernel;
    size_t hidden = layer->recurrent[0].inputs;
    sy_rows previous = {NULL, 0, network->hidden_scales, 1, false};
    memset(network->cell, 0, hidden * sizeof *network->cell);
    for (uint32_t done = 0; done < count; done += TILE) {
        uint32_t size = SY_MIN((uint32_t)TILE, count - done),
                 first = backward ? count - done - size : done;
        kernel->multiply(&layer->input[backward], sy_network_rows(network, first, size),
                         network->gates, false);
        for (size_t step = 0; step < size; step++) {
            size_t i = backward ? size - 1 - step : step;
            float *gates = network->gates + i * 4 * hidden;
            uint8_t *out = network->hidden + ((first + i) * 2 + backward) * hidden;
            if (previous.values)
                kernel->multiply(&layer->recurrent[backward], previous, gates, true);
            kernel->lstm_step(gates, (uint32_t)hidden, network->cell, out);
            previous.values = out;
            previous.descending = !previous.descending;
        }
    }
}

void sy_network_recur(sy_network *network, const sy_layer *layer, uint32_t count) {
    run_lstm(network, layer, false, count);
    run_lstm(network, layer, true, count);
    sy_rows both = {network->hidden, layer->output.inputs, network->hidden_scales, count, false};
    network->model->kernel->multiply(&layer->output, both, network->state, true);
    normalize(network, 0, count);
}

void sy_network_run(sy_network *network, const sy_token *tokens, const uint16_t *features,
                    uint32_t count) {
    const sayso_model *model = network->model;
    embed(network, tokens, features, count);
    convolve(network, count);
    for (size_t i = 0; i < model->layer_count; i++)
        sy_network_recur(network, &model->layers[i], count);
    model->kernel->multiply(&model->scores, sy_network_rows(network, 0, count), network->scores,
                            false);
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
