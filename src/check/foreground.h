/* Which accusations are a story's news, and sure enough for a finding. The rest are background,
 * which only the table lists. */
#ifndef SY_FOREGROUND_H
#define SY_FOREGROUND_H

#include "check/hearing.h"

bool sy_is_worth_a_finding(const sy_draft *draft, const sy_accusation *accusation,
                           const sy_standing *standing);
/* The writer states it as fact. */
bool sy_is_asserted(const sy_draft *draft, const sy_accusation *accusation);

/* In a story that is not simple, a finding needs both of these. They can be asked of a mention
 * before the transformer reads it, and of a blame before the rest of the story is read. */
bool sy_is_foreground(const sy_draft *draft, const sy_party *party, uint32_t mention);
bool sy_may_be_queried(const sy_draft *draft, const sy_blame *blame);

#endif
