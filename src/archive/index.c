/* Keeping the full-text index in step. A transaction's statements go in together and in order of
 * id, because FTS5 writes a new segment whenever an id is lower than the last. */
#include "archive/store.h"
#include "base/calendar.h"

int64_t sy_first_statement_of_day(const char *date) {
    sy_day day;
    return sy_day_parse(date, &day) ? (int64_t)sy_day_number(day) * SY_STATEMENTS_A_DAY : 1;
}

void sy_unindex(sayso_archive *archive, int64_t article) {
    if (sy_map_get(&archive->unindexed, (uint64_t)article, 0))
        return;
    sy_map_put(&archive->scratch, &archive->unindexed, (uint64_t)article, 1);
    sqlite3_stmt *rows = SY_SQL(
        archive, "SELECT id, text, speaker, labels FROM indexed_statement WHERE article_id = ?",
        sy_int(article));
    while (sy_next(archive, rows))
        SY_RUN(archive,
               "INSERT INTO statement_index (statement_index, rowid, text, speaker, labels) "
               "VALUES ('delete', ?, ?, ?, ?)",
               sy_int(sy_column(rows, 0)), sy_str(sy_column_text(rows, 1)),
               sy_str(sy_column_text(rows, 2)), sy_str(sy_column_text(rows, 3)));
}

void sy_index_again(sayso_archive *archive) {
    sy_numbers articles = {0};
    for (uint32_t i = 0; i < archive->unindexed.capacity; i++)
        if (archive->unindexed.slots[i].used)
            SY_PUSH(&archive->scratch, articles, (int64_t)archive->unindexed.slots[i].key);
    articles = SY_NUMBERS(archive,
                          "SELECT id FROM article WHERE id IN (SELECT value FROM json_each(?)) "
                          "ORDER BY first_statement",
                          sy_number_list(archive, articles.items, articles.count));
    for (uint32_t i = 0; i < articles.count; i++) {
        sqlite3_stmt *rows = SY_SQL(
            archive, "SELECT id, text, speaker, labels FROM indexed_statement WHERE article_id = ?",
            sy_int(articles.items[i]));
        while (sy_next(archive, rows))
            SY_RUN(archive,
                   "INSERT INTO statement_index (rowid, text, speaker, labels) VALUES (?, ?, ?, ?)",
                   sy_int(sy_column(rows, 0)), sy_str(sy_column_text(rows, 1)),
                   sy_str(sy_column_text(rows, 2)), sy_str(sy_column_text(rows, 3)));
    }
    archive->unindexed = (sy_map){0};
}
