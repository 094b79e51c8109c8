/* One JSON object as an article: sayso's own records, news-please, ninjs and news APIs. */
#ifndef SY_JSON_RECORD_H
#define SY_JSON_RECORD_H

#include "read/records/fields.h"

/* The values of an object that fill an article's fields. */
typedef struct {
    sy_slice object;
    sy_slice values[SY_FIELD_COUNT]; /* empty where there is none */
    sy_field_match matches[SY_FIELD_COUNT];
    sy_slice text_key, other_key; /* the second could have been the text, and differs from it */
    sy_slice html;                /* the text again, where a second key gives it as HTML */
    bool exact;                   /* the text's key is "text", so it is never taken for HTML */
    bool teaser;
    sy_slice uri, version, type, status; /* of a ninjs item */
} sy_json_fields;

/* `object` is checked JSON, and may be cut short. */
void sy_json_find_fields(const sy_input *input, sy_slice object, sy_json_fields *fields);

sy_step sy_json_fill_record(sy_input *input, const sy_json_fields *fields, sy_record *record);
/* Gives the record the keys that the user keeps, and sets `seen` for each that the object has. */
void sy_json_keep(const sy_input *input, sy_slice object, sy_record *record, bool *seen);

#endif
