/* The steps of sy_add_uncued, which mend and add to the network's statements. */
#ifndef SY_UNCUED_H
#define SY_UNCUED_H

#include "analyze/sources/words.h"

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

/* Adds a statement with no content yet, which may move the others. NULL when memory ran out. */
sy_statement *sy_add_statement(sy_coverage *coverage, sy_range source, sy_range cue,
                               float confidence);
/* Call after changing a statement's source. */
void sy_mark_source(sy_coverage *coverage, const sy_statement *statement);
/* Makes a range content of this statement and no other. Statements cued inside it are dropped. */
void sy_give_content(sy_coverage *coverage, sy_statement *statement, sy_range range);

/* Frees the tokens in a range that belong to this statement. */
void sy_release(sy_coverage *coverage, const sy_statement *statement, sy_range range);
/* Drops the statements whose cue lies in a range, and frees their words. */
void sy_drop_statements(sy_coverage *coverage, sy_range range);

/* Statements that are none, and parts that the network misplaced. */
void sy_mend_statements(sy_coverage *coverage);
/* Plain attributions that the network missed or garbled. */
void sy_add_plain_reports(sy_coverage *coverage);
/* Turns in a transcript or an interview. */
void sy_add_turns(sy_coverage *coverage);
/* Quotations that the network cut short, ran past or left with nobody. */
void sy_settle_quotations(sy_coverage *coverage);
/* Sentences that go on reporting a source with no new cue. */
void sy_add_passages(sy_coverage *coverage);

/* A sentence without its dateline and its full stop. */
sy_range sy_sentence_body(const sy_document *document, sy_range sentence);
/* Whether words that withhold a name start in a range. */
bool sy_withholds_name(const sy_document *document, sy_range range);
/* The token at which an interview's first question starts, or 0 if the text is no interview. */
uint32_t sy_interview_start(const sy_document *document);
/* Whether the token's paragraph follows an interviewer's question. */
bool sy_answers_question(const sy_document *document, uint32_t at);
/* Whether the words before a colon name a speaker: "Petra Wollinger", but not "Update". */
bool sy_is_speaker_label(const sy_document *document, sy_range label);

#endif
