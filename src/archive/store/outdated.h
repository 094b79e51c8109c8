/* Articles that another model or release analysed. */
#ifndef SY_ARCHIVE_OUTDATED_H
#define SY_ARCHIVE_OUTDATED_H

#include "sayso.h"

typedef struct {
    int64_t article;
    uint32_t version;
    sayso_result *result;
} sy_analysis;

int64_t sy_count_of_other_releases(sayso_archive *archive);

/* Each of these is one transaction. `model` is a model's hash, or NULL to take every article. */
sayso_status sy_outdated_count(sayso_archive *archive, const char *model, uint64_t *count,
                               sayso_error *error);
/* The first with a number above `after`. The caller frees its result, which is NULL at the end. */
sayso_status sy_outdated_next(sayso_archive *archive, const char *model, int64_t after,
                              sy_analysis *next, sayso_error *error);
/* Stores new analyses, and adds to `stored` those whose article is still as it was. */
sayso_status sy_outdated_replace(sayso_archive *archive, const sy_analysis *analyses,
                                 uint32_t count, uint64_t *stored, sayso_error *error);

#endif
