#include "analyze/sectors/sectors.h"

#include "analyze/parties.h"
#include "analyze/stages.h"
#include "base/asset.h"
#include "nn/decode.h"

SY_ASSET(sy_sector_head);    /* its classes are those of sayso_sector */
SY_ASSET(sy_anonymity_head); /* those of sayso_anonymity, from SAYSO_ANONYMITY_INSIDER on */

/* A bare name has only the words around it, which must make one sector likelier than not. */
static const float LEAST_CHANCE_UNDESCRIBED = 0.5F;

static sayso_sector sector_of(const sy_example *example, bool described) {
    float chances[SY_MOST_CLASSES];
    sy_predict(sy_sector_head, sy_sector_head_size, example, chances);
    sayso_sector best = SAYSO_SECTOR_GOVERNMENT +
                        sy_best_index(chances + SAYSO_SECTOR_GOVERNMENT, SAYSO_SECTOR_PUBLIC);
    bool given =
        described ? chances[SAYSO_SECTOR_NONE] < 0.5F : chances[best] >= LEAST_CHANCE_UNDESCRIBED;
    return given ? best : SAYSO_SECTOR_NONE;
}

static sayso_anonymity anonymity_of(const sy_document *document, uint32_t index,
                                    sy_example *example) {
    const sy_source *source = &document->sources.items[index];
    if (source->kind != SAYSO_KIND_ANONYMOUS)
        return SAYSO_ANONYMITY_NONE;
    if (source->anonymity_reason || sy_source_is_withheld(document, (int32_t)index))
        return SAYSO_ANONYMITY_GRANTED;
    float chances[SY_MOST_CLASSES];
    sy_describe_speaking(document, index, example);
    return SAYSO_ANONYMITY_INSIDER +
           sy_predict(sy_anonymity_head, sy_anonymity_head_size, example, chances);
}

void sy_classify_sources(sy_document *document) {
    sy_sector_votes opening = sy_opening_votes(document);
    for (uint32_t i = 0; i < document->sources.count; i++) {
        sy_source *source = &document->sources.items[i];
        sy_example example;
        sy_example_start(&example, document->encoder, document->states);
        bool described = sy_describe_source(document, i, opening, &example);
        source->sector = sector_of(&example, described);
        source->anonymity = anonymity_of(document, i, &example);
    }
}
