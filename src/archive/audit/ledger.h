/* What an audit and its evidence both count from, so that the two always agree: the chosen
 * articles, their citations and their groups, in `scratch`. */
#ifndef SY_ARCHIVE_LEDGER_H
#define SY_ARCHIVE_LEDGER_H

#include "archive/search/selection.h"

/* A citation with something said. */
typedef struct {
    uint32_t source; /* after merges; 0 for an unnamed one */
    uint32_t position, said, joint;
    uint8_t kind, people, sector, anonymity;
} sy_cited;

enum { SY_ANY_TAG = -2, SY_UNTAGGED = SAYSO_NONE };

/* Which sources count. */
typedef struct {
    int32_t tag;                   /* an index in `tags`, or as above */
    uint32_t sectors, anonymities; /* bits; none for any */
} sy_speakers;

typedef struct {
    const char *name;
    sy_speakers speakers;
    SY_LIST(uint32_t) members, unanalyzed; /* indices of articles, by date */
} sy_group;

/* Whether only some sources count. Then a joint statement counts for each of them, and otherwise
 * once, under its first speaker, so that the shares add up. */
static inline bool sy_is_partial(const sy_group *group) {
    return group->speakers.tag != SY_ANY_TAG || group->speakers.sectors ||
           group->speakers.anonymities;
}

typedef struct {
    uint32_t pass; /* the last that met this source */
    uint32_t last_article, articles;
    int64_t statements;
} sy_source_count;

typedef struct {
    sayso_archive *archive;
    sy_selection chosen;
    sy_cited *citations;
    sy_tally tags;
    sy_map tagged; /* from a source and a tag, or SY_ANY_TAG */
    sy_group whole;
    SY_LIST(sy_group) groups;

    uint32_t pass; /* numbers the groups as they are counted, so that nothing need be cleared */
    uint32_t *story_passes;   /* the last that met each story */
    sy_source_count *sources; /* by number */
} sy_ledger;

/* False after a failure. */
bool sy_open_ledger(sayso_archive *archive, const sy_query *query, sy_ledger *ledger);

/* A part of that. */
void sy_make_groups(sy_ledger *self, sayso_grouping by, const char *column);
/* Compares two members of a group, for sorting. */
int sy_by_index(const void *left, const void *right);

/* Starts counting a group: puts its earliest article of each story first, still by date, and
 * returns how many those are. The rest are copies. */
uint32_t sy_start_group(sy_ledger *ledger, sy_group *group);

bool sy_counts_in(const sy_ledger *ledger, const sy_group *group, const sy_cited *cited);

/* Adds a story to the counts of the group that was last started. With a `source`, only that counts.
 */
void sy_count_story(sy_ledger *ledger, const sy_group *group, const sy_chosen *article,
                    uint32_t source, sayso_audit_group *counts);

#endif
