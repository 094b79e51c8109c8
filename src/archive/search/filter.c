/* A query's filters as clauses for the full-text index, which holds a label for each. */
#include <string.h>

#include "archive/search/rows.h"
#include "archive/sources/join.h"
#include "archive/store/store.h"
#include "archive/words.h"

static void add_root(sayso_archive *archive, sy_numbers *roots, sy_map *seen, int64_t root) {
    if (!sy_map_get(seen, (uint64_t)root, 0)) {
        sy_map_put(&archive->scratch, seen, (uint64_t)root, 1);
        SY_PUSH(&archive->scratch, *roots, root);
    }
}

static sqlite3_stmt *sources_by_key(sayso_archive *archive, sayso_kind kind, char type,
                                    const char *key) {
    return key ? SY_SQL(archive,
                        "SELECT coalesce(s.merged_into, s.id), s.name FROM source_name n "
                        "JOIN source s ON s.id = n.source_id WHERE n.key = ? AND s.kind = ?",
                        sy_str(sy_key(archive, type, key)), sy_int(kind))
               : NULL;
}

sy_numbers sy_sources_called(sayso_archive *archive, const char *name, bool surnames) {
    sy_numbers roots = {0};
    sy_map seen = {0};
    const char types[] = {SY_KEY_NAME, SY_KEY_ALIAS, 0};
    for (sayso_kind kind = SAYSO_KIND_PERSON; kind <= SAYSO_KIND_ORGANIZATION; kind++) {
        sy_name parsed = sy_parse_name(archive, kind, name);
        for (const char *type = types; *type; type++)
            for (sqlite3_stmt *rows = sources_by_key(archive, kind, *type, parsed.key);
                 sy_next(archive, rows);)
                add_root(archive, &roots, &seen, sy_column(rows, 0));
        bool whole = parsed.person.count > 1;
        sqlite3_stmt *rows = sources_by_key(archive, kind, SY_KEY_SURNAME, parsed.surname);
        while ((whole || surnames) && sy_next(archive, rows)) {
            sy_person_name theirs = sy_parse_person(archive, sy_column_text(rows, 1));
            if (whole ? theirs.count > 1 && sy_may_be_one_person(&parsed.person, &theirs)
                      : !strcmp(parsed.key, parsed.surname))
                add_root(archive, &roots, &seen, sy_column(rows, 0));
        }
    }
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT coalesce(merged_into, id), new_name FROM source WHERE new_name IS NOT NULL");
    while (sy_next(archive, rows))
        if (sy_fold_hash(sy_column_text(rows, 1)) == sy_fold_hash(name))
            add_root(archive, &roots, &seen, sy_column(rows, 0));
    return roots;
}

static bool holds(const char *name, const char *part, bool whole_words) {
    for (const char *at = strstr(name, part); at; at = strstr(at + 1, part))
        if (!whole_words ||
            ((at == name || strchr(" -", at[-1])) && strchr(" -,.", at[strlen(part)])))
            return true;
    return false;
}

sy_numbers sy_sources_holding(sayso_archive *archive, const char *text, bool whole_words) {
    sy_numbers roots = sy_sources_called(archive, text, true);
    sy_map seen = {0};
    for (uint32_t i = 0; i < roots.count; i++)
        sy_map_put(&archive->scratch, &seen, (uint64_t)roots.items[i], 1);
    sy_buffer folded = {0};
    sy_add_folded(&folded, text, strlen(text));
    const char *part = sy_keep_buffer(&archive->scratch, &folded);
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT coalesce(merged_into, id), name, new_name FROM source");
    while (*part && sy_next(archive, rows))
        for (int column = 1; column <= 2; column++) {
            const char *name = sy_column_text(rows, column);
            sy_buffer_truncate(&folded, 0);
            sy_add_folded(&folded, name, name ? strlen(name) : 0);
            if (holds(sy_buffer_string(&folded), part, whole_words))
                add_root(archive, &roots, &seen, sy_column(rows, 0));
        }
    sy_keep_buffer(&archive->scratch, &folded);
    return roots;
}

sy_numbers sy_sources_tagged(sayso_archive *archive, const char *tag) {
    sy_numbers roots = {0};
    sqlite3_stmt *rows = SY_SQL(archive, "SELECT source_id, tag FROM source_tag");
    while (sy_next(archive, rows))
        if (sy_fold_hash(sy_column_text(rows, 1)) == sy_fold_hash(tag))
            SY_PUSH(&archive->scratch, roots, sy_column(rows, 0));
    return roots;
}

void sy_add_phrase(sy_buffer *match, const char *text, size_t size) {
    sy_buffer_add_byte(match, '"');
    size_t start = match->size;
    sy_add_visible(match, text, size);
    for (size_t i = start; i < match->size; i++)
        if (match->data[i] == '"')
            match->data[i] = ' ';
    sy_buffer_add_byte(match, '"');
}

