/* Measures how sure the network was of each part of a statement. Training fits a weight to each
 * measure, and the weighted sum is the log odds that the statement is right. */
#include "analyze/statements.h"

enum { NEARBY = 12 }; /* tokens that might have belonged to a content span */

static float log_odds(float probability) {
    return sy_log((probability + 0.01F) / (1.01F - probability));
}

/* The role scores are probabilities by now. */
static float tag_share(const sy_tagger *tagger, uint32_t at, uint32_t tag) {
    return tagger->scores[(size_t)at * SY_SCORES + tag];
}

static float role_share(const sy_tagger *tagger, uint32_t at, sy_role role) {
    return tag_share(tagger, at, 2 * role - 1) + tag_share(tagger, at, 2 * role);
}

static float best_share(const sy_tagger *tagger, sy_tagged span) {
    float best = 0;
    for (uint32_t at = span.range.token_start; at < span.range.token_end; at++)
        best = SY_MAX(best, role_share(tagger, at, span.label));
    return best;
}

/* How much of the untagged text from `at` on, going by `step`, may be content too. */
static float spill(const sy_tagger *tagger, uint32_t count, uint32_t at, int step) {
    float total = 0;
    for (int i = 0; i < NEARBY && at < count && !tagger->tags[at]; i++, at += (uint32_t)step)
        total += role_share(tagger, at, SY_ROLE_CONTENT);
    return total;
}

typedef struct {
    float tokens, spans, quoted;
    float share, least_share; /* of the content role, over its tokens */
    float other_roles;        /* the strongest hint of a source or cue within it */
    float start, link;        /* the weakest of its spans' */
    float spill;
} content_summary;

static content_summary summarize(const sy_tagger *tagger, const sy_token *tokens, uint32_t count,
                                 uint32_t cue) {
    content_summary sum = {.least_share = 1, .start = 1, .link = 1};
    for (int32_t i = tagger->next_content[cue]; i != SAYSO_NONE; i = tagger->next_content[i]) {
        sy_range range = tagger->spans[i].range;
        sum.spans++;
        sum.link = SY_MIN(sum.link, tagger->links[i].probability);
        sum.start =
            SY_MIN(sum.start, tag_share(tagger, range.token_start, 2 * SY_ROLE_CONTENT - 1));
        sum.spill += spill(tagger, count, range.token_start - 1, -1) +
                     spill(tagger, count, range.token_end, 1);
        for (uint32_t at = range.token_start; at < range.token_end; at++) {
            float share = role_share(tagger, at, SY_ROLE_CONTENT);
            sum.tokens++;
            sum.quoted += tokens[at].quote_depth > 0;
            sum.share += share;
            sum.least_share = SY_MIN(sum.least_share, share);
            sum.other_roles = SY_MAX(sum.other_roles, role_share(tagger, at, SY_ROLE_CUE));
        }
    }
    return sum;
}

sy_evidence sy_gather_evidence(const sy_tagger *tagger, const sy_token *tokens, uint32_t count,
                               uint32_t cue) {
    content_summary content = summarize(tagger, tokens, count, cue);
    sy_link source = tagger->links[cue];
    bool sourced = source.target != SAYSO_NONE;
    sy_range words = tagger->spans[cue].range;
    return (sy_evidence){{
        1,
        log_odds(best_share(tagger, tagger->spans[cue])),
        sourced ? log_odds(best_share(tagger, tagger->spans[source.target])) : 0,
        !sourced,
        log_odds(source.probability),
        log_odds(content.link),
        log_odds(content.share / content.tokens),
        log_odds(content.least_share),
        log_odds(content.start),
        log_odds(content.other_roles),
        content.spill / (content.spill + content.tokens),
        content.quoted / content.tokens,
        sy_log(SY_MIN(content.tokens, 100.0F)),
        content.spans > 1,
        sy_log((float)SY_MIN(words.token_end - words.token_start, 10U)),
        tokens[words.token_start].quote_depth > 0,
    }};
}
