/* The ways in which reporters say that someone would not speak, or could not be reached. */
#include "analyze/stance/refusal.h"

/* The values of lexicons/stance/refusal-heads.txt. */
enum {
    DECLINE = 1,
    REFUSE,
    COMMENT,
    TELL,
    RESPOND,
    REACHED,
    UNAVAILABLE,
    REACH,
    UNANSWERED,
    NO_COMMENT,
    NO_REPLY,
    APPROACH,
    REFER,
    DODGE,
    SILENT,
    WALK_OFF
};

/* The values of refusal-objects.txt, refusal-negations.txt and refusal-attempts.txt. */
enum { SPEECH = 1, DISCLOSURE, HANDOVER, NAMELESS };
enum { FILLER = 1, NEGATION, AUXILIARY, WILLING, PASSIVE };
enum { MESSAGE = 1, QUESTION, EFFORT };

/* The values of refusal-seeking.txt. */
enum { FOR_COMMENT = 1, IN_PERSON };

#define NOWHERE UINT32_MAX

/* A head word with the verbs before it. */
typedef struct {
    const sy_document *document;
    uint32_t head;
    bool negated, unwilling, passive;
    bool asked; /* the sentence says that comment was sought */
    sy_subject subject;
    sy_refusal *refusal;
} reading;

/* Takes in the "did not immediately" before a head word. */
static void read_verb_chain(reading *r) {
    const sy_document *document = r->document;
    uint32_t floor = sy_lead_up(document, r->head, 8).token_start, at = r->head;
    bool infinitive = false;
    while (at > floor) {
        sy_match word = sy_phrase_before(document, SY_LEX_REFUSAL_NEGATIONS, at);
        if (!word.length && sy_part_at(document, at - 1) == SY_PART_ADVERB &&
            sy_entity_type_at(document, at - 1) == SY_ENTITY_NONE)
            word = (sy_match){1, FILLER};
        if (!word.length || word.length > at - floor)
            break;
        at -= word.length;
        r->negated |= word.value == NEGATION;
        r->unwilling |= word.value == WILLING;
        r->passive |= word.value == PASSIVE && !infinitive;
        infinitive |= word.value == NEGATION && word.length > 1; /* "was unable to reach" */
        if (word.value != FILLER)
            r->refusal->cue.token_start = at;
    }
}

/* "Neither Ruiz nor her lawyer responded", "No one at the port was available" */
static void read_negative_subject(reading *r) {
    sy_range *subject = &r->subject.range;
    sy_match none = sy_lexicon_match(r->document->lexicons, SY_LEX_REFUSAL_NOBODY,
                                     &r->document->text, *subject);
    r->negated |= none.length != 0;
    if (none.length < subject->token_end - subject->token_start)
        subject->token_start += none.length;
}

/* The kind of the first word for a call, a request or the like near the start of a range. */
static int attempt_in(const sy_document *document, sy_range range, uint32_t *at) {
    sy_match match = {0};
    *at = sy_find_phrase(document, SY_LEX_REFUSAL_ATTEMPTS, sy_opening(range, 9), &match);
    return match.value;
}

/* Whether the words could be someone whom a reporter would ask. */
static bool can_be_asked(const sy_document *document, sy_range range) {
    range = sy_opening(range, 8);
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_entity_type type = sy_entity_type_at(document, at);
        int listed = sy_value_at(document, SY_LEX_REFUSAL_PARTIES, at);
        if (listed >= 0)
            return listed;
        if ((type == SY_ENTITY_PERSON || type == SY_ENTITY_ORGANIZATION) &&
            (at + 1 == range.token_end || !sy_wordlike_at(document, at + 1) ||
             sy_part_at(document, at + 1) == SY_PART_PREPOSITION ||
             sy_part_at(document, at + 1) == SY_PART_CONJUNCTION))
            return true;
    }
    return false;
}

