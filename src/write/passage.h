/* A statement in the writer's own sentence, which reads as English whatever its grammar. */
#ifndef SY_PASSAGE_H
#define SY_PASSAGE_H

#include "write/page.h"
#include "write/write.h"

/* The sentences that hold a statement, less the far ends of a very long one. */
sayso_span sy_passage_of(const sayso_result *result, const sayso_statement *statement);

/* The passage with the source in `source_style`, the cue bold and the writer's words dim. */
void sy_add_passage(sy_page *page, const sayso_result *result, const sayso_statement *statement,
                    sy_style source_style);

#endif
