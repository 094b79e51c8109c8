/* The cues of a WebVTT or SRT file, with their times and speakers. */
#ifndef SY_CUES_H
#define SY_CUES_H

#include "base/arena.h"
#include "base/slice.h"
#include "sayso.h"

/* One line of a cue, or one speaker's part of that line. */
typedef struct {
    uint64_t start_ms, end_ms;
    uint64_t line;       /* of the file, where the cue's text starts */
    const char *speaker; /* from a voice tag or a label, here or earlier in the turn; or NULL */
    const char *text;    /* never empty; without tags, labels and character references */
    bool starts_turn;    /* it is the first, or the speaker has changed */
} sy_cue;

/* Starts from zero. The caller frees the arena. */
typedef struct {
    sy_arena arena;
    SY_LIST(sy_cue) list;
    uint64_t fault_line; /* of the time that could not be read */
} sy_cues;

bool sy_looks_like_cues(sy_slice head);

/* `source` is UTF-8. Notes and styles are left out, as are lines that rolling captions repeat and
 * sounds between sentences. Gives SAYSO_ERROR_INPUT with `fault_line`, or SAYSO_ERROR_MEMORY. */
sayso_status sy_cues_parse(sy_slice source, sy_cues *cues);

#endif
