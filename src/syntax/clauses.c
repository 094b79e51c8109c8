#include "syntax/clauses.h"

#include "syntax/function_words.h"
#include "syntax/noun_phrases.h"

static const sy_relations SUBJECTS = SY_REL(NSUBJ) | SY_REL(NSUBJPASS);
static const sy_relations COMPLEMENTS = SY_REL(CCOMP) | SY_REL(XCOMP) | SY_REL(PCOMP);

/* The noun for a relative pronoun, and otherwise the token itself. */
static uint32_t past_pronoun(const sy_tree *tree, uint32_t at) {
    uint32_t antecedent = sy_relative_antecedent(tree, at);
    return antecedent != SY_NO_TOKEN ? antecedent : at;
}

uint32_t sy_subject(const sy_tree *tree, uint32_t verb) {
    while (verb < tree->count) {
        uint32_t stated = sy_child(tree, verb, SUBJECTS), head = sy_head(tree, verb);
        if (stated != SY_NO_TOKEN)
            return past_pronoun(tree, stated);
        if (sy_attached_as(tree, verb, SY_REL(ACL) | SY_REL(RELCL)))
            return head;
        if (sy_attached_as(tree, verb, SY_REL(PCOMP))) { /* "accused Ruiz of lying" */
            bool of_object = SY_LEMMA_IS(tree, head, "of") || SY_LEMMA_IS(tree, head, "for") ||
                             SY_LEMMA_IS(tree, head, "with") || SY_LEMMA_IS(tree, head, "as") ||
                             SY_LEMMA_IS(tree, head, "from");
            head = sy_head(tree, head);
            if (of_object && sy_child(tree, head, SY_REL(DOBJ)) < verb)
                return past_pronoun(tree, sy_child(tree, head, SY_REL(DOBJ)));
        } else if (sy_attached_as(tree, verb, SY_REL(XCOMP)) &&
                   sy_child(tree, head, SY_REL(DOBJ)) < verb) {
            return past_pronoun(tree, sy_child(tree, head, SY_REL(DOBJ)));
        } else if (!sy_attached_as(tree, verb,
                                   SY_REL(CONJ) | SY_REL(XCOMP) | SY_REL(ADVCL) | SY_REL(ACOMP) |
                                       SY_REL(AUX) | SY_REL(AUXPASS))) {
            break;
        }
        verb = head;
    }
    return SY_NO_TOKEN;
}

uint32_t sy_clause_verb(const sy_tree *tree, uint32_t at) {
    sy_relations no_clause =
        SY_REL(AUX) | SY_REL(AUXPASS) | SY_REL(AMOD) | SY_REL(COMPOUND) | SY_REL(PREP);
    while (at < tree->count && (!sy_is_verb(tree, at) || sy_attached_as(tree, at, no_clause)))
        at = sy_head(tree, at);
    return at < tree->count ? at : SY_NO_TOKEN;
}

static void read_attachment(const sy_tree *tree, sy_clause *clause) {
    uint32_t verb = clause->group.verb, first = verb;
    /* A conjunct with a subject of its own starts afresh, and keeps only the kind. */
    while (sy_attached_as(tree, first, SY_REL(CONJ)) && sy_child(tree, first, SUBJECTS) > first)
        first = sy_head(tree, first);
    clause->marker = sy_child(tree, first, SY_REL(MARK));
    first = sy_first_conjunct(tree, first);
    clause->governor = sy_head(tree, first);
    if (sy_attached_as(tree, first, SY_REL(PCOMP))) {
        clause->marker = SY_MIN(clause->marker, clause->governor);
        clause->governor = sy_head(tree, clause->governor);
    }
    clause->kind = sy_attached_as(tree, first, COMPLEMENTS | SY_REL(CSUBJ) | SY_REL(CSUBJPASS))
                       ? SY_CLAUSE_COMPLEMENT
                   : sy_attached_as(tree, first, SY_REL(ADVCL))               ? SY_CLAUSE_ADVERBIAL
                   : sy_attached_as(tree, first, SY_REL(RELCL) | SY_REL(ACL)) ? SY_CLAUSE_RELATIVE
                                                                              : SY_CLAUSE_MAIN;
}

static bool is_negated_noun(const sy_tree *tree, uint32_t head) {
    return sy_noun_phrase_of(tree, head).negated;
}

sy_clause sy_clause_of(const sy_tree *tree, uint32_t verb) {
    sy_clause clause = {.group = sy_verb_group_of(tree, verb)};
    verb = clause.group.verb;
    clause.range = sy_constituent(tree, verb);
    clause.subject = sy_subject(tree, verb);
    uint32_t object = past_pronoun(tree, sy_child(tree, verb, SY_REL(DOBJ)));
    bool passive = clause.group.passive;
    clause.agent = passive ? sy_prepositional_object(tree, verb, sy_literal("by")) : clause.subject;
    clause.patient = passive ? clause.subject : object;
    clause.complement = sy_child(tree, verb, COMPLEMENTS);
    read_attachment(tree, &clause);
    clause.negated = clause.group.negation != SY_NO_TOKEN ||
                     is_negated_noun(tree, clause.subject) || is_negated_noun(tree, object);
    bool inverted = clause.group.range.token_start < sy_child(tree, verb, SUBJECTS) &&
                    sy_child(tree, verb, SUBJECTS) < verb;
    bool adverbial = clause.kind == SY_CLAUSE_ADVERBIAL;
    uint32_t mark = sy_child_with_lemma(tree, verb, SY_REL(PUNCT), sy_literal("?"));
    /* The mark in `Ruiz asked, "Why?"` is not the verb's, wherever it hangs. */
    const sy_token *tokens = tree->text->tokens.items;
    clause.question =
        mark != SY_NO_TOKEN && mark > verb && tokens[mark].quote_depth == tokens[verb].quote_depth;
    clause.conditional =
        adverbial && (inverted || sy_lemma_listed(tree, clause.marker, SY_LEX_CONDITIONAL_WORDS));
    return clause;
}
