/* Making, undoing and listing corrections. */
#include <string.h>

#include "archive/answer.h"
#include "archive/corrections/corrections.h"
#include "archive/store/store.h"
#include "archive/words.h"
#include "base/utf8.h"

enum { MOST_TEXT_BYTES = 300 };

const char *sayso_action_name(sayso_action action) {
    static const char *const names[] = {"merge", "split", "rename", "tag", "untag"};
    return (size_t)action < SY_COUNT(names) ? names[action] : NULL;
}

static sayso_action action_called(sayso_archive *archive, const char *name) {
    for (sayso_action action = 0; name && sayso_action_name(action); action++)
        if (!strcmp(name, sayso_action_name(action)))
            return action;
    sy_stop_damaged(archive, "a correction has an unknown action");
    return SAYSO_ACTION_TAG;
}

static void merge(sayso_archive *archive, int64_t source, int64_t target) {
    sy_value from = sy_int(sy_root_source(archive, source));
    sy_value into = sy_int(sy_root_source(archive, target));
    if (from.number == into.number)
        return;
    SY_RUN(archive, "UPDATE source SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1", from,
           into);
    SY_RUN(archive, "UPDATE OR REPLACE source_tag SET source_id = ?2 WHERE source_id = ?1", from,
           into);
}

static void apply(sayso_archive *archive, const sayso_correction *correction) {
    sy_value root = sy_int(sy_root_source(archive, correction->source));
    sy_value text = sy_str(correction->text);
    if (correction->action == SAYSO_ACTION_MERGE)
        merge(archive, correction->source, correction->target);
    else if (correction->action == SAYSO_ACTION_RENAME)
        SY_RUN(archive, "UPDATE source SET new_name = ?2 WHERE id = ?1", root, text);
    else if (correction->action == SAYSO_ACTION_TAG)
        SY_RUN(archive, "INSERT OR IGNORE INTO source_tag VALUES (?, ?)", root, text);
    else if (correction->action == SAYSO_ACTION_UNTAG)
        SY_RUN(archive, "DELETE FROM source_tag WHERE source_id = ? AND tag = ?", root, text);
}

sayso_corrections sy_read_corrections(sayso_archive *archive, sy_arena *arena, int64_t only) {
    SY_LIST(sayso_correction) log = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT id, action, source_id, target_id, text, summary, time, undone "
               "FROM correction WHERE ? IN (0, id) ORDER BY id DESC",
               sy_int(only));
    while (sy_next(archive, rows)) {
        sy_numbers moved =
            SY_NUMBERS(archive, "SELECT article_id FROM correction_move WHERE correction_id = ?",
                       sy_int(sy_column(rows, 0)));
        sayso_correction entry = {
            .correction = sy_column(rows, 0),
            .action = action_called(archive, sy_column_text(rows, 1)),
            .source = sy_column(rows, 2),
            .target = sy_column(rows, 3),
            .text = sy_column_copy(arena, rows, 4),
            .summary = sy_column_copy(arena, rows, 5),
            .time = sy_column_copy(arena, rows, 6),
            .undone = sy_column(rows, 7),
            .articles = sy_arena_copy(arena, moved.items, moved.count, sizeof(int64_t)),
            .article_count = moved.count};
        SY_PUSH(arena, log, entry);
    }
    return (sayso_corrections){log.items, log.count};
}

static void replay(sayso_archive *archive) {
    SY_RUN(archive, "UPDATE source SET merged_into = NULL WHERE merged_into IS NOT NULL");
    SY_RUN(archive, "UPDATE source SET new_name = NULL WHERE new_name IS NOT NULL");
    SY_RUN(archive, "DELETE FROM source_tag");
    sayso_corrections log = sy_read_corrections(archive, &archive->scratch, 0);
    for (uint32_t i = log.correction_count; i--;) {
        const sayso_correction *entry = &log.corrections[i];
        if (!entry->undone)
            apply(archive, entry);
        else if (entry->action == SAYSO_ACTION_SPLIT) /* its number leads back */
            merge(archive, entry->target, entry->source);
    }
}

static void add_source_name(sayso_archive *archive, sy_buffer *out, int64_t source) {
    sqlite3_stmt *row =
        SY_SQL(archive, "SELECT coalesce(new_name, name) FROM source WHERE id = ?", sy_int(source));
    const char *name = sy_next(archive, row) ? sy_column_text(row, 0) : NULL;
    sy_buffer_format(out, "%s (source %lld)", name ? name : "", (long long)source);
}

const char *sy_summarize_correction(sayso_archive *archive, const sayso_correction *entry) {
    static const char *const verbs[] = {"Merged", "Split", "Renamed", "Tagged", "Untagged"};
    sy_buffer out = {0};
    sy_buffer_format(&out, "%s ", verbs[entry->action]);
    add_source_name(archive, &out, entry->source);
    if (entry->action == SAYSO_ACTION_MERGE)
        sy_buffer_add_string(&out, " into ");
    else if (entry->action == SAYSO_ACTION_SPLIT)
        sy_buffer_format(&out, ": %u article%s went to ", entry->article_count,
                         entry->article_count == 1 ? "" : "s");
    else
        sy_buffer_format(&out, "%s \"%s\"", entry->action == SAYSO_ACTION_RENAME ? " to" : "",
                         entry->text);
    if (entry->target)
        add_source_name(archive, &out, entry->target);
    return sy_keep_buffer(&archive->scratch, &out);
}

