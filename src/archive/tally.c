#include "archive/tally.h"

#include <string.h>

#include "archive/words.h"

int32_t sy_tally_add(sy_arena *arena, sy_tally *tally, const char *name, int64_t count) {
    uint64_t hash = sy_fold_hash(name);
    if (!hash)
        return SAYSO_NONE;
    int32_t index = sy_map_get(&tally->index, hash, SAYSO_NONE);
    if (index == SAYSO_NONE) {
        sayso_tally item = {.name = sy_arena_string(arena, name)};
        index = (int32_t)tally->items.count;
        if (!item.name || !SY_PUSH(arena, tally->items, item))
            return SAYSO_NONE;
        sy_map_put(arena, &tally->index, hash, index);
    }
    if (tally->items.items)
        tally->items.items[index].count += count;
    return index;
}

static int by_count(const void *left, const void *right) {
    const sayso_tally *a = left, *b = right;
    return a->count != b->count ? SY_COMPARE(b->count, a->count) : strcmp(a->name, b->name);
}

sayso_tallies sy_tally_end(sy_tally *tally) {
    SY_SORT(tally->items, by_count);
    return (sayso_tallies){tally->items.items, tally->items.count};
}

sayso_tallies sy_tally_rows(sayso_archive *archive, sy_arena *arena, sqlite3_stmt *rows) {
    sy_tally tally = {0};
    while (sy_next(archive, rows))
        sy_tally_add(arena, &tally, sy_column_text(rows, 0), sy_column(rows, 1));
    return sy_tally_end(&tally);
}
