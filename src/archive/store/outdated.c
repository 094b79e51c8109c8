/* The archive's side of analysing stored articles again. */
#include "archive/store/outdated.h"

#include "archive/store/identity.h"
#include "archive/store/store.h"

#define OUTDATED "(?1 IS NULL OR model IS NOT ?1 OR release != '" SAYSO_VERSION "')"

int64_t sy_count_of_other_releases(sayso_archive *archive) {
    return SY_NUMBER(archive, "SELECT count(*) FROM article WHERE release < ?1 OR release > ?1",
                     sy_str(SAYSO_VERSION));
}

sayso_status sy_outdated_count(sayso_archive *archive, const char *model, uint64_t *count,
                               sayso_error *error) {
    sy_begin_write(archive); /* so that an archive that cannot be written fails before the work */
    *count =
        (uint64_t)SY_NUMBER(archive, "SELECT count(*) FROM article WHERE " OUTDATED, sy_str(model));
    return sy_end(archive, error);
}

sayso_status sy_outdated_next(sayso_archive *archive, const char *model, int64_t after,
                              sy_analysis *next, sayso_error *error) {
    sy_begin_read(archive);
    int64_t article =
        SY_NUMBER(archive, "SELECT id FROM article WHERE id > ?2 AND " OUTDATED " ORDER BY id",
                  sy_str(model), sy_int(after));
    *next = (sy_analysis){article, sy_latest_version(archive, article),
                          article ? sy_load_result(archive, article, 0) : NULL};
    return sy_end(archive, error);
}

sayso_status sy_outdated_replace(sayso_archive *archive, const sy_analysis *analyses,
                                 uint32_t count, uint64_t *stored, sayso_error *error) {
    uint64_t total = *stored;
    sy_begin_write(archive);
    for (const sy_analysis *done = analyses; done < analyses + count; done++) {
        if (sy_latest_version(archive, done->article) != done->version)
            continue;
        sy_value record = sy_pack_record(archive, done->result);
        SY_RUN(archive, "UPDATE version SET record = ? WHERE article_id = ? AND number = ?", record,
               sy_int(done->article), sy_int(done->version));
        sy_store_analysis(archive, done->article, done->result);
        total++;
    }
    sy_index_again(archive);
    sayso_status status = sy_end(archive, error);
    if (!status)
        *stored = total;
    return status;
}
