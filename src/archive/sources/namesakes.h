/* Whether a citation's description fits what is known of a source with its name. */
#ifndef SY_ARCHIVE_NAMESAKES_H
#define SY_ARCHIVE_NAMESAKES_H

#include "archive/sources/names.h"

enum {
    /* Citations. Such a source is described in too many ways for a new one to tell against it. */
    SY_WELL_KNOWN = 5,
    SY_HOUSEHOLD_NAME = 20, /* citations, past which the press need not say who is meant */
    SY_DOMINANCE = 4        /* times as often cited as the next of that name */
};

typedef enum {
    SY_CONFLICTS, /* one person cannot be both */
    SY_UNTOLD,
    SY_RELATED, /* they work in one field */
    SY_AGREES   /* they share a word of a role or organization */
} sy_agreement;

typedef struct {
    int64_t source, citations;
    sy_person_name name;
} sy_namesake;

sy_agreement sy_compare_namesake(sayso_archive *archive, const sy_description *ours,
                                 const sy_namesake *them);

/* Whether an article has given the source any role or organization. */
bool sy_is_described(sayso_archive *archive, int64_t source);
/* Whether a text has the name of one of the source's organizations. */
bool sy_names_organization_of(sayso_archive *archive, const char *text, int64_t source);

#endif
