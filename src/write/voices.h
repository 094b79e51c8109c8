/* A story's sources in the order that people read them: by what they rest on, then by weight. */
#ifndef SY_VOICES_H
#define SY_VOICES_H

#include "base/arena.h"
#include "sayso.h"

/* In the order of the shares in sayso_shares. */
typedef enum { SY_NAMED, SY_ANONYMOUS, SY_VAGUE, SY_UNSOURCED, SY_BASES } sy_basis;

/* The headings that sources are listed under. A document can be looked up, so its words count as
 * named, but nobody has put their name to them. */
typedef enum {
    SY_SECTION_NAMED,
    SY_SECTION_DOCUMENTS,
    SY_SECTION_ANONYMOUS,
    SY_SECTION_VAGUE,
    SY_SECTIONS
} sy_section;

/* A source, or nobody, with its statements, joint ones included. */
typedef struct {
    int32_t source;
    sy_basis basis;
    sy_section section;
    uint32_t words;
    SY_LIST(uint32_t) statements;
} sy_voice;

sy_basis sy_basis_of(const sayso_result *result, int32_t source);

/* One voice for each source and one for nobody, the weightiest of each section first. NULL when
 * memory ran out. */
sy_voice *sy_gather_voices(sy_arena *arena, const sayso_result *result, bool thoughts,
                           sayso_shares *shares);

typedef struct {
    uint32_t listed, second_hand, thoughts_left_out;
} sy_statement_tally;

sy_statement_tally sy_count_statements(const sayso_result *result, bool thoughts);

/* Divides `whole` in proportion to the parts, by largest remainder, so that nothing is lost.
 * `sum` is that of the parts, and is not 0. */
void sy_apportion(const uint32_t parts[SY_BASES], uint32_t sum, uint32_t whole,
                  uint32_t portions[SY_BASES]);

#endif
