/* For whom a response counts. */
#ifndef SY_DEPUTIES_H
#define SY_DEPUTIES_H

#include "check/answers.h"

/* Credits whoever a phrase means or speaks for: "Ruiz", "her office", "nobody at Kestrel", "both".
 * `party` is what the analysis takes the phrase at `head` for, or NULL. */
void sy_hear_phrase(sy_hearing *h, const sy_party *party, uint32_t head, sy_response given);

/* Credits whoever was last accused, for a response that has no source. */
void sy_hear_last_accused(sy_hearing *h, uint32_t at, sy_response given);

/* Credits the party whose side a speaker takes, though nothing says whose voice that is. */
void sy_hear_unattached(sy_hearing *h, const sy_statement *statement, sy_response given);

#endif
