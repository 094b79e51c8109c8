/* What the engine's files share with its tests and with lang/show_patterns.c. */
#ifndef SY_MACHINE_H
#define SY_MACHINE_H

#include "match/patterns.h"

/* sy_match_at for a set of one file's rules. */
bool sy_match_rules(const sy_tree *tree, const sy_pattern_file *file, uint64_t rules, uint32_t at,
                    sy_hit *hit);

/* questions.c */
bool sy_in_class(const sy_tree *tree, uint32_t at, sy_token_class class);
bool sy_in_number_range(const sy_text *text, uint32_t at, const sy_instruction *range);
/* The token after `last` on a move's axis from `origin`; the first if `last` is SY_NO_TOKEN. */
uint32_t sy_along_axis(const sy_tree *tree, const sy_instruction *move, uint32_t origin,
                       uint32_t last);

#endif
