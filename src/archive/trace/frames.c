#include "archive/trace/frames.h"

#include "lang/archive.h"
#include "match/patterns.h"
#include "syntax/clauses.h"
#include "syntax/function_words.h"
#include "syntax/noun_phrases.h"

/* Another verb may have the negation in its meaning: "lost" for "could not account for". */
#define SAME_POLARITY 0.6F
#define CLEAR_POLARITY 0.75F /* below it, see `unclear` */

static bool is_negated(const sy_tree *tree, uint32_t at) {
    bool failed = sy_attached_as(tree, at, SY_REL(XCOMP) | SY_REL(ACL)) &&
                  sy_lemma_listed(tree, sy_head(tree, at), SY_LEX_CLAIM_FAILURES);
    if (sy_clause_verb(tree, at) == at)
        return sy_clause_of(tree, at).negated != failed;
    return sy_child(tree, at, SY_REL(NEG)) != SY_NO_TOKEN;
}

static sayso_attitude attitude_of(int pattern) {
    return pattern == SY_CLAIM_ASKS        ? SAYSO_ATTITUDE_ASKS
           : pattern == SY_CLAIM_SUPPOSES  ? SAYSO_ATTITUDE_SUPPOSES
           : pattern == SY_CLAIM_MOCKS     ? SAYSO_ATTITUDE_MOCKS
           : pattern == SY_CLAIM_REACTS    ? SAYSO_ATTITUDE_REACTS
           : pattern == SY_CLAIM_PASSES_ON ? SAYSO_ATTITUDE_PASSES_ON
                                           : SAYSO_ATTITUDE_VOUCHES;
}

/* An aside or a background clause holds whatever is done with the clause around it. */
static bool stands_alone(const sy_tree *tree, uint32_t at) {
    return sy_attached_as(tree, at, SY_REL(ADVCL) | SY_REL(PARATAXIS) | SY_REL(RELCL)) ||
           (sy_attached_as(tree, at, SY_REL(CONJ)) && sy_is_verb(tree, at) &&
            sy_child(tree, at, SY_REL(NSUBJ) | SY_REL(NSUBJPASS)) != SY_NO_TOKEN);
}

typedef struct {
    sayso_attitude attitude;
    uint32_t negations;
    bool denied; /* one of them is a word such as "denied" or "false" */
} framing;

/* Climbs from a word to the top of what is said. `pairing` is NULL in the claim's own tree. */
static framing climb(const sy_tree *tree, uint32_t at, sy_voice_span voice,
                     const sy_pairing *pairing) {
    framing found = {0};
    /* A negation higher up is about something else: "I did not know that it sank". */
    for (bool in_claim = true; sy_holds(voice.said, at); at = sy_head(tree, at)) {
        in_claim |= !pairing || sy_is_counterpart(pairing->claim, &pairing->alignment, at);
        found.negations += in_claim && is_negated(tree, at);
        sy_hit frame = {0};
        bool framed = sy_match_at(tree, SY_CLAIM, at, &frame);
        bool by_cue = sy_holds(voice.cue, sy_captured(&frame, SY_CLAIM_BY));
        bool denied = framed && frame.pattern == SY_CLAIM_DENIES && !(by_cue && voice.verbatim);
        /* In "Ruiz's claim that it sank", Ruiz passes nothing on. */
        if (framed && !(by_cue && frame.pattern == SY_CLAIM_PASSES_ON))
            found.attitude = SY_MAX(found.attitude, attitude_of(frame.pattern));
        /* Rejecting a denial is no word of one's own on the matter. */
        if (denied && found.negations && sy_is_noun(tree, at))
            found.attitude = SY_MAX(found.attitude, SAYSO_ATTITUDE_REACTS);
        else if (denied && found.attitude == SAYSO_ATTITUDE_PASSES_ON)
            found.attitude = SAYSO_ATTITUDE_VOUCHES;
        found.negations += denied;
        found.denied |= denied;
        if (stands_alone(tree, at) && !(framed && sy_attached_as(tree, at, SY_REL(RELCL))))
            break;
        in_claim &=
            !denied && !sy_attached_as(tree, at, SY_REL(CCOMP) | SY_REL(CONJ) | SY_REL(ACL));
    }
    return found;
}

