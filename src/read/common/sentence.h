/* Sentences and words, as far as punctuation and spaces alone tell them. */
#ifndef SY_READ_SENTENCE_H
#define SY_READ_SENTENCE_H

#include "read/common/cut.h"

/* Whether it ends as a sentence does, closing quotation marks aside. */
bool sy_ends_sentence(sy_slice text);

/* Appends the text trimmed, with one space for each run of white space. */
void sy_add_words(sy_buffer *out, sy_slice text);

bool sy_opens_quotation(sy_slice text);
bool sy_closes_quotation(sy_slice text);

static inline bool sy_starts_small(sy_slice text) { return text.size && sy_is_small(text.data[0]); }

#endif
