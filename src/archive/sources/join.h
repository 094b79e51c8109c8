/* Joining the named sources of one article to those of the others. */
#ifndef SY_ARCHIVE_JOIN_H
#define SY_ARCHIVE_JOIN_H

#include "archive/sources/names.h"

/* The source other than `except` that a described citation belongs to, or 0 for none so far. */
int64_t sy_join(sayso_archive *archive, const sy_description *described,
                const sayso_article *article, int64_t except);

/* Lets a source go by the name of a citation that is about to be counted, if that is better. */
void sy_offer_name(sayso_archive *archive, int64_t source, const sy_description *described);
/* How many of a source's citations have the name with this key. */
int64_t sy_uses_of_name(sayso_archive *archive, int64_t source, const char *key);

/* A source as the citation with the commonest role gives it. */
sy_description sy_typical_description(sayso_archive *archive, int64_t source);

/* Whether any correction names the source. */
bool sy_is_corrected(sayso_archive *archive, int64_t source);
bool sy_is_cited(sayso_archive *archive, int64_t source);

/* Adds 1 or -1 to what is known of a source. */
void sy_count_description(sayso_archive *archive, int64_t source, const sy_description *described,
                          int change);

typedef struct {
    int64_t article, position, source;
    sy_description described;
} sy_citation;

typedef SY_LIST(sy_citation) sy_citations;

/* An article's citations of named sources, in `scratch`. */
sy_citations sy_named_citations(sayso_archive *archive, int64_t article);
/* Gives a citation to another source. Call sy_index_again before the transaction ends. */
void sy_move_citation(sayso_archive *archive, const sy_citation *citation, int64_t target);
/* All those of one source, in `scratch`. */
sy_citations sy_citations_of(sayso_archive *archive, int64_t source);

/* Works out again, from their citations, what is known of these sources. */
void sy_recount_sources(sayso_archive *archive, sy_numbers sources);

/* Deletes a source that no article cites and no correction names. */
void sy_drop_if_unused(sayso_archive *archive, int64_t source);

/* SQL for the citations of the source ?1 and of those merged into it. */
#define SY_CITATIONS_OF_SOURCE                                                                     \
    "citation c WHERE c.source_id IN "                                                             \
    "(SELECT ?1 UNION ALL SELECT id FROM source WHERE merged_into = ?1)"

/* The source that this one is part of after all merges; 0 if there is none such. */
int64_t sy_root_source(sayso_archive *archive, int64_t source);
/* The same, but a source that is missing is the call's failure. */
int64_t sy_need_source(sayso_archive *archive, int64_t source);

#endif
