/* The ways in which reporters say that someone could not be reached, or has not answered. */
#include "analyze/stance/reading.h"

/* "not immediately", "by press time" */
static bool against_deadline(const sy_reading *r) {
    return sy_holds(r->document, SY_LEX_REFUSAL_DEADLINES,
                    (sy_range){r->refusal->cue.token_start, r->refusal->rest.token_end});
}

static bool asked_just_before(const sy_reading *r) {
    uint32_t start = sy_sentence_at(r->document, r->head).token_start;
    return start && sy_holds(r->document, SY_LEX_REFUSAL_APPROACHES,
                             sy_lead_up(r->document, start - 1, SY_CLAUSE_REACH));
}

static bool asks_for_speech(const sy_document *document, sy_range range) {
    return sy_holds(document, SY_LEX_REFUSAL_REQUESTS, sy_opening(range, 8));
}

bool sy_read_respond(sy_reading *r) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest, cue = r->refusal->cue;
    if (!r->negated || sy_holds(document, SY_LEX_REFUSAL_NOT_PRESS,
                                (sy_range){cue.token_start, sy_opening(rest, 9).token_end}))
        return false;
    if (r->passive && sy_pos_at(document, r->head) != SY_POS_VERB_ING &&
        sy_pos_at(document, r->head) != SY_POS_VERB_BASE)
        return sy_by_attempt(r, SAYSO_STANCE_UNREACHABLE) || sy_by_earlier_object(r);
    if (r->nobody)
        return sy_holds(document, SY_LEX_REFUSAL_DOORS, sy_opening(rest, 3)) && sy_by_place(r);
    if (sy_is(&document->text, r->head, "hear") || sy_is(&document->text, r->head, "heard") ||
        sy_holds(document, SY_LEX_REFUSAL_RECEIVING, cue)) {
        if (sy_is(&document->text, rest.token_start, "from"))
            return r->asked && sy_by_object(r, rest.token_start + 1);
        return sy_by_earlier_object(r) || sy_by_attempt(r, SAYSO_STANCE_UNREACHABLE);
    }
    uint32_t noun;
    int kind = sy_attempt_in(document, rest, &noun);
    bool at_once = against_deadline(r);
    bool in_writing = kind == MESSAGE || sy_holds(document, SY_LEX_REFUSAL_REACHING, rest);
    sy_match sought = {0};
    sy_find_phrase(document, SY_LEX_REFUSAL_SEEKING, rest, &sought);
    if (!in_writing && !at_once &&
        (sought.value == IN_PERSON ||
         (kind == QUESTION && (r->unwilling || !sy_is(&document->text, rest.token_start, "to")))))
        return sy_by_subject(r, SAYSO_STANCE_DECLINES); /* "did not answer questions" */
    if (r->unwilling && !r->asked)
        return false;
    if (sy_holds(document, SY_LEX_REFUSAL_RETURNING, cue) && !kind)
        return false;
    /* "The port has not replied." */
    bool awaited = sy_range_empty(rest) &&
                   (sy_is(&document->text, cue.token_start, "has") ||
                    sy_is(&document->text, cue.token_start, "have") || asked_just_before(r));
    return (r->asked || kind == MESSAGE || kind == QUESTION ||
            ((at_once || awaited) && sy_can_be_asked(document, r->subject.range))) &&
           sy_by_subject(r, SAYSO_STANCE_UNREACHABLE);
}

/* "could not be reached", "was unavailable". A deal or a village may not be reached either. */
bool sy_read_unreached(sy_reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    if (r->negated == (kind == UNAVAILABLE) || !r->passive ||
        sy_holds(document, SY_LEX_REFUSAL_NOT_PRESS, sy_opening(rest, 4)))
        return false;
    if (sy_is(&document->text, r->head, "contacted") &&
        !sy_holds(document, SY_LEX_REFUSAL_TRYING, r->refusal->cue))
        return false; /* "was not contacted" is no attempt */
    if (asks_for_speech(document, r->subject.range) &&
        sy_is(&document->text, rest.token_start, "from"))
        return sy_by_object(r, rest.token_start + 1); /* "No comment was available from Ruiz" */
    if (asks_for_speech(document, rest) &&
        !sy_holds(document, SY_LEX_REFUSAL_QUESTION_WORDS, sy_opening(rest, 1)))
        return sy_by_subject(r, SAYSO_STANCE_UNREACHABLE);
    bool at_once = against_deadline(r);
    bool tried = sy_holds(document, SY_LEX_REFUSAL_TRYING, r->refusal->cue);
    return (at_once || tried || r->asked) && sy_can_be_asked(document, r->subject.range) &&
           sy_by_subject(r, SAYSO_STANCE_UNREACHABLE);
}

