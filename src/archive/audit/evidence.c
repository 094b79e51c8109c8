/* The sentences behind an audit's number: a row for each thing that it counted. */
#include <stdlib.h>
#include <string.h>

#include "archive/audit/ledger.h"
#include "archive/search/rows.h"
#include "archive/sources/join.h"
#include "archive/words.h"

typedef enum {
    STATEMENTS,
    OF_KIND,
    OF_STANCE,
    OF_SECTOR,
    OF_ANONYMITY,
    SECOND_HAND,
    UNANALYZED,
    UNATTRIBUTED,
    SOURCES,
    CITATIONS,
    ARTICLES,
    COPIES,
    SINGLE_SOURCE,
    ANONYMOUS_LEAD,
    REPLIES_SOUGHT
} measure_type;

typedef struct {
    measure_type type;
    int value;     /* the kind, stance, sector or anonymity */
    size_t offset; /* of its count in a sayso_audit_group */
} measure;

enum { OPENING_BYTES = 300 };

#define AT(field) offsetof(sayso_audit_group, field)

static measure find_measure(sayso_archive *archive, const char *name) {
    static const struct {
        const char *name;
        measure is;
    } named[] = {{"statements", {STATEMENTS, 0, AT(statements)}},
                 {"unattributed", {UNATTRIBUTED, 0, AT(unattributed)}},
                 {"sources", {SOURCES, 0, AT(sources)}},
                 {"citations", {CITATIONS, 0, AT(citations)}},
                 {"articles", {ARTICLES, 0, AT(articles)}},
                 {"copies", {COPIES, 0, AT(articles)}},
                 {"unanalyzed", {UNANALYZED, 0, AT(articles)}},
                 {"second_hand", {SECOND_HAND, 0, AT(second_hand)}},
                 {"no_sector", {OF_SECTOR, 0, AT(sectors)}},
                 {"single_source", {SINGLE_SOURCE, 0, AT(single_source)}},
                 {"anonymous_lead", {ANONYMOUS_LEAD, 0, AT(anonymous_lead)}},
                 {"replies_sought", {REPLIES_SOUGHT, 0, AT(replies_sought)}}};
    for (size_t i = 0; i < SY_COUNT(named); i++)
        if (!name || !strcmp(name, named[i].name))
            return named[i].is;
    for (int i = 0; i < SAYSO_KINDS; i++)
        if (!strcmp(name, sayso_kind_name((sayso_kind)i)))
            return (measure){OF_KIND, i, AT(kinds) + i * sizeof(int64_t)};
    for (int i = 0; i < SAYSO_STANCES; i++)
        if (!strcmp(name, sayso_stance_name((sayso_stance)i)))
            return (measure){OF_STANCE, i, AT(stances) + i * sizeof(int64_t)};
    for (int i = 1; i < SAYSO_SECTORS; i++)
        if (!strcmp(name, sayso_sector_name((sayso_sector)i)))
            return (measure){OF_SECTOR, i, AT(sectors) + i * sizeof(int64_t)};
    for (int i = 1; i < SAYSO_ANONYMITIES; i++)
        if (!strcmp(name, sayso_anonymity_name((sayso_anonymity)i)))
            return (measure){OF_ANONYMITY, i, AT(anonymities) + i * sizeof(int64_t)};
    sy_stop(archive, SAYSO_ERROR_ARGUMENT,
            "\"%s\" is no measure: choose articles, copies, statements, sources, citations, "
            "unattributed, single_source, anonymous_lead, replies_sought, second_hand, "
            "unanalyzed, no_sector, a kind, a stance, a sector or a kind of anonymity",
            name);
    return named[0].is;
}

typedef struct {
    sy_ledger ledger;
    const sy_query *query;
    sy_group *group;
    measure measure;
    uint32_t source;
    sy_arena *arena;
    SY_LIST(sayso_row) rows;
} gathering;

static int by_position(const void *left, const void *right) {
    return SY_COMPARE(((const sy_cited *)left)->position, ((const sy_cited *)right)->position);
}

static const sy_cited *cited_at(const gathering *self, const sy_chosen *article, int32_t position) {
    if (position == SAYSO_NONE || !article->citation_count)
        return NULL;
    return bsearch(&(sy_cited){.position = (uint32_t)position},
                   self->ledger.citations + article->first_citation, article->citation_count,
                   sizeof(sy_cited), by_position);
}

static bool is_counted(const gathering *self, const sy_cited *cited) {
    if (!cited)
        return !sy_is_partial(self->group) && !self->source;
    return sy_counts_in(&self->ledger, self->group, cited) &&
           (!self->source || (cited->source == self->source && cited->people));
}

/* `shown` holds the sources of this article that have their row. */
static bool is_new_source(gathering *self, const sy_cited *cited, sy_map *shown) {
    uint64_t key = cited->source ? cited->source : (uint64_t)(cited->position + 1) << 32;
    bool shown_before = self->measure.type == SOURCES && cited->source &&
                        self->ledger.sources[cited->source].articles > 1;
    return !shown_before && sy_first_time(self->ledger.archive, shown, key);
}

/* A statement as one of its speakers makes it. */
enum { ID, SPEAKER, STANCE, POSITION, IS_SECOND_HAND, IS_CO_SPEAKER };

