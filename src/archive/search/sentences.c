/* Ranking sentences by the words that they share with a text. */
#include "archive/search/sentences.h"

#include <math.h>
#include <string.h>

#include "archive/store/format.h"
#include "archive/words.h"
#include "base/hash.h"

enum {
    MOST_WORDS = 64,
    MOST_POSTINGS = 600000, /* the commonest words are not looked up past this */
    SENTENCES_AN_ARTICLE = 45,
    /* As if the archive held this much other news too. In a small one, the words of a claim that
     * every article carries would otherwise weigh nothing. */
    OTHER_SENTENCES = 20000
};

int64_t sy_estimate_sentences(sayso_archive *archive) {
    return SY_NUMBER(archive, "SELECT max(id) FROM article") * SENTENCES_AN_ARTICLE;
}

int64_t sy_count_sentences_with(sayso_archive *archive, const char *stem) {
    uint64_t key = sy_hash_bytes(SY_HASH_START, stem, strlen(stem));
    int64_t count = sy_map_get(&archive->sentence_counts, key, SAYSO_NONE);
    if (count == SAYSO_NONE) {
        sy_need_sentences(archive);
        count = SY_NUMBER(archive, "SELECT doc FROM sentence_word WHERE term = ?", sy_str(stem));
        sy_map_put(&archive->counts_arena, &archive->sentence_counts, key,
                   (int32_t)SY_MIN(count, INT32_MAX));
        archive->scratch.failed |= archive->counts_arena.failed;
    }
    return count;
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
                !sy_first_time(archive, &seen, term.stem))
                continue;
            keywords[count++] = (keyword){term, sy_count_sentences_with(archive, term.term)};
        }
    sy_sort(keywords, count, sizeof *keywords, by_rarity);
    return count;
}

static sqlite3_stmt *sentences_with(sayso_archive *archive, const sy_filter *filter,
                                    const char *text, sy_term term) {
    sy_buffer match = {0};
    sy_add_phrase(&match, text + term.byte_start, term.byte_end - term.byte_start);
    sy_buffer_add_string(&match, filter->article_match);
    return SY_SQL(archive,
                  "SELECT rowid FROM sentence_index(?) WHERE rowid BETWEEN ? AND ? "
                  "ORDER BY rowid LIMIT ?",
                  sy_str(sy_keep_buffer(&archive->scratch, &match)), sy_int(filter->least_id),
                  sy_int(filter->most_id), sy_int(MOST_POSTINGS));
}

static int by_coverage(const void *left, const void *right) {
    const sy_candidate *a = left, *b = right;
    return a->coverage != b->coverage ? SY_COMPARE(b->coverage, a->coverage)
                                      : SY_COMPARE(a->id, b->id);
}

/* Merges one more word's sentences into `found`, both in order of id. Returns how many it has. */
static int64_t add_word(sayso_archive *archive, sy_arena *arena, sy_candidates *found,
                        sqlite3_stmt *rows, float weight) {
    sy_arena next = {0};
    sy_candidates merged = {0};
    int64_t postings = 0;
    uint32_t at = 0;
    for (; sy_next(archive, rows); postings++) {
        sy_candidate candidate = {sy_column(rows, 0), weight};
        for (; at < found->count && found->items[at].id < candidate.id; at++)
            SY_PUSH(&next, merged, found->items[at]);
        if (at < found->count && found->items[at].id == candidate.id)
            candidate.coverage += found->items[at++].coverage;
        SY_PUSH(&next, merged, candidate);
    }
    for (; at < found->count; at++)
        SY_PUSH(&next, merged, found->items[at]);
    archive->scratch.failed |= next.failed;
    sy_arena_free(arena);
    *arena = next;
    *found = merged;
    return postings;
}

/* `found` is in order of id, so a sentence has to beat the worst that was last kept. */
static sy_candidates keep_best(sayso_archive *archive, sy_candidates found, uint32_t most) {
    sy_candidates best = {0};
    float least = 0;
    for (uint32_t i = 0; i < found.count && most; i++) {
        if (found.items[i].coverage > least)
            SY_PUSH(&archive->scratch, best, found.items[i]);
        if (best.count / 2 == most) {
            SY_SORT(best, by_coverage);
            best.count = most;
            least = best.items[most - 1].coverage;
        }
    }
    SY_SORT(best, by_coverage);
    best.count = SY_MIN(best.count, most);
    return best;
}

sy_candidates sy_best_sentences(sayso_archive *archive, const sy_query *query, const char *text,
                                uint32_t most) {
    sy_filter filter = sy_make_filter(archive, query);
    keyword keywords[MOST_WORDS];
    uint32_t count = choose_keywords(archive, text, keywords);
    double all = (double)sy_estimate_sentences(archive);
    sy_arena arena = {0};
    sy_candidates found = {0};
    float total = 0;
    int64_t postings = 0;
    for (const keyword *word = keywords; word < keywords + count; word++) {
        if (postings && postings + word->sentences > MOST_POSTINGS)
            break;
        float weight = (float)log1p((all + OTHER_SENTENCES) / (double)(word->sentences + 1));
        total += weight;
        postings += add_word(archive, &arena, &found,
                             sentences_with(archive, &filter, text, word->term), weight);
    }
    sy_candidates best = keep_best(archive, found, most);
    sy_arena_free(&arena);
    for (uint32_t i = 0; i < best.count; i++)
        best.items[i].coverage /= total;
    return best;
}
