/* An agency's ninjs items, of which a later version replaces or withdraws an earlier one. */
#ifndef SY_NINJS_H
#define SY_NINJS_H

#include "base/map.h"
#include "read/records/json_record.h"

/* Starts from zero. The caller checks and frees the arena. */
typedef struct {
    sy_arena arena;
    sy_map latest;        /* by uri: twice the version, plus 1 if that one is withdrawn */
    uint64_t next_survey; /* the offset in the input from which to look ahead again */
} sy_ninjs;

/* Why the record that starts the input's window is not an article to read, or NULL. It may look
 * ahead, and then finds `fields` again in the moved window. */
const char *sy_ninjs_reason_to_leave_out(sy_input *input, sy_ninjs *ninjs, sy_json_fields *fields);

#endif
