/* The clues of every sentence that a trace parses, for weigh.py. */
#include "archive/trace/matches.h"

/* `settled`: a rule decides the match, whatever its clues. */
typedef void (*bridge_clue_observer)(const char *article, const char *sentence, const float *clues,
                                     uint32_t count, bool settled);

SAYSO_API bool bridge_claim_clues(const char *path, const char *text,
                                  bridge_clue_observer observer) {
    sayso_archive *archive;
    if (sayso_archive_open(path, SAYSO_ARCHIVE_READ, &archive, NULL))
        return false;
    sy_query query = sy_check_query(archive, NULL, 0);
    sy_begin_read(archive);
    sy_claim *claim = sy_read_claim(archive, text);
    sy_claim_matches matches =
        claim ? sy_find_matches(claim, &query, &(sy_map){0}) : (sy_claim_matches){0};
    for (uint32_t i = 0; i < matches.all.count; i++) {
        const sy_claim_match *match = &matches.all.items[i];
        sayso_row row = sy_load_passage(archive, &archive->scratch, match->sentence.article,
                                        match->sentence.span);
        observer(row.id, row.text, match->clues, SY_CLUES,
                 match->swapped || match->pairing.alignment.quotes ||
                     !sy_range_empty(match->other_figure));
    }
    sy_free_claim(claim);
    sayso_status status = sy_end(archive, NULL);
    sayso_archive_close(archive);
    return !status;
}
