/* Whether each accused party, or someone for it, answered or was asked. */
#ifndef SY_HEARING_H
#define SY_HEARING_H

#include "check/draft.h"

typedef struct {
    sayso_reply reply; /* never SAYSO_REPLY_NOT_NEEDED */
    sy_range reply_words;
    sy_range closed; /* the sentence that shows the case decided, or the party past asking */
    bool decided;    /* by a court, or by an admission */
    uint32_t accusations, remarks;
    const sy_accusation *surest; /* of those against it, and below the headline if any is */
    uint32_t first;              /* the token where it is first accused below the headline, or 0 */
    uint32_t remark_end;         /* the token after its last remark on something else */
} sy_standing;

/* One for each party. The draft has at least one accusation. NULL when memory ran out. */
sy_standing *sy_hear_parties(sy_draft *draft);

/* For a party that seems not to be heard: reads on from its accusation for a reply in words that no
 * pattern knows, or from someone whose tie to it the analysis missed. */
void sy_search_for_reply(sy_draft *draft, sy_standing *parties, const sy_party *party);

#endif
