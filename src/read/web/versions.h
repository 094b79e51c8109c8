/* Items that a later version of themselves may replace are held back, some hundreds at a time. */
#ifndef SY_VERSIONS_H
#define SY_VERSIONS_H

#include "base/map.h"
#include "read/common/xml.h"

typedef struct {
    sy_record record;
    bool versioned;       /* items with its id are versions of it */
    uint64_t version;     /* of two that are equal, the later item wins */
    const char *left_out; /* the reason */
} sy_item;

/* Starts from zero. */
typedef struct {
    sy_arena arena;
    SY_LIST(sy_item) held;
    sy_map latest; /* from an id to the index of its highest version */
    uint32_t handed_out;
    size_t bytes;
    bool releasing, ended;
} sy_versions;

/* Reads the next item, which starts from zero. SY_STEP_END when the XML ends or has a fault. */
typedef sy_step sy_item_source(sy_input *input, void *state, sy_item *item);

/* A format's `next`. */
sy_step sy_versions_next(sy_versions *versions, sy_input *input, const sy_xml *xml,
                         sy_item_source *source, void *state, sy_record *record);
void sy_versions_free(sy_versions *versions);

#endif
