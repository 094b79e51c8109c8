/* Which outlet cites which, and how many independent sources a claim has.
 *
 * The count is a range because nothing here decides who an unnamed source is. The least supposes
 * that those of different articles are all the same people, and the most that none are. */
#include <string.h>

#include "archive/sources/names.h"
#include "archive/trace/claim.h"
#include "base/hash.h"

/* One key for "The Courier" and "Courier (Web)" or "Courier - News". 0 for no name. */
static uint64_t outlet_key(sayso_archive *archive, const char *name) {
    if (!name)
        return 0;
    size_t size = strcspn(name, "(|");
    const char *dash = strstr(name, " - ");
    size = dash ? SY_MIN(size, (size_t)(dash - name)) : size;
    sy_strings words = sy_folded_words(archive, sy_arena_text(&archive->scratch, name, size));
    uint64_t key = 0;
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (strcmp(word, "the") &&
            !(key && (!strcmp(word, "news") || !strcmp(word, "online") || !strcmp(word, "com"))))
            key = sy_hash_bytes(key ? key : SY_HASH_START, word, strlen(word));
    }
    return key;
}

/* "The Courier reported" passes a claim on, where "the port said" makes one. */
static bool is_an_outlet(sayso_archive *archive, const sayso_row *row, const sy_map *outlets) {
    if (row->kind != SAYSO_KIND_ORGANIZATION && row->kind != SAYSO_KIND_DOCUMENT)
        return false;
    if (sy_map_get(outlets, outlet_key(archive, row->speaker), SAYSO_NONE) != SAYSO_NONE)
        return true;
    sy_strings name = sy_folded_words(archive, row->speaker),
               role = sy_folded_words(archive, row->role);
    if (!name.count)
        return false;
    const char *first = name.items[name.count > 1 && !strcmp(name.items[0], "the")];
    return sy_in_list(SY_LEX_KNOWN_OUTLETS, first) >= 0 ||
           sy_in_list(SY_LEX_OUTLET_NOUNS, name.items[name.count - 1]) >= 0 ||
           (role.count && sy_in_list(SY_LEX_OUTLET_NOUNS, role.items[role.count - 1]) == 0);
}

/* From the key of each outlet that carried the claim to one of its hits. */
static sy_map index_outlets(sayso_archive *archive, sy_hits hits) {
    sy_map outlets = {0};
    for (uint32_t i = hits.count; i--;) {
        uint64_t key = outlet_key(archive, hits.items[i].is.row.outlet);
        if (key)
            sy_map_put(&archive->scratch, &outlets, key, (int32_t)i);
    }
    return outlets;
}

void sy_trace_citing(sayso_archive *archive, sy_arena *arena, sy_hits hits, sayso_trace *trace) {
    sy_map outlets = index_outlets(archive, hits), link_index = {0}, counted = {0};
    SY_LIST(sayso_link) links = {0};
    for (uint32_t i = 0; i < hits.count; i++) {
        sy_hit *hit = &hits.items[i];
        const sayso_row *row = &hit->is.row;
        hit->relays = is_an_outlet(archive, row, &outlets);
        const char *cited = hit->relays ? row->speaker : row->via;
        uint64_t from = outlet_key(archive, row->outlet), to = outlet_key(archive, cited);
        if (!to || to == from) {
            hit->relays = false;
            continue;
        }
        int32_t carrier = sy_map_get(&outlets, to, SAYSO_NONE);
        hit->is.cites = carrier == SAYSO_NONE ? cited : hits.items[carrier].is.row.outlet;
        uint64_t pair = sy_hash_join(from, to), once = sy_hash_join(pair, (uint64_t)row->article);
        if (sy_map_get(&counted, once, 0))
            continue;
        sy_map_put(&archive->scratch, &counted, once, 1);
        int32_t at = sy_map_get(&link_index, pair, SAYSO_NONE);
        if (at != SAYSO_NONE && links.items)
            links.items[at].articles++;
        else if (SY_PUSH(arena, links, (sayso_link){row->outlet, hit->is.cites, 1}))
            sy_map_put(&archive->scratch, &link_index, pair, (int32_t)links.count - 1);
    }
    trace->links = links.items;
    trace->link_count = links.count;
}

