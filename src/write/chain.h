/* Who made a statement, and through whom it came: "Furness, according to police". */
#ifndef SY_CHAIN_H
#define SY_CHAIN_H

#include "base/buffer.h"
#include "sayso.h"

/* The statement whose content holds this one, or NULL. */
const sayso_statement *sy_outer_statement(const sayso_result *result,
                                          const sayso_statement *statement);

static inline bool sy_is_second_hand(const sayso_result *result, const sayso_statement *statement) {
    return statement->via != SAYSO_NONE || sy_outer_statement(result, statement);
}

/* Whether the chain says more than the speaker's name. */
static inline bool sy_has_chain(const sayso_result *result, const sayso_statement *statement) {
    return statement->co_speaker_count || sy_is_second_hand(result, statement);
}

/* Appends what follows the speaker's name: " and Tom Vale, according to police". One who relays it
 * with no statement of their own, as in "told the Courier", follows "via". Not escaped. */
void sy_add_chain(sy_buffer *out, const sayso_result *result, const sayso_statement *statement);
/* The same with the name, or "Someone", before it. */
void sy_add_whole_chain(sy_buffer *out, const sayso_result *result,
                        const sayso_statement *statement);

#endif
