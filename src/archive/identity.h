/* Whether an article is stored already, or is a new version of one that is. */
#ifndef SY_ARCHIVE_IDENTITY_H
#define SY_ARCHIVE_IDENTITY_H

#include "archive/db.h"

typedef struct {
    unsigned char fingerprint[16]; /* of the text and every field but the id */
    const char *own_id;            /* NULL where the id only names the file */
    int64_t id_key, url_key;       /* 0 for none */
} sy_identity;

sy_identity sy_identify(const sayso_article *article);
/* `article` is 0 unless some version is just this. */
sayso_stored sy_find_stored(sayso_archive *archive, const sy_identity *identity);
/* The stored article of which this is a new version, or 0. */
int64_t sy_find_earlier(sayso_archive *archive, const sayso_article *article,
                        const sy_identity *identity);

#endif
