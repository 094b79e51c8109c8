/* An audit: each group's counts and its most quoted sources. */
#include <string.h>

#include "archive/audit/bootstrap.h"
#include "archive/audit/ledger.h"

enum {
    DEFAULT_MOST_QUOTED = 10,
    LEAST_STORIES_TO_RANK = 30 /* with fewer, a bootstrap's intervals are too narrow */
};

typedef struct {
    sy_ledger ledger;
    sy_arena *arena;
    uint32_t limit;
    uint64_t seed;
    SY_LIST(sayso_quoted) ranking; /* used again for each group */
    SY_LIST(sayso_quoted) named;   /* each source's name is read once */
    sy_map named_index;
} auditing;

static int by_statements(const void *left, const void *right) {
    const sayso_quoted *a = left, *b = right;
    if (a->statements != b->statements)
        return SY_COMPARE(b->statements, a->statements);
    return a->articles != b->articles ? SY_COMPARE(b->articles, a->articles)
                                      : SY_COMPARE(a->source, b->source);
}

static void name_source(auditing *self, sayso_quoted *quoted) {
    sayso_archive *archive = self->ledger.archive;
    int32_t at = sy_map_get(&self->named_index, (uint64_t)quoted->source, SAYSO_NONE);
    if ((uint32_t)at < self->named.count) {
        quoted->name = self->named.items[at].name;
        quoted->kind = self->named.items[at].kind;
        return;
    }
    sqlite3_stmt *row =
        SY_SQL(archive, "SELECT coalesce(new_name, name), kind FROM source WHERE id = ?",
               sy_int(quoted->source));
    if (!sy_next(archive, row)) {
        sy_stop_damaged(archive, "a citation has no source");
        return;
    }
    quoted->name = sy_column_copy(self->arena, row, 0);
    quoted->kind = sy_column_choice(row, 1, SAYSO_KINDS);
    if (SY_PUSH(&archive->scratch, self->named, *quoted))
        sy_map_put(&archive->scratch, &self->named_index, (uint64_t)quoted->source,
                   (int32_t)self->named.count - 1);
}

/* Sorting and cutting whenever the list has doubled keeps this linear for a short limit. */
static void rank(auditing *self, sayso_quoted quoted, sayso_quoted *bar) {
    if (by_statements(&quoted, bar) > 0 ||
        !SY_PUSH(&self->ledger.archive->scratch, self->ranking, quoted) ||
        self->ranking.count / 2 < self->limit)
        return;
    SY_SORT(self->ranking, by_statements);
    self->ranking.count = self->limit;
    *bar = self->ranking.items[self->limit - 1];
}

static void find_most_quoted(auditing *self, const sy_group *group, uint32_t stories,
                             sayso_audit_group *counts) {
    sy_ledger *ledger = &self->ledger;
    sayso_quoted bar = {0};
    self->ranking.count = 0;
    for (uint32_t i = 0; i < stories; i++) {
        const sy_chosen *article = &ledger->chosen.articles.items[group->members.items[i]];
        for (uint32_t k = 0; k < article->citation_count; k++) {
            uint32_t number = ledger->citations[article->first_citation + k].source;
            sy_source_count *source = &ledger->sources[number];
            if (!number || source->pass != ledger->pass)
                continue;
            source->pass = 0;
            rank(self,
                 (sayso_quoted){.source = number,
                                .statements = source->statements,
                                .articles = source->articles},
                 &bar);
        }
    }
    SY_SORT(self->ranking, by_statements);
    uint32_t count = SY_MIN(self->ranking.count, self->limit);
    for (uint32_t i = 0; i < count; i++)
        name_source(self, &self->ranking.items[i]);
    counts->most_quoted = sy_arena_copy(self->arena, self->ranking.items, count, sizeof bar);
    counts->most_quoted_count = count;
}

static sayso_audit_group count_group(auditing *self, sy_group *group) {
    sy_ledger *ledger = &self->ledger;
    uint32_t stories = sy_start_group(ledger, group);
    sayso_audit_group counts = {.group = sy_arena_string(self->arena, group->name),
                                .copies = group->members.count - stories,
                                .unanalyzed = group->unanalyzed.count,
                                .too_small = stories < LEAST_STORIES_TO_RANK};
    sy_arena work = {0};
    sy_story_counts *each = SY_NEW(&work, sy_story_counts, stories);
    for (uint32_t i = 0; each && i < stories; i++) {
        sayso_audit_group before = counts;
        sy_count_story(ledger, group, &ledger->chosen.articles.items[group->members.items[i]], 0,
                       &counts);
        each[i] = sy_counts_between(&before, &counts);
    }
    if (each)
        counts.intervals = sy_bootstrap(&work, each, stories, self->seed);
    self->arena->failed |= work.failed;
    sy_arena_free(&work);
    find_most_quoted(self, group, stories, &counts);
    return counts;
}

static int by_name(const void *left, const void *right) {
    const sayso_audit_group *a = left, *b = right;
    return a->group && b->group ? strcmp(a->group, b->group) : !a->group - !b->group;
}

static int by_size(const void *left, const void *right) {
    const sayso_audit_group *a = left, *b = right;
    return a->group && b->group && a->articles != b->articles ? SY_COMPARE(b->articles, a->articles)
                                                              : by_name(a, b);
}

static void run_audit(sayso_archive *archive, const sy_query *query, void *into) {
    sayso_audit *answer = into;
    auditing self = {
        .arena = sy_answer_arena(answer), .limit = query->is.limit, .seed = query->is.seed};
    if (!sy_open_ledger(archive, query, &self.ledger))
        return;
    answer->by = query->is.by;
    answer->grouping = sayso_grouping_name(answer->by);
    if (answer->by == SAYSO_BY_EXTRA) {
        sy_buffer name = {0};
        sy_buffer_format(&name, "%s.%s", answer->grouping, query->is.column);
        answer->grouping = sy_keep_buffer(self.arena, &name);
    }
    answer->whole = count_group(&self, &self.ledger.whole);
    SY_LIST(sayso_audit_group) groups = {0};
    for (uint32_t i = 0; i < self.ledger.groups.count; i++)
        if (self.ledger.groups.items[i].members.count ||
            self.ledger.groups.items[i].unanalyzed.count)
            SY_PUSH(self.arena, groups, count_group(&self, &self.ledger.groups.items[i]));
    SY_SORT(groups,
            answer->by == SAYSO_BY_MONTH || answer->by == SAYSO_BY_QUARTER ? by_name : by_size);
    answer->groups = groups.items;
    answer->group_count = groups.count;
}

sayso_status sayso_archive_audit(sayso_archive *archive, const sayso_query *query,
                                 sayso_audit **audit, sayso_error *error) {
    static const sy_question question = {sizeof **audit, sy_audit_json, DEFAULT_MOST_QUOTED,
                                         run_audit};
    return sy_ask(archive, &question, query, audit, error);
}
