#include "archive/trace/roles.h"

#include "syntax/clauses.h"
#include "syntax/function_words.h"
#include "syntax/noun_phrases.h"

/* A verb that is less alike than this may turn the roles round itself: "paid" and "was hired". */
#define SAME_VERB 0.6F

#define PRONOUN_CREDIT 0.5F /* it may stand for the right party */

typedef struct {
    uint32_t agent, patient, recipient;
} parties;

static parties parties_of(const sy_tree *tree, uint32_t verb) {
    if (verb >= tree->count)
        return (parties){SY_NO_TOKEN, SY_NO_TOKEN, SY_NO_TOKEN};
    sy_clause clause = sy_clause_of(tree, verb);
    uint32_t dative = sy_child(tree, verb, SY_REL(DATIVE));
    uint32_t recipient = sy_is_noun(tree, dative) ? dative
                         : dative != SY_NO_TOKEN
                             ? sy_child(tree, dative, SY_REL(POBJ))
                             : sy_prepositional_object(tree, verb, sy_literal("to"));
    return (parties){clause.agent, clause.patient, recipient};
}

static bool is_party(const sy_tree *tree, uint32_t head, uint32_t at) {
    return head < tree->count && at < tree->count &&
           sy_first_appositive(tree, sy_phrase_head(tree, at)) == sy_first_appositive(tree, head);
}

static bool is_acted_on(const sy_tree *tree, parties those, uint32_t at) {
    return (is_party(tree, those.patient, at) || is_party(tree, those.recipient, at)) &&
           !is_party(tree, those.agent, at);
}

bool sy_roles_swapped(const sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *claimed = &claim->document->tree, *tree = &pairing->sentence->tree;
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        uint32_t verb = claim->keywords[i].token;
        sy_counterpart other = pairing->alignment.of[i];
        if (!sy_is_verb(claimed, verb) || !sy_is_verb(tree, other.token) ||
            other.likeness < SAME_VERB || sy_lemma_listed(claimed, verb, SY_LEX_CLAIM_MUTUAL_VERBS))
            continue;
        parties ours = parties_of(claimed, verb), theirs = parties_of(tree, other.token);
        uint32_t agent = sy_paired(pairing, ours.agent), patient = sy_paired(pairing, ours.patient);
        bool patient_acts = is_party(tree, theirs.agent, patient) ||
                            is_party(tree, theirs.agent, sy_paired(pairing, ours.recipient));
        /* "The school closed" is "they closed the school", but "Dunn paid" is not "they paid Dunn".
         */
        bool of_people = patient < tree->count && tree->nodes[patient].entity == SY_ENTITY_PERSON &&
                         ours.agent != SY_NO_TOKEN && !is_party(tree, theirs.agent, agent);
        if (patient_acts && (of_people || is_acted_on(tree, theirs, agent)))
            return true;
    }
    return false;
}

/* For "he" in "Dunn said that he paid", Dunn. */
static uint32_t subject_above(const sy_tree *tree, uint32_t pronoun) {
    for (uint32_t at = sy_head(tree, pronoun); at < tree->count; at = sy_head(tree, at))
        if (sy_is_verb(tree, at) && sy_is_noun(tree, sy_subject(tree, at)))
            return sy_subject(tree, at);
    return SY_NO_TOKEN;
}

/* Whether `rival` has a role that the claim gives to a name, which is at `found` if anywhere. */
static bool is_someone_else(sy_entity_type name, uint32_t found, const sy_tree *tree,
                            uint32_t rival, bool acted_on) {
    if (sy_pos(tree, rival) == SY_POS_PRONOUN && found == SY_NO_TOKEN && !acted_on)
        rival = subject_above(tree, rival);
    /* "The mayor" may be Voss, but hardly in "Voss said they fired the mayor". */
    return name && sy_is_noun(tree, rival) &&
           (tree->nodes[rival].entity == name || (acted_on && found != SY_NO_TOKEN));
}

