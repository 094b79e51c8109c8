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
/* `article` is 0 unless some version is just this; `version` is the last that is. */
sayso_stored sy_find_stored(sayso_archive *archive, const sy_identity *identity);
/* The stored article of which this is a new version, or 0. */
int64_t sy_find_earlier(sayso_archive *archive, const sayso_article *article,
                        const sy_identity *identity);

uint32_t sy_latest_version(sayso_archive *archive, int64_t article);
/* Whether an article that is stored as the latest version has kept columns that the archive lacks.
 */
bool sy_brings_extra(sayso_archive *archive, const sayso_article *article, sayso_stored stored);
/* Whether one path may be the other, seen from another folder. Never for NULL or standard input. */
bool sy_is_same_path(const char *one, const char *other);

/* Format 1 cut a URL off at its first campaign parameter. */
void sy_renew_url_keys(sayso_archive *archive);

#endif
