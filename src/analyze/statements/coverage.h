/* The steps of sy_complete_statements, which mend and add to the network's statements. */
#ifndef SY_COVERAGE_H
#define SY_COVERAGE_H

#include "analyze/entities/entities.h"

/* Which statement each token belongs to, while statements are added and dropped. */
typedef struct {
    sy_document *document;
    sy_arena arena;
    int32_t *owners; /* an index of a statement, or SAYSO_NONE */
    uint8_t *roles;  /* sy_role */
} sy_coverage;

static inline sy_statement *sy_owner_at(const sy_coverage *coverage, uint32_t at) {
    return at < coverage->document->text.tokens.count && coverage->owners[at] != SAYSO_NONE
               ? &coverage->document->statements.items[coverage->owners[at]]
               : NULL;
}

/* Refusals have their stance before this stage, and need no content. */
static inline bool sy_is_refusal(const sy_statement *statement) {
    return statement->stance != SAYSO_STANCE_ASSERTS;
}

/* Maps the statements that lie in no other. False when memory ran out. */
bool sy_coverage_open(sy_coverage *coverage, sy_document *document);
/* Frees the map, and passes a failure on to the document's arena. */
void sy_coverage_close(sy_coverage *coverage);

/* Adds a statement with no content yet, which may move the others. NULL when memory ran out. */
sy_statement *sy_add_statement(sy_coverage *coverage, sy_range source, sy_range cue,
                               float confidence);
void sy_set_source(sy_coverage *coverage, sy_statement *statement, sy_range source);
void sy_set_cue(sy_coverage *coverage, sy_statement *statement, sy_range cue);
/* Makes a range content of this statement and no other. Statements cued inside it are dropped. */
void sy_give_content(sy_coverage *coverage, sy_statement *statement, sy_range range);

/* Frees the tokens in a range that belong to this statement. */
void sy_release(sy_coverage *coverage, const sy_statement *statement, sy_range range);
/* Drops the statements whose cue lies in a range, and frees their words. */
void sy_drop_statements(sy_coverage *coverage, sy_range range);

/* Statements that are none, and parts that the network misplaced. */
void sy_mend_statements(sy_coverage *coverage);
/* Turns in a transcript. False where the text is none. */
bool sy_add_turns(sy_coverage *coverage);
/* Answers in an interview. */
void sy_add_answers(sy_coverage *coverage);
/* Quotations that the network cut short, ran past or left with nobody. */
void sy_settle_quotations(sy_coverage *coverage);
/* Paragraphs and lists that a colon leads into. */
void sy_add_passages(sy_coverage *coverage);

/* In "Ruiz was quoted by the Courier as saying", the network may take the Courier for the source.
 * This reads the statement that is cued at `at` again from the tree, if it is of that form. */
bool sy_reread_quoted(sy_coverage *coverage, uint32_t at);
/* The words for whoever the noun at `head` mentions, with their appositions and conjuncts. */
sy_range sy_source_phrase(const sy_document *document, uint32_t head, uint32_t verb);
/* Whether the words before a colon name a speaker: "Petra Wollinger", but not "Update". */
bool sy_is_speaker_label(const sy_document *document, sy_range label);

#endif
