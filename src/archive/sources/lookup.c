#include "archive/sources/lookup.h"

#include <string.h>

#include "archive/sources/names.h"
#include "archive/words.h"

static void add_root(sayso_archive *archive, sy_numbers *roots, sy_map *seen, int64_t root) {
    if (sy_first_time(archive, seen, (uint64_t)root))
        SY_PUSH(&archive->scratch, *roots, root);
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
    archive->scratch.failed |= folded.failed;
    sy_buffer_free(&folded);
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
