/* The sentences that the user struck from a claim's trace. */
#ifndef SY_ARCHIVE_STRIKES_H
#define SY_ARCHIVE_STRIKES_H

#include "archive/db.h"

/* A sentence's words as a trace reads them and a strike keeps them, in `scratch`. */
const char *sy_traced_sentence(sayso_archive *archive, int64_t article, sayso_span span);

/* In `scratch`. */
sy_map sy_load_strikes(sayso_archive *archive, const char *claim);
bool sy_is_struck(const sy_map *strikes, int64_t article, const char *sentence);

#endif