/* "had no comment", "There was no immediate reply from the port" */
bool sy_read_nothing(sy_reading *r, int kind) {
    const sy_document *document = r->document;
    sy_refusal *refusal = r->refusal;
    sy_range rest = refusal->rest, *subject = &r->subject.range;
    bool there =
        !sy_range_empty(*subject) && sy_is(&document->text, subject->token_end - 1, "there");
    bool at_once = against_deadline(r);
    bool received = sy_holds(document, SY_LEX_REFUSAL_RECEIVING, refusal->cue);
    if (there || refusal->cue.token_start == r->head || received) {
        if (kind == NO_REPLY && !r->asked && !at_once)
            return received &&
                   (sy_by_attempt(r, SAYSO_STANCE_UNREACHABLE) || sy_by_earlier_object(r));
        if (received && (sy_by_attempt(r, SAYSO_STANCE_UNREACHABLE) || sy_by_earlier_object(r)))
            return true;
        uint32_t from = rest.token_start;
        while (from < rest.token_end && !sy_is(&document->text, from, "from"))
            from++;
        refusal->stance = SAYSO_STANCE_UNREACHABLE;
        refusal->party = sy_noun_phrase_from(document, from + 1);
        refusal->rest = from > rest.token_start
                            ? (sy_range){rest.token_start, from}
                            : (sy_range){refusal->party.token_end, rest.token_end};
        return from < rest.token_end && !sy_range_empty(refusal->party);
    }
    return (kind == NO_COMMENT || r->asked || at_once) && !r->passive &&
           sy_by_subject(r, kind == NO_COMMENT ? SAYSO_STANCE_DECLINES : SAYSO_STANCE_UNREACHABLE);
}

/* "has reached out to Ruiz for comment" stands in a story for as long as no answer has come. */
bool sy_read_approach(sy_reading *r) {
    const sy_document *document = r->document;
    const sy_text *text = &document->text;
    sy_range rest = r->refusal->rest, sentence = sy_sentence_at(document, r->head);
    sy_match sought = {0};
    sy_find_phrase(document, SY_LEX_REFUSAL_SEEKING, rest, &sought);
    if (r->negated || sought.value != FOR_COMMENT ||
        sy_holds(document, SY_LEX_REFUSAL_OUTCOMES,
                 sy_opening((sy_range){rest.token_start, sentence.token_end}, SY_CLAUSE_REACH)))
        return false;
    bool perfect = sy_is(text, r->refusal->cue.token_start, "has") ||
                   sy_is(text, r->refusal->cue.token_start, "have") ||
                   sy_is(text, r->refusal->cue.token_start, "'ve");
    bool alone = rest.token_end + 2 >= sentence.token_end && !r->subject.carried &&
                 r->subject.range.token_start <= sentence.token_start + 1;
    if (!perfect && !alone)
        return false;
    uint32_t noun;
    return r->passive && !sy_attempt_in(document, r->subject.range, &noun)
               ? sy_by_subject(r, SAYSO_STANCE_UNREACHABLE)
               : sy_by_object(r, rest.token_start);
}

/* "The Courier could not reach Ruiz" */
bool sy_read_reach(sy_reading *r) {
    const sy_document *document = r->document;
    return r->negated && !r->passive &&
           (r->asked || against_deadline(r) ||
            (sy_holds(document, SY_LEX_REFUSAL_NEWSROOMS, r->subject.range) &&
             r->subject.range.token_end > r->subject.range.token_start + 1)) &&
           sy_by_object(r, r->refusal->rest.token_start) &&
           (asks_for_speech(document, r->refusal->rest) ||
            sy_can_be_asked(document, r->refusal->party));
}
