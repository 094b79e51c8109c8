#include "archive/search/selection.h"

#include "archive/words.h"

bool sy_query_selects(const sy_query *query) {
    const sayso_query *is = &query->is;
    return query->dated || is->outlet || is->section || is->author || is->id;
}

static sy_map articles_by(sayso_archive *archive, const char *author) {
    sy_map articles = {0};
    uint64_t wanted = sy_fold_hash(author);
    sqlite3_stmt *rows = author ? SY_SQL(archive, "SELECT article_id, name FROM byline") : NULL;
    while (sy_next(archive, rows))
        if (sy_fold_hash(sy_column_text(rows, 1)) == wanted)
            sy_map_put(&archive->scratch, &articles, (uint64_t)sy_column(rows, 0), 1);
    return articles;
}

static int32_t date_number(const char *date) {
    int32_t number = 0;
    for (int i = 0; date && i < 10 && date[i]; i++)
        if (date[i] >= '0' && date[i] <= '9' && number < 10000000)
            number = number * 10 + date[i] - '0';
    return number ? number : INT32_MAX;
}

static int by_date(const void *left, const void *right) {
    const sy_chosen *a = left, *b = right;
    return a->date != b->date ? SY_COMPARE(a->date, b->date) : SY_COMPARE(a->id, b->id);
}

sy_selection sy_select(sayso_archive *archive, const sy_query *query) {
    const sayso_query *is = &query->is;
    sy_arena *scratch = &archive->scratch;
    sy_selection self = {0};
    sy_map stories = {0}, authored = articles_by(archive, is->author);
    uint64_t outlet = sy_fold_hash(is->outlet), section = sy_fold_hash(is->section);
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT id, story, date, outlet, section, last_statement, anonymous_lead, asserts, "
               "confirms, denies, declines, unreachable, second_hand, relayed_reply, analyzed "
               "FROM article WHERE (NOT ?1 OR date BETWEEN ?2 AND ?3) "
               "AND (?4 IS NULL OR ?4 IN (record_id, url, file))",
               sy_int(query->dated), sy_str(query->since), sy_str(query->until), sy_str(is->id));
    while (sy_next(archive, rows)) {
        if ((is->outlet && sy_fold_hash(sy_column_text(rows, 3)) != outlet) ||
            (is->section && sy_fold_hash(sy_column_text(rows, 4)) != section) ||
            (is->author && !sy_map_get(&authored, (uint64_t)sy_column(rows, 0), 0)))
            continue;
        uint64_t story = (uint64_t)sy_column(rows, 1);
        sy_chosen article = {
            .id = sy_column(rows, 0),
            .story = sy_map_get(&stories, story, (int32_t)self.articles.count),
            .date = date_number(sy_column_text(rows, 2)),
            .outlet = sy_tally_add(scratch, &self.outlets, sy_column_text(rows, 3), 1),
            .section = sy_tally_add(scratch, &self.sections, sy_column_text(rows, 4), 1),
            .last_statement = sy_column(rows, 5),
            .anonymous_lead = sy_column_index(rows, 6),
            .second_hand = (uint32_t)sy_column(rows, 12),
            .relayed_reply = sy_column_index(rows, 13),
            .analyzed = sy_column(rows, 14)};
        for (int stance = 0; stance < SAYSO_STANCES; stance++)
            article.stances[stance] = (uint32_t)sy_column(rows, 7 + stance);
        sy_map_put(scratch, &stories, story, article.story);
        SY_PUSH(scratch, self.articles, article);
    }
    SY_SORT(self.articles, by_date);
    for (uint32_t i = 0; i < self.articles.count; i++)
        sy_map_put(scratch, &self.index, (uint64_t)self.articles.items[i].id, (int32_t)i);
    return self;
}
