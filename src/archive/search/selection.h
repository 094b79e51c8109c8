/* The articles that a query chooses, in memory. Everything here lives in `scratch`. */
#ifndef SY_ARCHIVE_SELECTION_H
#define SY_ARCHIVE_SELECTION_H

#include "archive/answer.h"
#include "archive/tally.h"

typedef struct {
    int64_t id, last_statement;
    int32_t story;           /* from 0, below the selection's count */
    int32_t date;            /* YYYYMMDD; INT32_MAX where it is unknown */
    int32_t outlet, section; /* indices in the selection's tallies, or SAYSO_NONE */
    int32_t anonymous_lead;  /* a statement's position, or SAYSO_NONE */
    int32_t relayed_reply;   /* likewise */
    uint32_t stances[SAYSO_STANCES], second_hand;
    bool analyzed;
    uint32_t first_citation, citation_count; /* filled by an audit */
} sy_chosen;

typedef struct {
    SY_LIST(sy_chosen) articles; /* by date, the undated last */
    sy_map index;                /* from an article's id */
    sy_tally outlets, sections;
} sy_selection;

sy_selection sy_select(sayso_archive *archive, const sy_query *query);
/* Whether the query leaves any article out. */
bool sy_query_selects(const sy_query *query);

#endif
