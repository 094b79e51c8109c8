/* The names that tables and records give to an article's fields. */
#ifndef SY_FIELDS_H
#define SY_FIELDS_H

#include "read/common/format.h"

typedef enum {
    SY_RANK_CHOSEN, /* by the user */
    SY_RANK_USUAL,
    SY_RANK_LIKELY,
    SY_RANK_POSSIBLE,
    SY_RANK_NONE
} sy_rank;

typedef struct {
    sy_field field; /* SY_FIELD_COUNT for a name that means nothing */
    sy_rank rank;
    int order; /* among all the names of this field; the lowest is the best */
} sy_field_match;

/* "text", "id" and so on, as --field takes them. */
const char *sy_field_name(sy_field field);
/* Ignores case, spaces and punctuation. */
sy_field_match sy_field_recognize(sy_slice name);
/* Whether two names are the same but for case, spaces and punctuation. */
bool sy_field_same_name(sy_slice first, sy_slice second);

/* Whether a value is one of the ways in which exports write that there is none. */
bool sy_field_is_null(sy_slice value);
/* Sets any field but the text. Authors may be a byline, or a list as Python or JSON writes it. */
void sy_field_set(sy_record *record, sy_field field, sy_slice value);

/* Tells the user, once for the input, that a second column or key could have been the text. */
void sy_field_tell_other_text(sy_input *input, uint64_t line, sy_slice chosen, sy_slice other);

bool sy_field_is_html(sy_slice value);
/* Sets the text from HTML. */
sy_step sy_field_set_html(sy_input *input, sy_record *record, sy_slice html);

#endif
