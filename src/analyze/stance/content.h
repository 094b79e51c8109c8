/* Denials and confirmations, by their verb or in a statement's own words. */
#ifndef SY_CONTENT_H
#define SY_CONTENT_H

#include "analyze/stance/refusal.h"

/* The values of lang/en/stance/stance-verbs.txt. */
enum { DENY = 1, DISPUTE, REJECT, PROTEST, CONFIRM, ADMIT, OWN_UP };

/* “These claims are false”, “I can confirm”, “No comment”. Otherwise `asserts`. */
sayso_stance sy_stance_of_content(const sy_document *document, const sy_statement *statement);

/* Whether it opens with a flat no, which is a denial when it answers a charge: “I never met him”.
 */
bool sy_opens_with_no(const sy_document *document, const sy_statement *statement);

/* Whether the words just before or after a statement that has content speak of a charge. */
bool sy_near_charge(const sy_document *document, const sy_statement *statement);

/* Whether a "not", "never" or "hard to" stands just before the token. */
bool sy_negated(const sy_document *document, uint32_t at);

/* The stance that a verb of denying or confirming gives, seen with its object. `object` may be
 * empty. */
sayso_stance sy_stance_of_verb(const sy_document *document, uint32_t at, sy_range object);

/* Where the verbs and adverbs that end at `at` start, at `floor` or later. */
uint32_t sy_verb_chain_start(const sy_document *document, uint32_t floor, uint32_t at);

bool sy_is_passive(const sy_document *document, uint32_t at);

/* Whether its object makes "confirm" or "concede" no statement: a nominee, a race. */
bool sy_is_other_act(const sy_document *document, sy_range object);

/* Reads the denial or confirmation whose verb is the token, in the shape of a refusal. */
bool sy_read_answer(const sy_document *document, uint32_t at, sy_refusal *answer);

#endif
