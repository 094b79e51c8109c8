/* Finding an article's copies by shingles and MinHash, without comparing all pairs. */
#ifndef SY_ARCHIVE_COPIES_H
#define SY_ARCHIVE_COPIES_H

#include "archive/db.h"

/* The story of the closest copy, or 0. Then enters the article, so that its own copies find it. */
int64_t sy_find_story(sayso_archive *archive, int64_t article, const char *text, size_t size);
void sy_forget_bands(sayso_archive *archive, int64_t article);

/* The share of the shorter text's pairs of words that a stored article's text has too. */
double sy_resemblance(sayso_archive *archive, int64_t article, const char *text, size_t size);

#endif
