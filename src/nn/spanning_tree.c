/* The tables have a row for each length of span and a column for each start, so that
 * neighbouring spans are filled together, in vectors. */
#include "nn/spanning_tree.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

/* A complete span is a head at one end with all its dependents on that side. An open one is an arc
 * between its ends, whose dependent still lacks its far side. */
typedef enum { COMPLETE_FROM_LEFT, COMPLETE_FROM_RIGHT, OPEN_FROM_LEFT, OPEN_FROM_RIGHT } span_kind;

/* How a kind of span is made of two shorter ones. `gap` is 1 where they share no token. */
typedef struct {
    span_kind left, right;
    size_t shortest_left, gap;
} recipe;

static const recipe RECIPES[] = {
    [COMPLETE_FROM_LEFT] = {OPEN_FROM_LEFT, COMPLETE_FROM_LEFT, 1, 0},
    [COMPLETE_FROM_RIGHT] = {COMPLETE_FROM_RIGHT, OPEN_FROM_RIGHT, 0, 0},
    [OPEN_FROM_LEFT] = {COMPLETE_FROM_LEFT, COMPLETE_FROM_RIGHT, 0, 1},
    [OPEN_FROM_RIGHT] = {COMPLETE_FROM_LEFT, COMPLETE_FROM_RIGHT, 0, 1},
};

typedef struct {
    sy_chart *chart;
    size_t stride;
} tables;

typedef struct {
    span_kind kind;
    size_t start, length; /* the length is its last token less its first */
} span;

static float *cell(tables t, span it) {
    return t.chart->spans[it.kind] + it.length * t.stride + it.start;
}

static span left_half(span it, size_t split) {
    return (span){RECIPES[it.kind].left, it.start, RECIPES[it.kind].shortest_left + split};
}

static span right_half(span it, size_t split) {
    size_t taken = RECIPES[it.kind].shortest_left + split + RECIPES[it.kind].gap;
    return (span){RECIPES[it.kind].right, it.start + taken, it.length - taken};
}

/* Lanes past the last span hold sums that nothing reads. */
static inline __attribute__((always_inline)) void fill_row(tables t, span_kind kind, size_t length,
                                                           size_t starts) {
    for (span it = {kind, 0, length}; it.start < starts; it.start += SY_CHART_LANES) {
        const float *left = cell(t, left_half(it, 0)), *right = cell(t, right_half(it, 0));
        float best[SY_CHART_LANES];
        for (size_t lane = 0; lane < SY_CHART_LANES; lane++)
            best[lane] = left[lane] + right[lane];
        for (size_t split = 1; split < length; split++) {
            left += t.stride;
            right -= t.stride - 1;
#pragma GCC unroll 1
            for (size_t lane = 0; lane < SY_CHART_LANES; lane++) {
                float sum = left[lane] + right[lane];
                best[lane] = sum > best[lane] ? sum : best[lane];
            }
        }
        memcpy(cell(t, it), best, sizeof best);
    }
}

static void fill(tables t, size_t count) {
    memset(cell(t, (span){COMPLETE_FROM_LEFT}), 0, t.stride * sizeof(float));
    memset(cell(t, (span){COMPLETE_FROM_RIGHT}), 0, t.stride * sizeof(float));
    for (size_t length = 1; length < count; length++) {
        size_t starts = count - length;
        fill_row(t, OPEN_FROM_LEFT, length, starts);
        float *rightward = cell(t, (span){OPEN_FROM_LEFT, 0, length});
        float *leftward = cell(t, (span){OPEN_FROM_RIGHT, 0, length});
        for (size_t start = 0; start < starts; start++) {
            leftward[start] = rightward[start] + t.chart->scores[start][start + length];
            rightward[start] += t.chart->scores[start + length][start];
        }
        fill_row(t, COMPLETE_FROM_LEFT, length, starts);
        fill_row(t, COMPLETE_FROM_RIGHT, length, starts);
    }
}

static size_t best_split(tables t, span it) {
    const float *left = cell(t, left_half(it, 0)), *right = cell(t, right_half(it, 0));
    size_t best = 0;
    float top = *left + *right;
    for (size_t split = 1; split < it.length; split++) {
        float sum = *(left += t.stride) + *(right -= t.stride - 1);
        best = sum > top ? split : best;
        top = sum > top ? sum : top;
    }
    return best;
}

static span before_root(size_t root) { return (span){COMPLETE_FROM_RIGHT, 0, root}; }

static span after_root(size_t root, size_t count) {
    return (span){COMPLETE_FROM_LEFT, root, count - 1 - root};
}

/* A token goes once it has all its dependents and stands beside its head. Of a projective tree,
 * only the root is left. */
static bool is_projective_tree(const uint8_t *heads, uint32_t count) {
    uint8_t awaited[SY_LONGEST_PARSE] = {0}, stack[SY_LONGEST_PARSE];
    for (size_t at = 0; at < count; at++)
        awaited[heads[at]]++;
    size_t depth = 0;
    for (size_t at = 0; at < count; at++) {
        for (stack[depth++] = (uint8_t)at; depth > 1; depth--) {
            uint8_t left = stack[depth - 2], right = stack[depth - 1];
            if (heads[left] == right && !awaited[left])
                stack[depth - 2] = right;
            else if (heads[right] != left || awaited[right])
                break;
            awaited[stack[depth - 2]]--;
        }
    }
    return depth == 1 && heads[stack[0]] == stack[0];
}

void sy_best_tree(const sy_kernel *kernel, sy_chart *chart, uint32_t count, uint8_t *heads) {
    /* In most sentences, the best head of each token already makes a tree. */
    kernel->best_columns((sy_float_rows){(float *)chart->scores, SY_LONGEST_PARSE, count}, count,
                         heads);
    if (is_projective_tree(heads, count))
        return;
    tables t = {chart, (size_t)count + SY_CHART_LANES};
    fill(t, count);
    size_t root = 0;
    float top = -INFINITY;
    for (size_t at = 0; at < count; at++) {
        float sum =
            chart->scores[at][at] + *cell(t, before_root(at)) + *cell(t, after_root(at, count));
        if (sum > top) {
            top = sum;
            root = at;
        }
    }
    heads[root] = (uint8_t)root;
    span stack[2 * SY_LONGEST_PARSE + 2];
    stack[0] = before_root(root);
    stack[1] = after_root(root, count);
    for (size_t depth = 2; depth;) {
        span it = stack[--depth];
        if (!it.length)
            continue;
        if (it.kind == OPEN_FROM_LEFT)
            heads[it.start + it.length] = (uint8_t)it.start;
        else if (it.kind == OPEN_FROM_RIGHT)
            heads[it.start] = (uint8_t)(it.start + it.length);
        size_t split = best_split(t, it);
        stack[depth++] = left_half(it, split);
        stack[depth++] = right_half(it, split);
    }
}
