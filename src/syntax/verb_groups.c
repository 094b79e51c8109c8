#include "syntax/verb_groups.h"

#include "syntax/function_words.h"

static const sy_relations AUXILIARIES = SY_REL(AUX) | SY_REL(AUXPASS);

static sy_modality modality_of(const sy_tree *tree, uint32_t modal) {
    if (SY_LEMMA_IS(tree, modal, "will") || SY_LEMMA_IS(tree, modal, "shall") ||
        sy_is(tree->text, modal, "'ll") || sy_is(tree->text, modal, "wo"))
        return SY_MODALITY_FUTURE;
    if (SY_LEMMA_IS(tree, modal, "would") || sy_is(tree->text, modal, "'d"))
        return SY_MODALITY_CONDITIONAL;
    bool necessary = SY_LEMMA_IS(tree, modal, "must") || SY_LEMMA_IS(tree, modal, "should") ||
                     SY_LEMMA_IS(tree, modal, "ought");
    return necessary ? SY_MODALITY_NECESSARY : SY_MODALITY_POSSIBLE;
}

static void read_finite(const sy_tree *tree, uint32_t at, sy_verb_group *group) {
    sy_part_of_speech pos = sy_pos(tree, at);
    if (pos == SY_POS_MODAL)
        group->modality = modality_of(tree, at);
    group->tense = group->modality == SY_MODALITY_FUTURE               ? SY_TENSE_FUTURE
                   : pos == SY_POS_VERB_PAST                           ? SY_TENSE_PAST
                   : pos == SY_POS_VERB_PRESENT || pos == SY_POS_MODAL ? SY_TENSE_PRESENT
                                                                       : SY_TENSE_NONE;
}

static uint32_t negation_of(const sy_tree *tree, uint32_t verb) {
    SY_EACH_CHILD (child, tree, verb, SY_REL(NEG) | SY_REL(ADVMOD) | SY_REL(PRECONJ)) {
        if (SY_LEMMA_IS(tree, child + 1, "only") || SY_LEMMA_IS(tree, child + 1, "just"))
            continue; /* "not only said" */
        if (sy_is_negative_word(tree, child))
            return child;
        if (sy_is(tree->text, child, "longer") && sy_is_negative_word(tree, child - 1))
            return child - 1;
    }
    return SY_NO_TOKEN;
}

/* The verb whose auxiliaries serve this one. A finite verb needs none. */
static uint32_t lender_of(const sy_tree *tree, uint32_t verb) {
    sy_relations own = AUXILIARIES | SY_REL(NSUBJ) | SY_REL(NSUBJPASS);
    while (sy_attached_as(tree, verb, SY_REL(CONJ)) && sy_child(tree, verb, own) == SY_NO_TOKEN &&
           sy_pos(tree, verb) == sy_pos(tree, sy_head(tree, verb)) &&
           sy_pos(tree, verb) != SY_POS_VERB_PAST && sy_pos(tree, verb) != SY_POS_VERB_PRESENT)
        verb = sy_head(tree, verb);
    return verb;
}

sy_verb_group sy_verb_group_of(const sy_tree *tree, uint32_t at) {
    uint32_t verb = sy_attached_as(tree, at, AUXILIARIES) ? sy_head(tree, at) : at;
    sy_verb_group group = {.verb = verb, .negation = negation_of(tree, verb)};
    if (verb >= tree->count)
        return group;
    group.range = (sy_range){SY_MIN(sy_child(tree, verb, AUXILIARIES), verb), verb + 1};
    uint32_t lender = lender_of(tree, verb), first = sy_child(tree, lender, AUXILIARIES);
    read_finite(tree, first < lender ? first : verb, &group);
    SY_EACH_CHILD (auxiliary, tree, lender, AUXILIARIES) {
        group.passive |= sy_attached_as(tree, auxiliary, SY_REL(AUXPASS));
        group.infinitive |= sy_pos(tree, auxiliary) == SY_POS_TO;
        group.perfect |= SY_LEMMA_IS(tree, auxiliary, "have");
        group.progressive |= sy_pos(tree, verb) == SY_POS_VERB_ING;
    }
    /* "the man accused of it", "Asked why, she left" */
    group.passive |= sy_pos(tree, verb) == SY_POS_VERB_PARTICIPLE && first == SY_NO_TOKEN &&
                     sy_child(tree, lender, SY_REL(NSUBJ)) == SY_NO_TOKEN &&
                     sy_attached_as(tree, lender, ~SY_REL(CONJ));
    if (group.negation == SY_NO_TOKEN && sy_attached_as(tree, verb, SY_REL(CONJ))) {
        uint32_t joint = sy_child(tree, sy_head(tree, verb), SY_REL(CC));
        if (sy_is_negative_word(tree, joint))
            group.negation = joint;
        else if (lender != verb && !SY_LEMMA_IS(tree, joint, "but"))
            group.negation = negation_of(tree, lender);
    }
    return group;
}
