/* Reads the words around the head of a refusal, and hands them to the rule for that head. */
#include "analyze/stance/reading.h"

/* The values of lang/en/stance/refusal-negations.txt. */
enum { FILLER = 1, NEGATION, AUXILIARY, WILLING, PASSIVE, SUPPOSED };

/* Takes in the "did not immediately" before a head word. False after a "may" or "should". */
static bool read_verb_chain(sy_reading *r) {
    const sy_document *document = r->document;
    uint32_t floor = sy_lead_up(document, r->head, 8).token_start, at = r->head;
    bool infinitive = false;
    while (at > floor) {
        sy_match word = sy_phrase_before(document, SY_LEX_REFUSAL_NEGATIONS, at);
        int shortened = sy_verb_value_at(document, SY_LEX_REFUSAL_NEGATIONS, at - 1);
        if (!word.length && shortened > 0)
            word = (sy_match){1, shortened};
        if (!word.length && sy_pos_at(document, at - 1) == SY_POS_ADVERB &&
            sy_entity_type_at(document, at - 1) == SY_ENTITY_NONE)
            word = (sy_match){1, FILLER};
        if (!word.length || word.length > at - floor ||
            (word.value == SUPPOSED && sy_flag_at(document, at - 1, SY_CAPITALIZED)))
            break;
        at -= word.length;
        r->negated |= word.value == NEGATION;
        r->unwilling |= word.value == WILLING;
        r->passive |= word.value == PASSIVE && !infinitive;
        infinitive |= word.value == NEGATION && word.length > 1; /* "was unable to reach" */
        if (word.value != FILLER)
            r->refusal->cue.token_start = at;
        if (word.value == SUPPOSED)
            return false;
    }
    return true;
}

/* "Neither Ruiz nor her lawyer responded", "No one at the port was available" */
static void read_negative_subject(sy_reading *r) {
    sy_range *subject = &r->subject.range;
    sy_match none = sy_lexicon_match(r->document->lexicons, SY_LEX_REFUSAL_NOBODY,
                                     &r->document->text, *subject);
    r->negated |= none.length != 0;
    subject->token_start += none.length;
    r->nobody = none.length && sy_range_empty(*subject);
}

static bool read_kind(sy_reading *r, int kind) {
    switch (kind) {
    case DECLINE:
    case REFUSE:
        return sy_read_decline(r, kind);
    case COMMENT:
        return r->negated && sy_by_subject(r, SAYSO_STANCE_DECLINES);
    case TELL:
        return !r->nobody && sy_read_tell(r);
    case RESPOND:
        return sy_read_respond(r);
    case REACHED:
    case UNAVAILABLE:
        return sy_read_unreached(r, kind);
    case REACH:
        return sy_read_reach(r);
    case UNANSWERED:
        return !r->negated && !r->unwilling &&
               (sy_by_attempt(r, SAYSO_STANCE_UNREACHABLE) ||
                (!sy_is(&r->document->text, r->head, "failed") && sy_by_earlier_object(r)));
    case NO_COMMENT:
    case NO_REPLY:
        return sy_read_nothing(r, kind);
    case APPROACH:
        return sy_read_approach(r);
    case REFER:
    case DODGE:
    case REJECT_REQUEST:
        return sy_read_dodge(r, kind);
    case WALK_OFF:
        return r->asked && !r->negated && sy_by_subject(r, SAYSO_STANCE_DECLINES);
    default:
        return !r->negated && sy_by_subject(r, SAYSO_STANCE_DECLINES);
    }
}

bool sy_read_refusal(const sy_document *document, uint32_t at, sy_refusal *refusal) {
    sy_match head = sy_phrase_at(document, SY_LEX_REFUSAL_HEADS, at);
    if (!head.length)
        return false;
    *refusal = (sy_refusal){.cue = {at, at + head.length}};
    sy_reading r = {.document = document, .head = at, .refusal = refusal};
    if (!read_verb_chain(&r) || (head.value == TELL && !r.unwilling))
        return false;
    r.subject = sy_subject_left_of(document, refusal->cue.token_start);
    read_negative_subject(&r);
    /* "if he declines to answer", "Did he refuse to say?" */
    if (sy_is(&document->text, sy_sentence_at(document, at).token_end - 1, "?"))
        return false;
    uint32_t start = r.subject.range.token_start;
    if (!sy_range_empty(r.subject.range) && !r.subject.carried &&
        (sy_is(&document->text, start - 1, "if") || sy_is(&document->text, start - 1, "unless")))
        return false;
    refusal->rest = sy_rest_of_clause(document, refusal->cue.token_end);
    sy_range around = {sy_lead_up(document, at, SY_CLAUSE_REACH).token_start,
                       SY_MIN(sy_sentence_at(document, at).token_end, at + SY_CLAUSE_REACH)};
    r.asked = sy_holds(document, SY_LEX_REFUSAL_SEEKING, around);
    return read_kind(&r, head.value);
}
