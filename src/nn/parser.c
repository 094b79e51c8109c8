#include "nn/parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where each part of a token's features starts. */
enum {
    QUERY = 0,
    KEY = SY_ARC_WIDTH,
    AS_DEPENDENT = 2 * SY_ARC_WIDTH,
    AS_HEAD = 3 * SY_ARC_WIDTH,
    DISTANCE = 4 * SY_ARC_WIDTH,
    POS = DISTANCE + SY_DISTANCES
};

/* 0 for the root; then near distances one by one and far ones in steps, to each side. */
static uint8_t distance_class(int offset) {
    static const uint8_t CLASSES[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  8,  9,
                                      9,  10, 10, 10, 11, 11, 11, 11, 12, 12, 12,
                                      12, 12, 13, 13, 13, 13, 13, 13, 13, 13, 14};
    size_t distance = (size_t)abs(offset);
    return CLASSES[SY_MIN(distance, SY_COUNT(CLASSES) - 1)] + (offset < 0) * SY_DISTANCES / 2;
}

bool sy_parser_init(sy_arena *arena, const sayso_model *builtin, sy_parser *parser) {
    parser->features = SY_SCRATCH(arena, float, (size_t)SY_LONGEST_PARSE *SY_PARSER_OUTPUTS);
    parser->keys = SY_SCRATCH(arena, float, (size_t)SY_ARC_WIDTH *SY_LONGEST_PARSE);
    parser->relation_scores =
        SY_SCRATCH(arena, float, (size_t)SY_LONGEST_PARSE *SY_RELATION_SCORES);
    parser->chart = SY_NEW(arena, sy_chart, 1);
    for (int i = 0; i < 2 * SY_LONGEST_PARSE; i++)
        parser->distance_classes[i] = distance_class(i - SY_LONGEST_PARSE);
    return sy_network_init(arena, builtin, &parser->network);
}

/* The class of each head's distance from this dependent. */
static const uint8_t *distances_from(const sy_parser *parser, uint32_t dependent) {
    return parser->distance_classes + SY_LONGEST_PARSE - dependent;
}

void sy_parser_read(sy_parser *parser, const uint32_t *words, sy_rows states,
                    const sy_batch *batch) {
    sy_network *network = &parser->network;
    const sayso_model *model = network->model;
    const sy_parser_weights *weights = &model->parser;
    uint32_t count = batch->rows, width = model->width;
    for (uint32_t i = 0; i < count; i++) {
        if (i + SY_ROWS_AHEAD < count)
            sy_prefetch_row(model, &weights->words, words[i + SY_ROWS_AHEAD]);
        float *restrict state = network->state + (size_t)i * width, scale = states.scales[i];
        const uint8_t *restrict levels = states.values + i * states.stride;
        for (size_t k = 0; k < width; k++)
            state[k] = (float)(levels[k] - SY_ZERO) * scale;
        sy_add_row(model, &weights->words, words[i], state);
        sy_network_finish_row(network, i, count);
    }
    for (size_t i = 0; i < SY_PARSER_LAYERS; i++)
        sy_network_recur(network, &weights->layers[i], batch);
}

static void find_features(sy_parser *parser, uint32_t first, uint32_t count) {
    sy_network *network = &parser->network;
    const sayso_model *model = network->model;
    sy_rows rows = sy_network_rows(network, first, count);
    size_t width = model->width;
    sy_multiply(model->kernel, &model->parser.mixer, rows, parser->features, false);
    model->kernel->add_positive(parser->features, count * width, network->state + first * width);
    sy_network_normalize(network, first, count);
    sy_multiply(model->kernel, &model->parser.features, rows, parser->features, false);
}

static void score_arcs(sy_parser *parser, uint32_t count) {
    const sy_kernel *kernel = parser->network.model->kernel;
    size_t columns = sy_whole_columns(count);
    memset(parser->keys, 0, SY_ARC_WIDTH * columns * sizeof *parser->keys);
    for (size_t k = 0; k < SY_ARC_WIDTH; k++)
        for (size_t head = 0; head < count; head++)
            parser->keys[k * columns + head] = parser->features[head * SY_PARSER_OUTPUTS + KEY + k];
    kernel->multiply_floats((sy_float_rows){parser->features + QUERY, SY_PARSER_OUTPUTS, count},
                            (sy_float_rows){parser->keys, columns, SY_ARC_WIDTH}, columns,
                            (float *)parser->chart->scores, SY_LONGEST_PARSE);
    for (uint32_t dependent = 0; dependent < count; dependent++) {
        const float *own = parser->features + (size_t)dependent * SY_PARSER_OUTPUTS;
        float *scores = parser->chart->scores[dependent];
        const uint8_t *classes = distances_from(parser, dependent);
        for (size_t head = 0; head < count; head++)
            scores[head] += own[DISTANCE + classes[head]];
    }
}

/* What the relation of an arc is told by. */
static void describe_arc(const sy_parser *parser, uint32_t dependent, uint32_t head,
                         float *restrict out) {
    const float *own = parser->features + (size_t)dependent * SY_PARSER_OUTPUTS + AS_DEPENDENT;
    const float *other = parser->features + (size_t)head * SY_PARSER_OUTPUTS + AS_HEAD;
    const float *distance = parser->network.model->parser.distances +
                            (size_t)distances_from(parser, dependent)[head] * SY_ARC_WIDTH;
    for (size_t k = 0; k < SY_ARC_WIDTH; k++)
        out[k] = SY_MAX(own[k] + other[k] + distance[k], 0.0F);
}

static void label_arcs(sy_parser *parser, const uint8_t *heads, uint32_t count, sy_arc *arcs) {
    const sayso_model *model = parser->network.model;
    float *described = parser->keys; /* which have served */
    uint8_t levels[SY_LONGEST_PARSE * SY_ARC_WIDTH];
    float scales[SY_LONGEST_PARSE];
    for (uint32_t i = 0; i < count; i++)
        describe_arc(parser, i, heads[i], described + (size_t)i * SY_ARC_WIDTH);
    model->kernel->normalize(described, SY_ARC_WIDTH, count, levels, scales);
    sy_multiply(model->kernel, &model->parser.relations,
                (sy_rows){levels, SY_ARC_WIDTH, scales, count, false}, parser->relation_scores,
                false);
    for (size_t i = 0; i < count; i++)
        parser->relation_scores[i * SY_RELATION_SCORES + SY_REL_ROOT] =
            heads[i] == i ? INFINITY : -INFINITY;
    uint8_t relations[SY_LONGEST_PARSE], parts[SY_LONGEST_PARSE];
    model->kernel->best_columns((sy_float_rows){parser->relation_scores, SY_RELATION_SCORES, count},
                                SY_RELATIONS, relations);
    model->kernel->best_columns((sy_float_rows){parser->features + POS, SY_PARSER_OUTPUTS, count},
                                SY_POS_COUNT, parts);
    for (size_t i = 0; i < count; i++)
        arcs[i] = (sy_arc){heads[i], relations[i], parts[i]};
}

void sy_parser_arcs(sy_parser *parser, sy_range sentence, sy_arc *arcs) {
    uint32_t count = sentence.token_end - sentence.token_start;
    uint8_t heads[SY_LONGEST_PARSE];
    find_features(parser, sentence.token_start, count);
    score_arcs(parser, count);
    sy_best_tree(parser->network.model->kernel, parser->chart, count, heads);
    label_arcs(parser, heads, count, arcs);
}
