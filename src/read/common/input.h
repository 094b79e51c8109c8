/* The reader's side of an input: choosing its format, and finishing what the format gives. */
#ifndef SY_INPUT_H
#define SY_INPUT_H

#include "read/common/format.h"

/* NULL for a name that --input-format does not take. */
const sy_format *sy_format_named(const char *name);
/* Tells the format and readies the stream for it. NULL with `input->error` set when it cannot be
 * read, and without when it is empty. */
const sy_format *sy_format_choose(sy_input *input);

/* Reads an input that is one article, as decoded text. Gives SY_STEP_ARTICLE or SY_STEP_FAILED. */
sy_step sy_input_read_whole(sy_input *input, sy_buffer *text);

/* Checks the record, the input's `ordinal`th, and points `article` at it. */
sy_step sy_input_finish_record(sy_input *input, sy_record *record, uint64_t ordinal,
                               sayso_article *article);
/* Learns from a date such as 25/03/2024 how this input orders day and month. */
void sy_input_note_date(sy_input *input, sy_slice date);
/* Whether the record's day and month could be swapped, and the user has not said. */
bool sy_input_needs_date_order(const sy_input *input, const sy_record *record);
/* Gives the notices that sum up the input, and frees what it holds. */
void sy_input_close(sy_input *input, bool quietly);

#endif
