/* The clues of every sentence that a trace parses, for weigh.py. */
#include "archive/trace/matches.h"

typedef void (*bridge_clue_observer)(const char *article, const char *date, const float *clues,
                                     const sy_keyword_clues *keyword_clues, uint32_t keyword_count);

/* The likeliest first, less those that a rule sets aside. `outlet` may be NULL. */
SAYSO_API bool bridge_claim_clues(const char *path, const char *text, const char *outlet,
                                  bridge_clue_observer observer) {
    sayso_archive *archive;
    if (sayso_archive_open(path, SAYSO_ARCHIVE_READ, &archive, NULL))
        return false;
    sy_query query = sy_check_query(archive, &(sayso_query){.outlet = outlet}, 0);
    sy_begin_read(archive);
    sy_claim *claim = sy_read_claim(archive, text);
    sy_claim_matches matches =
        claim ? sy_find_matches(claim, &query, &(sy_map){0}) : (sy_claim_matches){0};
    for (uint32_t i = 0; i < matches.all.count; i++) {
        const sy_claim_match *match = &matches.all.items[i];
        sayso_row row =
            sy_load_passage(archive, &archive->scratch, match->sentence.article, (sayso_span){0});
        if (!match->ruled_out && sy_may_be_a_hit(match))
            observer(row.id, row.date ? row.date : "", match->clues.of, match->clues.keywords,
                     match->clues.keyword_count);
    }
    sy_free_claim(claim);
    sayso_status status = sy_end(archive, NULL);
    sayso_archive_close(archive);
    return !status;
}
