/* The mode head's examples: a label stands on a cue. */
#include "../bridge.h"
#include "analyze/modes/modes.h"

/* Where the analysis has no statement, as in many invented sentences, the parse gives one. */
SAYSO_API bool bridge_example_mode(const sy_document *document, sy_range labelled,
                                   sy_example *example) {
    const sy_tree *tree = &document->tree;
    uint32_t complement = sy_child(tree, sy_cue_predicate(tree, labelled),
                                   SY_REL(CCOMP) | SY_REL(XCOMP) | SY_REL(DOBJ));
    sy_range content = sy_constituent(tree, complement);
    sy_statement statement = {.cue = labelled, .content = {&content, complement != SY_NO_TOKEN}};
    for (uint32_t i = 0; i < document->statements.count; i++)
        if (bridge_overlap(document->statements.items[i].cue, labelled))
            statement = document->statements.items[i];
    sy_describe_statement(document, &statement, example);
    return true;
}
