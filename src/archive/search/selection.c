/* Choosing articles, listing them, and summing up what an archive holds. */
#include "archive/search/selection.h"

#include "archive/search/rows.h"
#include "archive/words.h"

bool sy_query_selects(const sy_query *query) {
    const sayso_query *is = &query->is;
    return query->dated || is->outlet || is->section || is->author || is->id;
}

static sy_map articles_by(sayso_archive *archive, const char *author) {
    sy_map articles = {0};
    uint64_t wanted = sy_fold_hash(author);
    sqlite3_stmt *rows = author ? SY_SQL(archive, "SELECT article_id, name FROM byline") : NULL;
    while (sy_next(archive, rows))
        if (sy_fold_hash(sy_column_text(rows, 1)) == wanted)
            sy_map_put(&archive->scratch, &articles, (uint64_t)sy_column(rows, 0), 1);
    return articles;
}

static int32_t date_number(const char *date) {
    int32_t number = 0;
    for (int i = 0; date && i < 10 && date[i]; i++)
        if (date[i] >= '0' && date[i] <= '9' && number < 10000000)
            number = number * 10 + date[i] - '0';
    return number ? number : INT32_MAX;
}

static int by_date(const void *left, const void *right) {
    const sy_chosen *a = left, *b = right;
    return a->date != b->date ? SY_COMPARE(a->date, b->date) : SY_COMPARE(a->id, b->id);
}

sy_selection sy_select(sayso_archive *archive, const sy_query *query) {
    const sayso_query *is = &query->is;
    sy_arena *scratch = &archive->scratch;
    sy_selection self = {0};
    sy_map stories = {0}, authored = articles_by(archive, is->author);
    uint64_t outlet = sy_fold_hash(is->outlet), section = sy_fold_hash(is->section);
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT id, story, date, outlet, section, last_statement, anonymous_lead, asserts, "
               "confirms, denies, declines, unreachable, second_hand, relayed_reply, analyzed "
               "FROM article WHERE (NOT ?1 OR date BETWEEN ?2 AND ?3) "
               "AND (?4 IS NULL OR ?4 IN (record_id, url, file))",
               sy_int(query->dated), sy_str(query->since), sy_str(query->until), sy_str(is->id));
    while (sy_next(archive, rows)) {
        if ((is->outlet && sy_fold_hash(sy_column_text(rows, 3)) != outlet) ||
            (is->section && sy_fold_hash(sy_column_text(rows, 4)) != section) ||
            (is->author && !sy_map_get(&authored, (uint64_t)sy_column(rows, 0), 0)))
            continue;
        uint64_t story = (uint64_t)sy_column(rows, 1);
        sy_chosen article = {
            .id = sy_column(rows, 0),
            .story = sy_map_get(&stories, story, (int32_t)self.articles.count),
            .date = date_number(sy_column_text(rows, 2)),
            .outlet = sy_tally_add(scratch, &self.outlets, sy_column_text(rows, 3), 1),
            .section = sy_tally_add(scratch, &self.sections, sy_column_text(rows, 4), 1),
            .last_statement = sy_column(rows, 5),
            .anonymous_lead = sy_column_index(rows, 6),
            .second_hand = (uint32_t)sy_column(rows, 12),
            .relayed_reply = sy_column_index(rows, 13),
            .analyzed = sy_column(rows, 14)};
        for (int stance = 0; stance < SAYSO_STANCES; stance++)
            article.stances[stance] = (uint32_t)sy_column(rows, 7 + stance);
        sy_map_put(scratch, &stories, story, article.story);
        SY_PUSH(scratch, self.articles, article);
    }
    SY_SORT(self.articles, by_date);
    for (uint32_t i = 0; i < self.articles.count; i++)
        sy_map_put(scratch, &self.index, (uint64_t)self.articles.items[i].id, (int32_t)i);
    return self;
}

