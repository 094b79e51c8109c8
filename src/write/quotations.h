/* The table of a draft's quotations, in JSON. */
#ifndef SY_WRITE_QUOTATIONS_H
#define SY_WRITE_QUOTATIONS_H

#include "base/buffer.h"
#include "sayso.h"

/* Adds "quotations" to the object that is open. */
void sy_json_add_quotations(sy_buffer *out, const sayso_result *result,
                            const sayso_findings *findings);

#endif