static bool by_subject(reading *r, sayso_stance stance) {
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
static bool by_attempt(reading *r, sayso_stance stance) {
    const sy_document *document = r->document;
    sy_range subject = r->subject.range;
    uint32_t noun, link = subject.token_end;
    int kind = attempt_in(document, subject, &noun);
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
static bool by_object(reading *r, uint32_t start) {
    sy_refusal *refusal = r->refusal;
    refusal->stance = SAYSO_STANCE_UNREACHABLE;
    refusal->party = sy_noun_phrase_from(r->document, start);
    if (sy_range_empty(refusal->party))
        return false;
    refusal->cue.token_end = start;
    refusal->rest = sy_rest_of_clause(r->document, refusal->party.token_end);
    return true;
}

/* "The Courier wrote to Ruiz but did not hear back": the party is the earlier verb's object. */
static bool by_earlier_object(reading *r) {
    sy_match match;
    sy_range before = sy_lead_up(r->document, r->refusal->cue.token_start, SY_CLAUSE_REACH);
    uint32_t at = sy_find_phrase(r->document, SY_LEX_REFUSAL_APPROACHES, before, &match);
    if (at == NOWHERE)
        return false;
    r->refusal->stance = SAYSO_STANCE_UNREACHABLE;
    r->refusal->party = sy_noun_phrase_from(r->document, at + match.length);
    return !sy_range_empty(r->refusal->party);
}

static bool asks_for_speech(const sy_document *document, sy_range range) {
    return sy_holds(document, SY_LEX_REFUSAL_REQUESTS, sy_opening(range, 8));
}

/* Whether what was declined or ducked is "comment", "an interview" or "a question". */
static bool turns_down_request(const sy_document *document, sy_range object) {
    sy_match match;
    uint32_t at = sy_find_phrase(document, SY_LEX_REFUSAL_REQUESTS, sy_opening(object, 7), &match);
    for (uint32_t before = object.token_start; at != NOWHERE && before < at; before++)
        if (sy_part_at(document, before) >= SY_PART_MODAL &&
            sy_part_at(document, before) != SY_PART_VERB_PARTICIPLE && before > object.token_start)
            return false;
    return at != NOWHERE && match.value == 0 &&
           (sy_part_at(document, at + match.length) != SY_PART_PLURAL_NOUN ||
            at + match.length >= object.token_end ||
            sy_value_at(document, SY_LEX_REFUSAL_INVITATIONS, at + match.length) >= 0);
}

/* The kind of verb that follows "declined to". */
static int object_kind(const sy_document *document, uint32_t at, sy_range rest) {
    for (uint32_t last = at + 2; at < last && sy_part_at(document, at) == SY_PART_ADVERB &&
                                 !sy_phrase_at(document, SY_LEX_REFUSAL_OBJECTS, at).length;)
        at++;
    sy_match verb = sy_phrase_at(document, SY_LEX_REFUSAL_OBJECTS, at);
    sy_range object = sy_opening((sy_range){at + verb.length, rest.token_end}, 6);
    if (verb.value && sy_holds(document, SY_LEX_REFUSAL_OWN_NAME, (sy_range){at, object.token_end}))
        return NAMELESS;
    if (verb.value == HANDOVER)
        return sy_holds(document, SY_LEX_REFUSAL_INFORMATION, object) ? DISCLOSURE : 0;
    return verb.value;
}

static bool read_decline(reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    if (r->negated || r->unwilling || sy_part_at(document, r->head) == SY_PART_VERB_BASE)
        return false;
    if (r->passive && sy_part_at(document, r->head) == SY_PART_VERB_PARTICIPLE)
        return r->asked && by_attempt(r, SAYSO_STANCE_DECLINES);
    /* "declined on Monday, through a lawyer, to comment" */
    uint32_t limit = SY_MIN(sy_sentence_at(document, r->head).token_end, rest.token_start + 8);
    uint32_t to = rest.token_start;
    bool interrupted = sy_part_at(document, to) == SY_PART_PREPOSITION ||
                       sy_part_at(document, to) == SY_PART_ADVERB ||
                       sy_is(&document->text, to, ",") ||
                       sy_value_at(document, SY_LEX_CLAUSE_TIMES, to) >= 0 ||
                       sy_holds(document, SY_LEX_REFUSAL_INVITATIONS, sy_opening(rest, 4));
    while (interrupted && to < limit && !sy_is(&document->text, to, "to"))
        to++;
    if (to < limit && sy_is(&document->text, to, "to")) {
        sy_range whole = {rest.token_start, sy_rest_of_clause(document, to + 1).token_end};
        int object = object_kind(document, to + 1, whole);
        if (object == SPEECH ||
            (object == DISCLOSURE && (kind == DECLINE || to == rest.token_start))) {
            r->refusal->rest = whole;
            return by_subject(r, SAYSO_STANCE_DECLINES);
        }
    }
    bool bare = sy_range_empty(rest) && r->asked; /* "Asked to comment, she declined." */
    return (bare || (!sy_is(&document->text, rest.token_start, "to") &&
                     turns_down_request(document, rest))) &&
           by_subject(r, SAYSO_STANCE_DECLINES);
}

/* "would not say whether". A plain "did not say" is only a gap in what was said. */
static bool read_tell(reading *r) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    if (!r->negated || !r->unwilling || r->passive)
        return false;
    int object = object_kind(document, r->head, rest);
    if (object != SPEECH && object != DISCLOSURE)
        return false;
    if (sy_is(&document->text, r->head, "say") && !sy_range_empty(rest) &&
        !sy_holds(document, SY_LEX_REFUSAL_QUESTION_WORDS, sy_opening(rest, 4)))
        return false;
    return by_subject(r, SAYSO_STANCE_DECLINES);
}

static bool read_respond(reading *r) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest, cue = r->refusal->cue;
    if (!r->negated || sy_holds(document, SY_LEX_REFUSAL_NOT_PRESS, sy_opening(rest, 9)))
        return false;
    if (r->passive && sy_part_at(document, r->head) != SY_PART_VERB_ING &&
        sy_part_at(document, r->head) != SY_PART_VERB_BASE)
        return by_attempt(r, SAYSO_STANCE_UNREACHABLE);
    if (sy_is(&document->text, r->head, "hear") || sy_is(&document->text, r->head, "heard") ||
        sy_holds(document, SY_LEX_REFUSAL_RECEIVING, cue)) {
        if (sy_is(&document->text, rest.token_start, "from"))
            return r->asked && by_object(r, rest.token_start + 1);
        return (r->asked && by_earlier_object(r)) || by_attempt(r, SAYSO_STANCE_UNREACHABLE);
    }
    uint32_t noun;
    int kind = attempt_in(document, rest, &noun);
    bool at_once =
        sy_holds(document, SY_LEX_REFUSAL_DEADLINES, (sy_range){cue.token_start, rest.token_end});
    bool in_writing = kind == MESSAGE || sy_holds(document, SY_LEX_REFUSAL_REACHING, rest);
    sy_match sought = {0};
    sy_find_phrase(document, SY_LEX_REFUSAL_SEEKING, rest, &sought);
    if (!in_writing && !at_once &&
        (sought.value == IN_PERSON ||
         (kind == QUESTION && (r->unwilling || !sy_is(&document->text, rest.token_start, "to")))))
        return by_subject(r, SAYSO_STANCE_DECLINES); /* "did not answer questions" */
    if (r->unwilling && !r->asked)
        return false;
    if (sy_holds(document, SY_LEX_REFUSAL_RETURNING, cue) && !kind)
        return false;
    return (r->asked || kind == MESSAGE || kind == QUESTION ||
            (at_once && can_be_asked(document, r->subject.range))) &&
           by_subject(r, SAYSO_STANCE_UNREACHABLE);
}

