/* An article's identity. The hashes are stored, so they are part of the format.
 *
 * Taking two articles for one hides the older from every search, so a shared id is never
 * enough: exports number their rows from 1, and every folder has a draft.txt. */
#include "archive/store/identity.h"

#include <string.h>

#include "archive/store/copies.h"
#include "archive/words.h"
#include "base/hash.h"
#include "base/url.h"

#define STANDARD_INPUT "stdin"

enum { MOST_ROW_NUMBER_DIGITS = 5, MOST_NAMESAKES = 8 };

/* The share of word pairs that makes two texts alike. */
#define ALIKE 0.4

static void mix(uint64_t state[2], const char *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        for (size_t i = at; i < size && i < at + 8; i++)
            word = word << 8 | (unsigned char)bytes[i];
        state[0] = sy_hash_join(state[0], word);
        state[1] = sy_hash_join(state[1] + word, state[0]);
    }
    state[0] = sy_hash_join(state[0], size);
}

static void take_fingerprint(const sayso_article *article, unsigned char fingerprint[16]) {
    uint64_t state[2] = {SY_HASH_START, 0};
    const char *fields[] = {article->outlet, article->url, article->title, article->date,
                            article->section};
    for (size_t i = 0; i < SY_COUNT(fields); i++)
        mix(state, fields[i], fields[i] ? strlen(fields[i]) : 0);
    for (uint32_t i = 0; i < article->author_count; i++)
        mix(state, article->authors[i], strlen(article->authors[i]));
    mix(state, article->text, article->text_size);
    for (int i = 0; i < 16; i++)
        fingerprint[i] = (unsigned char)(state[i / 8] >> i % 8 * 8);
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A reader names a record that has no id after its file: "draft.txt", "export.csv#12". A result
 * that was read back no longer says which file that was, so there the id's shape decides. */
static bool id_names_file(const char *id, const char *file) {
    size_t size = strcspn(id, "#");
    if (file)
        return !strncmp(id, file, strlen(file)) && strchr("#", id[strlen(file)]);
    const char *dot = strrchr(base_name(id), '.');
    size_t letters = dot ? strspn(dot + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return !strstr(id, "://") &&
           ((letters >= 2 && dot + 1 + letters == id + size) ||
            (size == strlen(STANDARD_INPUT) && !strncmp(id, STANDARD_INPUT, size)));
}

bool sy_is_same_path(const char *one, const char *other) {
    if (!one || !other || !strncmp(one, STANDARD_INPUT, strlen(STANDARD_INPUT)))
        return false;
    one += strspn(one, "./");
    other += strspn(other, "./");
    const char *longer = strlen(one) > strlen(other) ? one : other,
               *shorter = longer == one ? other : one;
    const char *tail = longer + strlen(longer) - strlen(shorter);
    return !strcmp(tail, shorter) && (tail == longer || tail[-1] == '/');
}

/* A row number, or a long number that a spreadsheet rounded to 1.23457E+17. */
static bool is_weak_id(const char *id) {
    size_t digits = strspn(id, "0123456789");
    if (!id[digits])
        return digits <= MOST_ROW_NUMBER_DIGITS;
    const char *exponent = id + strspn(id, "0123456789.,");
    return digits && (*exponent | 32) == 'e' && exponent[1] == '+';
}

static int64_t key_in_outlet(const sayso_article *article, uint64_t hash) {
    return hash ? (int64_t)(sy_hash_join(sy_fold_hash(article->outlet), hash) >> 1 | 1) : 0;
}

sy_identity sy_identify(const sayso_article *article) {
    uint64_t place = sy_url_key(article->url);
    if (!place && sy_fold_hash(article->title)) /* the headline and the day stand in for it */
        place = sy_hash_join(sy_fold_hash(article->title), sy_fold_hash(article->date));
    sy_identity identity = {.url_key = key_in_outlet(article, place)};
    take_fingerprint(article, identity.fingerprint);
    const char *id = article->id;
    if (id && *id) {
        identity.own_id = id_names_file(id, article->file) ? NULL : id;
        id = identity.own_id ? id : base_name(id);
        identity.id_key = key_in_outlet(article, sy_hash_bytes(SY_HASH_START, id, strlen(id)));
    }
    return identity;
}

sayso_stored sy_find_stored(sayso_archive *archive, const sy_identity *identity) {
    sqlite3_stmt *row =
        SY_SQL(archive,
               "SELECT article_id FROM version WHERE fingerprint = ?1 AND own_id = ?2 UNION ALL "
               "SELECT article_id FROM version WHERE fingerprint = ?1 AND own_id IS NULL UNION ALL "
               "SELECT article_id FROM version WHERE fingerprint = ?1 AND ?2 IS NULL",
               sy_bytes(SQLITE_BLOB, identity->fingerprint, sizeof identity->fingerprint),
               sy_str(identity->own_id));
    sayso_stored stored = {.article = sy_first_number(archive, row)};
    if (stored.article) /* a story that reverted has that text twice */
        stored.version = (uint32_t)SY_NUMBER(
            archive, "SELECT max(number) FROM version WHERE article_id = ? AND +fingerprint = ?",
            sy_int(stored.article),
            sy_bytes(SQLITE_BLOB, identity->fingerprint, sizeof identity->fingerprint));
    return stored;
}

uint32_t sy_latest_version(sayso_archive *archive, int64_t article) {
    return (uint32_t)SY_NUMBER(archive, "SELECT version FROM article WHERE id = ?",
                               sy_int(article));
}

bool sy_brings_extra(sayso_archive *archive, const sayso_article *article, sayso_stored stored) {
    for (uint32_t i = 0; i < article->extra_count; i++)
        if (!SY_NUMBER(archive, "SELECT value IS ? FROM extra WHERE article_id = ? AND name = ?",
                       sy_str(article->extra[i].value), sy_int(stored.article),
                       sy_str(article->extra[i].name)))
            return stored.version == sy_latest_version(archive, stored.article);
    return false;
}

void sy_renew_url_keys(sayso_archive *archive) {
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT id, url, outlet FROM article WHERE instr(url, 'utm_')");
    while (sy_next(archive, rows)) {
        sayso_article article = {.url = sy_column_text(rows, 1), .outlet = sy_column_text(rows, 2)};
        SY_RUN(archive, "UPDATE article SET url_key = ? WHERE id = ?",
               sy_int(sy_identify(&article).url_key), sy_int(sy_column(rows, 0)));
    }
}

typedef enum { UNKNOWN, SAME, DIFFERENT } likeness;

static likeness liken(uint64_t ours, uint64_t theirs) {
    return !ours || !theirs ? UNKNOWN : ours == theirs ? SAME : DIFFERENT;
}

/* Not "N/A" or a site's front page, which many records share. */
static uint64_t page_key(const char *url) {
    if (!url)
        return 0;
    const char *scheme = strstr(url, "://"), *host = scheme ? scheme + strlen("://") : url;
    const char *path = host + strcspn(host, "/?#");
    bool has_host = scheme || path == url || memchr(host, '.', (size_t)(path - host));
    return has_host && path[strspn(path, "/")] ? sy_url_key(url) : 0;
}

static uint64_t hash_fragment(const char *url) { return url ? sy_fold_hash(strchr(url, '#')) : 0; }

/* The posts of a live blog, and the pages of some sites, differ only in the fragment. */
static likeness liken_urls(const char *ours, const char *theirs) {
    if (liken(hash_fragment(ours), hash_fragment(theirs)) == DIFFERENT ||
        liken(sy_url_key(ours), sy_url_key(theirs)) == DIFFERENT)
        return DIFFERENT;
    return liken(page_key(ours), page_key(theirs));
}

enum { ID, OWN_ID, RECORD_ID, URL, TITLE, DATE };

static bool is_version_of(sayso_archive *archive, const sayso_article *article,
                          const sy_identity *identity, sqlite3_stmt *row) {
    likeness url = liken_urls(article->url, sy_column_text(row, URL));
    likeness title = liken(sy_fold_hash(article->title), sy_fold_hash(sy_column_text(row, TITLE)));
    likeness date = liken(sy_fold_hash(article->date), sy_fold_hash(sy_column_text(row, DATE)));
    const char *their_id = sy_column_text(row, OWN_ID);
    bool has_id = identity->own_id && their_id;
    if (has_id && strcmp(identity->own_id, their_id))
        return false;
    bool strong_id = has_id && !is_weak_id(their_id);
    if (!strong_id && url == DIFFERENT)
        return false;
    if (strong_id ? url == SAME || title == SAME
                  : url == SAME && title != DIFFERENT && date != DIFFERENT)
        return true;
    bool same_file = sy_is_same_path(article->id, sy_column_text(row, RECORD_ID)) &&
                     (title != DIFFERENT || date != DIFFERENT);
    bool same_address = url != DIFFERENT && liken(sy_url_key(article->url),
                                                  sy_url_key(sy_column_text(row, URL))) == SAME;
    return (has_id || same_address || title == SAME || same_file) &&
           sy_resemblance(archive, sy_column(row, ID), article->text, article->text_size) >= ALIKE;
}

int64_t sy_find_earlier(sayso_archive *archive, const sayso_article *article,
                        const sy_identity *identity) {
    sqlite3_stmt *rows = SY_SQL(
        archive,
        "SELECT a.id, v.own_id, a.record_id, a.url, a.title, a.date FROM ("
        "  SELECT * FROM (SELECT id FROM article WHERE id_key = ?1 ORDER BY id DESC LIMIT ?3)"
        "  UNION ALL"
        "  SELECT * FROM (SELECT id FROM article WHERE url_key = ?2 ORDER BY id DESC LIMIT ?3)) f "
        "CROSS JOIN article a ON a.id = f.id "
        "CROSS JOIN version v ON v.article_id = a.id AND v.number = a.version",
        sy_int(identity->id_key), sy_int(identity->url_key), sy_int(MOST_NAMESAKES));
    int64_t earlier = 0;
    while (!earlier && sy_next(archive, rows))
        if (is_version_of(archive, article, identity, rows))
            earlier = sy_column(rows, ID);
    sqlite3_reset(rows);
    return earlier;
}
