/* Following a text through its anchors, to know where each byte stands in the user's file. */
#ifndef SY_PLACE_H
#define SY_PLACE_H

#include "read/common/record.h"

/* Only moves forward. */
typedef struct {
    const sy_record *source; /* its text, anchors and waivers */
    size_t offset;
    uint64_t line, column; /* in the user's file */
    uint64_t text_line;    /* in the source's text, from 1 */
    uint64_t last_line;    /* likewise, of the block that the caller is in */
    uint32_t next_anchor, next_waiver;
    bool adrift; /* the next byte that is copied needs an anchor */
} sy_place;

sy_place sy_place_start(const sy_record *source);
sy_slice sy_place_rest(const sy_place *place);
/* Passes bytes that are not copied. */
void sy_place_skip(sy_place *place, size_t size);
/* Passes the rest of the line, and gives `record` the waivers that belong to this paragraph. */
void sy_place_end_paragraph(sy_place *place, sy_record *record);
/* Appends `text` to `record` for the next `size` bytes. */
void sy_place_copy(sy_place *place, size_t size, sy_slice text, sy_record *record);

#endif
