#include "archive/search/filter.h"

#include <string.h>

#include "archive/sources/lookup.h"
#include "archive/store/store.h"
#include "archive/words.h"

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
