/* Which outlet has a claim from which. */
#include <string.h>

#include "archive/sources/names.h"
#include "archive/trace/hits.h"
#include "lang/archive.h"

uint64_t sy_outlet_key(sayso_archive *archive, const char *name) {
    if (!name)
        return 0;
    size_t size = strcspn(name, "(|");
    const char *dash = strstr(name, " - ");
    size = dash ? SY_MIN(size, (size_t)(dash - name)) : size;
    sy_strings words = sy_folded_words(archive, sy_arena_text(&archive->scratch, name, size));
    uint64_t key = 0;
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!sy_is_name_word(word, SY_ORGANIZATION_NAME_WORDS_SMALL |
                                       (key ? SY_ORGANIZATION_NAME_WORDS_EDITION : 0)))
            key = sy_hash_bytes(key ? key : SY_HASH_START, word, strlen(word));
    }
    return key;
}

static bool is_outlet_name(sayso_archive *archive, const char *spelled, const char *described,
                           const sy_map *outlets) {
    if (sy_map_get(outlets, sy_outlet_key(archive, spelled), SAYSO_NONE) != SAYSO_NONE)
        return true;
    sy_strings name = sy_folded_words(archive, spelled), role = sy_folded_words(archive, described);
    if (!name.count)
        return false;
    const char *first =
        name.items[name.count > 1 &&
                   sy_is_name_word(name.items[0], SY_ORGANIZATION_NAME_WORDS_SMALL)];
    return sy_in_list(SY_LEX_KNOWN_OUTLETS, first) >= 0 ||
           sy_in_list(SY_LEX_OUTLET_NOUNS, name.items[name.count - 1]) >= 0 ||
           (role.count && sy_in_list(SY_LEX_OUTLET_NOUNS, role.items[role.count - 1]) == 0);
}

/* From the key of each outlet that carried the claim to one of its hits. */
static sy_map index_outlets(sayso_archive *archive, sy_trace_hits hits) {
    sy_map outlets = {0};
    for (uint32_t i = hits.count; i--;) {
        uint64_t key = sy_outlet_key(archive, hits.items[i].is.row.outlet);
        if (key)
            sy_map_put(&archive->scratch, &outlets, key, (int32_t)i);
    }
    return outlets;
}

void sy_trace_citing(sayso_archive *archive, sy_arena *arena, sy_trace_hits hits,
                     sayso_trace *trace) {
    sy_map outlets = index_outlets(archive, hits), link_index = {0}, counted = {0};
    SY_LIST(sayso_link) links = {0};
    for (uint32_t i = 0; i < hits.count; i++) {
        sy_trace_hit *hit = &hits.items[i];
        const sayso_row *row = &hit->is.row;
        /* "The Courier reported" passes a claim on, where "the port said" makes one. */
        hit->relays = (row->kind == SAYSO_KIND_ORGANIZATION || row->kind == SAYSO_KIND_DOCUMENT) &&
                      is_outlet_name(archive, row->speaker, row->role, &outlets);
        bool via_outlet =
            row->within == SAYSO_NONE ||
            is_outlet_name(archive, row->via, NULL, &outlets); /* and not the police */
        const char *cited = hit->relays ? row->speaker : via_outlet ? row->via : NULL;
        uint64_t from = sy_outlet_key(archive, row->outlet), to = sy_outlet_key(archive, cited);
        if (!to || to == from) {
            hit->relays = false;
            continue;
        }
        int32_t carrier = sy_map_get(&outlets, to, SAYSO_NONE);
        hit->is.cites = carrier == SAYSO_NONE ? cited : hits.items[carrier].is.row.outlet;
        uint64_t pair = sy_hash_join(from, to), once = sy_hash_join(pair, (uint64_t)row->article);
        if (!sy_first_time(archive, &counted, once))
            continue;
        int32_t at = sy_map_get(&link_index, pair, SAYSO_NONE);
        if (at != SAYSO_NONE && links.items)
            links.items[at].articles++;
        else if (SY_PUSH(arena, links, (sayso_link){row->outlet, hit->is.cites, 1}))
            sy_map_put(&archive->scratch, &link_index, pair, (int32_t)links.count - 1);
    }
    trace->links = links.items;
    trace->link_count = links.count;
}
