/* Copies. The bands are stored, so how they are worked out is part of format version 1. */
#include "archive/store/copies.h"

#include "base/hash.h"
#include "base/utf8.h"

enum {
    SHINGLE_WORDS = 4,
    BANDS = 12, /* of two hashes: texts that share half their shingles meet 97 times in 100 */
    READ_PER_BAND = 4,
    MOST_COMPARED = 3,
    SHORT_TEXT_SHINGLES = 120
};

typedef SY_LIST(uint64_t) shingles;

/* Only fixed ranges of punctuation part words, so that no Unicode version changes the bands. */
static bool parts_words(uint32_t point) {
    if (point < 0x80)
        return !(point >= '0' && point <= '9') && !((point | 32) >= 'a' && (point | 32) <= 'z');
    return point < 0xC0 || (point >= 0x2000 && point <= 0x206F) ||
           (point >= 0x3000 && point <= 0x3003) || point == 0xFEFF;
}

/* `width` is at most SHINGLE_WORDS. A text of fewer words is one shingle. */
static shingles shingle(sy_arena *arena, const char *text, size_t size, uint32_t width) {
    shingles all = {0};
    uint64_t window[SHINGLE_WORDS] = {0}, word = SY_HASH_START, hash = 0;
    uint32_t words = 0;
    for (size_t at = 0; at <= size;) {
        uint32_t point = at < size ? (unsigned char)text[at] : ' ';
        if (point < 0x80)
            at++;
        else
            point = sy_utf8_next(text, size, &at);
        if (!parts_words(point)) {
            word = sy_hash_step(word, point < 0x80 ? point | 32 : point);
        } else if (word != SY_HASH_START) {
            window[words++ % width] = word;
            word = SY_HASH_START;
            hash = 0;
            for (uint32_t i = 0; i < width; i++)
                hash = sy_hash_join(hash, window[(words + i) % width]);
            if (words >= width)
                SY_PUSH(arena, all, hash);
        }
    }
    if (words && words < width)
        SY_PUSH(arena, all, hash);
    return all;
}

static void find_bands(shingles all, int64_t bands[BANDS]) {
    for (uint64_t band = 0; band < BANDS; band++) {
        uint64_t first = sy_hash_join(band, 1) | 1, second = sy_hash_join(band, 2) | 1;
        uint64_t least_first = UINT64_MAX, least_second = UINT64_MAX;
        for (uint32_t i = 0; i < all.count; i++) {
            least_first = SY_MIN(least_first, all.items[i] * first);
            least_second = SY_MIN(least_second, all.items[i] * second);
        }
        bands[band] = (int64_t)(sy_hash_join(least_first, least_second) >> 17); /* six bytes */
    }
}

static shingles stored_shingles(sayso_archive *archive, sy_arena *arena, int64_t article,
                                uint32_t width) {
    sqlite3_stmt *row =
        SY_SQL(archive, "SELECT text FROM version WHERE article_id = ? ORDER BY number DESC",
               sy_int(article));
    const char *text = sy_next(archive, row) ? sy_column_text(row, 0) : NULL;
    shingles all = shingle(arena, text, text ? (size_t)sqlite3_column_bytes(row, 0) : 0, width);
    sqlite3_reset(row);
    return all;
}

typedef struct {
    double shared, shorter, longer; /* distinct shingles */
} overlap;

static overlap compare(sayso_archive *archive, shingles ours, int64_t article, uint32_t width) {
    enum { OURS = 1, THEIRS = 2 };
    sy_arena arena = {0};
    shingles theirs = stored_shingles(archive, &arena, article, width);
    sy_map seen = {0};
    for (uint32_t i = 0; i < ours.count; i++)
        sy_map_put(&arena, &seen, ours.items[i], OURS);
    uint32_t our_count = seen.count, their_count = 0, shared = 0;
    for (uint32_t i = 0; i < theirs.count; i++) {
        int32_t before = sy_map_get(&seen, theirs.items[i], 0);
        their_count += before != THEIRS;
        shared += before == OURS;
        sy_map_put(&arena, &seen, theirs.items[i], THEIRS);
    }
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return (overlap){shared, SY_MIN(our_count, their_count), SY_MAX(our_count, their_count)};
}

/* A paper may cut a wire story by half. Two briefs need more in common, because one quotation
 * can be most of each. */
static bool is_copy(overlap both) {
    double needed = both.shorter < SHORT_TEXT_SHINGLES ? 0.85 : 0.7;
    return both.shared >= needed * both.shorter && both.shared >= 0.35 * both.longer;
}

typedef struct {
    int64_t article;
    int bands;
} candidate;

static int by_bands(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->bands != b->bands ? b->bands - a->bands : SY_COMPARE(a->article, b->article);
}

static uint32_t find_candidates(sayso_archive *archive, const int64_t *bands, candidate *found) {
    uint32_t count = 0;
    for (int band = 0; band < BANDS; band++) {
        sqlite3_stmt *rows = SY_SQL(archive, "SELECT article_id FROM band WHERE hash = ? LIMIT ?",
                                    sy_int(bands[band]), sy_int(READ_PER_BAND));
        while (sy_next(archive, rows)) {
            uint32_t at = 0;
            while (at < count && found[at].article != sy_column(rows, 0))
                at++;
            count += at == count;
            found[at] = (candidate){sy_column(rows, 0), found[at].bands + 1};
        }
    }
    sy_sort(found, count, sizeof *found, by_bands);
    return count;
}

int64_t sy_find_story(sayso_archive *archive, int64_t article, const char *text, size_t size) {
    sy_arena arena = {0};
    shingles ours = shingle(&arena, text, size, SHINGLE_WORDS);
    int64_t bands[BANDS], story = 0;
    candidate found[BANDS * READ_PER_BAND] = {0};
    find_bands(ours, bands);
    uint32_t count = ours.count ? find_candidates(archive, bands, found) : 0;
    for (uint32_t i = 0; i < count && i < MOST_COMPARED && !story; i++)
        if (is_copy(compare(archive, ours, found[i].article, SHINGLE_WORDS)))
            story = SY_NUMBER(archive, "SELECT story FROM article WHERE id = ?",
                              sy_int(found[i].article));
    for (int band = 0; band < BANDS && ours.count; band++)
        SY_RUN(archive, "INSERT OR IGNORE INTO band VALUES (?, ?)", sy_int(bands[band]),
               sy_int(article));
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return story;
}

void sy_forget_bands(sayso_archive *archive, int64_t article) {
    sy_arena arena = {0};
    int64_t bands[BANDS];
    find_bands(stored_shingles(archive, &arena, article, SHINGLE_WORDS), bands);
    for (int band = 0; band < BANDS; band++)
        SY_RUN(archive, "DELETE FROM band WHERE hash = ? AND article_id = ?", sy_int(bands[band]),
               sy_int(article));
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
}

double sy_resemblance(sayso_archive *archive, int64_t article, const char *text, size_t size) {
    sy_arena arena = {0};
    overlap both = compare(archive, shingle(&arena, text, size, 2), article, 2);
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return both.shorter > 0 ? both.shared / both.shorter : 0;
}
