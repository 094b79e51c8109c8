/* Reading the counts that ingest left, and adding up a story. */
#include "archive/audit/ledger.h"

#include "archive/words.h"

static uint64_t tag_key(uint32_t source, int32_t tag) {
    return (uint64_t)source << 32 | (uint32_t)tag;
}

static void read_tags(sy_ledger *self) {
    sy_arena *scratch = &self->archive->scratch;
    sqlite3_stmt *rows = SY_SQL(self->archive, "SELECT source_id, tag FROM source_tag");
    while (sy_next(self->archive, rows)) {
        uint32_t source = (uint32_t)sy_column(rows, 0);
        int32_t tag = sy_tally_add(scratch, &self->tags, sy_column_text(rows, 1), 1);
        sy_map_put(scratch, &self->tagged, tag_key(source, tag), 1);
        sy_map_put(scratch, &self->tagged, tag_key(source, SY_ANY_TAG), 1);
    }
}

static void read_citations(sy_ledger *self, int64_t last_source) {
    sayso_archive *archive = self->archive;
    sy_map roots = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT id, merged_into FROM source WHERE merged_into IS NOT NULL");
    while (sy_next(archive, rows))
        sy_map_put(&archive->scratch, &roots, (uint64_t)sy_column(rows, 0), sy_column(rows, 1));
    int64_t least = INT64_MAX, most = 0;
    for (uint32_t i = 0; i < self->chosen.articles.count; i++) {
        least = SY_MIN(least, self->chosen.articles.items[i].id);
        most = SY_MAX(most, self->chosen.articles.items[i].id);
    }
    /* One column for many, since fetching a column costs as much as finding the row. */
    rows = SY_SQL(archive,
                  "SELECT article_id, source_id, (said << 32) | joint, "
                  "(position << 32) | (anonymity << 12) | (sector << 8) | (people << 4) | kind "
                  "FROM citation WHERE article_id BETWEEN ? AND ? AND said > 0 ORDER BY article_id",
                  sy_int(least), sy_int(most));
    SY_LIST(sy_cited) citations = {0};
    while (sy_next(archive, rows)) {
        int32_t at = sy_map_get(&self->chosen.index, (uint64_t)sy_column(rows, 0), SAYSO_NONE);
        if (at == SAYSO_NONE)
            continue;
        uint64_t source = (uint64_t)sy_column(rows, 1), said = (uint64_t)sy_column(rows, 2),
                 packed = (uint64_t)sy_column(rows, 3);
        sy_cited cited = {.source = (uint32_t)sy_map_get(&roots, source, (int32_t)source),
                          .position = (uint32_t)(packed >> 32),
                          .said = (uint32_t)(said >> 32),
                          .joint = (uint32_t)said,
                          .anonymity = (packed >> 12 & 15) % SAYSO_ANONYMITIES,
                          .sector = (packed >> 8 & 15) % SAYSO_SECTORS,
                          .people = packed >> 4 & 15,
                          .kind = (packed & 15) % SAYSO_KINDS};
        if (cited.source > last_source)
            sy_stop_damaged(archive, "a citation has no source");
        sy_chosen *article = &self->chosen.articles.items[at];
        if (!article->citation_count++)
            article->first_citation = citations.count;
        SY_PUSH(&archive->scratch, citations, cited);
    }
    self->citations = citations.items;
}

bool sy_counts_in(const sy_ledger *ledger, const sy_group *group, const sy_cited *cited) {
    const sy_speakers *wanted = &group->speakers;
    if (!sy_allows(wanted->sectors, cited->sector) ||
        !sy_allows(wanted->anonymities, cited->anonymity))
        return false;
    if (wanted->tag == SY_UNTAGGED)
        return !sy_map_get(&ledger->tagged, tag_key(cited->source, SY_ANY_TAG), 0);
    return wanted->tag == SY_ANY_TAG ||
           sy_map_get(&ledger->tagged, tag_key(cited->source, wanted->tag), 0);
}

