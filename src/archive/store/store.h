/* Putting an article's analysis into the tables, and taking it out. */
#ifndef SY_ARCHIVE_STORE_H
#define SY_ARCHIVE_STORE_H

#include "archive/sources/join.h"

/* The least id of a statement or sentence of this day (YYYY-MM-DD), or for NULL an undated one. */
int64_t sy_first_id_of_day(const char *date);
enum { SY_IDS_A_DAY = 1 << 26 };
/* The first of `count` free ids for an article of this date. `last_below` is SQL that selects the
 * table's highest id below its parameter. */
int64_t sy_next_ids(sayso_archive *archive, const char *last_below, const char *date,
                    uint32_t count);

/* Replaces the citations, statements and sentences of an article whose row is up to date. */
void sy_store_analysis(sayso_archive *archive, int64_t article, const sayso_result *result);
void sy_delete_analysis(sayso_archive *archive, int64_t article);

/* Parts of the above. `before` is what the article cited until now. */
void sy_store_citations(sayso_archive *archive, int64_t article, const sayso_result *result,
                        sy_citations before);
void sy_store_sentences(sayso_archive *archive, int64_t article, const sayso_result *result);

static inline bool sy_is_refusal(const sayso_statement *statement) {
    return statement->stance == SAYSO_STANCE_DECLINES ||
           statement->stance == SAYSO_STANCE_UNREACHABLE;
}

/* Whether a statement goes into the counts. */
static inline bool sy_is_first_hand(const sayso_statement *statement) {
    return statement->mode == SAYSO_MODE_SAID && statement->within == SAYSO_NONE;
}

/* Stores a result as the next version of an article, or with 0 as a new one. */
sayso_stored sy_add_version(sayso_archive *archive, int64_t number, const sayso_result *result);

/* Call sy_unindex before changing anything that the indexes hold of an article, and sy_index_again
 * once, before the transaction ends. */
void sy_unindex(sayso_archive *archive, int64_t article);
void sy_index_again(sayso_archive *archive);
/* Only this drops the words that stand in an index as marks of their own deletion. */
void sy_rebuild_indexes(sayso_archive *archive);
void sy_index_sentences(sayso_archive *archive, sy_numbers articles);

/* A result as the column version.record, in `scratch`, and back. */
sy_value sy_pack_record(sayso_archive *archive, const sayso_result *result);
/* Version 0 is the latest. NULL after a failure. */
sayso_result *sy_load_result(sayso_archive *archive, int64_t article, uint32_t version);

#endif
