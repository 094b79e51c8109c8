#include "archive/trace/replies.h"

#include "archive/trace/alignment.h"
#include "lang/archive.h"
#include "match/patterns.h"

/* Shares of the claim. To confirm a part of it is not to confirm it. */
#define IN_A_DENIAL 0.5F
#define IN_A_CONFIRMATION 0.7F

enum { MOST_OTHER_WORDS = 2 }; /* in a reply that only points back */

static bool answers_a_denial(sy_claim *claim, const sayso_row *reply, bool after_denial) {
    const sy_document *whole = sy_analyze_beside(claim, reply->context);
    int patterns = after_denial ? SY_CLAIM_REPLIES : SY_CLAIM_REPLIES_OF_A_DENIAL;
    return whole && sy_match_in(&whole->tree, patterns, (sy_range){0, whole->tree.count}, NULL);
}

/* "It", "the allegations", "not true": a few words that add nothing of their own. */
static bool only_points_back(sy_claim *claim, const sy_text *text, const sy_alignment *alignment) {
    const uint64_t *stems = sy_token_stems(claim->archive, &claim->archive->scratch, text);
    uint32_t others = 0;
    bool points = false;
    for (uint32_t at = 0; stems && at < text->tokens.count; at++) {
        bool pointer = sy_lookup(SY_LEX_CLAIM_POINTERS, text->tokens.items[at].word) >= 0;
        points |= pointer && (at || !sy_is(text, at, "that") || text->tokens.count == 1);
        others += stems[at] && !pointer && !sy_is_counterpart(claim, alignment, at);
    }
    return others <= (points ? MOST_OTHER_WORDS : 0);
}

bool sy_is_reply(sy_claim *claim, const sayso_row *reply, bool after_denial, float *coverage) {
    const sy_document *said = sy_analyze_beside(claim, reply->text);
    if (!said)
        return false;
    sy_alignment alignment = sy_align(claim, &said->text);
    *coverage = alignment.coverage;
    if (reply->stance >= SAYSO_STANCE_DECLINES) /* its text also names whoever was asked */
        return true;
    if (reply->stance == SAYSO_STANCE_DENIES && answers_a_denial(claim, reply, after_denial))
        return false;
    return *coverage >=
               (reply->stance == SAYSO_STANCE_CONFIRMS ? IN_A_CONFIRMATION : IN_A_DENIAL) ||
           only_points_back(claim, &said->text, &alignment);
}
