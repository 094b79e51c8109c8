/* A query's defaults and dates. */
#ifndef SY_ARCHIVE_QUERY_H
#define SY_ARCHIVE_QUERY_H

#include "archive/db.h"

enum { SY_MAX_QUERY_BYTES = 16 * 1024, SY_DEFAULT_LIMIT = 50 };

typedef struct {
    sayso_query is; /* blank strings are NULL, and `limit` is set */
    bool dated;     /* it has `since` or `until`, so an undated article is left out */
    char since[11], until[11];
} sy_query;

/* `given` may be NULL. A wrong query is the call's failure. */
sy_query sy_check_query(sayso_archive *archive, const sayso_query *given, uint32_t default_limit);

/* Whether the nth thing found is on the page that the query asks for. */
static inline bool sy_on_page(const sy_query *query, uint64_t n) {
    return n >= query->is.offset && n - query->is.offset < query->is.limit;
}

/* Whether a set of bits, of which none means all, has this value. */
static inline bool sy_allows(uint32_t bits, int64_t value) {
    return !bits || bits >> (value & 31) & 1;
}

#endif