sy_role_agreement sy_compare_roles(const sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *claimed = &claim->document->tree, *tree = &pairing->sentence->tree;
    float roles = 0, kept = 0, taken = 0;
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        uint32_t verb = claim->keywords[i].token, other = sy_paired(pairing, verb);
        if (sy_clause_verb(claimed, verb) != verb)
            continue;
        parties ours = parties_of(claimed, verb), theirs = parties_of(tree, other);
        /* "Told him to lie" is neither "lied when he told them" nor "gave him a year for lying". */
        uint32_t deed = sy_paired(pairing, sy_child(claimed, verb, SY_REL(XCOMP)));
        taken += deed < tree->count && sy_is_verb(tree, other) &&
                 (!sy_dominates(tree, other, deed) ||
                  (ours.patient != SY_NO_TOKEN && !sy_verb_group_of(tree, deed).infinitive));
        const uint32_t pairs[][2] = {{ours.agent, theirs.agent}, {ours.patient, theirs.patient}};
        for (size_t k = 0; k < SY_COUNT(pairs); k++) {
            uint32_t party = pairs[k][0], rival = pairs[k][1], found = sy_paired(pairing, party);
            if (!sy_is_noun(claimed, party))
                continue;
            bool same =
                sy_is_noun(tree, rival) &&
                sy_dominates(tree, sy_first_appositive(tree, rival), found) &&
                !(found != rival && claimed->nodes[party].entity == SY_ENTITY_PERSON &&
                  tree->nodes[rival].entity == SY_ENTITY_PERSON &&
                  sy_attached_as(tree, found,
                                 SY_REL(POBJ) | SY_REL(POSS))); /* "Dunn, an aide of Voss" */
            roles++;
            kept += same ? 1 : sy_pos(tree, rival) == SY_POS_PRONOUN ? PRONOUN_CREDIT : 0;
            taken +=
                !same && is_someone_else(claimed->nodes[party].entity, found, tree, rival, k > 0);
        }
    }
    return roles > 0 ? (sy_role_agreement){kept / roles, taken / roles}
                     : (sy_role_agreement){pairing->alignment.coverage, 0};
}

/* The claim's one keyword outside its subject, or SAYSO_NONE if it has none or several. */
static int32_t only_predicate(const sy_claim *claim, uint32_t subject) {
    int32_t found = SAYSO_NONE;
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        if (sy_dominates(&claim->document->tree, subject, claim->keywords[i].token))
            continue;
        if (found != SAYSO_NONE)
            return SAYSO_NONE;
        found = (int32_t)i;
    }
    return found;
}

/* The verb that a word is, or that it completes. */
static uint32_t predicating_verb(const sy_tree *tree, uint32_t at) {
    return sy_is_verb(tree, at) ? at
           : sy_attached_as(tree, at, SY_REL(ACOMP) | SY_REL(ATTR) | SY_REL(DOBJ))
               ? sy_head(tree, at)
               : SY_NO_TOKEN;
}

sy_subject_agreement sy_compare_short_claim(const sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *claimed = &claim->document->tree, *tree = &pairing->sentence->tree;
    uint32_t root = sy_root(claimed, 0), subject = sy_child(claimed, root, SY_REL(NSUBJ));
    uint32_t found = sy_paired(pairing, subject);
    int32_t keyword = found == SY_NO_TOKEN ? SAYSO_NONE : only_predicate(claim, subject);
    if (keyword == SAYSO_NONE)
        return SY_SUBJECT_UNTOLD;
    sy_counterpart act = pairing->alignment.of[keyword];
    uint32_t verb = predicating_verb(tree, act.token);
    uint32_t rival = sy_is_verb(tree, verb) ? sy_subject(tree, verb) : SY_NO_TOKEN;
    if (act.likeness < SY_SYNONYM_LIKENESS || !sy_is_noun(tree, rival))
        return SY_SUBJECT_UNTOLD;
    if (!is_party(tree, rival, found) || sy_attached_as(tree, found, SY_REL(POSS)))
        return sy_dominates(tree, verb, found) || sy_dominates(tree, rival, found)
                   ? SY_SUBJECT_UNTOLD
                   : SY_OTHER_SUBJECT;
    /* Not "Voss treats pneumonia", "the ferry sank a trawler" or "Voss must resign". */
    bool same_frame = verb == act.token
                          ? sy_child(tree, verb, SY_REL(DOBJ) | SY_REL(NSUBJPASS)) == SY_NO_TOKEN
                          : sy_lemma(tree, verb) == sy_lemma(claimed, root);
    sy_verb_group group = sy_verb_group_of(tree, verb);
    bool same_mood =
        !group.infinitive && group.modality == sy_verb_group_of(claimed, root).modality;
    return same_frame && same_mood && sy_phrase_head(tree, found) == found ? SY_SAME_SUBJECT
                                                                           : SY_SUBJECT_UNTOLD;
}

