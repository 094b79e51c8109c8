#include "nn/parser.h"

#include <math.h>
#include <string.h>

#include "nn/decode.h"

/* Where each part of a token's features starts. */
enum {
    QUERY = 0,
    KEY = SY_ARC_WIDTH,
    AS_DEPENDENT = 2 * SY_ARC_WIDTH,
    AS_HEAD = 3 * SY_ARC_WIDTH,
    DISTANCE = 4 * SY_ARC_WIDTH,
    POS = DISTANCE + SY_DISTANCES
};

bool sy_parser_init(sy_arena *arena, const sayso_model *builtin, sy_parser *parser) {
    parser->features = SY_NEW(arena, float, (size_t)SY_LONGEST_PARSE *SY_PARSER_OUTPUTS);
    parser->keys = SY_NEW(arena, float, (size_t)SY_ARC_WIDTH *SY_LONGEST_PARSE);
    parser->chart = SY_NEW(arena, sy_chart, 1);
    return sy_network_init(arena, builtin, &parser->network);
}

/* 0 for the root; then near distances one by one and far ones in steps, to each side. */
static uint32_t distance_class(uint32_t dependent, uint32_t head) {
    static const uint8_t CLASSES[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  8,  9,
                                      9,  10, 10, 10, 11, 11, 11, 11, 12, 12, 12,
                                      12, 12, 13, 13, 13, 13, 13, 13, 13, 13, 14};
    uint32_t distance = head > dependent ? head - dependent : dependent - head;
    return CLASSES[SY_MIN(distance, SY_COUNT(CLASSES) - 1)] + (head < dependent) * SY_DISTANCES / 2;
}

static void encode(sy_parser *parser, const sy_token *tokens, sy_rows states) {
    sy_network *network = &parser->network;
    const sayso_model *model = network->model;
    const sy_parser_weights *weights = &model->parser;
    uint32_t count = states.count, width = model->width, rows[SY_LONGEST_PARSE];
    sy_word_rows(model, tokens, count, rows);
    for (uint32_t i = 0; i < count; i++)
        sy_prefetch_row(model, &weights->words, rows[i]);
    for (size_t i = 0; i < count; i++) {
        float *restrict state = network->state + i * width, scale = states.scales[i];
        const uint8_t *restrict levels = states.values + i * states.stride;
        for (size_t k = 0; k < width; k++)
            state[k] = (float)(levels[k] - SY_ZERO) * scale;
        sy_add_row(model, &weights->words, rows[i], state);
    }
    sy_network_normalize(network, count);
    for (size_t i = 0; i < SY_PARSER_LAYERS; i++)
        sy_network_recur(network, &weights->layers[i], count);
    model->kernel->multiply(&weights->mixer, sy_network_rows(network, 0, count), parser->features,
                            false);
    model->kernel->add_positive(parser->features, (size_t)count * width, network->state);
    sy_network_normalize(network, count);
    model->kernel->multiply(&weights->features, sy_network_rows(network, 0, count),
                            parser->features, false);
}

static void score_arcs(sy_parser *parser, uint32_t count) {
    const sy_kernel *kernel = parser->network.model->kernel;
    size_t columns = (count + SY_COLUMN_STEP - 1) / SY_COLUMN_STEP * SY_COLUMN_STEP;
    memset(parser->keys, 0, SY_ARC_WIDTH * columns * sizeof *parser->keys);
    for (size_t head = 0; head < count; head++)
        for (size_t k = 0; k < SY_ARC_WIDTH; k++)
            parser->keys[k * columns + head] = parser->features[head * SY_PARSER_OUTPUTS + KEY + k];
    for (uint32_t dependent = 0; dependent < count; dependent++) {
        const float *own = parser->features + (size_t)dependent * SY_PARSER_OUTPUTS;
        float *scores = parser->chart->scores[dependent];
        kernel->dot_columns(own + QUERY, SY_ARC_WIDTH, parser->keys, columns, scores);
        for (uint32_t head = 0; head < count; head++)
            scores[head] += own[DISTANCE + distance_class(dependent, head)];
    }
}

static uint8_t best_relation(const sy_parser *parser, uint32_t dependent, uint32_t head) {
    if (dependent == head)
        return SY_REL_ROOT;
    const sayso_model *model = parser->network.model;
    const float *own = parser->features + (size_t)dependent * SY_PARSER_OUTPUTS + AS_DEPENDENT;
    const float *other = parser->features + (size_t)head * SY_PARSER_OUTPUTS + AS_HEAD;
    const float *distance =
        model->parser.distances + (size_t)distance_class(dependent, head) * SY_ARC_WIDTH;
    float hidden[SY_ARC_WIDTH], scores[SY_RELATION_SCORES];
    uint8_t levels[SY_ARC_WIDTH];
    for (size_t k = 0; k < SY_ARC_WIDTH; k++)
        hidden[k] = SY_MAX(own[k] + other[k] + distance[k], 0.0F);
    float scale = model->kernel->normalize(hidden, SY_ARC_WIDTH, levels);
    model->kernel->multiply(&model->parser.relations, (sy_rows){levels, 0, &scale, 1, false},
                            scores, false);
    scores[SY_REL_ROOT] = -INFINITY;
    return (uint8_t)sy_best_index(scores, SY_RELATIONS);
}

void sy_parser_run(sy_parser *parser, const sy_token *tokens, sy_rows states, sy_arc *arcs) {
    uint8_t heads[SY_LONGEST_PARSE];
    encode(parser, tokens, states);
    score_arcs(parser, states.count);
    sy_best_tree(parser->chart, states.count, heads);
    for (uint32_t i = 0; i < states.count; i++) {
        const float *pos_scores = parser->features + (size_t)i * SY_PARSER_OUTPUTS + POS;
        arcs[i] = (sy_arc){heads[i], best_relation(parser, i, heads[i]),
                           (uint8_t)sy_best_index(pos_scores, SY_POS_COUNT)};
    }
}
