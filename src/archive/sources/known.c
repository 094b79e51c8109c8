/* What the archive knows of each named source: its names, its roles and its citations. */
#include <string.h>

#include "archive/sources/namesakes.h"
#include "archive/store/store.h"

static void count_name(sayso_archive *archive, int64_t source, char type, const char *name,
                       int change) {
    sy_value key = sy_str(sy_key(archive, type, name));
    SY_RUN(archive,
           "INSERT INTO source_name VALUES (?1, ?2, ?3) "
           "ON CONFLICT DO UPDATE SET count = count + ?3",
           key, sy_int(source), sy_int(change));
    if (change < 0)
        SY_RUN(archive, "DELETE FROM source_name WHERE key = ? AND source_id = ? AND count <= 0",
               key, sy_int(source));
}

void sy_count_description(sayso_archive *archive, int64_t source, const sy_description *described,
                          int change) {
    if (!described->name.key)
        return;
    count_name(archive, source, SY_KEY_NAME, described->name.key, change);
    if (described->name.surname)
        count_name(archive, source, SY_KEY_SURNAME, described->name.surname, change);
    for (uint32_t i = 0; i < described->aliases.count; i++)
        count_name(archive, source, SY_KEY_ALIAS, described->aliases.items[i], change);
    for (uint32_t i = 0; i < described->words.count; i++) {
        sy_value key = sy_str(described->words.items[i]);
        SY_RUN(archive,
               "INSERT INTO source_word VALUES (?1, ?2, ?3) "
               "ON CONFLICT DO UPDATE SET count = count + ?3",
               sy_int(source), key, sy_int(change));
        if (change < 0)
            SY_RUN(archive,
                   "DELETE FROM source_word WHERE source_id = ? AND key = ? AND count <= 0",
                   sy_int(source), key);
    }
}

int64_t sy_uses_of_name(sayso_archive *archive, int64_t source, const char *key) {
    return SY_NUMBER(archive, "SELECT count FROM source_name WHERE key = ? AND source_id = ?",
                     sy_str(sy_key(archive, SY_KEY_NAME, key)), sy_int(source));
}

/* A source goes by its commonest name, in the shortest wording. A person never goes by one word
 * who has a full name, and an organization only once that word is much the commoner. */
static bool is_better_name(sayso_archive *archive, int64_t source, const sy_description *ours,
                           const char *old) {
    const char *key = ours->name.key, *name = ours->wording;
    const char *old_key = sy_parse_name(archive, ours->kind, old).key;
    bool is_full = strchr(name, ' '), was_full = strchr(old, ' ');
    if (!old_key || (ours->kind == SAYSO_KIND_PERSON && is_full != was_full))
        return is_full;
    if (!strcmp(old_key, key))
        return strlen(name) + 1 < strlen(old) && strstr(old, name);
    int64_t uses = sy_uses_of_name(archive, source, key) + 1;
    int64_t old_uses = sy_uses_of_name(archive, source, old_key);
    if (is_full == was_full)
        return uses > old_uses;
    return is_full ? old_uses <= SY_WELL_KNOWN * uses : uses > SY_WELL_KNOWN * old_uses;
}

void sy_offer_name(sayso_archive *archive, int64_t source, const sy_description *described) {
    sqlite3_stmt *row =
        SY_SQL(archive, "SELECT name FROM source WHERE id = ? AND kind = ? AND name != ?",
               sy_int(source), sy_int(described->kind), sy_str(described->wording));
    const char *old = sy_next(archive, row) ? sy_column_copy(&archive->scratch, row, 0) : NULL;
    if (old && is_better_name(archive, source, described, old))
        SY_RUN(archive, "UPDATE source SET name = ? WHERE id = ?", sy_str(described->wording),
               sy_int(source));
}

void sy_move_citation(sayso_archive *archive, const sy_citation *citation, int64_t target) {
    sy_unindex(archive, citation->article);
    sy_count_description(archive, citation->source, &citation->described, -1);
    sy_count_description(archive, target, &citation->described, 1);
    SY_RUN(archive, "UPDATE citation SET source_id = ? WHERE article_id = ? AND position = ?",
           sy_int(target), sy_int(citation->article), sy_int(citation->position));
}

static sy_strings lines_of(sayso_archive *archive, const char *text) {
    sy_strings lines = {0};
    for (size_t size; text && *text; text += size + (text[size] != '\0')) {
        size = strcspn(text, "\n");
        const char *line = sy_arena_text(&archive->scratch, text, size);
        if (line)
            SY_PUSH(&archive->scratch, lines, line);
    }
    return lines;
}

