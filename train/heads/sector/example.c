/* The examples of the sector and anonymity heads: a label stands on a mention of a source. */
#include <limits.h>
#include <stdlib.h>

#include "../bridge.h"
#include "analyze/sectors/sectors.h"

/* The source with the mention that differs least from the labelled tokens. */
static int32_t source_at(const sy_document *document, sy_range labelled) {
    int32_t best = SAYSO_NONE;
    long least = LONG_MAX;
    for (uint32_t i = 0; i < document->sources.count; i++) {
        const sy_ranges *mentions = &document->sources.items[i].mentions;
        for (const sy_range *at = mentions->items; at < mentions->items + mentions->count; at++) {
            long difference = labs((long)at->token_start - labelled.token_start) +
                              labs((long)at->token_end - labelled.token_end);
            if (bridge_overlap(*at, labelled) && difference < least) {
                best = (int32_t)i;
                least = difference;
            }
        }
    }
    return best;
}

SAYSO_API bool bridge_example_sector(const sy_document *document, sy_range labelled,
                                     sy_example *example) {
    int32_t source = source_at(document, labelled);
    if (source != SAYSO_NONE)
        sy_describe_source(document, (uint32_t)source, sy_opening_votes(document), example);
    return source != SAYSO_NONE;
}

SAYSO_API bool bridge_example_anonymity(const sy_document *document, sy_range labelled,
                                        sy_example *example) {
    if (!bridge_example_sector(document, labelled, example))
        return false;
    sy_describe_speaking(document, (uint32_t)source_at(document, labelled), example);
    return true;
}
