/* Intervals for an audit's rates. Statements of one story go together, so stories are resampled. */
#ifndef SY_ARCHIVE_BOOTSTRAP_H
#define SY_ARCHIVE_BOOTSTRAP_H

#include "archive/db.h"

/* The counts that the rates are made of: their numerators as in sayso_intervals, then statements.
 */
enum {
    SY_RATES = sizeof(sayso_intervals) / sizeof(sayso_interval),
    SY_STORY_COUNTS =
        SY_RATES / 8 * 8 + 8 /* whole vectors, so that the compiler adds them as such */
};
typedef struct {
    int32_t of[SY_STORY_COUNTS];
} sy_story_counts;

/* What one story added to a group's counts. */
sy_story_counts sy_counts_between(const sayso_audit_group *before, const sayso_audit_group *after);

/* `arena` is for working memory. */
sayso_intervals sy_bootstrap(sy_arena *arena, const sy_story_counts *stories, uint32_t count,
                             uint64_t seed);

#endif
