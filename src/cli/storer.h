/* A thread that stores results in batches, so that analysis never waits for the disk and the
 * archive is locked only while a batch goes in. */
#ifndef CLI_STORER_H
#define CLI_STORER_H

#include <pthread.h>

#include "sayso.h"

enum { CLI_MOST_IN_A_BATCH = 4096 };

typedef struct {
    sayso_result *results[CLI_MOST_IN_A_BATCH];
    size_t count, bytes;
} cli_batch;

typedef struct {
    uint64_t added, versions, copies, unchanged;
    sayso_error failure; /* read these only after cli_storer_finish */

    sayso_archive *archive;
    size_t batch_size;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    cli_batch batches[2], *filling;
    sayso_stored outcomes[CLI_MOST_IN_A_BATCH];
    bool closing;
} cli_storer;

/* The thread has the archive until cli_storer_finish. NULL when it could not be started. */
cli_storer *cli_storer_start(sayso_archive *archive, size_t batch_size);
/* Takes over the result. False once storing has failed. */
bool cli_storer_take(cli_storer *storer, sayso_result *result);
/* Stores what is left. The caller then frees the storer with free(). */
void cli_storer_finish(cli_storer *storer);

#endif
