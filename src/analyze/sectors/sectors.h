/* A source's sector and kind of anonymity, each by its head. */
#ifndef SY_SECTORS_H
#define SY_SECTORS_H

#include "analyze/document.h"
#include "nn/classifier.h"

/* How many signs of each sector a passage has. */
typedef struct {
    uint32_t of[SAYSO_SECTOR_PUBLIC];
} sy_sector_votes;

/* Those of the story's first words, which are the same for every source. */
sy_sector_votes sy_opening_votes(const sy_document *document);

/* It holds no word of a person's name, and of an anonymous source only its description.
 * False for a person who is named and no more. */
bool sy_describe_source(const sy_document *document, uint32_t index, sy_sector_votes opening,
                        sy_example *example);

/* The part of that which comes from word lists. False where its own description has no entry. */
bool sy_describe_signs(const sy_document *document, const sy_source *source,
                       sy_sector_votes opening, sy_example *example);

/* A mention's noun phrase, with its titles, appositions and relative clauses. */
sy_range sy_description_of(const sy_tree *tree, uint32_t head);

/* The part of `whole` that is within `reach` tokens of `at`. */
sy_range sy_part_near(sy_range whole, uint32_t at, uint32_t reach);

/* What the anonymity head reads besides: "announced in a statement" is no leak. */
void sy_describe_speaking(const sy_document *document, uint32_t index, sy_example *example);

#endif
