#include "nn/decode.h"

#include <math.h>
#include <string.h>

uint32_t sy_best_index(const float *scores, uint32_t count) {
    /* In two passes, neither has a branch or a load that waits on the last comparison. */
    float top = scores[0];
    for (uint32_t i = 1; i < count; i++)
        top = scores[i] > top ? scores[i] : top;
    uint32_t best = 0;
    for (uint32_t i = count; i-- > 0;)
        best = scores[i] == top ? i : best;
    return best;
}

void sy_best_tags(const float *scores, size_t stride, uint32_t tag_count, const sy_token *tokens,
                  uint32_t count, uint8_t *tags) {
    enum { MOST_TAGS = SY_MAX(SY_ROLE_TAGS, SY_ENTITY_TAGS) };
    uint8_t before[SY_WINDOW][MOST_TAGS];
    float totals[MOST_TAGS] = {0};
    for (uint32_t i = 0; i < count; i++, scores += stride) {
        uint32_t best = sy_best_index(totals, tag_count);
        float top = totals[best];
        bool fresh = i == 0 || (tokens[i].flags & SY_STARTS_PARAGRAPH);
        memset(before[i], (int)best, MOST_TAGS);
        totals[0] = scores[0];
        for (uint32_t inner = 2; inner < tag_count; inner += 2) {
            uint32_t from = inner - (totals[inner - 1] > totals[inner]);
            before[i][inner] = (uint8_t)from;
            totals[inner] = fresh ? -INFINITY : totals[from] - top + scores[inner];
            totals[inner - 1] = scores[inner - 1];
        }
    }
    uint8_t tag = (uint8_t)sy_best_index(totals, tag_count);
    for (uint32_t i = count; i-- > 0; tag = before[i][tag])
        tags[i] = tag;
}

uint32_t sy_tagged_spans(const uint8_t *tags, uint32_t count, sy_tagged *spans) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tags[i] % 2)
            spans[found++] = (sy_tagged){{i, i + 1}, (uint8_t)((tags[i] + 1) / 2)};
        else if (tags[i] && found)
            spans[found - 1].range.token_end = i + 1;
    }
    return found;
}

void sy_softmax(float *scores, uint32_t count) {
    float top = scores[sy_best_index(scores, count)], total = 0;
    for (uint32_t i = 0; i < count; i++)
        scores[i] = sy_exp(scores[i] - top);
    for (uint32_t i = 0; i < count; i++)
        total += scores[i];
    for (uint32_t i = 0; i < count; i++)
        scores[i] /= total;
}

static const float LOG_TWO = 0.69314718F;

float sy_exp(float x) {
    x = x > -60.0F ? SY_MIN(x, 60.0F) : -60.0F;
    int32_t biased = (int32_t)(x / LOG_TWO + 127.5F), bits = biased << 23;
    float rest = x - (float)(biased - 127) * LOG_TWO, power;
    memcpy(&power, &bits, sizeof power);
    return power * (1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24)))));
}

float sy_log(float x) {
    int exponent;
    float fraction = frexpf(x, &exponent) * 1.41421356F;
    float z = (fraction - 1) / (fraction + 1), square = z * z;
    return ((float)exponent - 0.5F) * LOG_TWO + 2 * z * (1 + square * (1.0F / 3 + square * 0.2F));
}
