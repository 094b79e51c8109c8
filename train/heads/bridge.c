/* Examples for train/heads/examples.py, computed by the code that uses them. */
#include "bridge.h"

#include <string.h>

typedef struct {
    float slots[SY_SLOTS][SY_SLOT_WIDTH];
    uint32_t features[SY_MOST_FEATURES], feature_count;
} bridge_example;

/* NULL on failure. sayso_result_free frees it. */
SAYSO_API sayso_result *bridge_analyze(sayso_analyzer *analyzer, const char *text, size_t size) {
    sayso_result *result;
    sayso_analyze(analyzer, &(sayso_article){.text = text, .text_size = size}, &result, NULL);
    return result;
}

sy_range bridge_tokens_of(const sy_text *text, uint32_t byte_start, uint32_t byte_end) {
    sy_range range = {0, 0};
    for (uint32_t at = 0; at < text->tokens.count; at++) {
        range.token_start += text->tokens.items[at].byte_end <= byte_start;
        range.token_end += text->tokens.items[at].byte_start < byte_end;
    }
    return range;
}

SAYSO_API bool bridge_describe(const sayso_result *result, bridge_describer *describe,
                               uint32_t byte_start, uint32_t byte_end, bridge_example *out) {
    const sy_document *document = sy_document_of(result);
    sy_range labelled = bridge_tokens_of(&document->text, byte_start, byte_end);
    sy_example example;
    sy_example_start(&example, document->encoder, document->states);
    if (!result->english || sy_range_empty(labelled) || !describe(document, labelled, &example))
        return false;
    for (uint32_t slot = 0; slot < SY_SLOTS; slot++) {
        uint8_t levels[SY_SLOT_WIDTH];
        float scale = sy_slot_levels(&example, slot, levels);
        for (size_t i = 0; i < SY_SLOT_WIDTH; i++)
            out->slots[slot][i] = (float)(levels[i] - SY_ZERO) * scale;
    }
    memcpy(out->features, example.features, sizeof out->features);
    out->feature_count = example.feature_count;
    return true;
}

/* For testing an exported head, which is aligned as in the program, against the trainer. */
SAYSO_API void bridge_classify(const sayso_model *model, const char *head, uint32_t size,
                               const bridge_example *in, float *probabilities) {
    sy_example example = {.encoder = model, .feature_count = in->feature_count};
    memcpy(example.slots, in->slots, sizeof example.slots);
    memcpy(example.features, in->features, sizeof example.features);
    for (size_t slot = 0; slot < SY_SLOTS; slot++)
        for (size_t i = 0; i < SY_SLOT_WIDTH; i++)
            example.filled[slot] |= in->slots[slot][i] != 0;
    sy_predict(head, size, &example, probabilities);
}
