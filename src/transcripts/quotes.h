/* A draft's quotations on their way through the comparison with the material. */
#ifndef SY_TRANSCRIPTS_QUOTES_H
#define SY_TRANSCRIPTS_QUOTES_H

#include "transcripts/material.h"

/* From the least grave to the most. */
typedef enum {
    SY_EDIT_SAME,
    SY_EDIT_FAIR,
    SY_EDIT_ALIKE,
    SY_EDIT_WORDS, /* changed, added or cut */
    SY_EDIT_JOIN,  /* the quotation goes on from another place */
    SY_EDIT_NUMBER,
    SY_EDIT_NEGATION
} sy_edit_kind;

/* Some words of the draft, and those of the material that they stand for. Either may be empty. */
typedef struct {
    sy_edit_kind kind;
    sy_run quoted, said;
} sy_edit;

typedef struct {
    sayso_span span;
    sy_run words;
    int32_t source; /* or SAYSO_NONE */
    bool unnamed;   /* its speaker, or whoever passes it on, is not known by name */
    bool by_name;   /* its attribution has the speaker's name, and not just "she" */
    bool unsaid;    /* the draft does not claim that it was said */
    bool written;   /* the draft says that it was written */
    bool negated;   /* the writer's own words before it have a negation */

    uint32_t solid, matched, matched_content; /* counts of its words */
    uint32_t voice;                           /* that says most of the matched words */
    SY_LIST(sy_edit) edits;                   /* in order, and covering all its words */
    sayso_verdict verdict;
} sy_quote;

/* Starts from zero but for the first three. */
typedef struct {
    sy_arena *arena;
    const sayso_result *result;
    const sayso_material *material;

    sy_text text;
    sy_spoken_words words; /* of all the quotations */
    int32_t *matches;      /* for each of those, its word in the material, or SAYSO_NONE */
    SY_LIST(sy_quote) quotes;
    int32_t *owners; /* for each voice, the named source whose it is, or SAYSO_NONE */
} sy_comparison;

static inline bool sy_is_named(const sayso_source *source) {
    return source->kind != SAYSO_KIND_ANONYMOUS && source->kind != SAYSO_KIND_GROUP;
}

/* The steps, each of which leaves a failure in the arena. */

/* Fills `text`, `words` and `quotes`. */
void sy_find_quotes(sy_comparison *c);
/* Sets a quotation's matches, counts and voice. Its speaker's own voice wins a tie. */
void sy_align_quote(sy_comparison *c, sy_quote *quote);
/* Sets its edits, from its matches, of which it has some. */
void sy_find_edits(sy_comparison *c, sy_quote *quote);
/* Fills `owners`, takes the two steps above, and gives each quotation its verdict. */
void sy_judge_quotes(sy_comparison *c);

#endif
