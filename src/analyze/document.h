/* One article on its way through the stages in analyze/stages.h. */
#ifndef SY_DOCUMENT_H
#define SY_DOCUMENT_H

#include "nn/labels.h"
#include "sayso.h"
#include "syntax/tree.h"

typedef struct sy_party sy_party; /* see analyze/parties.h */

/* A name as the network tagged it. */
typedef struct {
    sy_range range;
    sy_entity_type type;
} sy_tagged_name;

/* A name as the whole text settles it. */
typedef struct {
    sy_range range;    /* without titles */
    sy_range title;    /* the role straight before it: "Mayor" */
    sy_range role;     /* the role set beside it: "the port's director" */
    sy_range employer; /* "of Westmere University" */
    uint32_t start;    /* of its title and honorifics */
    sy_entity_type type;
    int leaning;      /* for "she" less that for "he"; never output */
    int32_t alias_of; /* the name that the text gives it as another name for, or SAYSO_NONE */
    bool in_heading;  /* where capitals say nothing */
    bool labels_turn, pseudonym;
    sy_party *party;
} sy_entity;

/* "ANA RUIZ, HOST:" in a transcript. */
typedef struct {
    sy_range label, name;
    bool unnamed; /* "UNIDENTIFIED MALE" */
    bool writer;  /* a host or reporter */
} sy_turn_label;

/* What ties a statement to its speaker, from the surest. */
typedef enum {
    SY_BASIS_NAME,
    SY_BASIS_DESCRIPTION,
    SY_BASIS_SYNTAX, /* a shared subject, or a pronoun that its own sentence settles */
    SY_BASIS_PROMINENCE
} sy_speaker_basis;

/* A sayso_statement in tokens. */
typedef struct {
    sy_range source, cue; /* either may be empty */
    sy_ranges content;    /* in order; a quotation's marks are part of it */
    int32_t speaker, via; /* indices of sources, or SAYSO_NONE */
    SY_LIST(int32_t) co_speakers;
    bool nested;
    int32_t within; /* where it is nested, the index of the statement that holds it */
    bool turn;      /* direct speech with no quotation marks */
    sayso_form form;
    sayso_mode mode;
    sayso_stance stance;
    float confidence; /* the chance that it is a statement with these parts */
    float said;       /* the chance that the words were communicated */
    float credit;     /* the chance that its speaker said them: the result's `confidence` */

    sy_party *party, *relay; /* the speaker, and an outlet that passed it on */
    sy_speaker_basis basis;
    sy_range mention; /* the pronoun or description that stands for the speaker */
} sy_statement;

/* A sayso_source in tokens. Its strings live in the document's arena. */
typedef struct {
    const char *name, *role, *organization, *anonymity_reason;
    sayso_kind kind;
    sayso_sector sector;
    sayso_anonymity anonymity;
    SY_LIST(const char *) aliases;
    sy_ranges mentions; /* in order */
    const sy_party *party;
} sy_source;

typedef struct {
    sayso_result result;         /* first, so that a result leads back to its document */
    sy_arena arena;              /* owns the document and all that it points to */
    const uint32_t *code_points; /* an index for sayso_result_code_point */

    /* What follows is empty in a result that was read back rather than analysed. */
    sy_text text;
    const sayso_model *encoder; /* the built-in model, which gave `states` */
    sy_rows states;             /* one for each token */
    const uint32_t *word_rows;  /* the same, in its embeddings */
    sy_tree tree;
    SY_LIST(sy_tagged_name) tagged;
    SY_LIST(sy_turn_label) turns;
    SY_LIST(sy_entity) entities;
    SY_LIST(sy_party *) parties;
    struct sy_entity_index *index; /* see analyze/entities/entities.h */
    /* For each token. */
    int32_t *tagged_at, *entity_at; /* an index in those lists, or SAYSO_NONE */
    uint8_t *roles;                 /* its sy_role in the outermost statement */
    sy_party **referents;           /* what a pronoun or the head of a description means */

    SY_LIST(sy_statement) statements; /* in order, and indexed as in the result */
    SY_LIST(sy_source) sources;       /* indexed as in the result */
    SY_LIST(sayso_date) dates;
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

/* Fills `roles` from the statements as they stand. */
void sy_mark_roles(sy_document *document);

/* Fills the result from the lists above. */
void sy_document_publish(sy_document *document);

#endif
