/* Searching statements for words and phrases. */
#include <string.h>

#include "archive/answer.h"
#include "archive/rows.h"
#include "archive/words.h"
#include "base/hash.h"

typedef struct {
    sayso_archive *archive;
    sy_buffer match;           /* clauses that each open with " AND " */
    sy_map seen;               /* so that a word that is repeated is looked up once */
    SY_LIST(sy_terms) phrases; /* the index knows only stems, so these are checked again */
} parsing;

static void add_piece(parsing *self, const char *text, size_t size, bool quoted) {
    sy_arena *scratch = &self->archive->scratch;
    sy_terms terms = sy_index_terms(self->archive, scratch, text, size);
    if (!terms.count)
        return;
    if (quoted)
        SY_PUSH(scratch, self->phrases, terms);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < terms.count; i++)
        hash = sy_hash_join(hash, terms.items[i].stem);
    if (sy_map_get(&self->seen, hash, 0))
        return;
    sy_map_put(scratch, &self->seen, hash, 1);
    sy_buffer_add_string(&self->match, " AND text : ");
    sy_add_phrase(&self->match, text, size);
}

static size_t quotation_mark_size(const char *at) {
    return *at == '"' ? 1 : !strncmp(at, "“", 3) || !strncmp(at, "”", 3) ? 3 : 0;
}

/* A quotation mark that nothing closes is punctuation like any other. */
static void parse(parsing *self, const char *at) {
    while (*at) {
        size_t mark = quotation_mark_size(at);
        const char *end = at + mark;
        while (*end && !quotation_mark_size(end) && (mark || !strchr(" \t\r\n", *end)))
            end++;
        if (mark && *end) {
            add_piece(self, at + mark, (size_t)(end - at) - mark, true);
            at = end + quotation_mark_size(end);
        } else if (mark || end == at) {
            at += mark ? mark : 1;
        } else {
            add_piece(self, at, (size_t)(end - at), false);
            at = end;
        }
    }
}

static bool holds_phrases(const parsing *self, const char *text) {
    if (!self->phrases.count)
        return true;
    sy_arena arena = {0};
    sy_terms terms = sy_index_terms(self->archive, &arena, text, text ? strlen(text) : 0);
    bool all = true;
    for (uint32_t i = 0; all && i < self->phrases.count; i++)
        all = sy_terms_hold(terms, self->phrases.items[i]);
    sy_arena_free(&arena);
    return all;
}

static sqlite3_stmt *find(sayso_archive *archive, const char *match, const sy_filter *filter) {
    if (!*match)
        return SY_SQL(archive,
                      "SELECT id, mode, stance, text FROM statement WHERE id BETWEEN ? AND ? "
                      "ORDER BY id DESC",
                      sy_int(filter->least_id), sy_int(filter->most_id));
    return SY_SQL(archive,
                  "SELECT s.id, s.mode, s.stance, s.text FROM statement_index(?) i "
                  "CROSS JOIN statement s ON s.id = i.rowid WHERE i.rowid BETWEEN ? AND ? "
                  "ORDER BY i.rowid DESC",
                  sy_str(match + strlen(" AND ")), sy_int(filter->least_id),
                  sy_int(filter->most_id));
}

static void search(sayso_archive *archive, const sy_query *query, sayso_rows *answer) {
    parsing words = {.archive = archive};
    parse(&words, query->is.text ? query->is.text : "");
    bool only_punctuation = query->is.text && !words.match.size;
    sy_filter filter = sy_make_filter(archive, query);
    sy_buffer_add_string(&words.match, filter.match);
    const char *match = sy_keep_buffer(&archive->scratch, &words.match);
    sqlite3_stmt *found = only_punctuation ? NULL : find(archive, match, &filter);

    sy_arena *arena = sy_answer_arena(answer);
    SY_LIST(sayso_row) rows = {0};
    uint64_t count = 0;
    while (!answer->more && sy_next(archive, found)) {
        if (!sy_statement_wanted(query, sy_column(found, 1), sy_column(found, 2)) ||
            !holds_phrases(&words, sy_column_text(found, 3)))
            continue;
        if (sy_on_page(query, count))
            SY_PUSH(arena, rows, sy_load_row(archive, arena, sy_column(found, 0)));
        else
            answer->more = count >= query->is.offset;
        count++;
    }
    answer->rows = rows.items;
    answer->row_count = rows.count;
    answer->total = answer->more ? SAYSO_NONE : (int64_t)count;
}

sayso_status sayso_archive_search(sayso_archive *archive, const sayso_query *query,
                                  sayso_rows **rows, sayso_error *error) {
    sayso_rows *answer = sy_answer_new(sizeof *answer, sy_rows_json);
    sy_query checked = sy_check_query(archive, query, SY_DEFAULT_LIMIT);
    sy_begin_read(archive);
    if (answer)
        search(archive, &checked, answer);
    sayso_status status;
    *rows = sy_answer_end(archive, answer, &status, error);
    return status;
}
