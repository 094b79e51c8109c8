/* Tells when a verb of denying or confirming is meant as one, from the words around it. */
#include "analyze/stance/content.h"

bool sy_negated(const sy_document *document, uint32_t at) {
    uint32_t floor = sy_lead_up(document, at, 6).token_start;
    while (at > floor) {
        if (sy_phrase_before(document, SY_LEX_STANCE_NEGATIONS, at).length)
            return true;
        if (sy_pos_at(document, at - 1) != SY_POS_ADVERB && !sy_is(&document->text, at - 1, "be") &&
            !sy_is(&document->text, at - 1, "been") && !sy_is(&document->text, at - 1, "a"))
            return false;
        at--;
    }
    return false;
}

/* The "confirmed" of "40 confirmed cases" or "a Senate-confirmed judge". */
static bool is_adjective(const sy_document *document, uint32_t at) {
    sy_part_of_speech before =
        sy_pos_at(document, at - 1 - (sy_pos_at(document, at - 1) == SY_POS_ADVERB));
    if ((sy_is(&document->text, at - 1, "-") && !sy_flag_at(document, at, SY_SPACE_BEFORE)) ||
        (sy_is(&document->text, at + 1, "-") && !sy_flag_at(document, at + 1, SY_SPACE_BEFORE)))
        return true;
    return (sy_pos_at(document, at) == SY_POS_VERB_PARTICIPLE ||
            sy_pos_at(document, at) == SY_POS_ADJECTIVE) &&
           sy_noun_at(document, at + 1) &&
           ((before >= SY_POS_POSSESSIVE_PRONOUN && before <= SY_POS_NUMBER) ||
            before == SY_POS_PREPOSITION);
}

/* "could deny", "Do they deny it?", "few experts dispute", "if she rejects the claim" */
static bool is_unreal(const sy_document *document, uint32_t at) {
    const sy_text *text = &document->text;
    uint32_t end =
        at - (sy_pos_at(document, at - 1) == SY_POS_ADVERB && !sy_is(text, at - 1, "only"));
    end -= sy_is(text, end - 1, "be") || sy_is(text, end - 1, "have");
    if (sy_phrase_before(document, SY_LEX_STANCE_MAYBES, end).length &&
        !sy_flag_at(document, end - 1, SY_CAPITALIZED))
        return true;
    if ((sy_is(text, end - 1, "to") &&
         sy_value_at(document, SY_LEX_STANCE_DONE_LEADS, end - 2) < 0) ||
        ((sy_is(text, end - 1, "and") || sy_is(text, end - 1, "or")) &&
         sy_pos_at(document, at) == SY_POS_VERB_BASE) ||
        sy_is(text, sy_sentence_at(document, at).token_end - 1, "?"))
        return true;
    sy_found_subject subject = sy_subject_left_of(document, sy_verb_chain_start(document, 0, at));
    uint32_t start = subject.range.token_start;
    return !sy_range_empty(subject.range) &&
           (sy_value_at(document, SY_LEX_STANCE_NEGATIONS, start) >= 0 ||
            sy_is(text, start - 1, "if") || sy_is(text, start - 1, "unless"));
}

bool sy_is_passive(const sy_document *document, uint32_t at) {
    uint32_t before = at - 1 - (sy_pos_at(document, at - 1) == SY_POS_ADVERB);
    return sy_verb_value_at(document, SY_LEX_STANCE_COPULAS, before) == 0 &&
           sy_pos_at(document, at) != SY_POS_VERB_ING;
}

uint32_t sy_verb_chain_start(const sy_document *document, uint32_t floor, uint32_t at) {
    floor = SY_MAX(floor, sy_lead_up(document, at, 5).token_start);
    while (at > floor && (sy_pos_at(document, at - 1) == SY_POS_ADVERB ||
                          sy_pos_at(document, at - 1) >= SY_POS_TO ||
                          sy_verb_value_at(document, SY_LEX_REFUSAL_NEGATIONS, at - 1) >= 0))
        at--;
    return at;
}

/* The words of an object up to its head, beyond which "bail" or "claims" say nothing of it. */
static sy_range head_of(const sy_document *document, sy_range object) {
    object = sy_opening(object, 8);
    for (uint32_t at = object.token_start; at < object.token_end; at++)
        if (sy_pos_at(document, at) >= SY_POS_PREPOSITION && sy_noun_at(document, at - 1) &&
            sy_entity_type_at(document, at) == SY_ENTITY_NONE)
            return (sy_range){object.token_start, at};
    return object;
}

static bool opens_clause(const sy_document *document, sy_range object) {
    if (sy_is(&document->text, object.token_start, "that") ||
        sy_pos_at(document, object.token_start) == SY_POS_VERB_ING)
        return true;
    object = sy_opening(object, 7);
    for (uint32_t at = object.token_start; at < object.token_end; at++) {
        sy_part_of_speech part = sy_pos_at(document, at);
        if (part == SY_POS_WH_WORD || part == SY_POS_TO || sy_is(&document->text, at, "that") ||
            sy_is(&document->text, at, ","))
            return false;
        if (sy_finite_verb_at(document, at))
            return true;
    }
    return false;
}

