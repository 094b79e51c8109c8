/* Finds whom a refusal is about: the subject, an object, or whoever the calls were meant for. */
#include "analyze/stance/reading.h"

/* The kind of the first word for a call, a request or the like near the start of a range. */
int sy_attempt_in(const sy_document *document, sy_range range, uint32_t *at) {
    sy_match match = {0};
    *at = sy_find_phrase(document, SY_LEX_REFUSAL_ATTEMPTS, sy_opening(range, 9), &match);
    return match.value;
}

/* Whether the words could be someone whom a reporter would ask. */
bool sy_can_be_asked(const sy_document *document, sy_range range) {
    range = sy_opening(range, 8);
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_entity_type type = sy_entity_type_at(document, at);
        int listed = sy_value_at(document, SY_LEX_REFUSAL_PARTIES, at);
        /* The "official" of "an official count" is no person. */
        if (listed >= 0 && sy_pos_at(document, at) != SY_POS_ADJECTIVE)
            return listed;
        if ((type == SY_ENTITY_PERSON || type == SY_ENTITY_ORGANIZATION) &&
            (at + 1 == range.token_end || !sy_wordlike_at(document, at + 1) ||
             sy_pos_at(document, at + 1) == SY_POS_PREPOSITION ||
             sy_pos_at(document, at + 1) == SY_POS_CONJUNCTION))
            return true;
    }
    return false;
}

bool sy_by_subject(sy_reading *r, sayso_stance stance) {
    r->refusal->stance = stance;
    r->refusal->party = r->subject.range;
    r->refusal->party_acts = true;
    r->refusal->party_carried = r->subject.carried;
    return true;
}

/* The party after the first "to", "with" or the like in a range that leads to one. */
static sy_range party_within(const sy_document *document, sy_range range, uint32_t *link) {
    sy_range fallback = {0};
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_match match = sy_phrase_at(document, SY_LEX_REFUSAL_LINKS, at);
        if (!match.length)
            continue;
        sy_range party = sy_noun_phrase_from(document, at + match.length);
        if (sy_range_empty(party) ||
            sy_holds(document, SY_LEX_REFUSAL_REQUESTS, sy_opening(party, 2)) ||
            (!match.value && !sy_range_empty(fallback)))
            continue;
        *link = at;
        if (match.value)
            return party;
        fallback = party; /* "from" may name the newsroom that asked */
    }
    return fallback;
}

/* "Calls to Ruiz were not returned" */
bool sy_by_attempt(sy_reading *r, sayso_stance stance) {
    const sy_document *document = r->document;
    sy_range subject = r->subject.range;
    uint32_t noun, link = subject.token_end;
    int kind = sy_attempt_in(document, subject, &noun);
    if (!kind || sy_holds(document, SY_LEX_REFUSAL_NOT_PRESS, subject))
        return false;
    sy_range party = party_within(document, (sy_range){noun + 1, subject.token_end}, &link);
    party.token_end = SY_MIN(party.token_end, subject.token_end);
    bool reached_for = sy_holds(document, SY_LEX_REFUSAL_REACHING, subject);
    bool addressed = !sy_range_empty(party) && link - noun <= (kind == QUESTION ? 1 : 6);
    if (kind == EFFORT ? !reached_for : !r->asked && !reached_for && !addressed)
        return false;
    if (kind == QUESTION && !r->asked && !reached_for && !sy_is(&document->text, link, "to"))
        return false;
    r->refusal->stance = stance;
    r->refusal->party = party;
    if (!r->subject.carried)
        r->refusal->attempt = (sy_range){subject.token_start, link};
    return true;
}

/* "The Courier could not reach Ruiz", "There was no reply from the port" */
bool sy_by_object(sy_reading *r, uint32_t start) {
    sy_refusal *refusal = r->refusal;
    refusal->stance = SAYSO_STANCE_UNREACHABLE;
    refusal->party = sy_noun_phrase_from(r->document, start);
    if (sy_range_empty(refusal->party))
        return false;
    refusal->cue.token_end = start;
    refusal->rest = sy_rest_of_clause(r->document, refusal->party.token_end);
    return true;
}

static bool is_newsroom(const sy_document *document, sy_range subject) {
    for (uint32_t at = subject.token_start; at < subject.token_end; at++)
        if (sy_entity_type_at(document, at) == SY_ENTITY_PERSON)
            return false;
    return sy_holds(document, SY_LEX_REFUSAL_NEWSROOMS, subject);
}

/* "No one answered the door at Ruiz's home" */
bool sy_by_place(sy_reading *r) {
    sy_refusal *refusal = r->refusal;
    uint32_t link = refusal->rest.token_end;
    refusal->stance = SAYSO_STANCE_UNREACHABLE;
    refusal->party = party_within(r->document, refusal->rest, &link);
    refusal->rest.token_end = link;
    for (uint32_t at = refusal->party.token_start; at < refusal->party.token_end; at++)
        if (sy_is(&r->document->text, at, "'s"))
            refusal->party.token_end = at;

    return !sy_range_empty(refusal->party);
}

/* "The Courier wrote to Ruiz but did not hear back": the party is the earlier verb's object. */
bool sy_by_earlier_object(sy_reading *r) {
    sy_match match;
    sy_range before = sy_lead_up(r->document, r->refusal->cue.token_start, SY_CLAUSE_REACH);
    uint32_t at = sy_find_phrase(r->document, SY_LEX_REFUSAL_APPROACHES, before, &match);
    /* Where nothing says that comment was sought, a named person's calls are not a reporter's. */
    if (at == SY_NOWHERE ||
        (!r->asked && !is_newsroom(r->document, (sy_range){before.token_start, at})))
        return false;
    r->refusal->stance = SAYSO_STANCE_UNREACHABLE;
    r->refusal->party = sy_noun_phrase_from(r->document, at + match.length);
    return !sy_range_empty(r->refusal->party) &&
           (r->asked || sy_can_be_asked(r->document, r->refusal->party));
}
