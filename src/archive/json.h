/* What the JSON forms of answers share. */
#ifndef SY_ARCHIVE_JSON_H
#define SY_ARCHIVE_JSON_H

#include "archive/answer.h"
#include "base/json.h"

/* `write` writes one whole item. */
#define SY_JSON_ARRAY(out, key, items, count, write)                                               \
    do {                                                                                           \
        sy_json_open_array(out, key);                                                              \
        for (uint32_t at = 0; at < (count); at++)                                                  \
            write(out, &(items)[at]);                                                              \
        sy_json_close_array(out);                                                                  \
    } while (0)
#define SY_JSON_LIST(out, key, list, write)                                                        \
    SY_JSON_ARRAY(out, key, (list).items, (list).count, write)

/* The number of an article or a source, of which 0 is none. */
static inline void sy_json_add_reference(sy_buffer *out, const char *key, int64_t number) {
    sy_json_add_index(out, key, number ? number : SAYSO_NONE);
}

static inline void sy_json_add_ratio(sy_buffer *out, const char *key, double value) {
    sy_json_add_decimal(out, key, value, 4);
}

static inline void sy_json_add_kind(sy_buffer *out, int32_t kind) {
    sy_json_add_string(out, "kind", kind == SAYSO_NONE ? NULL : sayso_kind_name((sayso_kind)kind));
}

/* Into an object that is open. */
void sy_row_members_json(sy_buffer *out, const sayso_row *row);

#endif
