/* The transformer's scores for passages, each worked out once. */
#ifndef SY_READINGS_H
#define SY_READINGS_H

#include "analyze/accusations/passages.h"
#include "base/map.h"

/* Starts from zero. It holds no pointer into a document, so the readings of one version of a draft
 * can serve the next. */
typedef struct {
    sy_arena arena;
    sy_map index; /* from the hash of a passage's pieces */
    SY_LIST(const sy_piece_scores *) scores;
} sy_readings;

/* Starts from zero but for its first three fields. Its owner frees `made.arena`, where any failure
 * is left. */
typedef struct {
    const sy_document *document;
    const sy_readings *earlier; /* may be NULL */
    bool skims;                 /* it stops early where a sentence looks harmless, and may miss */
    sy_readings made;
    sy_transformer transformer;
} sy_close_reader;

/* False when memory ran out. */
bool sy_close_reader_init(sy_arena *scratch, sy_close_reader *reader);

/* As sy_transform, but the scores last as long as `made`. */
const sy_piece_scores *sy_read_closely(sy_close_reader *reader, const sy_pieces *pieces,
                                       bool may_stop);

#endif
