/* The one loop that reads articles, analyses them on many cores and hands over the results in
 * order. Start it, read or offer any number of articles, and finish it. */
#ifndef SY_PIPELINE_H
#define SY_PIPELINE_H

#include "sayso.h"

typedef struct {
    uint64_t read;    /* articles that the inputs gave */
    uint64_t skipped; /* records that they held besides: the last four counts together */
    uint64_t passed;  /* articles that `wanted` turned down */
    uint64_t taken, not_english;
    uint64_t damaged, too_large, unreadable, left_out;
} sy_pipeline_counts;

/* Set the functions and their context, and start the rest from zero. All of them run on the
 * caller's thread. */
typedef struct {
    /* Optional. False passes over the article without analysing it. It runs ahead of `take`. */
    bool (*wanted)(void *context, const sayso_article *article);
    /* Owns each result, also one that is not English. False stops the loop. */
    bool (*take)(void *context, sayso_result *result);
    /* Hears of each record that could not be read or analysed. False stops the loop. */
    bool (*skip)(void *context, const sayso_error *error);
    /* Optional. Runs after each record of a reader. False stops the loop. */
    bool (*between)(void *context, const sayso_read_counts *counts);
    void *context;

    sy_pipeline_counts counts;
    bool stopped; /* the caller may set it too */
    sayso_pool *pool;
} sy_pipeline;

/* `jobs` is as for sayso_pool_new. Only one that started must be finished. */
sayso_status sy_pipeline_start(sy_pipeline *pipeline, const sayso_model *model, uint32_t jobs,
                               sayso_error *error);
/* Offers all of a reader's articles. */
void sy_pipeline_read(sy_pipeline *pipeline, sayso_reader *reader);
/* Copies the article, and hands over earlier results where that makes room. */
void sy_pipeline_offer(sy_pipeline *pipeline, const sayso_article *article);
/* Counts and reports an input that never became a reader. */
void sy_pipeline_skip(sy_pipeline *pipeline, const sayso_error *error);
/* Hands over the oldest result if it is ready within this time. False when none is due. */
bool sy_pipeline_poll(sy_pipeline *pipeline, uint32_t milliseconds);
/* Hands over all results that are due. More articles may follow. */
void sy_pipeline_drain(sy_pipeline *pipeline);
/* Drains it and ends its threads. False if it had stopped, which drops what was due. */
bool sy_pipeline_finish(sy_pipeline *pipeline);

#endif