typedef struct {
    sayso_archive *archive;
    sy_map seen, unnamed; /* the second: the most unnamed sources of each story or cited outlet */
    sy_map first_hand;    /* outlets that have the claim from a source of their own */
    sy_map employers;     /* organizations that a speaker belongs to */
    uint32_t named, maybe_named, most_in_one_article;
} counting;

static bool first_time(counting *self, char type, uint64_t first, uint64_t second) {
    uint64_t key = sy_hash_join(sy_hash_join((uint64_t)type, first), second);
    bool is_new = !sy_map_get(&self->seen, key, 0);
    sy_map_put(&self->archive->scratch, &self->seen, key, 1);
    return is_new;
}

static void raise_to(counting *self, uint64_t key, uint32_t people) {
    if ((uint32_t)sy_map_get(&self->unnamed, key, 0) < people)
        sy_map_put(&self->archive->scratch, &self->unnamed, key, (int32_t)people);
}

static uint64_t organization_key(sayso_archive *archive, const char *name) {
    return sy_fold_hash(sy_parse_name(archive, SAYSO_KIND_ORGANIZATION, name).key);
}

/* The port and the port's director may be one source. */
static bool speaks_through_another(counting *self, const sayso_row *row) {
    uint64_t key =
        row->kind == SAYSO_KIND_ORGANIZATION ? organization_key(self->archive, row->speaker) : 0;
    return key && sy_map_get(&self->employers, key, 0);
}

static void count_article(counting *self, const sy_hit *first, const sy_hit *end) {
    uint32_t distinct = 0, unnamed = 0, relayed = 0;
    bool affirmed = false, credited = false;
    for (const sy_hit *hit = first; hit < end; hit++) {
        const sayso_row *row = &hit->is.row;
        if (!sy_hit_affirms(hit))
            continue;
        affirmed = true;
        credited |= row->speaker || hit->is.cites;
        uint64_t speaker = row->source ? (uint64_t)row->source : ~(uint64_t)hit->speaker;
        if ((!row->speaker && !hit->is.cites) ||
            !first_time(self, 'a', (uint64_t)row->article, speaker))
            continue;
        uint64_t cited = outlet_key(self->archive, hit->is.cites);
        if (row->source && !hit->relays) {
            bool doubtful = speaks_through_another(self, row);
            distinct += !doubtful;
            if (first_time(self, 'n', speaker, 0))
                ++*(doubtful ? &self->maybe_named : &self->named);
        } else if (!cited) {
            unnamed += hit->people;
            distinct += row->kind == SAYSO_KIND_ANONYMOUS ? hit->people : 0;
        } else if (!sy_map_get(&self->first_hand, cited, 0)) {
            relayed += hit->relays ? 0 : hit->people;
            raise_to(self, cited, SY_MAX(relayed, 1));
        }
    }
    raise_to(self, (uint64_t)first->story, affirmed && !credited ? 1 : unnamed);
    self->most_in_one_article = SY_MAX(self->most_in_one_article, distinct);
}

void sy_trace_origins(sayso_archive *archive, sy_hits hits, sayso_trace *trace) {
    counting self = {.archive = archive};
    bool any = false;
    for (uint32_t i = 0; i < hits.count; i++) {
        const sayso_appearance *is = &hits.items[i].is;
        if (!sy_hit_affirms(&hits.items[i]))
            continue;
        any = true;
        if (!is->cites)
            sy_map_put(&archive->scratch, &self.first_hand, outlet_key(archive, is->row.outlet), 1);
        if (is->row.kind == SAYSO_KIND_PERSON || is->row.kind == SAYSO_KIND_ANONYMOUS)
            sy_map_put(&archive->scratch, &self.employers,
                       organization_key(archive, is->row.organization), 1);
    }
    for (uint32_t start = 0, end = 0; start < hits.count; start = end) {
        while (end < hits.count &&
               hits.items[end].is.row.article == hits.items[start].is.row.article)
            end++;
        count_article(&self, hits.items + start, hits.items + end);
    }
    uint32_t most = self.named + self.maybe_named;
    for (uint32_t i = 0; i < self.unnamed.capacity; i++)
        most += self.unnamed.slots[i].used ? (uint32_t)self.unnamed.slots[i].value : 0;
    trace->origins[0] = SY_MAX(SY_MAX(self.named, self.most_in_one_article), any);
    trace->origins[1] = SY_MAX(most, trace->origins[0]);
}
