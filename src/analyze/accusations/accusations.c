#include "analyze/accusations/accusations.h"

#include "base/asset.h"

SY_ASSET(sy_accusation_head); /* its classes are those of sy_blame_kind */
SY_ASSET(sy_reply_head);

static const float LEAST_CONFIDENCE = 0.2F, LIKELY = 0.5F;

static sy_blame classify(const sy_document *document, uint32_t mention, sy_predicates predicates) {
    sy_example example;
    float chances[SY_MOST_CLASSES];
    sy_example_start(&example, document->encoder, document->states);
    sy_describe_blame(document, mention, predicates, &example);
    sy_predict(sy_accusation_head, &example, chances);
    sy_blame blame = {mention, predicates.items[0], SY_BLAME_STATED, 0,
                      chances[SY_BLAME_CRITICISED]};
    for (sy_blame_kind kind = SY_BLAME_STATED; kind <= SY_BLAME_FOUND; kind++) {
        blame.confidence += chances[kind];
        blame.kind = chances[kind] > chances[blame.kind] ? kind : blame.kind;
    }
    return blame;
}

/* The labels are about all that a sentence says of a mention, so the whole decides. Each predicate
 * is then tried alone, to find the words. */
static void add_blames(sy_arena *arena, const sy_document *document, sy_blame whole,
                       sy_predicates predicates, sy_blames *blames) {
    sy_blame parts[SY_MOST_PREDICATES] = {whole};
    float best = 0;
    for (uint32_t i = 0; i < predicates.count; i++) {
        if (predicates.count > 1)
            parts[i] = classify(document, whole.mention, (sy_predicates){{predicates.items[i]}, 1});
        best = SY_MAX(best, sy_hostility(&parts[i]));
    }
    for (uint32_t i = 0; i < predicates.count; i++) {
        if (sy_hostility(&parts[i]) < SY_MIN(best, LIKELY))
            continue;
        parts[i].confidence = (parts[i].confidence + whole.confidence) / 2;
        parts[i].criticism = (parts[i].criticism + whole.criticism) / 2;
        SY_PUSH(arena, *blames, parts[i]);
    }
}

sy_blames sy_find_blames(sy_arena *arena, const sy_document *document) {
    sy_blames blames = {0};
    for (uint32_t at = 0; at < document->tree.count; at++) {
        sy_predicates predicates = sy_predicates_of(document, at);
        sy_blame whole = predicates.count ? classify(document, at, predicates) : (sy_blame){0};
        if (sy_hostility(&whole) >= LEAST_CONFIDENCE)
            add_blames(arena, document, whole, predicates, &blames);
    }
    return blames;
}

float sy_answer_chance(const sy_document *document, sy_range sentence) {
    enum { OTHER, ANSWER };
    sy_example example;
    float chances[SY_MOST_CLASSES];
    sy_example_start(&example, document->encoder, document->states);
    sy_describe_answer(document, sentence, &example);
    sy_predict(sy_reply_head, &example, chances);
    return chances[ANSWER];
}
