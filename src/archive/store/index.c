/* Keeping the full-text indexes in step. A transaction's rows go in together and in order of id,
 * because FTS5 writes a new segment whenever an id is lower than the last. */
#include "archive/store/store.h"
#include "archive/words.h"
#include "base/calendar.h"

int64_t sy_first_id_of_day(const char *date) {
    sy_day day;
    return sy_day_parse(date, &day) ? (int64_t)sy_day_number(day) * SY_IDS_A_DAY : 1;
}

/* Undated rows have the ids below the year 1, which is room for twenty billion. */
int64_t sy_next_ids(sayso_archive *archive, const char *last_below, const char *date,
                    uint32_t count) {
    int64_t least = sy_first_id_of_day(date);
    int64_t end = least > 1 ? least + SY_IDS_A_DAY : sy_first_id_of_day("0001-01-01");
    int64_t last = SY_NUMBER(archive, last_below, sy_int(end));
    int64_t next = SY_MAX(least, last + 1);
    if (next + count > end)
        sy_stop(archive, SAYSO_ERROR_LIMIT, "%s: more than %d statements or sentences of one day",
                archive->path, SY_IDS_A_DAY);
    return next;
}

/* In these two, `command` is NULL to add an article's rows, or "delete". */
static void change_statements(sayso_archive *archive, int64_t article, const char *command) {
    sqlite3_stmt *rows = SY_SQL(
        archive, "SELECT id, text, speaker, labels FROM indexed_statement WHERE article_id = ?",
        sy_int(article));
    while (sy_next(archive, rows))
        SY_RUN(archive,
               "INSERT INTO statement_index (statement_index, rowid, text, speaker, labels) "
               "VALUES (?, ?, ?, ?, ?)",
               sy_str(command), sy_int(sy_column(rows, 0)), sy_str(sy_column_text(rows, 1)),
               sy_str(sy_column_text(rows, 2)), sy_str(sy_column_text(rows, 3)));
}

static void change_sentences(sayso_archive *archive, int64_t article, const char *command) {
    sqlite3_stmt *whole = SY_SQL(archive,
                                 "SELECT v.text, a.labels, r.first_id, r.last_id FROM article a "
                                 "JOIN version v ON v.article_id = a.id AND v.number = a.version "
                                 "JOIN sentence_range r ON r.article_id = a.id WHERE a.id = ?",
                                 sy_int(article));
    const char *text = sy_next(archive, whole) ? sy_column_text(whole, 0) : NULL;
    const char *labels = text ? sy_column_text(whole, 1) : NULL;
    if (!labels)
        return;
    sqlite3_stmt *rows = SY_SQL(
        archive,
        "SELECT id, byte_start, byte_end - byte_start FROM sentence WHERE id BETWEEN ? AND ? "
        "AND byte_start BETWEEN 0 AND byte_end AND byte_end <= ?",
        sy_int(sy_column(whole, 2)), sy_int(sy_column(whole, 3)),
        sy_int(sqlite3_column_bytes(whole, 0)));
    sy_buffer words = {0};
    while (sy_next(archive, rows)) {
        sy_buffer_truncate(&words, 0);
        sy_add_visible(&words, text + sy_column(rows, 1), (size_t)sy_column(rows, 2));
        sy_buffer_add_byte(&words, ' ');
        sy_buffer_add_string(&words, labels);
        archive->scratch.failed |= words.failed;
        SY_RUN(archive, "INSERT INTO sentence_index (sentence_index, rowid, text) VALUES (?, ?, ?)",
               sy_str(command), sy_int(sy_column(rows, 0)),
               sy_bytes(SQLITE_TEXT, sy_buffer_string(&words), words.size));
    }
    sy_buffer_free(&words);
    sqlite3_reset(whole);
}

void sy_unindex(sayso_archive *archive, int64_t article) {
    if (!sy_first_time(archive, &archive->unindexed, (uint64_t)article))
        return;
    change_statements(archive, article, "delete");
    change_sentences(archive, article, "delete");
}

void sy_index_sentences(sayso_archive *archive, sy_numbers articles) {
    articles = SY_NUMBERS(archive,
                          "SELECT article_id FROM sentence_range WHERE article_id IN "
                          "(SELECT value FROM json_each(?)) ORDER BY first_id",
                          sy_number_list(archive, articles.items, articles.count));
    for (uint32_t i = 0; i < articles.count; i++)
        change_sentences(archive, articles.items[i], NULL);
}

static void index_articles(sayso_archive *archive, sy_numbers articles) {
    articles = SY_NUMBERS(archive,
                          "SELECT id FROM article WHERE id IN (SELECT value FROM json_each(?)) "
                          "ORDER BY first_statement",
                          sy_number_list(archive, articles.items, articles.count));
    for (uint32_t i = 0; i < articles.count; i++)
        change_statements(archive, articles.items[i], NULL);
    sy_index_sentences(archive, articles);
    archive->unindexed = (sy_map){0};
}

void sy_index_again(sayso_archive *archive) {
    sy_numbers articles = {0};
    for (uint32_t i = 0; i < archive->unindexed.capacity; i++)
        if (archive->unindexed.slots[i].used)
            SY_PUSH(&archive->scratch, articles, (int64_t)archive->unindexed.slots[i].key);
    index_articles(archive, articles);
}

void sy_rebuild_indexes(sayso_archive *archive) {
    SY_RUN(archive, "INSERT INTO statement_index (statement_index) VALUES ('delete-all')");
    SY_RUN(archive, "INSERT INTO sentence_index (sentence_index) VALUES ('delete-all')");
    index_articles(archive, SY_NUMBERS(archive, "SELECT id FROM article"));
}
