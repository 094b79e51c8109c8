#include "nn/lstm.h"

#include <string.h>

_Static_assert(SY_BATCH_SEQUENCES <= SY_TILE, "a tile holds at least one step");

void sy_lstm_init(sy_arena *arena, size_t rows, size_t width, size_t hidden, sy_lstm *lstm) {
    lstm->inputs = SY_SCRATCH(arena, uint8_t, SY_TILE * width);
    lstm->gates = SY_SCRATCH(arena, float, 4 * hidden * SY_TILE);
    lstm->latest = SY_SCRATCH(arena, uint8_t, SY_BATCH_SEQUENCES * hidden);
    lstm->cells = SY_SCRATCH(arena, float, SY_BATCH_SEQUENCES *hidden);
    lstm->outputs = SY_SCRATCH(arena, uint8_t, 2 * hidden * rows);
    for (size_t i = 0; i < SY_TILE; i++)
        lstm->output_scales[i] = 1.0F / SY_LEVELS;
}

static uint32_t length_of(sy_range range) { return range.token_end - range.token_start; }

/* In this order, the sequences that still run at any step are the first few. */
static sy_batch longest_first(const sy_batch *batch) {
    sy_batch sorted = *batch;
    for (uint32_t i = 1; i < batch->count; i++) {
        uint32_t at = i;
        for (; at && length_of(sorted.sequences[at - 1]) < length_of(batch->sequences[i]); at--)
            sorted.sequences[at] = sorted.sequences[at - 1];
        sorted.sequences[at] = batch->sequences[i];
    }
    return sorted;
}

/* Some whole steps. */
typedef struct {
    uint32_t rows[SY_TILE], row_count; /* step by step, a row for each sequence that still runs */
    uint32_t running[SY_TILE], step_count;
} tile;

static void fill_tile(const sy_batch *sorted, uint32_t step, bool backward, tile *next) {
    next->row_count = next->step_count = 0;
    for (uint32_t running = sorted->count;; step++) {
        while (running && length_of(sorted->sequences[running - 1]) <= step)
            running--;
        if (!running || next->row_count + running > SY_TILE)
            return;
        next->running[next->step_count++] = running;
        for (const sy_range *it = sorted->sequences; it < sorted->sequences + running; it++)
            next->rows[next->row_count++] =
                backward ? it->token_end - 1 - step : it->token_start + step;
    }
}

static void multiply_inputs(sy_lstm *lstm, const sy_kernel *kernel, const sy_matrix *matrix,
                            sy_rows in, const tile *steps) {
    size_t width = matrix->inputs;
    float scales[SY_TILE];
    for (size_t i = 0; i < steps->row_count; i++) {
        memcpy(lstm->inputs + i * width, in.values + steps->rows[i] * in.stride, width);
        scales[i] = in.scales[steps->rows[i]];
    }
    sy_multiply(kernel, matrix, (sy_rows){lstm->inputs, width, scales, steps->row_count, false},
                lstm->gates, false);
}

static void run_direction(sy_lstm *lstm, const sy_kernel *kernel, const sy_layer *layer, sy_rows in,
                          const sy_batch *sorted, bool backward) {
    size_t hidden = layer->recurrent[backward].inputs;
    memset(lstm->cells, 0, sorted->count * hidden * sizeof *lstm->cells);
    tile steps;
    for (uint32_t step = 0; fill_tile(sorted, step, backward, &steps), steps.step_count;) {
        multiply_inputs(lstm, kernel, &layer->input[backward], in, &steps);
        float *gates = lstm->gates;
        const uint32_t *row = steps.rows;
        for (size_t at = 0; at < steps.step_count; at++, step++) {
            sy_rows latest = {lstm->latest, hidden, lstm->output_scales, steps.running[at],
                              step % 2};
            if (step)
                sy_multiply(kernel, &layer->recurrent[backward], latest, gates, true);
            for (size_t i = 0; i < latest.count; i++, gates += 4 * hidden)
                kernel->lstm_step(gates, (uint32_t)hidden, lstm->cells + i * hidden,
                                  lstm->latest + i * hidden);
            for (size_t i = 0; i < latest.count; i++, row++)
                memcpy(lstm->outputs + (2 * (size_t)*row + backward) * hidden,
                       lstm->latest + i * hidden, hidden);
        }
    }
}

void sy_lstm_run(sy_lstm *lstm, const sy_kernel *kernel, const sy_layer *layer, sy_rows in,
                 const sy_batch *batch) {
    sy_batch sorted = longest_first(batch);
    run_direction(lstm, kernel, layer, in, &sorted, false);
    run_direction(lstm, kernel, layer, in, &sorted, true);
}
