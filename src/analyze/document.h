/* One article on its way through the stages in analyze/stages.h. */
#ifndef SY_DOCUMENT_H
#define SY_DOCUMENT_H

#include "nn/labels.h"
#include "sayso.h"
#include "syntax/tree.h"

typedef struct {
    sy_range range; /* a person's leaves out the titles */
    sy_entity_type type;
} sy_entity;

/* A sayso_statement in tokens. */
typedef struct {
    sy_range source, cue; /* either may be empty */
    sy_ranges content;    /* in order; a quotation's marks are part of it */
    int32_t speaker, via; /* indices of sources, or SAYSO_NONE */
    sayso_form form;
    sayso_mode mode;
    sayso_stance stance;
    float confidence;
    float said;                   /* the chance that the words were communicated */
    SY_LIST(int32_t) co_speakers; /* indices of sources */
} sy_statement;

/* A sayso_source in tokens. Its strings live in the document's arena. */
typedef struct {
    const char *name, *role, *organization, *anonymity_reason;
    sayso_kind kind;
    sayso_sector sector;
    sayso_anonymity anonymity;
    SY_LIST(const char *) aliases;
    sy_ranges mentions; /* in order */
} sy_source;

typedef struct {
    sayso_result result;         /* first, so that a result leads back to its document */
    sy_arena arena;              /* owns the document and all that it points to */
    const uint32_t *code_points; /* an index for sayso_result_code_point */

    /* What follows is empty in a result that was read back rather than analysed. */
    const sy_lexicons *lexicons; /* the model's: valid only while that lives */
    sy_text text;
    const sayso_model *encoder; /* the built-in model, which gave `states` */
    sy_rows states;             /* one for each token */
    sy_tree tree;
    int32_t *entity_at; /* each token's index in `entities`, or SAYSO_NONE */
    SY_LIST(sy_entity) entities;
    SY_LIST(sy_statement) statements; /* in order, and indexed as in the result */
    SY_LIST(sy_source) sources;       /* indexed as in the result */
    SY_LIST(sayso_date) dates;
    const struct sy_parties *parties; /* see analyze/sources/parties.h */
} sy_document;

/* A document with a copy of the article and nothing else, or NULL when memory ran out.
 * sayso_result_free(&document->result) frees it. */
sy_document *sy_document_new(const sayso_article *article);

static inline const sy_document *sy_document_of(const sayso_result *result) {
    return (const sy_document *)result;
}

static inline bool sy_range_empty(sy_range range) { return range.token_start >= range.token_end; }

/* The bytes of a range that is not empty. */
static inline sayso_span sy_range_span(const sy_text *text, sy_range range) {
    return (sayso_span){text->tokens.items[range.token_start].byte_start,
                        text->tokens.items[range.token_end - 1].byte_end};
}

/* From the first to the last token of its source, cue and content. */
sy_range sy_statement_extent(const sy_statement *statement);

/* Puts the statements back in order after a stage added some. */
void sy_sort_statements(sy_document *document);

/* Fills the result from the lists above. */
void sy_document_publish(sy_document *document);

#endif
