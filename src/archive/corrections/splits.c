/* Moving some of a source's articles to a new source, and back. */
#include "archive/corrections/corrections.h"
#include "archive/sources/join.h"
#include "archive/words.h"

static bool cites(sayso_archive *archive, int64_t article, int64_t root) {
    return SY_NUMBER(archive,
                     "SELECT 1 FROM citation c JOIN source s ON s.id = c.source_id "
                     "WHERE c.article_id = ? AND coalesce(s.merged_into, s.id) = ?",
                     sy_int(article), sy_int(root));
}

/* The articles to split off. `name` gets what the first of them calls the source. */
static sy_numbers choose_for_split(sayso_archive *archive, const sayso_correction *split,
                                   const char **name) {
    sy_map listed = {0};
    for (uint32_t i = 0; i < split->article_count; i++) {
        sy_map_put(&archive->scratch, &listed, (uint64_t)split->articles[i], 1);
        if (!cites(archive, split->articles[i], split->source))
            sy_stop(archive, SAYSO_ERROR_ARGUMENT, "article %lld does not cite source %lld",
                    (long long)split->articles[i], (long long)split->source);
    }
    sy_numbers chosen = {0};
    uint64_t text = sy_fold_hash(split->text);
    int64_t articles = 0, last = 0;
    sqlite3_stmt *rows = SY_SQL(
        archive,
        "SELECT article_id, name, role, organization FROM " SY_CITATIONS_OF_SOURCE " ORDER BY 1",
        sy_int(split->source));
    while (sy_next(archive, rows)) {
        int64_t article = sy_column(rows, 0);
        articles += article != last;
        last = article;
        bool wanted = sy_map_get(&listed, (uint64_t)article, 0);
        for (int column = 1; text && column <= 3; column++)
            wanted |= sy_fold_hash(sy_column_text(rows, column)) == text;
        if (wanted && !chosen.count)
            *name = sy_column_copy(&archive->scratch, rows, 1);
        if (wanted && (!chosen.count || chosen.items[chosen.count - 1] != article))
            SY_PUSH(&archive->scratch, chosen, article);
    }
    if (!chosen.count || chosen.count == articles)
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "that would split off %s of the source's articles",
                chosen.count ? "all" : "none");
    return chosen;
}

void sy_prepare_split(sayso_archive *archive, sayso_correction *split) {
    const char *name = NULL;
    sy_numbers chosen = choose_for_split(archive, split, &name);
    split->articles = chosen.items;
    split->article_count = chosen.count;
    SY_RUN(archive, "INSERT INTO source (kind, name) SELECT kind, ? FROM source WHERE id = ?",
           sy_str(name), sy_int(split->source));
    split->target = sqlite3_last_insert_rowid(archive->db);
}

void sy_carry_out_split(sayso_archive *archive, const sayso_correction *split) {
    for (uint32_t i = 0; i < split->article_count; i++) {
        sy_citations cited = sy_named_citations(archive, split->articles[i]);
        for (uint32_t k = 0; k < cited.count; k++) {
            const sy_citation *citation = &cited.items[k];
            if (sy_root_source(archive, citation->source) != split->source)
                continue;
            SY_RUN(archive, "INSERT OR IGNORE INTO correction_move VALUES (?, ?, ?)",
                   sy_int(split->correction), sy_int(citation->article), sy_int(citation->source));
            sy_move_citation(archive, citation, split->target);
        }
    }
}

void sy_take_back_split(sayso_archive *archive, const sayso_correction *split) {
    int64_t later = SY_NUMBER(archive,
                              "SELECT id FROM correction WHERE id > ?1 AND NOT undone AND (?2 IN "
                              "(source_id, target_id) OR id IN (SELECT correction_id FROM "
                              "correction_move WHERE source_id = ?2)) ORDER BY id DESC",
                              sy_int(split->correction), sy_int(split->target));
    if (later)
        sy_stop(archive, SAYSO_ERROR_ARGUMENT,
                "correction %lld changed the source that this split made; undo that first",
                (long long)later);
    sy_numbers articles =
        SY_NUMBERS(archive, "SELECT DISTINCT article_id FROM citation WHERE source_id = ?",
                   sy_int(split->target));
    for (uint32_t i = 0; i < articles.count; i++) {
        int64_t home = SY_NUMBER(
            archive,
            "SELECT source_id FROM correction_move WHERE correction_id = ? AND article_id = ?",
            sy_int(split->correction), sy_int(articles.items[i]));
        sy_citations cited = sy_named_citations(archive, articles.items[i]);
        for (uint32_t k = 0; k < cited.count; k++)
            if (cited.items[k].source == split->target)
                sy_move_citation(archive, &cited.items[k], home ? home : split->source);
    }
}
