/* Names that stood only in removed articles. */
#include "archive/corrections/corrections.h"
#include "archive/sources/join.h"

/* False where some article still gives the source's name. */
static bool forget_name(sayso_archive *archive, int64_t source) {
    sy_value root = sy_int(sy_root_source(archive, source));
    if (SY_NUMBER(archive,
                  "SELECT 1 FROM " SY_CITATIONS_OF_SOURCE
                  " AND name = (SELECT name FROM source WHERE id = ?2)",
                  root, sy_int(source)))
        return false;
    SY_RUN(archive,
           "UPDATE source SET name = coalesce((SELECT name FROM " SY_CITATIONS_OF_SOURCE
           " GROUP BY name ORDER BY instr(name, ' ') > 0 DESC, count(*) DESC), '(removed)') "
           "WHERE id = ?2",
           root, sy_int(source));
    return true;
}

void sy_forget_uncited_names(sayso_archive *archive) {
    sy_numbers sources =
        SY_NUMBERS(archive, "SELECT id FROM source s WHERE NOT EXISTS "
                            "(SELECT 1 FROM citation WHERE source_id = s.id AND name = s.name)");
    sy_map forgotten = {0};
    for (uint32_t i = 0; i < sources.count; i++)
        sy_map_put(&archive->scratch, &forgotten, (uint64_t)sources.items[i],
                   forget_name(archive, sources.items[i]));
    sayso_corrections log = sy_read_corrections(archive, &archive->scratch, 0);
    for (uint32_t i = 0; i < log.correction_count; i++) {
        const sayso_correction *entry = &log.corrections[i];
        if (sy_map_get(&forgotten, (uint64_t)entry->source, 0) ||
            sy_map_get(&forgotten, (uint64_t)entry->target, 0))
            SY_RUN(archive, "UPDATE correction SET summary = ? WHERE id = ?",
                   sy_str(sy_summarize_correction(archive, entry)), sy_int(entry->correction));
    }
}
