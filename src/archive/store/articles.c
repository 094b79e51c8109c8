/* Adding articles and versions. */
#include "archive/store/copies.h"
#include "archive/store/identity.h"
#include "archive/store/store.h"
#include "archive/words.h"
#include "base/calendar.h"

enum { MOST_INDEXED_AUTHORS = 64 };

static const char *unless_blank(const char *string) { return sy_fold_hash(string) ? string : NULL; }

static const char *labels_of(sayso_archive *archive, const sayso_article *article, int64_t number) {
    sy_buffer labels = {0};
    sy_buffer_format(&labels, "0a%lld", (long long)number);
    sy_add_label(&labels, 'o', unless_blank(article->outlet));
    sy_add_label(&labels, 'e', unless_blank(article->section));
    for (uint32_t i = 0; i < article->author_count && i < MOST_INDEXED_AUTHORS; i++)
        sy_add_label(&labels, 'b', article->authors[i]);
    return sy_keep_buffer(&archive->scratch, &labels);
}

/* A story is named after one of its articles, so one that has left its copies needs a new name. */
static int64_t story_of_its_own(sayso_archive *archive, int64_t article) {
    SY_RUN(archive,
           "UPDATE article SET story = (SELECT min(id) FROM article WHERE story = ?1 AND id != ?1) "
           "WHERE story = ?1 AND id != ?1",
           sy_int(article));
    return article;
}

static void store_fields(sayso_archive *archive, const sayso_article *article,
                         const sy_identity *identity, sayso_stored *stored) {
    int64_t story = sy_find_story(archive, stored->article, article->text, article->text_size);
    stored->copy = story != 0;
    if (!story)
        story = stored->version > 1 ? story_of_its_own(archive, stored->article) : stored->article;
    SY_RUN(archive,
           "UPDATE article SET story = ?, date = ?, outlet = ?, section = ?, version = ?, "
           "record_id = ?, title = ?, url = ?, file = ?, id_key = ?, url_key = ?, labels = ? "
           "WHERE id = ?",
           sy_int(story), sy_str(article->date), sy_str(unless_blank(article->outlet)),
           sy_str(unless_blank(article->section)), sy_int(stored->version), sy_str(article->id),
           sy_str(article->title), sy_str(article->url), sy_str(article->file),
           sy_int_unless(identity->id_key, 0), sy_int_unless(identity->url_key, 0),
           sy_str(labels_of(archive, article, stored->article)), sy_int(stored->article));
    for (uint32_t i = 0; i < article->author_count; i++)
        SY_RUN(archive, "INSERT INTO byline VALUES (?, ?, ?)", sy_int(stored->article), sy_int(i),
               sy_str(article->authors[i]));
}

static void store_extra(sayso_archive *archive, int64_t number, const sayso_article *article) {
    for (uint32_t i = 0; i < article->extra_count; i++)
        SY_RUN(archive,
               "INSERT INTO extra VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET value = ?3",
               sy_int(number), sy_str(article->extra[i].name), sy_str(article->extra[i].value));
}

sayso_stored sy_add_version(sayso_archive *archive, int64_t number, const sayso_result *result) {
    const sayso_article *article = &result->article;
    sy_identity identity = sy_identify(article);
    sayso_stored stored = {.article = number, .added = true};
    if (number) {
        sy_unindex(archive, number);
        sy_forget_bands(archive, number);
        SY_RUN(archive, "DELETE FROM byline WHERE article_id = ?", sy_int(number));
        stored.version = sy_latest_version(archive, number);
    } else {
        SY_RUN(archive, "INSERT INTO article (story, version, labels) VALUES (0, 0, '')");
        stored.article = sqlite3_last_insert_rowid(archive->db);
    }
    stored.version++;
    store_fields(archive, article, &identity, &stored);
    sy_value record = sy_pack_record(archive, result);
    SY_RUN(archive, "INSERT INTO version VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
           sy_int(stored.article), sy_int(stored.version),
           sy_bytes(SQLITE_BLOB, identity.fingerprint, sizeof identity.fingerprint),
           sy_str(identity.own_id), record,
           sy_bytes(SQLITE_TEXT, article->text, article->text_size), sy_str(article->file));
    store_extra(archive, stored.article, article);
    sy_store_analysis(archive, stored.article, result);
    return stored;
}

static sayso_stored add(sayso_archive *archive, const sayso_result *result) {
    const sayso_article *article = &result->article;
    sy_day day;
    if (article->date && !sy_day_parse(article->date, &day))
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "the date \"%s\" is not YYYY-MM-DD", article->date);
    sy_identity identity = sy_identify(article);
    sayso_stored stored = sy_find_stored(archive, &identity);
    if (!stored.article)
        return sy_add_version(archive, sy_find_earlier(archive, article, &identity), result);
    if (sy_brings_extra(archive, article, stored))
        store_extra(archive, stored.article, article);
    return stored;
}

sayso_status sayso_archive_add(sayso_archive *archive, const sayso_result *const *results,
                               size_t count, sayso_stored *outcomes, sayso_error *error) {
    sy_begin_write(archive);
    for (size_t i = 0; i < count && sy_ok(archive); i++) {
        sayso_stored stored = add(archive, results[i]);
        if (outcomes)
            outcomes[i] = stored;
    }
    sy_index_again(archive);
    return sy_end(archive, error);
}
