/* The list of named sources, and one source's page. */
#include <string.h>

#include "archive/search/selection.h"
#include "archive/sources/join.h"
#include "archive/sources/lookup.h"

enum { CITATIONS_FOR_A_ROLE = 200, DESCRIPTIONS_AN_ORGANIZATION = 5 };

static const char *commonest(sy_arena *arena, sy_tally *tally, int64_t least) {
    sayso_tallies sorted = sy_tally_end(tally);
    return sorted.count && sorted.items[0].count >= least
               ? sy_arena_string(arena, sorted.items[0].name)
               : NULL;
}

/* The one that is given most often. */
static sayso_sector find_sector(sayso_archive *archive, int64_t source) {
    sqlite3_stmt *row = SY_SQL(archive,
                               "SELECT sector FROM " SY_CITATIONS_OF_SOURCE
                               " AND sector GROUP BY sector ORDER BY count(*) DESC, sector",
                               sy_int(source));
    return sy_next(archive, row) ? sy_column_choice(row, 0, SAYSO_SECTORS) : SAYSO_SECTOR_NONE;
}

/* Fills all but the counts. */
static void describe(sayso_archive *archive, sy_arena *arena, sayso_profile *profile) {
    sy_value source = sy_int(profile->source);
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT coalesce(new_name, name), kind FROM source WHERE id = ?", source);
    if (sy_next(archive, rows)) {
        profile->name = sy_column_copy(arena, rows, 0);
        profile->kind = sy_column_choice(rows, 1, SAYSO_KINDS);
    }
    sy_arena counting = {0};
    sy_tally roles = {0}, organizations = {0};
    int64_t described = 0;
    rows = SY_SQL(archive, "SELECT role, organization FROM " SY_CITATIONS_OF_SOURCE " LIMIT ?2",
                  source, sy_int(CITATIONS_FOR_A_ROLE));
    while (sy_next(archive, rows)) {
        described += sy_column_text(rows, 0) || sy_column_text(rows, 1);
        sy_tally_add(&counting, &roles, sy_column_text(rows, 0), 1);
        sy_tally_add(&counting, &organizations, sy_column_text(rows, 1), 1);
    }
    profile->role = commonest(arena, &roles, 1);
    /* One story's slip must not stand beside a name that is cited in hundreds. */
    profile->organization =
        commonest(arena, &organizations, 1 + described / DESCRIPTIONS_AN_ORGANIZATION);
    profile->sector = find_sector(archive, profile->source);
    arena->failed |= counting.failed;
    sy_arena_free(&counting);
    sy_strings tags = {0};
    rows = SY_SQL(archive, "SELECT tag FROM source_tag WHERE source_id = ? ORDER BY tag", source);
    while (sy_next(archive, rows))
        SY_PUSH(arena, tags, sy_column_copy(arena, rows, 0));
    profile->tags = tags.items;
    profile->tag_count = tags.count;
}

/* `chosen` may be NULL for every article. */
static void count(sayso_archive *archive, const sy_selection *chosen, bool merged,
                  sayso_profile *profile) {
    sqlite3_stmt *rows =
        merged
            ? SY_SQL(archive, "SELECT article_id, said FROM " SY_CITATIONS_OF_SOURCE " ORDER BY 1",
                     sy_int(profile->source))
            : SY_SQL(archive,
                     "SELECT article_id, said FROM citation WHERE source_id = ? ORDER BY 1",
                     sy_int(profile->source));
    for (int64_t last = 0; sy_next(archive, rows);) {
        int64_t article = sy_column(rows, 0), said = sy_column(rows, 1);
        if (!said || (chosen && sy_map_get(&chosen->index, (uint64_t)article, SAYSO_NONE) < 0))
            continue;
        profile->statements += said;
        profile->articles += article != last;
        last = article;
    }
}

static int by_statements(const void *left, const void *right) {
    const sayso_profile *a = left, *b = right;
    if (a->statements != b->statements)
        return SY_COMPARE(b->statements, a->statements);
    return a->articles != b->articles ? SY_COMPARE(b->articles, a->articles)
                                      : SY_COMPARE(a->source, b->source);
}

