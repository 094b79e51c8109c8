/* A story's sources in the order that people read them: by what they rest on, then by weight. */
#include "write/voices.h"

#include <stdlib.h>

#include "write/chain.h"
#include "write/write.h"

sy_basis sy_basis_of(const sayso_result *result, int32_t source) {
    if (source == SAYSO_NONE || result->sources[source].kind == SAYSO_KIND_GROUP)
        return SY_VAGUE;
    return result->sources[source].kind == SAYSO_KIND_ANONYMOUS ? SY_ANONYMOUS : SY_NAMED;
}

static sy_section section_of(const sayso_result *result, int32_t source) {
    sy_basis basis = sy_basis_of(result, source);
    if (basis != SY_NAMED)
        return basis == SY_ANONYMOUS ? SY_SECTION_ANONYMOUS : SY_SECTION_VAGUE;
    return result->sources[source].kind == SAYSO_KIND_DOCUMENT ? SY_SECTION_DOCUMENTS
                                                               : SY_SECTION_NAMED;
}

sy_statement_tally sy_count_statements(const sayso_result *result, bool thoughts) {
    sy_statement_tally tally = {0};
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        bool counts = sy_statement_counts(statement, thoughts);
        tally.listed += counts;
        tally.second_hand += counts && sy_is_second_hand(result, statement);
        tally.thoughts_left_out += !counts && statement->mode == SAYSO_MODE_THOUGHT;
    }
    return tally;
}

void sy_apportion(const uint32_t parts[SY_BASES], uint32_t sum, uint32_t whole,
                  uint32_t portions[SY_BASES]) {
    uint64_t remainders[SY_BASES];
    uint32_t given = 0;
    for (int i = 0; i < SY_BASES; i++) {
        portions[i] = (uint32_t)((uint64_t)parts[i] * whole / sum);
        remainders[i] = (uint64_t)parts[i] * whole % sum;
        given += portions[i];
    }
    for (; given < whole; given++) {
        int largest = 0;
        for (int i = 1; i < SY_BASES; i++)
            if (remainders[i] > remainders[largest])
                largest = i;
        portions[largest]++;
        remainders[largest] = 0;
    }
}

static int by_weight(const void *left, const void *right) {
    const sy_voice *a = left, *b = right;
    if (a->section != b->section)
        return a->section < b->section ? -1 : 1;
    if ((a->source == SAYSO_NONE) != (b->source == SAYSO_NONE))
        return a->source == SAYSO_NONE ? 1 : -1;
    if (a->words != b->words)
        return a->words > b->words ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

sy_voice *sy_gather_voices(sy_arena *arena, const sayso_result *result, bool thoughts,
                           sayso_shares *shares) {
    uint32_t count = result->source_count;
    sy_voice *voices = SY_NEW(arena, sy_voice, count + 1);
    uint32_t *words = SY_NEW(arena, uint32_t, count + 1);
    if (!voices || !words || sayso_result_shares(result, thoughts, shares, words, NULL))
        return NULL;
    words[count] = shares->words - shares->unsourced;
    for (uint32_t i = 0; i <= count; i++) {
        int32_t source = i < count ? (int32_t)i : SAYSO_NONE;
        voices[i] =
            (sy_voice){source, sy_basis_of(result, source), section_of(result, source), words[i]};
        words[count] -= i < count ? words[i] : 0;
    }
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (!sy_statement_counts(statement, thoughts))
            continue;
        for (uint32_t k = 0; k <= statement->co_speaker_count; k++) {
            int32_t speaker = k ? statement->co_speakers[k - 1] : statement->speaker;
            SY_PUSH(arena, voices[speaker == SAYSO_NONE ? count : (uint32_t)speaker].statements, i);
        }
    }
    qsort(voices, count + 1, sizeof *voices, by_weight);
    return arena->failed ? NULL : voices;
}
