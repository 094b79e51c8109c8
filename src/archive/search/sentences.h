/* Every sentence of the archive, in whoever's voice. Lists are in `scratch`. */
#ifndef SY_ARCHIVE_SENTENCES_H
#define SY_ARCHIVE_SENTENCES_H

#include "archive/search/filter.h"
#include "archive/search/rows.h"

typedef struct {
    int64_t id;     /* higher in a later article; within one, lower further down */
    float coverage; /* the share of the words that it has, each weighted by its rarity */
} sy_candidate;

typedef SY_LIST(sy_candidate) sy_candidates;

/* At most `most` sentences of the articles that the query chooses, with any of the words of `text`
 * in any form: the best first, and the earliest among equals. */
sy_candidates sy_best_sentences(sayso_archive *archive, const sy_query *query, const char *text,
                                uint32_t most);

/* About how many sentences the archive has, without counting them. */
int64_t sy_estimate_sentences(sayso_archive *archive);

/* How many sentences have a stem, which is a sy_term's `term`. */
int64_t sy_count_sentences_with(sayso_archive *archive, const char *stem);

typedef struct {
    int64_t article; /* 0 if there is no such sentence */
    sayso_span span; /* for sy_load_passage */
} sy_sentence;

sy_sentence sy_find_sentence(sayso_archive *archive, int64_t id);

/* The statements of any mode that stand in a sentence or run through it, for sy_load_row, in order
 * of position. With none, the sentence is in the writer's own voice. */
sy_numbers sy_statements_in(sayso_archive *archive, sy_sentence sentence);

#endif
