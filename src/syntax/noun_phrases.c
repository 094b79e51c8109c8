#include "syntax/noun_phrases.h"

#include "syntax/function_words.h"

static const sy_relations PREMODIFIERS =
    SY_REL(COMPOUND) | SY_REL(NMOD) | SY_REL(AMOD) | SY_REL(NUMMOD) | SY_REL(DET) | SY_REL(PREDET);

/* After the head, the phrase takes in prepositions and adjectives until anything else comes. */
static uint32_t end_of_phrase(const sy_tree *tree, uint32_t head) {
    uint32_t end = head + 1;
    SY_EACH_CHILD (child, tree, head, SY_ANY_RELATION) {
        if (child < head)
            continue;
        if (!sy_attached_as(tree, child, SY_REL(PREP) | SY_REL(AMOD) | SY_REL(NUMMOD)))
            break;
        end = sy_constituent(tree, child).token_end;
    }
    for (uint32_t at = head + 1; at < end; at++)
        if (sy_is(tree->text, at, ",") && !sy_attached_as(tree, sy_head(tree, at), PREMODIFIERS))
            return at;
    return end;
}

sy_noun_phrase sy_noun_phrase_of(const sy_tree *tree, uint32_t head) {
    sy_noun_phrase phrase = {.head = head,
                             .possessor = sy_child(tree, head, SY_REL(POSS)),
                             .numeral = sy_child(tree, head, SY_REL(NUMMOD))};
    if (head >= tree->count)
        return phrase;
    uint32_t first = sy_child(tree, head, PREMODIFIERS | SY_REL(POSS));
    uint32_t start = first < head ? sy_constituent(tree, first).token_start : head;
    phrase.core = (sy_range){start, head + 1};
    phrase.range = (sy_range){start, end_of_phrase(tree, head)};
    uint32_t determiner = sy_child(tree, head, SY_REL(DET));
    phrase.determiner = phrase.possessor != SY_NO_TOKEN              ? SY_POSSESSED
                        : sy_is_definite_word(tree, determiner)      ? SY_DEFINITE
                        : determiner < head || phrase.numeral < head ? SY_INDEFINITE
                                                                     : SY_BARE;
    phrase.plural =
        sy_pos(tree, head) == SY_POS_PLURAL_NOUN || sy_pos(tree, head) == SY_POS_PLURAL_PROPER_NOUN;
    phrase.negated = sy_is_negative_word(tree, head) ||
                     sy_is_negative_word(tree, sy_child(tree, head, SY_REL(DET) | SY_REL(PRECONJ)));
    return phrase;
}

uint32_t sy_phrase_head(const sy_tree *tree, uint32_t at) {
    while (sy_attached_as(tree, at, PREMODIFIERS) && sy_head(tree, at) > at)
        at = sy_head(tree, at);
    return at;
}

uint32_t sy_quantified_noun(const sy_tree *tree, uint32_t head) {
    uint32_t noun = sy_prepositional_object(tree, head, sy_literal("of"));
    bool quantifies = !sy_is_noun(tree, head) || sy_is_quantity_noun(tree, head);
    return quantifies && noun != SY_NO_TOKEN ? noun : head;
}

uint32_t sy_first_appositive(const sy_tree *tree, uint32_t at) {
    while (sy_attached_as(tree, at, SY_REL(APPOS)))
        at = sy_head(tree, at);
    return at;
}

uint32_t sy_next_appositive(const sy_tree *tree, uint32_t at) {
    return sy_next_along(tree, at, SY_REL(APPOS));
}

uint32_t sy_relative_antecedent(const sy_tree *tree, uint32_t at) {
    if (sy_pos(tree, at) != SY_POS_WH_WORD && !SY_LEMMA_IS(tree, at, "that"))
        return SY_NO_TOKEN;
    /* The pronoun opens its clause, or nearly: "one of whom". */
    enum { LONGEST_LEAD = 3 };
    for (uint32_t above = sy_head(tree, at); above != SY_NO_TOKEN; above = sy_head(tree, above)) {
        if (sy_subtree(tree, above).token_start + LONGEST_LEAD < at)
            break;
        if (sy_attached_as(tree, sy_first_conjunct(tree, above), SY_REL(RELCL)))
            return sy_head(tree, sy_first_conjunct(tree, above));
    }
    return SY_NO_TOKEN;
}
