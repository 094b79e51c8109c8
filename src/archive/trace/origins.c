/* How many independent sources a claim has.
 *
 * The count is a range because nothing here decides who an unnamed source is. The least supposes
 * that those of different articles are all the same people, and the most that none are. */
#include "archive/sources/names.h"
#include "archive/trace/hits.h"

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
        if (!sourced || !sy_first_time(self->archive, &self->seen,
                                       sy_hash_join((uint64_t)row->article, speaker)))
            continue;
        uint64_t cited = sy_outlet_key(self->archive, hit->is.cites);
        if (row->source && !hit->relays) {
            bool doubtful = speaks_through_another(self, row);
            distinct += !doubtful;
            if (sy_first_time(self->archive, &self->seen, sy_hash_join(0, speaker)))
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
            sy_map_put(&archive->scratch, &self.first_hand, sy_outlet_key(archive, is->row.outlet),
                       1);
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