int sy_by_index(const void *left, const void *right) {
    return SY_COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

bool sy_open_ledger(sayso_archive *archive, const sy_query *query, sy_ledger *ledger) {
    *ledger = (sy_ledger){.archive = archive, .chosen = sy_select(archive, query)};
    int64_t last_source = SY_NUMBER(archive, "SELECT max(id) FROM source");
    if (last_source < 0 || last_source > INT32_MAX)
        sy_stop_damaged(archive, "a source's number is out of range");
    read_tags(ledger);
    read_citations(ledger, last_source);
    if (!sy_ok(archive))
        return false;
    const sayso_query *is = &query->is;
    int32_t tag =
        is->tag ? sy_map_get(&ledger->tags.index, sy_fold_hash(is->tag), INT32_MAX) : SY_ANY_TAG;
    ledger->whole.speakers = (sy_speakers){tag, is->sectors, is->anonymities};
    sy_make_groups(ledger, is->by, is->column);
    ledger->story_passes = SY_NEW(&archive->scratch, uint32_t, ledger->chosen.articles.count);
    ledger->sources = SY_NEW(&archive->scratch, sy_source_count, (size_t)last_source + 1);
    return sy_ok(archive);
}

uint32_t sy_start_group(sy_ledger *ledger, sy_group *group) {
    uint32_t stories = 0, *members = group->members.items;
    ledger->pass++;
    for (uint32_t i = 0; i < group->members.count; i++) {
        uint32_t member = members[i];
        uint32_t *pass = &ledger->story_passes[ledger->chosen.articles.items[member].story];
        if (*pass == ledger->pass)
            continue;
        *pass = ledger->pass;
        members[i] = members[stories];
        members[stories++] = member;
    }
    if (stories < group->members.count)
        sy_sort(members + stories, group->members.count - stories, sizeof *members, sy_by_index);
    return stories;
}

static void count_stances(sy_ledger *self, const sy_chosen *article, const sy_cited *cited,
                          sayso_audit_group *counts) {
    counts->stances[SAYSO_STANCE_ASSERTS] += cited->said;
    const uint32_t *stances = article->stances;
    if (!(stances[1] | stances[2] | stances[3] | stances[4]))
        return;
    sqlite3_stmt *row = SY_SQL(self->archive,
                               "SELECT confirms, denies, declines, unreachable FROM citation "
                               "WHERE article_id = ? AND position = ?",
                               sy_int(article->id), sy_int(cited->position));
    for (int i = sy_next(self->archive, row) ? 1 : SAYSO_STANCES; i < SAYSO_STANCES; i++) {
        counts->stances[i] += sy_column(row, i - 1);
        counts->stances[SAYSO_STANCE_ASSERTS] -= sy_column(row, i - 1);
    }
}

static void count_source(sy_ledger *self, const sy_chosen *article, const sy_cited *cited,
                         sayso_audit_group *counts) {
    sy_source_count *source = &self->sources[cited->source];
    uint32_t number = (uint32_t)(article - self->chosen.articles.items) + 1;
    if (source->pass != self->pass || !cited->source) {
        *source = (sy_source_count){.pass = self->pass};
        counts->sources++;
    }
    if (source->last_article != number) { /* a merge can leave one source twice in an article */
        source->articles++;
        counts->citations++;
    }
    source->last_article = number;
    source->statements += cited->said;
}

void sy_count_story(sy_ledger *ledger, const sy_group *group, const sy_chosen *article,
                    uint32_t source, sayso_audit_group *counts) {
    bool some = sy_is_partial(group) || source;
    int64_t said = 0, attributed = 0;
    uint32_t people = 0, only_source = 0;
    for (uint32_t i = 0; i < article->citation_count; i++) {
        const sy_cited *cited = &ledger->citations[article->first_citation + i];
        if (cited->people && (!cited->source || cited->source != only_source)) {
            people += cited->people;
            only_source = cited->source;
        }
        if (!sy_counts_in(ledger, group, cited) ||
            (source && (cited->source != source || !cited->people)))
            continue;
        uint32_t statements = some ? cited->said : cited->said - cited->joint;
        attributed += statements;
        counts->kinds[cited->kind] += statements;
        counts->sectors[cited->sector] += statements;
        counts->anonymities[cited->anonymity] += cited->anonymity ? statements : 0;
        if (some)
            count_stances(ledger, article, cited, counts);
        if (cited->people)
            count_source(ledger, article, cited, counts);
    }
    if (source && !attributed)
        return;
    for (int i = 0; !some && i < SAYSO_STANCES; i++) {
        counts->stances[i] += article->stances[i];
        said += article->stances[i];
    }
    counts->articles++;
    counts->statements += some ? attributed : said;
    counts->unattributed += some ? 0 : said - attributed;
    counts->single_source += people == 1;
    counts->anonymous_lead += article->anonymous_lead != SAYSO_NONE;
    counts->second_hand += article->second_hand;
    counts->replies_sought +=
        article->relayed_reply != SAYSO_NONE || article->stances[SAYSO_STANCE_DENIES] ||
        article->stances[SAYSO_STANCE_DECLINES] || article->stances[SAYSO_STANCE_UNREACHABLE];
}
