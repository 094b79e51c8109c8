#include "../bridge.h"
#include "analyze/accusations/accusations.h"

SAYSO_API bool bridge_example_reply(const sy_document *document, sy_range labelled,
                                    sy_example *example) {
    sy_describe_answer(document, labelled, example);
    return true;
}
