/* A layer reads each keyword's clues. The next reads their mean and their maximum, so that one
 * missing detail can outweigh the rest, and the clues of the whole. train/sentences/scorer.py is
 * the same in PyTorch. */
#include "archive/trace/clues.h"

#include <string.h>

#include "base/arena.h"
#include "base/asset.h"

SY_ASSET(sy_claim_weights);

enum { SCORERS = 2, MEMBERS = 4, KEY_UNITS = 8, UNITS = 8, INPUTS = 2 * KEY_UNITS + SY_CLUES };

/* A scorer is the mean of MEMBERS of these. Each row ends in its bias. */
typedef struct {
    float keyword[KEY_UNITS][SY_KEYWORD_CLUES + 1];
    float hidden[UNITS][INPUTS + 1];
    float output[UNITS + INPUTS + 1];
} network;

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
    /* After a change to the clues, the bridge must run before the file can be made again. */
    if (sy_claim_weights_size != sizeof(network[SCORERS][MEMBERS]))
        return 0;
    float sum = 0;
    for (size_t i = 0; i < MEMBERS; i++) {
        network weights;
        memcpy(&weights, sy_claim_weights + (scorer * MEMBERS + i) * sizeof weights,
               sizeof weights);
        sum += run(&weights, clues);
    }
    return sum / MEMBERS;
}
