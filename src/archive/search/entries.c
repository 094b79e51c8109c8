/* The list of articles. */
#include "archive/search/rows.h"
#include "archive/search/selection.h"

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
    return sy_ask(archive, &question, query, entries, error);
}
