/* JSON read in place. Article records need a few strings out of much else, and hold NaN, lone
 * surrogates and 20-digit ids, so no tree is built and no number is converted. */
#ifndef SY_JSON_SCAN_H
#define SY_JSON_SCAN_H

#include "base/slice.h"

typedef enum {
    SY_JSON_VALID,
    SY_JSON_INCOMPLETE,
    SY_JSON_INVALID,
    SY_JSON_TOO_DEEP
} sy_json_status;

typedef struct {
    sy_json_status status;
    size_t size;       /* of the value, or of what comes before the fault */
    const char *cause; /* of SY_JSON_INVALID */
} sy_json_check;

/* Checks the value at the start of `text`. NaN, Infinity, a comma before a closing bracket and raw
 * control characters other than line endings are let through. */
sy_json_check sy_json_validate(sy_slice text);

/* The functions below take checked text, which may be cut short. */

/* Takes the next member or element off `*rest`, which starts just inside the opening bracket. `key`
 * is NULL for an array, and comes without its quotation marks. */
bool sy_json_next(sy_slice *rest, sy_slice *key, sy_slice *value);
/* The value of an object's key, whatever its case; empty when there is none. */
sy_slice sy_json_member(sy_slice object, sy_slice key);
/* Appends a string, or a number as it is written. False for any other value. A lone surrogate
 * becomes one U+FFFD. */
bool sy_json_unescape(sy_slice value, sy_buffer *out);

static inline bool sy_json_is(sy_slice value, char opening) {
    return value.size && value.data[0] == opening;
}

#endif
