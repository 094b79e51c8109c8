#include "archive/sources/strays.h"

#include "archive/sources/lookalikes.h"

/* Looking at each fourfold growth costs a source only the logarithm of its citations. */
static bool is_milestone(int64_t uses) {
    int64_t milestone = SY_WELL_KNOWN;
    while (milestone < uses)
        milestone *= SY_DOMINANCE;
    return milestone == uses;
}

bool sy_may_explain_strays(sayso_archive *archive, int64_t source,
                           const sy_description *described) {
    const char *key = described->name.key;
    return is_milestone(sy_uses_of_name(archive, source, key)) ||
           (described->spells_out &&
            SY_NUMBER(archive, "SELECT sum(count) > 1 FROM source_name WHERE key = ?",
                      sy_str(sy_key(archive, SY_KEY_NAME, key))));
}

static int64_t count_citations(sayso_archive *archive, int64_t source) {
    return SY_NUMBER(archive, "SELECT count(*) FROM citation WHERE source_id = ?", sy_int(source));
}

static void absorb(sayso_archive *archive, int64_t stray, int64_t source) {
    sy_citations all = sy_citations_of(archive, stray);
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.items[i].described.name.key)
            sy_offer_name(archive, source, &all.items[i].described);
        sy_move_citation(archive, &all.items[i], source);
    }
    sy_drop_if_unused(archive, stray);
}

static int64_t join_again(sayso_archive *archive, const sy_citation *citation) {
    sqlite3_stmt *row = SY_SQL(archive,
                               "SELECT v.text, a.title, a.date FROM article a JOIN version v "
                               "ON v.article_id = a.id AND v.number = a.version WHERE a.id = ?",
                               sy_int(citation->article));
    if (!citation->described.name.key || !sy_next(archive, row) || !sy_column_text(row, 0))
        return 0;
    sayso_article article = {.text = sy_column_text(row, 0),
                             .text_size = (size_t)sqlite3_column_bytes(row, 0),
                             .title = sy_column_text(row, 1),
                             .date = sy_column_text(row, 2)};
    return sy_join(archive, &citation->described, &article, citation->source);
}

/* One citation that would go elsewhere shows that the small source may be somebody else. */
static bool would_all_join(sayso_archive *archive, int64_t stray, int64_t source) {
    sy_arena outer = sy_enter_scratch(archive);
    sy_citations all = sy_citations_of(archive, stray);
    uint32_t joined = 0;
    while (joined < all.count && join_again(archive, &all.items[joined]) == source)
        joined++;
    sy_leave_scratch(archive, outer);
    return joined == all.count;
}

static void take_in_small_ones(sayso_archive *archive, int64_t source, sy_lookalikes all) {
    int64_t most = count_citations(archive, source) / SY_DOMINANCE;
    for (uint32_t i = 0; i < all.count; i++) {
        int64_t stray = all.items[i].is.source;
        if (stray != source && count_citations(archive, stray) <= most &&
            !sy_is_corrected(archive, stray) && would_all_join(archive, stray, source))
            absorb(archive, stray, source);
    }
}

/* The story itself says that these are one organization. The most cited keeps its number. */
static void unite(sayso_archive *archive, sy_lookalikes all) {
    for (uint32_t i = 1; i < all.count && !sy_is_corrected(archive, all.items->is.source); i++)
        if (!sy_is_corrected(archive, all.items[i].is.source))
            absorb(archive, all.items[i].is.source, all.items->is.source);
}

void sy_take_in_strays(sayso_archive *archive, const sy_citation *explaining) {
    const sy_description *described = &explaining->described;
    if (is_milestone(sy_uses_of_name(archive, explaining->source, described->name.key))) {
        take_in_small_ones(archive, explaining->source, sy_find_lookalikes(archive, described, 0));
        take_in_small_ones(archive, explaining->source, sy_find_in_other_kind(archive, described));
    }
    if (described->spells_out)
        unite(archive, sy_find_by_name(archive, described, 0));
}
