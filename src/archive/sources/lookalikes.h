/* The sources that a citation might belong to, by its names alone. */
#ifndef SY_ARCHIVE_LOOKALIKES_H
#define SY_ARCHIVE_LOOKALIKES_H

#include "archive/sources/namesakes.h"

typedef enum {
    SY_SAME_NAME,    /* or an alias, or another form of the given name */
    SY_PART_OF_NAME, /* one name is a part of the other, or the given names open alike */
    SY_SAME_SURNAME, /* both have only that */
    SY_OTHER_NAME
} sy_name_fit;

typedef struct {
    sy_namesake is;
    int64_t root;
    const char *name;
    sy_name_fit fit;
    bool respelt;        /* "Stacy" for "Stacey" */
    sy_agreement agrees; /* for the caller to fill */
} sy_lookalike;

typedef SY_LIST(sy_lookalike) sy_lookalikes;

/* The lists are in `scratch`, the most cited first. `except` is a source, or 0, that is no proof of
 * the name being cited before. */
sy_lookalikes sy_find_lookalikes(sayso_archive *archive, const sy_description *ours,
                                 int64_t except);
/* The same, less those that have had the name only as an alias, which many may share. */
sy_lookalikes sy_find_by_name(sayso_archive *archive, const sy_description *ours, int64_t except);
/* The organizations that have had a person's very name, or the reverse. */
sy_lookalikes sy_find_in_other_kind(sayso_archive *archive, const sy_description *ours);

#endif
