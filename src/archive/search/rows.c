#include "archive/search/rows.h"

#include "base/utf8.h"

/* Only the pages that hold the span are read, however long the article. */
static const char *read_text(sayso_archive *archive, sy_arena *arena, int64_t version,
                             int64_t start, int64_t end) {
    sqlite3_blob *blob = NULL;
    char *text = NULL;
    if (sy_ok(archive) && sy_sqlite_ok(archive, sqlite3_blob_open(archive->db, "main", "version",
                                                                  "text", version, 0, &blob))) {
        end = SY_MAX(SY_MIN(end, sqlite3_blob_bytes(blob)), 0);
        size_t size = start >= 0 && start < end ? (size_t)(end - start) : 0;
        text = SY_NEW(arena, char, size + 1);
        if (text && size)
            sy_sqlite_ok(archive, sqlite3_blob_read(blob, text, (int)size, (int)start));
        for (size_t i = 0; text && i < size; i++)
            text[i] = text[i] ? text[i] : ' ';
        if (text)
            text[sy_utf8_valid_size(text, size)] = '\0';
    }
    sqlite3_blob_close(blob);
    return text;
}

int64_t sy_copy_of(sayso_archive *archive, int64_t article, int64_t story) {
    int64_t first = SY_NUMBER(
        archive, "SELECT id FROM article WHERE story = ? ORDER BY date IS NULL, date, id LIMIT 1",
        sy_int(story));
    return first == article ? 0 : first;
}

/* Returns the id of the article's latest version. */
static int64_t fill_article(sayso_archive *archive, sy_arena *arena, sayso_row *row) {
    sqlite3_stmt *found =
        SY_SQL(archive,
               "SELECT a.record_id, a.title, a.outlet, a.date, a.section, a.url, a.story, v.id "
               "FROM article a JOIN version v ON v.article_id = a.id AND v.number = a.version "
               "WHERE a.id = ?",
               sy_int(row->article));
    if (!sy_next(archive, found)) {
        sy_stop_damaged(archive, "a statement has no article");
        return 0;
    }
    const char **fields[] = {&row->id,   &row->title,   &row->outlet,
                             &row->date, &row->section, &row->url};
    for (int i = 0; i < (int)SY_COUNT(fields); i++)
        *fields[i] = sy_column_copy(arena, found, i);
    row->copy_of = sy_copy_of(archive, row->article, sy_column(found, 6));
    return sy_column(found, 7);
}

sayso_row sy_load_passage(sayso_archive *archive, sy_arena *arena, int64_t article,
                          sayso_span span) {
    sayso_row row = {
        .article = article, .statement = SAYSO_NONE, .kind = SAYSO_NONE, .within = SAYSO_NONE};
    row.text = row.context = read_text(archive, arena, fill_article(archive, arena, &row),
                                       span.byte_start, span.byte_end);
    return row;
}

static sqlite3_stmt *find_citation(sayso_archive *archive, int64_t article, int32_t position) {
    if (position == SAYSO_NONE)
        return NULL;
    sqlite3_stmt *found =
        SY_SQL(archive,
               "SELECT coalesce(r.new_name, r.name, c.name), r.id, c.kind, c.role, c.organization, "
               "c.sector, c.anonymity "
               "FROM citation c LEFT JOIN source b ON b.id = c.source_id "
               "LEFT JOIN source r ON r.id = coalesce(b.merged_into, b.id) "
               "WHERE c.article_id = ? AND c.position = ?",
               sy_int(article), sy_int(position));
    return sy_next(archive, found) ? found : NULL;
}

static void fill_co_speakers(sayso_archive *archive, sy_arena *arena, int64_t statement,
                             sayso_row *row) {
    sy_strings names = {0};
    sqlite3_stmt *speakers =
        SY_SQL(archive, "SELECT speaker FROM co_speaker WHERE statement_id = ?", sy_int(statement));
    while (sy_next(archive, speakers)) {
        sqlite3_stmt *cited = find_citation(archive, row->article, sy_column_index(speakers, 0));
        if (cited)
            SY_PUSH(arena, names, sy_column_copy(arena, cited, 0));
    }
    row->co_speakers = names.items;
    row->co_speaker_count = names.count;
}

sayso_row sy_load_row(sayso_archive *archive, sy_arena *arena, int64_t statement) {
    sqlite3_stmt *found =
        SY_SQL(archive,
               "SELECT article_id, position, speaker, via, form, mode, stance, "
               "confidence, byte_start, byte_end, text, within FROM statement WHERE id = ?",
               sy_int(statement));
    if (!sy_next(archive, found)) {
        sy_stop_damaged(archive, "the index names a statement that is missing");
        return (sayso_row){.kind = SAYSO_NONE};
    }
    sayso_row row = {.article = sy_column(found, 0),
                     .statement = sy_column_index(found, 1),
                     .kind = SAYSO_NONE,
                     .form = sy_column_choice(found, 4, SAYSO_FORM_MIXED + 1),
                     .mode = sy_column_choice(found, 5, SAYSO_MODE_UNSAID + 1),
                     .stance = sy_column_choice(found, 6, SAYSO_STANCES),
                     .confidence = (float)sy_column(found, 7) / 1000,
                     .text = sy_column_copy(arena, found, 10),
                     .within = sy_column_index(found, 11)};
    row.context = read_text(archive, arena, fill_article(archive, arena, &row), sy_column(found, 8),
                            sy_column(found, 9));
    sqlite3_stmt *cited = find_citation(archive, row.article, sy_column_index(found, 2));
    if (cited) {
        row.speaker = sy_column_copy(arena, cited, 0);
        row.source = sy_column(cited, 1);
        row.kind = sy_column_choice(cited, 2, SAYSO_KINDS);
        row.role = sy_column_copy(arena, cited, 3);
        row.organization = sy_column_copy(arena, cited, 4);
        row.sector = sy_column_choice(cited, 5, SAYSO_SECTORS);
        row.anonymity = sy_column_choice(cited, 6, SAYSO_ANONYMITIES);
    }
    cited = find_citation(archive, row.article, sy_column_index(found, 3));
    row.via = cited ? sy_column_copy(arena, cited, 0) : NULL;
    fill_co_speakers(archive, arena, statement, &row);
    return row;
}
