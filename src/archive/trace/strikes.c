/* A strike keeps its sentence's words, which outlast a new analysis, or "" for a whole article. */
#include "archive/trace/strikes.h"

#include <string.h>

#include "archive/query.h"
#include "archive/search/rows.h"
#include "archive/store/store.h"
#include "archive/words.h"

#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"

enum { LONGEST_SENTENCE = 4000 }; /* the bytes that are read of one */

const char *sy_traced_sentence(sayso_archive *archive, int64_t article, sayso_span span) {
    span.byte_end = SY_MIN(span.byte_end, span.byte_start + LONGEST_SENTENCE);
    return sy_load_passage(archive, &archive->scratch, article, span).text;
}

/* Case and punctuation make no other claim. Archives store this, so it never changes. */
static sy_value claim_key(sayso_archive *archive, const char *claim) {
    sy_strings words = sy_folded_words(archive, claim);
    uint64_t key = 0;
    for (uint32_t i = 0; i < words.count; i++)
        key = sy_hash_join(key, sy_fold_hash(words.items[i]));
    return sy_int((int64_t)key);
}

static uint64_t strike_key(int64_t article, const char *sentence) {
    return sy_hash_join((uint64_t)article, sy_fold_hash(sentence));
}

sy_map sy_load_strikes(sayso_archive *archive, const char *claim) {
    sy_map strikes = {0};
    sqlite3_stmt *rows = SY_SQL(
        archive, "SELECT article_id, text FROM strike WHERE claim_key = ? AND undone IS NULL",
        claim_key(archive, claim));
    while (sy_next(archive, rows))
        sy_map_put(&archive->scratch, &strikes,
                   strike_key(sy_column(rows, 0), sy_column_text(rows, 1)), 1);
    return strikes;
}

bool sy_is_struck(const sy_map *strikes, int64_t article, const char *sentence) {
    return sy_map_get(strikes, strike_key(article, sentence), 0) ||
           sy_map_get(strikes, strike_key(article, ""), 0);
}

/* NULL after a failure. */
static const char *words_of(sayso_archive *archive, int64_t article, int32_t sentence) {
    sayso_result *result = sy_load_result(archive, article, 0);
    const char *words = result ? "" : NULL;
    if (result && (uint32_t)sentence < result->sentences.count)
        words = sy_traced_sentence(archive, article, result->sentences.items[sentence]);
    else if (result && sentence != SAYSO_NONE)
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: article %lld has no sentence %d",
                archive->path, (long long)article, sentence);
    sayso_result_free(result);
    return words;
}

static void strike(sayso_archive *archive, const char *claim, int64_t article, const char *words) {
    sy_map strikes = sy_load_strikes(archive, claim);
    if (!sy_is_struck(&strikes, article, words))
        SY_RUN(archive,
               "INSERT INTO strike (claim, claim_key, article_id, text, time) "
               "VALUES (?, ?, ?, ?, " NOW ")",
               sy_str(claim), claim_key(archive, claim), sy_int(article), sy_str(words));
}

static void restore(sayso_archive *archive, const char *claim, int64_t article, const char *words) {
    SY_RUN(archive,
           "UPDATE strike SET undone = " NOW " WHERE claim_key = ?1 AND article_id = ?2 "
           "AND undone IS NULL AND (?3 = '' OR text IN ('', ?3))",
           claim_key(archive, claim), sy_int(article), sy_str(words));
    if (sy_ok(archive) && !sqlite3_changes(archive->db))
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND,
                "%s: that part of article %lld is not struck from this claim", archive->path,
                (long long)article);
}

sayso_status sayso_archive_strike(sayso_archive *archive, const char *claim, int64_t article,
                                  int32_t sentence, bool struck, sayso_error *error) {
    claim = sy_check_query(archive, &(sayso_query){.text = claim}, 0).is.text;
    if (!claim)
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "a strike needs the claim that was traced");
    sy_begin_write(archive);
    const char *words = words_of(archive, article, sentence);
    if (claim && words)
        (struck ? strike : restore)(archive, claim, article, words);
    return sy_end(archive, error);
}
