/* A layer reads each keyword's clues. The next reads their mean and their maximum, so that one
 * missing detail can outweigh the rest, and the clues of the whole. train/sentences/scorer.py is
 * the same in PyTorch. */
#include "archive/trace/scorers.h"

#include <string.h>

#include "base/arena.h"

enum { MEMBERS = 4, KEY_UNITS = 8, UNITS = 8, INPUTS = 2 * KEY_UNITS + SY_CLUES };

/* A scorer is the mean of MEMBERS of these. Each row ends in its bias. */
typedef struct {
    float keyword[KEY_UNITS][SY_KEYWORD_CLUES + 1];
    float hidden[UNITS][INPUTS + 1];
    float output[UNITS + INPUTS + 1];
} network;

/* models/claims.weights, which sayso_embed aligns. */
extern const network sy_claim_weights[SY_SCORERS][MEMBERS];
extern const size_t sy_claim_weights_size;

bool sy_scorers_fit_clues(void) { return sy_claim_weights_size == sizeof sy_claim_weights; }

static float weighted_sum(const float *row, const float *inputs, size_t count) {
    float sum = row[count];
    for (size_t i = 0; i < count; i++)
        sum += row[i] * inputs[i];
    return sum;
}

static float run(const network *weights, const sy_clues *clues) {
    float units[UNITS + INPUTS] = {0};
    float *means = units + UNITS, *maxima = means + KEY_UNITS;
    memcpy(maxima + KEY_UNITS, clues->of, sizeof clues->of);
    for (uint32_t k = 0; k < clues->keyword_count; k++)
        for (size_t i = 0; i < KEY_UNITS; i++) {
            const float *own = clues->keywords[k].of;
            float unit = weighted_sum(weights->keyword[i], own, SY_KEYWORD_CLUES);
            means[i] += SY_MAX(unit, 0) * own[SY_KEYWORD_SHARE];
            maxima[i] = SY_MAX(maxima[i], unit);
        }
    for (size_t i = 0; i < UNITS; i++) {
        float unit = weighted_sum(weights->hidden[i], means, INPUTS);
        units[i] = SY_MAX(unit, 0);
    }
    return weighted_sum(weights->output, units, UNITS + INPUTS);
}

float sy_log_odds(sy_scorer scorer, const sy_clues *clues) {
    float sum = 0;
    for (size_t i = 0; i < MEMBERS; i++)
        sum += run(&sy_claim_weights[scorer][i], clues);
    return sum / MEMBERS;
}