/* "could not be reached", "was unavailable". A deal or a village may not be reached either. */
static bool read_unreached(reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    if (r->negated == (kind == UNAVAILABLE) || !r->passive ||
        sy_holds(document, SY_LEX_REFUSAL_NOT_PRESS, sy_opening(rest, 4)))
        return false;
    if (asks_for_speech(document, r->subject.range) &&
        sy_is(&document->text, rest.token_start, "from"))
        return by_object(r, rest.token_start + 1); /* "No comment was available from Ruiz" */
    if (asks_for_speech(document, rest) &&
        !sy_holds(document, SY_LEX_REFUSAL_QUESTION_WORDS, sy_opening(rest, 1)))
        return by_subject(r, SAYSO_STANCE_UNREACHABLE);
    bool at_once = sy_holds(document, SY_LEX_REFUSAL_DEADLINES,
                            (sy_range){r->refusal->cue.token_start, rest.token_end});
    bool tried = sy_holds(document, SY_LEX_REFUSAL_TRYING, r->refusal->cue);
    return (at_once || tried || r->asked) && can_be_asked(document, r->subject.range) &&
           by_subject(r, SAYSO_STANCE_UNREACHABLE);
}

/* "had no comment", "There was no immediate reply from the port" */
static bool read_nothing(reading *r, int kind) {
    const sy_document *document = r->document;
    sy_refusal *refusal = r->refusal;
    sy_range rest = refusal->rest, *subject = &r->subject.range;
    bool there =
        !sy_range_empty(*subject) && sy_is(&document->text, subject->token_end - 1, "there");
    bool at_once =
        sy_holds(document, SY_LEX_REFUSAL_DEADLINES, (sy_range){r->head, rest.token_end});
    bool received = sy_holds(document, SY_LEX_REFUSAL_RECEIVING, refusal->cue);
    if (there || refusal->cue.token_start == r->head || received) {
        if (kind == NO_REPLY && !r->asked && !at_once)
            return received && by_attempt(r, SAYSO_STANCE_UNREACHABLE);
        if (received && (by_attempt(r, SAYSO_STANCE_UNREACHABLE) || by_earlier_object(r)))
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
           by_subject(r, kind == NO_COMMENT ? SAYSO_STANCE_DECLINES : SAYSO_STANCE_UNREACHABLE);
}

/* "has reached out to Ruiz for comment" stands in a story for as long as no answer has come. */
static bool read_approach(reading *r) {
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
    return r->passive ? by_subject(r, SAYSO_STANCE_UNREACHABLE) : by_object(r, rest.token_start);
}

/* "referred questions to its lawyers", "ducked a question" */
static bool read_dodge(reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    uint32_t noun;
    if (r->negated || r->unwilling || sy_part_at(document, r->head) == SY_PART_VERB_BASE)
        return false;
    if (r->passive && sy_part_at(document, r->head) != SY_PART_VERB_ING)
        return kind == DODGE && r->asked && by_attempt(r, SAYSO_STANCE_DECLINES);
    bool referred = kind == REFER && attempt_in(document, sy_opening(rest, 4), &noun) == MESSAGE &&
                    !sy_is(&document->text, noun - 1, "to");
    if (!referred && !turns_down_request(document, sy_opening(rest, 6)))
        return false;
    bool unheeded =
        sy_is(&document->text, r->head, "ignored") && attempt_in(document, rest, &noun) == MESSAGE;
    return by_subject(r, unheeded ? SAYSO_STANCE_UNREACHABLE : SAYSO_STANCE_DECLINES);
}

static bool read_kind(reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    switch (kind) {
    case DECLINE:
    case REFUSE:
        return read_decline(r, kind);
    case COMMENT:
        return r->negated && by_subject(r, SAYSO_STANCE_DECLINES);
    case TELL:
        return read_tell(r);
    case RESPOND:
        return read_respond(r);
    case REACHED:
    case UNAVAILABLE:
        return read_unreached(r, kind);
    case REACH:
        return r->negated && !r->passive &&
               (r->asked || sy_holds(document, SY_LEX_REFUSAL_DEADLINES,
                                     (sy_range){r->refusal->cue.token_start, rest.token_end})) &&
               by_object(r, rest.token_start) &&
               (asks_for_speech(document, r->refusal->rest) ||
                can_be_asked(document, r->refusal->party));
    case UNANSWERED:
        return !r->negated && !r->unwilling && by_attempt(r, SAYSO_STANCE_UNREACHABLE);
    case NO_COMMENT:
    case NO_REPLY:
        return read_nothing(r, kind);
    case APPROACH:
        return read_approach(r);
    case REFER:
    case DODGE:

        return read_dodge(r, kind);
    case WALK_OFF:
        return r->asked && !r->negated && by_subject(r, SAYSO_STANCE_DECLINES);
    default:
        return !r->negated && by_subject(r, SAYSO_STANCE_DECLINES);
    }
}

bool sy_read_refusal(const sy_document *document, uint32_t at, sy_refusal *refusal) {
    sy_match head = sy_phrase_at(document, SY_LEX_REFUSAL_HEADS, at);
    if (!head.length)
        return false;
    *refusal = (sy_refusal){.cue = {at, at + head.length}};
    reading r = {.document = document, .head = at, .refusal = refusal};
    read_verb_chain(&r);
    if (head.value == TELL && !r.unwilling)
        return false;
    r.subject = sy_subject_of(document, refusal->cue.token_start);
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
