/* What a date's sentence says of it: whether it is past or to come, and whether it is an aside. */
#include "analyze/dates/phrase.h"
#include "syntax/clauses.h"

static bool starts(const sy_document *document, int pattern, uint32_t at) {
    return sy_match_at(&document->tree, pattern, at, NULL);
}

/* "Tuesday's vote", "the Nov. 6 election" */
static bool modifies_noun(const sy_document *document, sy_range phrase) {
    return sy_pos_at(document, phrase.token_end) == SY_POS_POSSESSIVE_MARK ||
           (starts(document, SY_DATE_CONTEXT_DETERMINER, phrase.token_start - 1) &&
            sy_wordlike_at(document, phrase.token_end));
}

/* `*remote` is set when an infinitive lies between the date and the verb that has the tense. */
static sy_date_tense tense_of_clause(const sy_tree *tree, sy_range phrase, bool *remote) {
    sy_hit hit;
    for (uint32_t at = sy_head(tree, sy_range_head(tree, phrase)); at != SY_NO_TOKEN;
         at = sy_head(tree, at)) {
        if (sy_attached_as(tree, at, SY_REL(PREP) | SY_REL(AMOD) | SY_REL(COMPOUND)))
            continue;
        if (sy_match_at(tree, SY_TIMING, at, &hit))
            return hit.pattern == SY_TIMING_PAST            ? SY_WHEN_PAST
                   : hit.pattern == SY_TIMING_PLUPERFECT    ? SY_WHEN_PLUPERFECT
                   : hit.pattern == SY_TIMING_LIKELY_PAST   ? SY_WHEN_LIKELY_PAST
                   : hit.pattern == SY_TIMING_FUTURE        ? SY_WHEN_FUTURE
                   : hit.pattern == SY_TIMING_LIKELY_FUTURE ? SY_WHEN_LIKELY_FUTURE
                                                            : SY_WHEN_UNKNOWN;
        *remote |= sy_is_verb(tree, at) && sy_verb_group_of(tree, at).infinitive;
    }
    return SY_WHEN_UNKNOWN;
}

sy_date_tense sy_tense_of(const sy_document *document, sy_range phrase) {
    if (starts(document, SY_DATE_CONTEXT_LOOKS_BACK, phrase.token_start))
        return SY_WHEN_PAST;
    if (starts(document, SY_DATE_CONTEXT_LOOKS_AHEAD, phrase.token_start))
        return SY_WHEN_LIKELY_FUTURE;
    if (starts(document, SY_DATE_CONTEXT_PUT_OFF, phrase.token_start))
        return SY_WHEN_FUTURE;
    bool modifies = modifies_noun(document, phrase), remote = false;
    bool limit = !modifies && starts(document, SY_DATE_CONTEXT_LIMIT, phrase.token_start);
    sy_date_tense tense = tense_of_clause(&document->tree, phrase, &remote);
    if (modifies && starts(document, SY_DATE_CONTEXT_SPEECH_NOUN, phrase.token_end))
        return tense == SY_WHEN_FUTURE ? SY_WHEN_UNKNOWN : SY_WHEN_LIKELY_PAST;
    if (tense == SY_WHEN_UNKNOWN)
        return limit || remote ? SY_WHEN_LIKELY_FUTURE : tense;
    if (tense == SY_WHEN_PAST && (limit || remote))
        return limit && remote ? SY_WHEN_UNKNOWN : SY_WHEN_LIKELY_PAST;
    if (!modifies)
        return tense;
    return tense == SY_WHEN_FUTURE || tense == SY_WHEN_LIKELY_FUTURE ? SY_WHEN_LIKELY_FUTURE
                                                                     : SY_WHEN_LIKELY_PAST;
}

bool sy_in_passing(const sy_document *document, sy_range phrase) {
    return modifies_noun(document, phrase) ||
           starts(document, SY_DATE_CONTEXT_IN_PASSING, phrase.token_start);
}

bool sy_dates_speech(const sy_document *document, sy_range phrase) {
    const sy_tree *tree = &document->tree;
    return modifies_noun(document, phrase)
               ? starts(document, SY_DATE_CONTEXT_SPEECH_NOUN, phrase.token_end)
               : starts(document, SY_DATE_CONTEXT_SPEECH_VERB,
                        sy_clause_verb(tree, sy_head(tree, sy_range_head(tree, phrase))));
}
