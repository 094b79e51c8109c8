/* Sorting the articles of an audit into groups. */
#include <stdio.h>

#include "archive/audit/ledger.h"

static void admit(sy_ledger *self, sy_group *group, uint32_t index) {
    const sy_chosen *article = &self->chosen.articles.items[index];
    bool cites = !sy_is_partial(group);
    for (uint32_t i = 0; !cites && self->citations && i < article->citation_count; i++)
        cites = sy_counts_in(self, group, &self->citations[article->first_citation + i]);
    if (cites && article->analyzed)
        SY_PUSH(&self->archive->scratch, group->members, index);
    else if (cites)
        SY_PUSH(&self->archive->scratch, group->unanalyzed, index);
}

/* Groups stand one after their index in `names`, behind the group without a name. */
static void place(sy_ledger *self, const sy_tally *names, int32_t name, uint32_t index) {
    for (uint32_t next; (next = self->groups.count) <= (uint32_t)(name + 1);) {
        sy_group group = {.name = next ? names->items.items[next - 1].name : NULL,
                          .speakers = self->whole.speakers};
        if (!SY_PUSH(&self->archive->scratch, self->groups, group))
            return;
    }
    admit(self, &self->groups.items[name + 1], index);
}

/* `rows` give an article and a name, of which it may have several. */
static void group_by_names(sy_ledger *self, sqlite3_stmt *rows) {
    sy_arena *scratch = &self->archive->scratch;
    sy_tally names = {0};
    bool *has_name = SY_NEW(scratch, bool, self->chosen.articles.count);
    while (has_name && sy_next(self->archive, rows)) {
        int32_t at = sy_map_get(&self->chosen.index, (uint64_t)sy_column(rows, 0), SAYSO_NONE);
        int32_t name = at == SAYSO_NONE ? SAYSO_NONE
                                        : sy_tally_add(scratch, &names, sy_column_text(rows, 1), 1);
        if (name != SAYSO_NONE) {
            has_name[at] = true;
            place(self, &names, name, (uint32_t)at);
        }
    }
    for (uint32_t i = 0; has_name && i < self->chosen.articles.count; i++)
        if (!has_name[i])
            place(self, &names, SAYSO_NONE, i);
    for (uint32_t i = 0; i < self->groups.count; i++)
        SY_SORT(self->groups.items[i].members, sy_by_index);
}

static void group_by_column(sy_ledger *self, const char *column) {
    sayso_archive *archive = self->archive;
    if (!SY_NUMBER(archive, "SELECT 1 FROM extra WHERE name = ?", sy_str(column)))
        sy_stop(archive, SAYSO_ERROR_ARGUMENT,
                "%s: no article has the column \"%s\"; ingest them again with --keep",
                archive->path, column);
    group_by_names(self, SY_SQL(archive, "SELECT article_id, value FROM extra WHERE name = ?",
                                sy_str(column)));
}

static void add_group_of(sy_ledger *self, const char *name, sy_speakers speakers) {
    sy_group group = {.name = name, .speakers = speakers};
    for (uint32_t i = 0; i < self->chosen.articles.count; i++)
        admit(self, &group, i);
    SY_PUSH(&self->archive->scratch, self->groups, group);
}

static void group_by_speakers(sy_ledger *self, sayso_grouping by) {
    sy_speakers all = self->whole.speakers;
    for (int32_t tag = SY_UNTAGGED; by == SAYSO_BY_TAG && tag < (int32_t)self->tags.items.count;
         tag++)
        if (all.tag == SY_ANY_TAG || all.tag == tag)
            add_group_of(self, tag < 0 ? NULL : self->tags.items.items[tag].name,
                         (sy_speakers){tag, all.sectors, all.anonymities});
    for (int i = 0; by == SAYSO_BY_SECTOR && i < SAYSO_SECTORS; i++)
        if (sy_allows(all.sectors, i))
            add_group_of(self, sayso_sector_name(i),
                         (sy_speakers){all.tag, 1U << i, all.anonymities});
    for (int i = 0; by == SAYSO_BY_ANONYMITY && i < SAYSO_ANONYMITIES; i++)
        if (sy_allows(all.anonymities, i))
            add_group_of(self, sayso_anonymity_name(i),
                         (sy_speakers){all.tag, all.sectors, 1U << i});
}

static void group_by_period(sy_ledger *self, bool quarters) {
    sy_tally names = {0};
    for (uint32_t i = 0; i < self->chosen.articles.count; i++) {
        int32_t date = self->chosen.articles.items[i].date, month = date / 100 % 100;
        char period[24] = "";
        if (date != INT32_MAX)
            snprintf(period, sizeof period, quarters ? "%04d-Q%d" : "%04d-%02d", date / 10000,
                     quarters ? (month + 2) / 3 : month);
        place(self, &names, sy_tally_add(&self->archive->scratch, &names, period, 1), i);
    }
}

void sy_make_groups(sy_ledger *self, sayso_grouping by, const char *column) {
    const sy_selection *chosen = &self->chosen;
    for (uint32_t i = 0; i < chosen->articles.count; i++) {
        admit(self, &self->whole, i);
        if (by == SAYSO_BY_OUTLET)
            place(self, &chosen->outlets, chosen->articles.items[i].outlet, i);
        else if (by == SAYSO_BY_SECTION)
            place(self, &chosen->sections, chosen->articles.items[i].section, i);
    }
    if (by == SAYSO_BY_AUTHOR)
        group_by_names(self, SY_SQL(self->archive, "SELECT article_id, name FROM byline"));
    else if (by == SAYSO_BY_EXTRA)
        group_by_column(self, column);
    else if (by == SAYSO_BY_MONTH || by == SAYSO_BY_QUARTER)
        group_by_period(self, by == SAYSO_BY_QUARTER);
    else
        group_by_speakers(self, by);
}
