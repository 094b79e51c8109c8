/* The network's stage: entities, and statements with their confidence. */
#ifndef SY_STATEMENTS_H
#define SY_STATEMENTS_H

#include "analyze/document.h"
#include "nn/parser.h"
#include "nn/pointer.h"

typedef struct {
    float values[SY_EVIDENCE];
} sy_evidence;

/* One thread's scratch memory, for one window at a time. */
typedef struct {
    sy_parser parser;    /* its network also runs the built-in encoder */
    sy_network *network; /* that one, or another for a user's model */
    float *scores;       /* SY_SCORES a token */
    float *vectors;
    uint8_t tags[SY_WINDOW];
    sy_tagged spans[SY_WINDOW];
    sy_link links[SY_WINDOW];
    int32_t next_content[SY_WINDOW]; /* from a cue through its content spans, to SAYSO_NONE */
    /* Training sets this to fit the confidence. It hears of every statement, however weak. */
    void (*observe)(void *context, const sy_document *document, const sy_statement *statement,
                    const sy_evidence *evidence);
    void *context;
} sy_tagger;

/* NULL when memory ran out. */
sy_tagger *sy_tagger_new(sy_arena *arena, const sayso_model *model);

/* Fills `states`, `word_rows`, `tagged`, `tagged_at` and `statements`. */
void sy_find_statements(sy_tagger *tagger, sy_document *document);

/* What bears on whether the statement of the cue span `cue` is right. */
sy_evidence sy_gather_evidence(const sy_tagger *tagger, const sy_token *tokens, uint32_t count,
                               uint32_t cue);

#endif
