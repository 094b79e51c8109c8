/* The end of a pipeline that stores. A thread of its own writes the results in batches, so that
 * analysis never waits for the disk and the archive is locked only while a batch goes in. */
#ifndef SY_INGESTION_H
#define SY_INGESTION_H

#include "sayso.h"

enum { SY_DEFAULT_BATCH = 256, SY_LARGEST_BATCH = 4096 };

typedef struct sy_ingestion sy_ingestion;

typedef struct {
    int64_t added, versions, unchanged;
    int64_t added_copies, version_copies; /* of other articles */
    int64_t not_english;                  /* among the added and the versions */
} sy_ingestion_counts;

/* Makes the archive if need be. `wait_ms` is as for sayso_archive_set_wait, or negative for its
 * default. */
sayso_status sy_ingestion_start(const char *path, int64_t wait_ms, size_t batch_size,
                                sy_ingestion **ingestion, sayso_error *error);
/* Must be asked of every article, in order. False: it is stored already. */
bool sy_ingestion_wants(sy_ingestion *ingestion, const sayso_article *article);
/* Takes over the result. False once storing has failed. */
bool sy_ingestion_take(sy_ingestion *ingestion, sayso_result *result);
/* Stores what is left and frees the ingestion. The counts are good after a failure too. */
sayso_status sy_ingestion_finish(sy_ingestion *ingestion, bool read_to_the_end,
                                 sy_ingestion_counts *counts, sayso_error *error);

#endif
