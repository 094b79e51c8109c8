/* A source's name and aliases as the archive files them. */
#ifndef SY_ARCHIVE_WORDING_H
#define SY_ARCHIVE_WORDING_H

#include "archive/db.h"

/* A person's name loses the words of a headline or caption that ran into it, and stays whole as an
 * alias. "Mr. Vale" becomes an alias too. New strings are in `scratch`. */
sayso_source sy_filed_source(sayso_archive *archive, sayso_source source,
                             const sayso_article *article);

/* An article's text, or "" if it is too long to be searched once for each of its sources. */
const char *sy_searchable_text(const sayso_article *article);

#endif