/* "denied bail", "denied them entry", "denied the motion" */
static bool withholds(const sy_document *document, sy_range object) {
    sy_range head = head_of(document, object);
    bool asked_for = sy_is(&document->text, head.token_end, "to") &&
                     sy_value_at(document, SY_LEX_STANCE_GRANTS, head.token_end - 1) >= 0;
    if ((opens_clause(document, object) && !asked_for) ||
        sy_holds(document, SY_LEX_STANCE_CLAIMS, head) ||
        sy_is(&document->text, object.token_start, "any"))
        return false;
    /* Two objects: "denied the boy a place". */
    for (uint32_t at = head.token_start + 1; at < head.token_end; at++)
        if ((sy_is(&document->text, at, "a") || sy_is(&document->text, at, "an") ||
             sy_is(&document->text, at, "the")) &&
            sy_noun_at(document, at - 1) && sy_value_at(document, SY_LEX_CLAUSE_TIMES, at - 1) < 0)
            return true;
    return sy_holds(document, SY_LEX_STANCE_GRANTS, head);
}

/* A court denies a motion, but a judge may also deny taking a bribe. */
static bool is_ruling(const sy_document *document, uint32_t at, sy_range object) {
    return sy_holds(document, SY_LEX_STANCE_COURTS, sy_lead_up(document, at, 8)) &&
           (sy_range_empty(object) ||
            !(opens_clause(document, object) ||
              sy_holds(document, SY_LEX_STANCE_CLAIMS, head_of(document, object))));
}

/* "The Senate confirmed her as judge", "conceded the race" */
bool sy_is_other_act(const sy_document *document, sy_range object) {
    if (sy_range_empty(object) || opens_clause(document, object))
        return false;
    sy_range head = head_of(document, object);
    return sy_holds(document, SY_LEX_STANCE_NOT_FACTS, head) ||
           sy_entity_type_at(document, head.token_end - 1) == SY_ENTITY_PERSON;
}

sayso_stance sy_stance_of_verb(const sy_document *document, uint32_t at, sy_range object) {
    sy_match verb = sy_phrase_at(document, SY_LEX_STANCE_VERBS, at);
    if (!verb.value || sy_negated(document, at) || is_adjective(document, at) ||
        is_unreal(document, at))
        return SAYSO_STANCE_ASSERTS;
    if (sy_is(&document->text, at + verb.length, "himself") ||
        sy_is(&document->text, at + verb.length, "herself"))
        return SAYSO_STANCE_ASSERTS;
    bool claim = sy_holds(document, SY_LEX_STANCE_CLAIMS, head_of(document, object));
    bool denies = false;
    switch (verb.value) {
    case DENY:
        denies = sy_is_passive(document, at)
                     ? sy_holds(document, SY_LEX_STANCE_CLAIMS, sy_lead_up(document, at, 12)) ||
                           (sy_is(&document->text, at + 1, "by") &&
                            !sy_holds(document, SY_LEX_STANCE_GRANTS, sy_lead_up(document, at, 12)))
                     : !withholds(document, object) && !is_ruling(document, at, object);
        break;
    case DISPUTE:
        denies =
            !sy_noun_at(document, at) &&
            (sy_is(&document->text, at + 1, "by") ||
             (!sy_is_passive(document, at) &&
              (sy_pos_at(document, at) != SY_POS_VERB_PARTICIPLE || !sy_range_empty(object) ||
               sy_is(&document->text, at - 1, "has") || sy_is(&document->text, at - 1, "have"))));
        break;
    case REJECT:
        denies = (claim || (sy_range_empty(object) && sy_holds(document, SY_LEX_STANCE_CLAIMS,
                                                               sy_lead_up(document, at, 8)))) &&
                 !(is_ruling(document, at, (sy_range){0}));
        break;
    case PROTEST:
        denies = true;
        break;
    default:
        if (sy_holds(document, SY_LEX_STANCE_APPOINTERS, sy_lead_up(document, at, 3)) &&
            !opens_clause(document, object))
            return SAYSO_STANCE_ASSERTS;
        if (sy_is_passive(document, at)) {
            if (!sy_holds(document, SY_LEX_STANCE_AGENTS, sy_opening(object, 8)))
                return SAYSO_STANCE_ASSERTS;
            object = sy_subject_left_of(document, sy_verb_chain_start(document, 0, at)).range;
        }
        return verb.value == OWN_UP || !sy_is_other_act(document, object) ? SAYSO_STANCE_CONFIRMS
                                                                          : SAYSO_STANCE_ASSERTS;
    }
    return denies ? SAYSO_STANCE_DENIES : SAYSO_STANCE_ASSERTS;
}
