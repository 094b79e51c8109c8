/* Whether a confirmation, denial or refusal that follows a claim is about that claim. */
#ifndef SY_ARCHIVE_REPLIES_H
#define SY_ARCHIVE_REPLIES_H

#include "archive/trace/claim.h"

/* `after_denial`: the statement before it is one. Sets how much of the claim the reply repeats. */
bool sy_is_reply(sy_claim *claim, const sayso_row *reply, bool after_denial, float *coverage);

#endif