#define CITATION_COLUMNS "position, source_id, kind, name, role, organization, aliases, article_id"

static sy_citation read_citation(sayso_archive *archive, sqlite3_stmt *row) {
    sy_strings aliases = lines_of(archive, sy_column_text(row, 6));
    sayso_source source = {.kind = sy_column_choice(row, 2, SAYSO_KINDS),
                           .name = sy_column_text(row, 3),
                           .role = sy_column_text(row, 4),
                           .organization = sy_column_text(row, 5),
                           .aliases = aliases.items,
                           .alias_count = aliases.count};
    return (sy_citation){sy_column(row, 7), sy_column(row, 0), sy_column(row, 1),
                         sy_describe(archive, &source)};
}

static sy_citations read_citations(sayso_archive *archive, sqlite3_stmt *rows) {
    sy_citations citations = {0};
    while (sy_next(archive, rows))
        SY_PUSH(&archive->scratch, citations, read_citation(archive, rows));
    return citations;
}

sy_citations sy_named_citations(sayso_archive *archive, int64_t article) {
    return read_citations(archive, SY_SQL(archive,
                                          "SELECT " CITATION_COLUMNS " FROM citation "
                                          "WHERE article_id = ? AND +source_id IS NOT NULL",
                                          sy_int(article)));
}

sy_citations sy_citations_of(sayso_archive *archive, int64_t source) {
    return read_citations(
        archive, SY_SQL(archive, "SELECT " CITATION_COLUMNS " FROM citation WHERE source_id = ?",
                        sy_int(source)));
}

sy_description sy_typical_description(sayso_archive *archive, int64_t source) {
    sqlite3_stmt *row = SY_SQL(archive,
                               "SELECT * FROM (SELECT " CITATION_COLUMNS " FROM citation "
                               "WHERE source_id = ? LIMIT 20) GROUP BY role "
                               "ORDER BY role IS NULL, count(*) DESC",
                               sy_int(source));
    return sy_next(archive, row) ? read_citation(archive, row).described : (sy_description){0};
}

void sy_recount_sources(sayso_archive *archive, sy_numbers sources) {
#define OF_SOURCES " WHERE source_id IN (SELECT value FROM json_each(?))"
    sy_value list = sy_number_list(archive, sources.items, sources.count);
    SY_RUN(archive, "DELETE FROM source_name" OF_SOURCES, list);
    SY_RUN(archive, "DELETE FROM source_word" OF_SOURCES, list);
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT " CITATION_COLUMNS " FROM citation" OF_SOURCES, list);
    while (sy_next(archive, rows)) {
        sy_arena outer = sy_enter_scratch(archive);
        sy_citation citation = read_citation(archive, rows);
        sy_count_description(archive, citation.source, &citation.described, 1);
        sy_leave_scratch(archive, outer);
    }
}

bool sy_is_corrected(sayso_archive *archive, int64_t source) {
    return SY_NUMBER(archive,
                     "SELECT EXISTS (SELECT 1 FROM correction WHERE ?1 IN (source_id, target_id)) "
                     "OR EXISTS (SELECT 1 FROM correction_move WHERE source_id = ?1)",
                     sy_int(source));
}

bool sy_is_cited(sayso_archive *archive, int64_t source) {
    return SY_NUMBER(archive, "SELECT 1 FROM citation WHERE source_id = ?", sy_int(source));
}

void sy_drop_if_unused(sayso_archive *archive, int64_t source) {
    if (sy_is_cited(archive, source) || sy_is_corrected(archive, source))
        return;
    SY_RUN(archive, "DELETE FROM source WHERE id = ?", sy_int(source));
    SY_RUN(archive, "DELETE FROM source_word WHERE source_id = ?", sy_int(source));
}

int64_t sy_root_source(sayso_archive *archive, int64_t source) {
    return SY_NUMBER(archive, "SELECT coalesce(merged_into, id) FROM source WHERE id = ?",
                     sy_int(source));
}

int64_t sy_need_source(sayso_archive *archive, int64_t source) {
    int64_t root = sy_root_source(archive, source);
    if (!root)
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND,
                "%s: there is no source %lld; only named people and organizations have a number",
                archive->path, (long long)source);
    return root;
}
