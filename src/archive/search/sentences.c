/* Ranking sentences by the words that they share with a text. */
#include "archive/search/sentences.h"

#include <math.h>
#include <string.h>

#include "archive/store/format.h"
#include "archive/words.h"

enum {
    MOST_WORDS = 64,
    MOST_POSTINGS = 600000, /* the commonest words are not looked up past this */
    SENTENCES_AN_ARTICLE = 45,
    /* As if the archive held this much other news too. In a small one, the words of a claim that
     * every article carries would otherwise weigh nothing. */
    OTHER_SENTENCES = 20000
};

int64_t sy_count_sentences_with(sayso_archive *archive, const char *stem) {
    sy_need_sentences(archive);
    return SY_NUMBER(archive, "SELECT doc FROM sentence_word WHERE term = ?", sy_str(stem));
}

sy_sentence sy_find_sentence(sayso_archive *archive, int64_t id) {
    sqlite3_stmt *row = SY_SQL(
        archive, "SELECT article_id, byte_start, byte_end FROM sentence WHERE id = ?", sy_int(id));
    if (!sy_next(archive, row))
        return (sy_sentence){0};
    return (sy_sentence){sy_column(row, 0),
                         {(uint32_t)sy_column(row, 1), (uint32_t)sy_column(row, 2)}};
}

sy_numbers sy_statements_in(sayso_archive *archive, sy_sentence sentence) {
    return SY_NUMBERS(archive,
                      "SELECT s.id FROM article a JOIN statement s "
                      "ON s.id BETWEEN a.first_statement AND a.last_statement "
                      "WHERE a.id = ? AND s.byte_end > ? AND s.byte_start < ? ORDER BY s.id DESC",
                      sy_int(sentence.article), sy_int(sentence.span.byte_start),
                      sy_int(sentence.span.byte_end));
}

typedef struct {
    sy_term term;
    int64_t sentences;
} keyword;

static int by_rarity(const void *left, const void *right) {
    const keyword *a = left, *b = right;
    return a->sentences != b->sentences ? SY_COMPARE(a->sentences, b->sentences)
                                        : SY_COMPARE(a->term.byte_start, b->term.byte_start);
}

/* The rarest first. Fillers are taken only from a text that has nothing else. */
static uint32_t choose_keywords(sayso_archive *archive, const char *text, keyword *keywords) {
    sy_terms terms = sy_index_terms(archive, &archive->scratch, text, strlen(text));
    sy_map seen = {0};
    uint32_t count = 0;
    for (int fillers = 0; fillers <= 1 && !count; fillers++)
        for (uint32_t i = 0; i < terms.count && count < MOST_WORDS; i++) {
            sy_term term = terms.items[i];
            if ((!fillers && sy_lookup(SY_LEX_CLAIM_FILLERS, term.exact) >= 0) ||
                sy_map_get(&seen, term.stem, 0))
                continue;
            sy_map_put(&archive->scratch, &seen, term.stem, 1);
            keywords[count++] = (keyword){term, sy_count_sentences_with(archive, term.term)};
        }
    sy_sort(keywords, count, sizeof *keywords, by_rarity);
    return count;
}

static sqlite3_stmt *sentences_with(sayso_archive *archive, const sy_filter *filter,
                                    const char *text, sy_term term) {
    sy_buffer match = {0};
    sy_buffer_add_string(&match, "text : ");
    sy_add_phrase(&match, text + term.byte_start, term.byte_end - term.byte_start);
    sy_buffer_add_string(&match, filter->article_match);
    return SY_SQL(archive,
                  "SELECT rowid FROM sentence_index(?) WHERE rowid BETWEEN ? AND ? LIMIT ?",
                  sy_str(sy_keep_buffer(&archive->scratch, &match)), sy_int(filter->least_id),
                  sy_int(filter->most_id), sy_int(MOST_POSTINGS));
}

static int by_coverage(const void *left, const void *right) {
    const sy_candidate *a = left, *b = right;
    return a->coverage != b->coverage ? SY_COMPARE(b->coverage, a->coverage)
                                      : SY_COMPARE(a->id, b->id);
}

sy_candidates sy_best_sentences(sayso_archive *archive, const sy_query *query, const char *text,
                                uint32_t most) {
    sy_filter filter = sy_make_filter(archive, query);
    keyword keywords[MOST_WORDS];
    uint32_t count = choose_keywords(archive, text, keywords);
    double all = (double)SY_NUMBER(archive, "SELECT max(id) FROM article") * SENTENCES_AN_ARTICLE;
    sy_candidates found = {0};
    sy_map index = {0};
    float total = 0;
    int64_t postings = 0;
    for (const keyword *word = keywords; word < keywords + count; word++) {
        if (postings && postings + word->sentences > MOST_POSTINGS)
            break;
        float weight = (float)log1p((all + OTHER_SENTENCES) / (double)(word->sentences + 1));
        total += weight;
        for (sqlite3_stmt *rows = sentences_with(archive, &filter, text, word->term);
             sy_next(archive, rows); postings++) {
            int64_t id = sy_column(rows, 0);
            int32_t at = sy_map_get(&index, (uint64_t)id, SAYSO_NONE);
            if ((uint32_t)at < found.count)
                found.items[at].coverage += weight;
            else if (SY_PUSH(&archive->scratch, found, (sy_candidate){id, weight}))
                sy_map_put(&archive->scratch, &index, (uint64_t)id, (int32_t)found.count - 1);
        }
    }
    SY_SORT(found, by_coverage);
    found.count = SY_MIN(found.count, most);
    for (uint32_t i = 0; i < found.count; i++)
        found.items[i].coverage /= total;
    return found;
}
