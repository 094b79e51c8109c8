/* Searching statements or sentences for words and phrases, and drawing samples of them. */
#include <string.h>

#include "archive/answer.h"
#include "archive/search/sentences.h"
#include "archive/store/format.h"
#include "archive/store/store.h"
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
    if (!sy_first_time(self->archive, &self->seen, hash))
        return;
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

typedef struct searching {
    sayso_archive *archive;
    const sy_query *query;
    parsing words;
    const char *match;
    bool of_sentences;
    void (*take)(struct searching *self, int64_t id); /* is given what is found, in order */
    bool done;
    uint64_t count;
    sy_numbers ids; /* those to answer with */
} searching;

enum { ID = 3, ARTICLE, TEXT };

#define STATEMENT "SELECT " SY_WANTED_COLUMNS ", s.id, s.article_id, s.text FROM "
#define SENTENCE "SELECT NULL, NULL, NULL, s.id, s.article_id FROM "
#define SCANNED(table) table " s WHERE s.id BETWEEN ?2 AND ?3 ORDER BY s.id"
#define MATCHED(table)                                                                             \
    table "_index(?1) i CROSS JOIN " table " s ON s.id = i.rowid "                                 \
          "WHERE i.rowid BETWEEN ?2 AND ?3 ORDER BY i.rowid"
#define BOTH_WAYS(sql)                                                                             \
    { sql " DESC", sql }

static sqlite3_stmt *find(const searching *self, int64_t least_id, int64_t most_id) {
    static const char *const sql[2][2][2] = {
        {BOTH_WAYS(STATEMENT SCANNED("statement")), BOTH_WAYS(STATEMENT MATCHED("statement"))},
        {BOTH_WAYS(SENTENCE SCANNED("sentence")), BOTH_WAYS(SENTENCE MATCHED("sentence"))}};
    const char *match = *self->match ? self->match + strlen(" AND ") : NULL;
    return SY_SQL(self->archive,
                  sql[self->of_sentences][match != NULL][self->query->is.oldest_first],
                  sy_str(match), sy_int(least_id), sy_int(most_id));
}

static bool is_wanted(const searching *self, sqlite3_stmt *row) {
    if (!self->of_sentences)
        return sy_statement_wanted(self->query, row) &&
               holds_phrases(&self->words, sy_column_text(row, TEXT));
    if (!self->words.phrases.count)
        return true;
    sy_arena arena = {0};
    sy_sentence sentence = sy_find_sentence(self->archive, sy_column(row, ID));
    bool holds = holds_phrases(
        &self->words, sy_load_passage(self->archive, &arena, sentence.article, sentence.span).text);
    self->archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return holds;
}

static void take_backwards(searching *self, sy_numbers *ids) {
    for (; ids->count && !self->done; ids->count--)
        self->take(self, ids->items[ids->count - 1]);
}

/* Rising ids run through each article from its end, so then an article's are turned round. */
static void read_range(searching *self, int64_t least_id, int64_t most_id) {
    sy_numbers held = {0};
    int64_t article = 0;
    for (sqlite3_stmt *rows = find(self, least_id, most_id);
         !self->done && sy_next(self->archive, rows);) {
        if (!self->query->is.oldest_first || sy_column(rows, ARTICLE) != article)
            take_backwards(self, &held);
        article = sy_column(rows, ARTICLE);
        if (is_wanted(self, rows))
            SY_PUSH(&self->archive->scratch, held, sy_column(rows, ID));
    }
    take_backwards(self, &held);
}

static void search(searching *self) {
    sayso_archive *archive = self->archive;
    const sayso_query *is = &self->query->is;
    self->words.archive = archive;
    parse(&self->words, is->text ? is->text : "");
    self->done = is->text && !self->words.match.size; /* it is only punctuation */
    sy_filter filter = sy_make_filter(archive, self->query);
    self->of_sentences = is->sentences && !filter.chooses_statements;
    if (self->of_sentences)
        sy_need_sentences(archive);
    sy_buffer_add_string(&self->words.match,
                         self->of_sentences ? filter.article_match : filter.match);
    self->match = sy_keep_buffer(&archive->scratch, &self->words.match);
    int64_t first_dated = sy_first_id_of_day(self->query->since);
    read_range(self, first_dated, filter.most_id);
    if (!self->query->dated)
        read_range(self, 0, first_dated - 1);
}