static bool are_opposites(uint64_t lemma, uint64_t other) {
    const int firsts = 0x15555555; /* the features that stand before their opposites */
    int features = SY_MAX(sy_lookup(SY_LEX_CLAIM_OPPOSITES, lemma), 0);
    return sy_has_feature(SY_LEX_CLAIM_OPPOSITES, other,
                          (features & firsts) << 1 | (features >> 1 & firsts));
}

/* The keyword under most of the claim's negations and complements: "win" in "he told her that she
 * could not win". Failing a verb, the weightiest. */
static uint32_t innermost_keyword(const sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *tree = &claim->document->tree;
    uint32_t main = sy_main_keyword(claim), best = main;
    float most = -1;
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        const sy_keyword *keyword = &claim->keywords[i];
        uint32_t depth = i == main;
        for (uint32_t at = keyword->token;
             sy_attached_as(tree, at, SY_REL(CCOMP) | SY_REL(XCOMP) | SY_REL(ACOMP));
             at = sy_head(tree, at))
            depth += 2;
        float likeness = pairing->alignment.of[i].likeness;
        float merit =
            (float)depth + (keyword->name ? 0 : likeness * keyword->weight / claim->weight);
        if (likeness >= SY_STANDS_FOR && merit > most) {
            most = merit;
            best = i;
        }
    }
    return best;
}

/* A negation is the verb's. It tells little where the sentence has only the words under that. */
static float likeness_of_predicate(const sy_pairing *pairing, uint32_t keyword) {
    const sy_claim *claim = pairing->claim;
    uint32_t verb = sy_clause_verb(&claim->document->tree, claim->keywords[keyword].token);
    float likeness = pairing->alignment.of[keyword].likeness;
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        if (claim->keywords[i].token == verb)
            likeness = SY_MIN(likeness, pairing->alignment.of[i].likeness);
    return likeness;
}

sy_frame sy_claim_frame(const sy_pairing *pairing, sy_voice_span voice) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *claimed = &claim->document->tree, *tree = &pairing->sentence->tree;
    if (!claim->keyword_count || !claimed->count || !tree->count)
        return (sy_frame){0};
    uint32_t keyword = innermost_keyword(pairing), at = claim->keywords[keyword].token;
    sy_counterpart other = pairing->alignment.of[keyword];
    sy_range sentence = {0, tree->count};
    /* Where the claim tells of someone's words, what is said of the telling counts too. */
    uint32_t main = pairing->alignment.of[sy_main_keyword(claim)].token;
    if (!sy_holds(voice.said, other.token) || sy_holds(voice.cue, main))
        voice.said = sentence;
    framing ours = climb(claimed, at, (sy_voice_span){.said = {0, claimed->count}}, NULL);
    framing theirs = climb(tree, other.token, voice, pairing);
    /* The telling itself may only be supposed: "if he has sources who confirm it". */
    sayso_attitude outer = sy_range_empty(voice.cue)
                               ? SAYSO_ATTITUDE_VOUCHES
                               : climb(tree, sy_range_head(tree, voice.cue),
                                       (sy_voice_span){.said = sentence}, pairing)
                                     .attitude;
    if (outer == SAYSO_ATTITUDE_SUPPOSES || outer == SAYSO_ATTITUDE_ASKS)
        theirs.attitude = SY_MAX(theirs.attitude, SAYSO_ATTITUDE_SUPPOSES);
    bool opposite = are_opposites(sy_lemma(claimed, at), sy_lemma(tree, other.token));
    theirs.negations += opposite;
    float likeness = likeness_of_predicate(pairing, keyword);
    if (ours.negations && !theirs.negations && likeness < SAME_POLARITY)
        ours.negations = 0;
    return (sy_frame){theirs.attitude == ours.attitude ? SAYSO_ATTITUDE_VOUCHES : theirs.attitude,
                      theirs.negations, ours.negations,
                      .unclear = (theirs.negations + ours.negations) % 2 && !theirs.denied &&
                                 !opposite && likeness < CLEAR_POLARITY};
}