/* What has the place under `other` that `at` has under `head` in the claim. */
static uint32_t in_place_of(const sy_tree *claimed, uint32_t head, uint32_t at, const sy_tree *tree,
                            uint32_t other) {
    if (sy_is_verb(claimed, head) && sy_is_verb(tree, other)) {
        parties ours = parties_of(claimed, head), theirs = parties_of(tree, other);
        if (at == ours.agent || at == ours.patient)
            return at == ours.agent ? theirs.agent : theirs.patient;
    }
    uint32_t link = sy_head(claimed, at);
    if (link != head)
        return sy_prepositional_object(tree, other, sy_lemma(claimed, link));
    sy_relations relations = (sy_relations)1 << claimed->nodes[at].relation;
    /* "The Voss campaign" is "Voss's campaign". */
    if (claimed->nodes[at].entity && relations & (SY_REL(COMPOUND) | SY_REL(POSS)))
        relations = SY_REL(COMPOUND) | SY_REL(POSS);
    return sy_child(tree, other, relations);
}

/* The verb that has the same object as a verb of the claim or, if that has none, the same subject.
 */
static uint32_t verb_of_same_party(const sy_pairing *pairing, uint32_t verb) {
    const sy_tree *tree = &pairing->sentence->tree;
    parties ours = parties_of(&pairing->claim->document->tree, verb);
    bool acted_on = ours.patient != SY_NO_TOKEN;
    uint32_t party = sy_paired(pairing, acted_on ? ours.patient : ours.agent);
    uint32_t rival = sy_head(tree, sy_first_appositive(tree, sy_phrase_head(tree, party)));
    if (!sy_is_verb(tree, rival))
        return SY_NO_TOKEN;
    parties theirs = parties_of(tree, rival);
    return is_party(tree, acted_on ? theirs.patient : theirs.agent, party) ? rival : SY_NO_TOKEN;
}

static uint32_t rival_of(const sy_pairing *pairing, uint32_t at) {
    const sy_tree *claimed = &pairing->claim->document->tree;
    if (sy_clause_verb(claimed, at) == at)
        return verb_of_same_party(pairing, at);
    uint32_t head = sy_head(claimed, at);
    head = sy_attached_as(claimed, at, SY_REL(POBJ)) ? sy_head(claimed, head) : head;
    uint32_t other = sy_paired(pairing, head);
    return other == SY_NO_TOKEN ? other
                                : in_place_of(claimed, head, at, &pairing->sentence->tree, other);
}

sy_place sy_compare_place(const sy_pairing *pairing, uint32_t keyword) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *claimed = &claim->document->tree, *tree = &pairing->sentence->tree;
    uint32_t at = claim->keywords[keyword].token;
    uint32_t rival = at < claimed->count ? rival_of(pairing, at) : SY_NO_TOKEN;
    if (rival >= tree->count || sy_pos(tree, rival) == SY_POS_PRONOUN)
        return (sy_place){0};
    sy_counterpart own = pairing->alignment.of[keyword];
    bool kept =
        own.token == rival || (!sy_is_verb(tree, rival) && sy_dominates(tree, rival, own.token));
    bool other = own.token == rival ? own.likeness < 1
                                    : sy_paired(pairing, at) == SY_NO_TOKEN &&
                                          !sy_is_counterpart(claim, &pairing->alignment, rival);
    /* "The mayor" may well be Voss, but Dunn is not. */
    return (sy_place){kept, other && !tree->nodes[rival].entity == !claimed->nodes[at].entity};
}
