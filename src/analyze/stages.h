/* The stages that follow the network, in the order in which they run. Each reads what came
 * before and writes only what it names. When memory runs out a stage stops early, and the
 * caller sees that in the document's arena. */
#ifndef SY_STAGES_H
#define SY_STAGES_H

#include "analyze/document.h"

/* False when the text is plainly not English. Runs on tokens alone, before the network. */
bool sy_looks_english(const sy_document *document);

/* `turns`: the labels of a transcript. */
void sy_find_turns(sy_document *document);

/* `entities`, and the named `parties`. */
void sy_find_entities(sy_document *document);

/* Statements for refusals and failed attempts to reach someone, with their `stance`. It mends
 * those that the network found; the ones that it adds may have no content. */
void sy_add_refusals(sy_document *document);

/* Mends the statements, and adds turns, quotations and passages that have no cue of their own. */
void sy_complete_statements(sy_document *document);

/* Statements for the denials, confirmations and refusals that one party reports of another. */
void sy_add_relayed_responses(sy_document *document);

/* Statements that only the tree shows, most of them inside others. */
void sy_add_reports(sy_document *document);

/* Each statement's `within`. Call it again after adding or dropping any. */
void sy_nest_statements(sy_document *document);

/* Each statement's `mode` and `said`. */
void sy_judge_modes(sy_document *document);

/* `referents`, `sources`, and each statement's `speaker`, `co_speakers` and `via`. */
void sy_resolve_speakers(sy_document *document);

/* Each statement's `credit`. */
void sy_rate_credits(sy_document *document);

/* Each source's `sector` and `anonymity`. */
void sy_classify_sources(sy_document *document);

/* Each statement's `form` and `stance`. */
void sy_judge_statements(sy_document *document);

/* `dates`. */
void sy_resolve_dates(sy_document *document);

#endif