/* Counts in `passed` the tests that each source has met, and returns how many there were. */
static int32_t test_sources(sayso_archive *archive, const sayso_query *is, sy_map *passed) {
    sy_numbers lists[3];
    int32_t tests = 0;
    if (is->text)
        lists[tests++] = sy_sources_holding(archive, is->text, false);
    if (is->speaker)
        lists[tests++] = sy_sources_called(archive, is->speaker, false);
    if (is->tag)
        lists[tests++] = sy_sources_tagged(archive, is->tag);
    for (int32_t test = 0; test < tests; test++)
        for (uint32_t i = 0; i < lists[test].count; i++)
            if (sy_map_get(passed, (uint64_t)lists[test].items[i], 0) == test)
                sy_map_put(&archive->scratch, passed, (uint64_t)lists[test].items[i], test + 1);
    return tests;
}

static void list(sayso_archive *archive, const sy_query *query, void *into) {
    sayso_profiles *answer = into;
    sy_map passed = {0};
    int32_t tests = test_sources(archive, &query->is, &passed);
    bool selects = sy_query_selects(query);
    sy_selection chosen = selects ? sy_select(archive, query) : (sy_selection){0};
    SY_LIST(sayso_profile) all = {0}, page = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT id, kind, EXISTS (SELECT 1 FROM source WHERE merged_into = s.id) "
                        "FROM source s WHERE merged_into IS NULL");
    while (sy_next(archive, rows)) {
        sayso_profile profile = {.source = sy_column(rows, 0)};
        if (sy_map_get(&passed, (uint64_t)profile.source, 0) != tests ||
            !sy_allows(query->is.kinds, sy_column(rows, 1)) ||
            (query->is.sectors &&
             !sy_allows(query->is.sectors, find_sector(archive, profile.source))))
            continue;
        count(archive, selects ? &chosen : NULL, sy_column(rows, 2), &profile);
        if (profile.statements)
            SY_PUSH(&archive->scratch, all, profile);
    }
    SY_SORT(all, by_statements);
    sy_arena *arena = sy_answer_arena(answer);
    for (uint32_t i = query->is.offset; i < all.count && sy_on_page(query, i); i++) {
        describe(archive, arena, &all.items[i]);
        SY_PUSH(arena, page, all.items[i]);
    }
    *answer = (sayso_profiles){page.items, page.count, all.count};
}

sayso_status sayso_archive_sources(sayso_archive *archive, const sayso_query *query,
                                   sayso_profiles **profiles, sayso_error *error) {
    static const sy_question question = {sizeof **profiles, sy_profiles_json, SY_DEFAULT_LIMIT,
                                         list};
    return sy_ask(archive, &question, query, profiles, error);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const sayso_tally *)left)->name, ((const sayso_tally *)right)->name);
}

static void fill_page(sayso_archive *archive, const sy_query *query, void *into) {
    enum { NAME, ROLE, ORGANIZATION, OUTLET, MONTH, DATE };
    sayso_source_page *page = into;
    page->profile.source = sy_need_source(archive, query->is.source);
    sy_arena *arena = sy_answer_arena(page);
    sy_tally tallies[DATE] = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT c.name, c.role, c.organization, a.outlet, "
               "substr(a.date, 1, 7), a.date FROM article a, " SY_CITATIONS_OF_SOURCE
               " AND c.said > 0 AND a.id = c.article_id GROUP BY c.article_id",
               sy_int(page->profile.source));
    while (sy_next(archive, rows)) {
        for (int i = 0; i < DATE; i++)
            sy_tally_add(arena, &tallies[i], sy_column_text(rows, i), 1);
        const char *date = sy_column_text(rows, DATE);
        if (date && (!page->first_date || strcmp(date, page->first_date) < 0))
            page->first_date = sy_arena_string(arena, date);
        if (date && (!page->last_date || strcmp(date, page->last_date) > 0))
            page->last_date = sy_arena_string(arena, date);
    }
    page->names = sy_tally_end(&tallies[NAME]);
    page->roles = sy_tally_end(&tallies[ROLE]);
    page->organizations = sy_tally_end(&tallies[ORGANIZATION]);
    page->outlets = sy_tally_end(&tallies[OUTLET]);
    SY_SORT(tallies[MONTH].items, by_name);
    page->months = (sayso_tallies){tallies[MONTH].items.items, tallies[MONTH].items.count};
    describe(archive, arena, &page->profile);
    count(archive, NULL, true, &page->profile);
}

sayso_status sayso_archive_source(sayso_archive *archive, int64_t source, sayso_source_page **page,
                                  sayso_error *error) {
    static const sy_question question = {sizeof **page, sy_source_page_json, 0, fill_page};
    return sy_ask(archive, &question, &(sayso_query){.source = source}, page, error);
}
