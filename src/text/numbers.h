/* Numbers in digits or words: "48,000", "1.5 million", "two hundred and five", "a dozen", "3rd". */
#ifndef SY_NUMBERS_H
#define SY_NUMBERS_H

#include "text/text.h"

typedef struct {
    uint32_t length; /* in tokens; 0 where there is no number */
    double value;    /* to three decimals, so two spellings of a number are equal */
    bool ordinal;
} sy_number;

/* The longest number that starts at the range's first token and ends inside it. */
sy_number sy_number_at(const sy_text *text, sy_range range);

#endif
