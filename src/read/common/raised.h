/* Superscripts and subscripts as plain text, so that 10⁶ does not become 106. */
#ifndef SY_RAISED_H
#define SY_RAISED_H

#include "base/slice.h"

/* Appends text that is set above the line, or below it, to the text before it in `out`. The
 * letters of "14th" and the digit of "CO2" stay plain, as people type and search for them. */
void sy_add_raised(sy_buffer *out, sy_slice text, bool lowered);

/* Takes one of the digits ⁰ to ⁹ off `*rest`, and gives its value; or gives -1. */
int sy_take_raised_digit(sy_slice *rest);

#endif
