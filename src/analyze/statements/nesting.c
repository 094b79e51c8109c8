/* Finds which statement each lies in, and orders them so that the outer comes first. */
#include <stdlib.h>

#include "analyze/stages.h"
#include "analyze/tokens.h"

typedef struct {
    sy_statement statement;
    uint32_t size, start, depth, index;
    int32_t holder; /* as first indexed */
} entry;

static int compare(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int longer_first(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->size != b->size ? compare(b->size, a->size) : compare(a->index, b->index);
}

static int by_position(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->start != b->start   ? compare(a->start, b->start)
           : a->depth != b->depth ? compare(a->depth, b->depth)
                                  : compare(a->index, b->index);
}

/* Longer contents are laid down first, so a cue finds the shortest that holds it on top. */
static void find_holders(entry *entries, uint32_t count, const entry **top) {
    for (entry *it = entries; it < entries + count; it++) {
        const sy_statement *statement = &it->statement;
        const entry *holder =
            sy_range_empty(statement->cue) ? NULL : top[statement->cue.token_start];
        if (holder) {
            it->holder = (int32_t)holder->index;
            it->depth = holder->depth + 1;
            it->start = SY_MAX(it->start, holder->start);
        }
        for (uint32_t i = 0; i < statement->content.count; i++)
            for (uint32_t at = statement->content.items[i].token_start;
                 at < statement->content.items[i].token_end; at++)
                top[at] = it;
    }
}

void sy_nest_statements(sy_document *document) {
    sy_arena scratch = {0};
    sy_statement *statements = document->statements.items;
    uint32_t count = document->statements.count;
    entry *entries = SY_NEW(&scratch, entry, count);
    const entry **top = SY_NEW(&scratch, const entry *, document->tree.count);
    int32_t *places = SY_NEW(&scratch, int32_t, count);
    document->arena.failed |= scratch.failed;
    if (!scratch.failed) {
        sy_sort_statements(document);
        for (uint32_t i = 0; i < count; i++) {
            entries[i] =
                (entry){statements[i], .start = sy_statement_extent(&statements[i]).token_start,
                        .index = i, .holder = SAYSO_NONE};
            for (uint32_t part = 0; part < statements[i].content.count; part++)
                entries[i].size += sy_length(statements[i].content.items[part]);
        }
        qsort(entries, count, sizeof *entries, longer_first);
        find_holders(entries, count, top);
        qsort(entries, count, sizeof *entries, by_position);
        for (uint32_t i = 0; i < count; i++) {
            places[entries[i].index] = (int32_t)i;
            statements[i] = entries[i].statement;
            statements[i].nested = entries[i].holder != SAYSO_NONE;
            statements[i].within = statements[i].nested ? places[entries[i].holder] : SAYSO_NONE;
        }
    }
    sy_arena_free(&scratch);
}
