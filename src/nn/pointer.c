#include "nn/pointer.h"

enum {
    REACH = 4, /* candidates on each side */
    /* Where the rows for each way of measuring distance start, within one role's half. */
    RANK = 0,
    SENTENCES = 9,
    PARAGRAPHS = 16,
    GAP = 21,
    NOTHING = 47,
    LANES = 8
};

typedef struct {
    const sayso_model *model;
    const sy_token *tokens;
    const sy_tagged *spans;
    const float *vectors;
} pointing;

static int clamp(int value, int limit) { return SY_MAX(-limit, SY_MIN(value, limit)); }

/* 1 for spans that touch, rising with the logarithm of the tokens between them. */
static int gap_size(uint32_t gap) {
    static const uint32_t bounds[] = {1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 100};
    int size = 1;
    for (size_t i = 0; i < SY_COUNT(bounds); i++)
        size += gap >= bounds[i];
    return size;
}

/* `term_count` is a constant once inlined, so the sums are held in registers. */
static inline __attribute__((always_inline)) float
score_of(const sayso_model *model, const float *const *terms, size_t term_count) {
    float totals[LANES] = {0}, total = 0;
    for (size_t at = 0; at < model->link_width; at += LANES) {
        float sums[LANES] = {0};
#pragma GCC unroll 6
        for (size_t term = 0; term < term_count; term++)
#pragma GCC unroll 2
            for (size_t i = 0; i < LANES; i++)
                sums[i] += terms[term][at + i];
        for (size_t i = 0; i < LANES; i++)
            totals[i] += (sums[i] > 0 ? sums[i] : 0) * model->pair_score[at + i];
    }
    for (size_t i = 0; i < LANES; i++)
        total += totals[i];
    return total;
}

/* `rank` counts the candidates from the pointing span, and is negative before it. */
static float score_pair(const pointing *p, uint32_t from, int32_t to, int rank) {
    size_t width = p->model->link_width;
    const float *rows =
        p->model->pair_rows + (p->spans[from].label == SY_ROLE_CUE) * width * SY_PAIR_ROWS / 2;
    const float *query = p->vectors + 2 * width * from;
    if (to == SAYSO_NONE)
        return score_of(p->model, (const float *[]){query, rows + NOTHING * width}, 2);
    sy_range own = p->spans[from].range, other = p->spans[to].range;
    uint32_t near = rank < 0 ? own.token_start : own.token_end - 1;
    uint32_t far = rank < 0 ? other.token_end - 1 : other.token_start;
    const sy_token *a = &p->tokens[near], *b = &p->tokens[far];
    int gap = rank < 0 ? -gap_size(near - far - 1) : gap_size(far - near - 1);
    const float *terms[] = {
        query,
        p->vectors + (2 * (size_t)to + 1) * width,
        rows + (size_t)(RANK + REACH + rank) * width,
        rows + (size_t)(SENTENCES + 3 + clamp((int)b->sentence - (int)a->sentence, 3)) * width,
        rows + (size_t)(PARAGRAPHS + 2 + clamp((int)b->paragraph - (int)a->paragraph, 2)) * width,
        rows + (size_t)(GAP + 12 + gap) * width,
    };
    return score_of(p->model, terms, SY_COUNT(terms));
}

/* `wanted` holds the spans of the role pointed at; the first `passed` lie before `from`. */
static sy_link choose(const pointing *p, uint32_t from, const uint16_t *wanted, int passed,
                      int count) {
    int32_t targets[2 * REACH + 1] = {SAYSO_NONE};
    float scores[2 * REACH + 1] = {score_pair(p, from, SAYSO_NONE, 0)};
    uint32_t found = 1;
    for (int i = SY_MAX(passed - REACH, 0); i < SY_MIN(passed + REACH, count); i++, found++) {
        targets[found] = wanted[i];
        scores[found] = score_pair(p, from, wanted[i], i - passed + (i >= passed));
    }
    sy_softmax(scores, found);
    uint32_t best = sy_best_index(scores, found);
    return (sy_link){targets[best], scores[best]};
}

void sy_link_spans(const sayso_model *model, sy_rows states, const sy_token *tokens,
                   const sy_tagged *spans, uint32_t count, float *vectors, sy_link *links) {
    uint16_t by_role[SY_ROLES][SY_WINDOW] = {{0}};
    int totals[SY_ROLES] = {0}, passed[SY_ROLES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t edges[] = {spans[i].range.token_start, spans[i].range.token_end - 1};
        for (int edge = 0; edge < 2; edge++)
            sy_multiply(model->kernel, &model->span_edges[edge],
                        sy_rows_in(states, (sy_range){edges[edge], edges[edge] + 1}),
                        vectors + (size_t)i * 2 * model->link_width, edge);
        by_role[spans[i].label][totals[spans[i].label]++] = (uint16_t)i;
    }
    pointing p = {model, tokens, spans, vectors};
    for (uint32_t i = 0; i < count; i++) {
        sy_role wanted = spans[i].label == SY_ROLE_CUE ? SY_ROLE_SOURCE : SY_ROLE_CUE;
        links[i] = spans[i].label == SY_ROLE_SOURCE
                       ? (sy_link){SAYSO_NONE, 1}
                       : choose(&p, i, by_role[wanted], passed[wanted], totals[wanted]);
        passed[spans[i].label]++;
    }
}