/* Leaves the bracket open. "0x0" is no label, and keeps an empty list well formed. */
static void add_any_of(sy_buffer *match, const char *column, char type, sy_numbers numbers) {
    sy_buffer_format(match, " AND (%s : (", column);
    for (uint32_t i = 0; i < numbers.count; i++)
        sy_buffer_format(match, "%s0%c%lld", i ? " OR " : "", type, (long long)numbers.items[i]);
    sy_buffer_add_string(match, numbers.count ? ")" : "0x0)");
}

static void add_sources(sayso_archive *archive, sy_buffer *match, sy_numbers roots,
                        const char *description) {
    add_any_of(match, "labels", 's',
               SY_NUMBERS(archive,
                          "SELECT value FROM json_each(?1) UNION ALL SELECT id FROM source "
                          "WHERE merged_into IN (SELECT value FROM json_each(?1))",
                          sy_number_list(archive, roots.items, roots.count)));
    if (description) {
        sy_buffer_add_string(match, " OR speaker : ");
        sy_add_phrase(match, description, strlen(description));
    }
    sy_buffer_add_byte(match, ')');
}

static void add_bits(sayso_archive *archive, sy_buffer *match, char type, uint32_t bits) {
    sy_numbers values = {0};
    for (int64_t value = 0; value < 32; value++)
        if (bits >> value & 1)
            SY_PUSH(&archive->scratch, values, value);
    add_any_of(match, "labels", type, values);
    sy_buffer_add_byte(match, ')');
}

/* Descriptions are read only when no source has the name, so that asking for Ana Ruiz never
 * brings up "an aide to Ana Ruiz". */
static void add_speaker_filters(sayso_archive *archive, sy_buffer *match, const sayso_query *is) {
    if (is->speaker) {
        sy_numbers named = sy_sources_called(archive, is->speaker, true);
        bool exact = named.count;
        add_sources(archive, match, exact ? named : sy_sources_holding(archive, is->speaker, true),
                    exact ? NULL : is->speaker);
    }
    if (is->source) {
        int64_t root = sy_root_source(archive, is->source);
        add_sources(archive, match, (sy_numbers){.items = &root, .count = 1}, NULL);
    }
    if (is->tag)
        add_sources(archive, match, sy_sources_tagged(archive, is->tag), NULL);
    if (is->kinds)
        add_bits(archive, match, 'k', is->kinds);
    if (is->sectors)
        add_bits(archive, match, 'c', is->sectors);
    if (is->anonymities)
        add_bits(archive, match, 'n', is->anonymities);
    if (is->stances && !(is->stances & 1U << SAYSO_STANCE_ASSERTS))
        add_bits(archive, match, 't', is->stances);
}

/* `column` is the one that has the labels. */
static void add_article_filters(sayso_archive *archive, sy_buffer *match, const sayso_query *is,
                                const char *column) {
    const char *names[] = {is->outlet, is->section, is->author};
    for (size_t i = 0; i < SY_COUNT(names); i++)
        if (names[i]) {
            sy_buffer_format(match, " AND %s :", column);
            sy_add_label(match, "oeb"[i], names[i]);
        }
    if (is->id) {
        add_any_of(match, column, 'a',
                   SY_NUMBERS(archive, "SELECT id FROM article WHERE ? IN (record_id, url, file)",
                              sy_str(is->id)));
        sy_buffer_add_byte(match, ')');
    }
}

sy_filter sy_make_filter(sayso_archive *archive, const sy_query *query) {
    sy_buffer match = {0}, sentence_match = {0};
    add_speaker_filters(archive, &match, &query->is);
    bool chooses_statements = match.size || query->is.stances || query->is.first_hand;
    add_article_filters(archive, &match, &query->is, "labels");
    add_article_filters(archive, &sentence_match, &query->is, "text");
    return (sy_filter){.chooses_statements = chooses_statements,
                       .match = sy_keep_buffer(&archive->scratch, &match),
                       .article_match = sy_keep_buffer(&archive->scratch, &sentence_match),
                       .least_id = query->dated ? sy_first_id_of_day(query->since) : 0,
                       .most_id = sy_first_id_of_day(query->until) + SY_IDS_A_DAY - 1};
}

bool sy_statement_wanted(const sy_query *query, sqlite3_stmt *row) {
    int64_t mode = sy_column(row, 0);
    return (mode == SAYSO_MODE_SAID || (mode == SAYSO_MODE_THOUGHT && query->is.thoughts)) &&
           sy_allows(query->is.stances, sy_column(row, 1)) &&
           (!query->is.first_hand || sy_column_index(row, 2) == SAYSO_NONE);
}
