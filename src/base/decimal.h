/* Fractions as text, which printf would write by the host program's locale. */
#ifndef SY_DECIMAL_H
#define SY_DECIMAL_H

#include "base/buffer.h"

/* A number with at most `places` (0 to 9) decimals and no trailing zeros. */
void sy_add_decimal(sy_buffer *out, double value, int places);

#endif
