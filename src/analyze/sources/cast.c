/* The cast's memory, its parties and the keys that they are filed under. */
#include "analyze/sources/cast.h"

#include <string.h>

static void mark(sy_cast *cast, sy_range range, sy_role role) {
    if (!sy_range_empty(range))
        memset(cast->roles + range.token_start, (int)role, sy_length(range));
}

bool sy_cast_open(sy_cast *cast, sy_document *document) {
    uint32_t count = document->text.tokens.count;
    *cast = (sy_cast){.document = document};
    cast->name_at = SY_NEW(&cast->arena, int32_t, count);
    cast->describes = SY_NEW(&cast->arena, int32_t, count);
    cast->roles = SY_NEW(&cast->arena, uint8_t, count);
    cast->meant = SY_NEW(&cast->arena, sy_party *, count);
    if (cast->arena.failed)
        return false;
    for (uint32_t at = 0; at < count; at++)
        cast->name_at[at] = cast->describes[at] = SAYSO_NONE;
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        for (uint32_t j = 0; j < statement->content.count; j++)
            mark(cast, statement->content.items[j], SY_ROLE_CONTENT);
    }
    for (uint32_t i = 0; i < document->statements.count; i++) {
        mark(cast, document->statements.items[i].cue, SY_ROLE_CUE);
        mark(cast, document->statements.items[i].source, SY_ROLE_SOURCE);
    }
    return true;
}

void sy_cast_close(sy_cast *cast) {
    cast->document->arena.failed |= cast->arena.failed;
    sy_arena_free(&cast->arena);
}

sy_party *sy_new_party(sy_cast *cast, sayso_kind kind, sy_range name) {
    sy_party *party = SY_NEW(&cast->arena, sy_party, 1);
    if (!party || !SY_PUSH(&cast->arena, cast->parties, party))
        return NULL;
    *party = (sy_party){.kind = kind,
                        .name = name,
                        .index = cast->parties.count - 1,
                        .introduced = name.token_start,
                        .source = SAYSO_NONE};
    return party;
}

void sy_file(sy_cast *cast, uint64_t key, sy_party *party, int rank) {
    int32_t latest = sy_map_get(&cast->latest_filing, key, SAYSO_NONE), *link = &latest;
    /* A party that is already filed moves to the front. */
    for (uint32_t i = 0; *link != SAYSO_NONE && i < SY_FILINGS_SEARCHED; i++) {
        int32_t index = *link;
        sy_filing *filing = &cast->filings.items[index];
        if (filing->party == party) {
            filing->rank = SY_MAX(filing->rank, rank);
            if (!i)
                return;
            *link = filing->next;
            filing->next = latest;
            sy_map_put(&cast->arena, &cast->latest_filing, key, index);
            return;
        }
        link = &filing->next;
    }
    if (SY_PUSH(&cast->arena, cast->filings, (sy_filing){party, latest, rank}))
        sy_map_put(&cast->arena, &cast->latest_filing, key, (int32_t)cast->filings.count - 1);
}

uint32_t sy_filed(const sy_cast *cast, uint64_t key, sy_filing found[SY_FILINGS_SEARCHED]) {
    uint32_t count = 0;
    for (int32_t at = sy_map_get(&cast->latest_filing, key, SAYSO_NONE);
         at != SAYSO_NONE && count < SY_FILINGS_SEARCHED; at = cast->filings.items[at].next)
        found[count++] = cast->filings.items[at];
    return count;
}

sy_party *sy_last_filed(const sy_cast *cast, uint64_t key) {
    int32_t at = sy_map_get(&cast->latest_filing, key, SAYSO_NONE);
    return at == SAYSO_NONE ? NULL : cast->filings.items[at].party;
}
