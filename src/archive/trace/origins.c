/* Which outlet cites which, and how many independent sources a claim has.
 *
 * The count is a range because nothing here decides who an unnamed source is. The least supposes
 * that those of different articles are all the same people, and the most that none are. */
#include <string.h>

#include "archive/sources/names.h"
#include "archive/trace/hits.h"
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

static bool is_outlet_name(sayso_archive *archive, const char *spelled, const char *described,
                           const sy_map *outlets) {
    if (sy_map_get(outlets, outlet_key(archive, spelled), SAYSO_NONE) != SAYSO_NONE)
        return true;
    sy_strings name = sy_folded_words(archive, spelled), role = sy_folded_words(archive, described);
    if (!name.count)
        return false;
    const char *first = name.items[name.count > 1 && !strcmp(name.items[0], "the")];
    return sy_in_list(SY_LEX_KNOWN_OUTLETS, first) >= 0 ||
           sy_in_list(SY_LEX_OUTLET_NOUNS, name.items[name.count - 1]) >= 0 ||
           (role.count && sy_in_list(SY_LEX_OUTLET_NOUNS, role.items[role.count - 1]) == 0);
}

/* From the key of each outlet that carried the claim to one of its hits. */
static sy_map index_outlets(sayso_archive *archive, sy_trace_hits hits) {
    sy_map outlets = {0};
    for (uint32_t i = hits.count; i--;) {
        uint64_t key = outlet_key(archive, hits.items[i].is.row.outlet);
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
    uint64_t first_day;
    uint32_t named, maybe_named, most_in_one_article;
} counting;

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

static void count_article(counting *self, const sy_trace_hit *first, const sy_trace_hit *end) {
    uint32_t distinct = 0, unnamed = 0, relayed = 0;
    bool affirmed = false, credited = false;
    for (const sy_trace_hit *hit = first; hit < end; hit++) {
        const sayso_row *row = &hit->is.row;
        if (!sy_hit_vouches(hit))
            continue;
        affirmed = true;
        /* "The report says" names no more of a source than the writer's own voice does. */
        bool sourced = hit->is.cites || (row->speaker && row->kind != SAYSO_KIND_DOCUMENT);
        credited |= sourced;
        uint64_t speaker = row->source ? (uint64_t)row->source : ~(uint64_t)hit->speaker;
        if (!sourced || !sy_first_time(self->archive, &self->seen, (uint64_t)row->article, speaker))
            continue;
        uint64_t cited = outlet_key(self->archive, hit->is.cites);
        if (row->source && !hit->relays) {
            bool doubtful = speaks_through_another(self, row);
            distinct += !doubtful;
            if (sy_first_time(self->archive, &self->seen, 0, speaker))
                ++*(doubtful ? &self->maybe_named : &self->named);
        } else if (!cited) {
            unnamed += hit->people;
            distinct += row->kind == SAYSO_KIND_ANONYMOUS ? hit->people : 0;
        } else if (!sy_map_get(&self->first_hand, cited, 0)) {
            relayed += hit->relays ? 0 : hit->people;
            raise_to(self, cited, SY_MAX(relayed, 1));
        }
    }
    /* A later story that credits nobody repeats what is known by then. */
    bool breaks_it = !first->is.row.date || sy_fold_hash(first->is.row.date) == self->first_day;
    raise_to(self, (uint64_t)first->story, affirmed && !credited ? breaks_it : unnamed);
    self->most_in_one_article = SY_MAX(self->most_in_one_article, distinct);
}

void sy_trace_origins(sayso_archive *archive, sy_trace_hits hits, sayso_trace *trace) {
    counting self = {.archive = archive};
    bool any = false;
    for (uint32_t i = 0; i < hits.count; i++) {
        const sayso_appearance *is = &hits.items[i].is;
        if (!sy_hit_vouches(&hits.items[i]))
            continue;
        self.first_day = any ? self.first_day : sy_fold_hash(is->row.date);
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