static bool shows(gathering *self, const sy_chosen *article, sqlite3_stmt *voice, sy_map *shown) {
    measure_type type = self->measure.type;
    if (sy_column(voice, IS_SECOND_HAND))
        return !sy_column(voice, IS_CO_SPEAKER) &&
               (type == SECOND_HAND ||
                (type == REPLIES_SOUGHT && sy_column(voice, POSITION) == article->relayed_reply));
    if (sy_column(voice, IS_CO_SPEAKER) && type != SOURCES && type != CITATIONS &&
        !sy_is_partial(self->group) && !self->source)
        return false;
    const sy_cited *cited = cited_at(self, article, sy_column_index(voice, SPEAKER));
    int64_t stance = sy_column(voice, STANCE);
    bool counted = is_counted(self, cited), told = cited && stance < SAYSO_STANCE_DECLINES;
    switch (type) {
    case SECOND_HAND:
        return false;
    case OF_KIND:
        return counted && cited && cited->kind == self->measure.value;
    case OF_SECTOR:
        return counted && cited && cited->sector == self->measure.value;
    case OF_ANONYMITY:
        return counted && cited && cited->anonymity == self->measure.value;
    case OF_STANCE:
        return counted && stance == self->measure.value;
    case UNATTRIBUTED:
        return !cited;
    case SOURCES:
    case CITATIONS:
        return counted && told && is_new_source(self, cited, shown);
    case SINGLE_SOURCE:
        return told;
    case ANONYMOUS_LEAD:
        return sy_column(voice, POSITION) == article->anonymous_lead;
    case REPLIES_SOUGHT:
        return stance >= SAYSO_STANCE_DENIES;
    default:
        return counted;
    }
}

/* The article has the things numbered from `first` to before `end`. */
static void add_rows(gathering *self, const sy_chosen *article, uint64_t first, uint64_t end) {
    sayso_archive *archive = self->ledger.archive;
    sy_map shown = {0};
    sqlite3_stmt *statements =
        SY_SQL(archive,
               "WITH said AS (SELECT * FROM statement WHERE mode = 0 AND id BETWEEN "
               "(SELECT first_statement FROM article WHERE id = ?) AND ?) "
               "SELECT id, speaker, stance, position, within IS NOT NULL, 0 FROM said UNION ALL "
               "SELECT id, j.speaker, stance, position, within IS NOT NULL, 1 "
               "FROM said CROSS JOIN co_speaker j ON statement_id = id ORDER BY 1 DESC, 6",
               sy_int(article->id), sy_int(article->last_statement));
    while (first < end && sy_next(archive, statements))
        if (shows(self, article, statements, &shown) && sy_on_page(self->query, first++))
            SY_PUSH(self->arena, self->rows,
                    sy_load_row(archive, self->arena, sy_column(statements, ID)));
    if (first < end && sy_on_page(self->query, first))
        SY_PUSH(self->arena, self->rows,
                sy_load_passage(archive, self->arena, article->id, (sayso_span){0, OPENING_BYTES}));
}

static int64_t gather(gathering *self) {
    const sayso_query *is = &self->query->is;
    uint32_t stories = sy_start_group(&self->ledger, self->group);
    uint32_t start = self->measure.type == COPIES ? stories : 0;
    uint32_t end = self->measure.type == COPIES ? self->group->members.count : stories;
    const uint32_t *members = self->group->members.items;
    if (self->measure.type == UNANALYZED) {
        members = self->group->unanalyzed.items;
        end = self->group->unanalyzed.count;
    }
    sayso_audit_group counts = {0};
    int64_t total = 0;
    for (int undated = 0; undated <= 1; undated++)
        for (uint32_t i = end; i-- > start;) {
            const sy_chosen *article = &self->ledger.chosen.articles.items[members[i]];
            if ((article->date == INT32_MAX) != undated)
                continue;
            int64_t before = total;
            sy_count_story(&self->ledger, self->group, article, self->source, &counts);
            memcpy(&total, (const char *)&counts + self->measure.offset, sizeof total);
            if (total > before && total > is->offset && before < (int64_t)is->offset + is->limit)
                add_rows(self, article, (uint64_t)before, (uint64_t)total);
        }
    return total;
}

static void find_evidence(sayso_archive *archive, const sy_query *query, void *into) {
    sayso_rows *answer = into;
    gathering self = {.query = query,
                      .measure = find_measure(archive, query->is.measure),
                      .source = (uint32_t)sy_root_source(archive, query->is.source),
                      .arena = sy_answer_arena(answer)};
    if (!sy_open_ledger(archive, query, &self.ledger) || (query->is.source && !self.source))
        return;
    self.group = query->is.by ? NULL : &self.ledger.whole;
    for (uint32_t i = 0; i < self.ledger.groups.count; i++)
        if (sy_fold_hash(self.ledger.groups.items[i].name) == sy_fold_hash(query->is.group))
            self.group = &self.ledger.groups.items[i];
    answer->total = self.group ? gather(&self) : 0;
    answer->rows = self.rows.items;
    answer->row_count = self.rows.count;
    answer->more = answer->total > (int64_t)query->is.offset + query->is.limit;
}

sayso_status sayso_archive_evidence(sayso_archive *archive, const sayso_query *query,
                                    sayso_rows **rows, sayso_error *error) {
    static const sy_question question = {sizeof **rows, sy_rows_json, SY_DEFAULT_LIMIT,
                                         find_evidence};
    return sy_ask(archive, &question, query, rows, error);
}