static sayso_entry load_entry(sayso_archive *archive, sy_arena *arena, int64_t article) {
    sayso_entry entry = {.article = article};
    sqlite3_stmt *row =
        SY_SQL(archive,
               "SELECT record_id, title, outlet, date, section, url, file, model, version, story, "
               "asserts + confirms + denies + declines + unreachable, release, analyzed "
               "FROM article WHERE id = ?",
               sy_int(article));
    if (!sy_next(archive, row))
        return entry;
    const char **fields[] = {&entry.id,      &entry.title, &entry.outlet, &entry.date,
                             &entry.section, &entry.url,   &entry.file,   &entry.model};
    for (int i = 0; i < (int)SY_COUNT(fields); i++)
        *fields[i] = sy_column_copy(arena, row, i);
    entry.version = (uint32_t)sy_column(row, 8);
    entry.copy_of = sy_copy_of(archive, article, sy_column(row, 9));
    entry.statements = (uint32_t)sy_column(row, 10);
    entry.release = sy_column_copy(arena, row, 11);
    entry.analyzed = sy_column(row, 12);
    return entry;
}

static void list(sayso_archive *archive, const sy_query *query, void *into) {
    sayso_entries *answer = into;
    sy_arena *arena = sy_answer_arena(answer);
    sy_selection chosen = sy_select(archive, query);
    SY_LIST(sayso_entry) entries = {0};
    for (int undated = 0; undated <= 1; undated++)
        for (uint32_t i = chosen.articles.count; i--;) {
            const sy_chosen *article = &chosen.articles.items[i];
            if ((article->date == INT32_MAX) == undated && sy_on_page(query, answer->total++))
                SY_PUSH(arena, entries, load_entry(archive, arena, article->id));
        }
    answer->articles = entries.items;
    answer->article_count = entries.count;
}

sayso_status sayso_archive_list(sayso_archive *archive, const sayso_query *query,
                                sayso_entries **entries, sayso_error *error) {
    static const sy_question question = {sizeof **entries, sy_entries_json, SY_DEFAULT_LIMIT, list};
    sayso_status status;
    *entries = sy_ask(archive, &question, query, &status, error);
    return status;
}

int64_t sy_count_outdated(sayso_archive *archive) {
    return SY_NUMBER(archive, "SELECT count(*) FROM article WHERE release < ?1 OR release > ?1",
                     sy_str(SAYSO_VERSION));
}

static void sum_up(sayso_archive *archive, sayso_overview *answer) {
    sy_arena *arena = sy_answer_arena(answer);
    sy_tally tallies[3] = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT outlet, section, model, "
                        "asserts + confirms + denies + declines + unreachable FROM article");
    while (sy_next(archive, rows)) {
        for (int i = 0; i < (int)SY_COUNT(tallies); i++)
            sy_tally_add(arena, &tallies[i], sy_column_text(rows, i), 1);
        answer->articles++;
        answer->statements += sy_column(rows, 3);
    }
    answer->outlets = sy_tally_end(&tallies[0]);
    answer->sections = sy_tally_end(&tallies[1]);
    answer->models = sy_tally_end(&tallies[2]);
    answer->tags = sy_tally_rows(archive, arena, SY_SQL(archive, "SELECT tag, 1 FROM source_tag"));
    answer->columns = sy_tally_rows(
        archive, arena, SY_SQL(archive, "SELECT name, count(*) FROM extra GROUP BY name"));
    answer->outdated = sy_count_outdated(archive);
    answer->sources = SY_NUMBER(
        archive, "SELECT count(DISTINCT coalesce(merged_into, id)) FROM source s "
                 "WHERE EXISTS (SELECT 1 FROM citation WHERE source_id = s.id AND said > 0)");
    rows = SY_SQL(archive, "SELECT min(date), max(date) FROM article");
    if (sy_next(archive, rows)) {
        answer->first_date = sy_column_copy(arena, rows, 0);
        answer->last_date = sy_column_copy(arena, rows, 1);
    }
}

sayso_status sayso_archive_overview(sayso_archive *archive, sayso_overview **overview,
                                    sayso_error *error) {
    sayso_overview *answer = sy_answer_new(sizeof *answer, sy_overview_json);
    sy_begin_read(archive);
    if (answer)
        sum_up(archive, answer);
    sayso_status status;
    *overview = sy_answer_end(archive, answer, &status, error);
    return status;
}
