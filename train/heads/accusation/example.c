#include "../bridge.h"
#include "analyze/accusations/accusations.h"

SAYSO_API bool bridge_example_accusation(const sy_document *document, sy_range labelled,
                                         sy_example *example) {
    uint32_t mention = sy_range_head(&document->tree, labelled);
    sy_predicates predicates = sy_predicates_of(document, mention);
    sy_describe_blame(document, mention, predicates, example);
    return predicates.count > 0;
}
