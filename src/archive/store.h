/* Putting an article's analysis into the tables, and taking it out. */
#ifndef SY_ARCHIVE_STORE_H
#define SY_ARCHIVE_STORE_H

#include "archive/db.h"

/* The least id of a statement in an article of this day (YYYY-MM-DD), or for NULL an undated one.
 */
int64_t sy_first_statement_of_day(const char *date);
enum { SY_STATEMENTS_A_DAY = 1 << 26 };

/* Replaces the citations and statements of an article whose row is up to date. A named source
 * that it had before stays where it was, which is how a split outlives a new analysis. */
void sy_store_analysis(sayso_archive *archive, int64_t article, const sayso_result *result);
void sy_delete_analysis(sayso_archive *archive, int64_t article);

/* Call sy_unindex before changing anything that the view indexed_statement reads of an article,
 * and sy_index_again once, before the transaction ends. */
void sy_unindex(sayso_archive *archive, int64_t article);
void sy_index_again(sayso_archive *archive);

/* A result as the column version.record, in `scratch`, and back. */
sy_value sy_pack_record(sayso_archive *archive, const sayso_result *result);
/* Version 0 is the latest. NULL after a failure. */
sayso_result *sy_load_result(sayso_archive *archive, int64_t article, uint32_t version);

#endif