/* Trimmed. A tag is spelled as the archive first had it. */
static const char *check_text(sayso_archive *archive, const sayso_correction *given) {
    const char *text = given->text ? given->text + strspn(given->text, " \t\r\n") : "";
    size_t size = strlen(text);
    while (size && strchr(" \t\r\n", text[size - 1]))
        size--;
    if (!sy_fold_hash(text) || size > MOST_TEXT_BYTES || sy_utf8_valid_size(text, size) != size)
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "a %s is 1 to %d bytes of UTF-8",
                given->action >= SAYSO_ACTION_TAG ? "tag" : "name", MOST_TEXT_BYTES);
    sqlite3_stmt *tags = given->action >= SAYSO_ACTION_TAG
                             ? SY_SQL(archive, "SELECT DISTINCT text FROM correction "
                                               "WHERE action = 'tag' AND NOT undone")
                             : NULL;
    while (sy_next(archive, tags))
        if (sy_fold_hash(sy_column_text(tags, 0)) == sy_fold_hash(text))
            return sy_column_copy(&archive->scratch, tags, 0);
    return sy_arena_text(&archive->scratch, text, size);
}

static sayso_correction prepare(sayso_archive *archive, const sayso_correction *given) {
    sayso_correction entry = {.action = given->action,
                              .source = sy_need_source(archive, given->source)};
    if (!sayso_action_name(given->action)) {
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "there is no such action");
    } else if (given->action == SAYSO_ACTION_MERGE) {
        entry.target = sy_need_source(archive, given->target);
        if (entry.target == entry.source)
            sy_stop(archive, SAYSO_ERROR_ARGUMENT, "those are one source already");
    } else if (given->action == SAYSO_ACTION_SPLIT) {
        entry.text = sy_fold_hash(given->text) ? check_text(archive, given) : NULL;
        entry.articles = given->articles;
        entry.article_count = given->article_count;
        sy_prepare_split(archive, &entry);
    } else {
        entry.text = check_text(archive, given);
        if (given->action == SAYSO_ACTION_UNTAG &&
            !SY_NUMBER(archive, "SELECT 1 FROM source_tag WHERE source_id = ? AND tag = ?",
                       sy_int(entry.source), sy_str(entry.text)))
            sy_stop(archive, SAYSO_ERROR_ARGUMENT, "source %lld has no tag \"%s\"",
                    (long long)entry.source, entry.text ? entry.text : "");
    }
    return entry;
}

static sayso_status end_with_log(sayso_archive *archive, int64_t only, sayso_corrections **wanted,
                                 sayso_error *error) {
    sayso_corrections *answer = sy_answer_new(sizeof *answer, sy_corrections_json);
    if (answer)
        *answer = sy_read_corrections(archive, sy_answer_arena(answer), only);
    return sy_answer_end(archive, answer, wanted, error);
}

sayso_status sayso_archive_correct(sayso_archive *archive, const sayso_correction *correction,
                                   sayso_corrections **made, sayso_error *error) {
    sy_begin_write(archive);
    sayso_correction entry = prepare(archive, correction);
    if (sy_ok(archive)) {
        SY_RUN(archive,
               "INSERT INTO correction (action, source_id, target_id, text, summary, time) "
               "VALUES (?, ?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
               sy_str(sayso_action_name(entry.action)), sy_int(entry.source),
               sy_int_unless(entry.target, 0), sy_str(entry.text),
               sy_str(sy_summarize_correction(archive, &entry)));
        entry.correction = sqlite3_last_insert_rowid(archive->db);
        apply(archive, &entry);
        sy_carry_out_split(archive, &entry);
        sy_index_again(archive);
    }
    return end_with_log(archive, entry.correction, made, error);
}

sayso_status sayso_archive_undo(sayso_archive *archive, int64_t correction,
                                sayso_corrections **undone, sayso_error *error) {
    sy_begin_write(archive);
    int64_t number =
        SY_NUMBER(archive, "SELECT max(id) FROM correction WHERE NOT undone AND ? IN (0, id)",
                  sy_int(correction));
    if (!number && correction)
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: there is no correction %lld to undo",
                archive->path, (long long)correction);
    else if (!number)
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: there is no correction to undo",
                archive->path);
    sayso_corrections found = sy_read_corrections(archive, &archive->scratch, number);
    if (found.correction_count && found.corrections[0].action == SAYSO_ACTION_SPLIT)
        sy_take_back_split(archive, found.corrections);
    SY_RUN(archive, "UPDATE correction SET undone = 1 WHERE id = ?", sy_int(number));
    replay(archive);
    sy_index_again(archive);
    return end_with_log(archive, number, undone, error);
}

sayso_status sayso_archive_corrections(sayso_archive *archive, sayso_corrections **corrections,
                                       sayso_error *error) {
    sy_begin_read(archive);
    return end_with_log(archive, 0, corrections, error);
}