static bool holds_stems(const searching *self, const char *text) {
    sy_arena *scratch = &self->archive->scratch;
    const char *asked = self->query->is.text;
    sy_terms wanted = sy_index_terms(self->archive, scratch, asked, asked ? strlen(asked) : 0);
    sy_terms terms = sy_index_terms(self->archive, scratch, text, text ? strlen(text) : 0);
    sy_map stems = {0};
    for (uint32_t i = 0; i < terms.count; i++)
        sy_map_put(scratch, &stems, terms.items[i].stem, 1);
    for (uint32_t i = 0; i < wanted.count; i++)
        if (!sy_map_get(&stems, wanted.items[i].stem, 0))
            return false;
    return true;
}

/* A sentence has a speaker only where the words that were asked for are that one's. */
static sayso_row load_sentence(const searching *self, sy_arena *arena, int64_t id) {
    sayso_archive *archive = self->archive;
    sy_arena outer = sy_enter_scratch(archive);
    sy_sentence sentence = sy_find_sentence(archive, id);
    sayso_row row = sy_load_passage(archive, arena, sentence.article, sentence.span);
    sy_numbers statements = sy_statements_in(archive, sentence);
    for (uint32_t i = 0; i < statements.count && row.statement == SAYSO_NONE; i++) {
        sqlite3_stmt *found =
            SY_SQL(archive, STATEMENT "statement s WHERE id = ?", sy_int(statements.items[i]));
        if (sy_next(archive, found) && sy_statement_wanted(self->query, found) &&
            holds_stems(self, sy_column_text(found, TEXT))) {
            const char *text = row.text;
            row = sy_load_row(archive, arena, statements.items[i]);
            row.text = text;
        }
    }
    sy_leave_scratch(archive, outer);
    return row;
}

static void load_rows(const searching *self, sayso_rows *answer) {
    sy_arena *arena = sy_answer_arena(answer);
    sayso_row *rows = SY_NEW(arena, sayso_row, self->ids.count);
    for (uint32_t i = 0; rows && i < self->ids.count; i++)
        rows[i] = self->of_sentences ? load_sentence(self, arena, self->ids.items[i])
                                     : sy_load_row(self->archive, arena, self->ids.items[i]);
    *answer = (sayso_rows){rows, self->ids.count, self->count > self->ids.count && self->done};
    answer->total = answer->more ? SAYSO_NONE : (int64_t)self->count;
}

static void take_for_page(searching *self, int64_t id) {
    if (sy_on_page(self->query, self->count))
        SY_PUSH(&self->archive->scratch, self->ids, id);
    else
        self->done = self->count >= self->query->is.offset;
    self->count++;
}

static void find_page(sayso_archive *archive, const sy_query *query, void *answer) {
    searching self = {archive, query, .take = take_for_page};
    search(&self);
    load_rows(&self, answer);
}

static void take_all(searching *self, int64_t id) {
    SY_PUSH(&self->archive->scratch, self->ids, id);
    self->count++;
}

/* The opening steps of a Fisher-Yates shuffle. */
static void draw_sample(sayso_archive *archive, const sy_query *query, void *answer) {
    searching self = {archive, query, .take = take_all};
    search(&self);
    int64_t *ids = self.ids.items;
    uint32_t size = SY_MIN(query->is.limit, self.ids.count);
    for (uint32_t i = 0; i < size; i++) {
        uint32_t other = i + sy_draw(query->is.seed, i, self.ids.count - i);
        int64_t drawn = ids[other];
        ids[other] = ids[i];
        ids[i] = drawn;
    }
    self.ids.count = size;
    load_rows(&self, answer);
}

sayso_status sayso_archive_search(sayso_archive *archive, const sayso_query *query,
                                  sayso_rows **rows, sayso_error *error) {
    static const sy_question question = {sizeof **rows, sy_rows_json, SY_DEFAULT_LIMIT, find_page};
    return sy_ask(archive, &question, query, rows, error);
}

sayso_status sayso_archive_sample(sayso_archive *archive, const sayso_query *query,
                                  sayso_rows **rows, sayso_error *error) {
    static const sy_question question = {sizeof **rows, sy_rows_json, SY_DEFAULT_LIMIT,
                                         draw_sample};
    return sy_ask(archive, &question, query, rows, error);
}
