/* The ways in which reporters say that someone would not speak. */
#include "analyze/stance/reading.h"

/* The values of lang/en/stance/refusal-objects.txt. */
enum { SPEECH = 1, DISCLOSURE, HANDOVER, NAMELESS };

/* Whether what was declined or ducked is "comment", "an interview" or "a question". */
static bool turns_down_request(const sy_document *document, sy_range object) {
    sy_match match;
    uint32_t at = sy_find_phrase(document, SY_LEX_REFUSAL_REQUESTS, sy_opening(object, 7), &match);
    for (uint32_t before = object.token_start; at != SY_NOWHERE && before < at; before++)
        if (sy_pos_at(document, before) >= SY_POS_MODAL &&
            sy_pos_at(document, before) != SY_POS_VERB_PARTICIPLE && before > object.token_start)
            return false;
    return at != SY_NOWHERE && match.value == 0 &&
           (sy_pos_at(document, at + match.length) != SY_POS_PLURAL_NOUN ||
            at + match.length >= object.token_end ||
            sy_value_at(document, SY_LEX_REFUSAL_INVITATIONS, at + match.length) >= 0);
}

/* The kind of verb that follows "declined to". */
static int object_kind(const sy_document *document, uint32_t at, sy_range rest) {
    for (uint32_t last = at + 2; at < last && sy_pos_at(document, at) == SY_POS_ADVERB &&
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

bool sy_read_decline(sy_reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    if (r->negated || r->unwilling || sy_pos_at(document, r->head) == SY_POS_VERB_BASE)
        return false;
    if (r->passive && sy_pos_at(document, r->head) == SY_POS_VERB_PARTICIPLE)
        return r->asked && sy_by_attempt(r, SAYSO_STANCE_DECLINES);
    /* "declined on Monday, through a lawyer, to comment" */
    uint32_t limit = SY_MIN(sy_sentence_at(document, r->head).token_end, rest.token_start + 8);
    uint32_t to = rest.token_start;
    bool interrupted =
        sy_pos_at(document, to) == SY_POS_PREPOSITION || sy_pos_at(document, to) == SY_POS_ADVERB ||
        sy_is(&document->text, to, ",") || sy_value_at(document, SY_LEX_CLAUSE_TIMES, to) >= 0 ||
        sy_holds(document, SY_LEX_REFUSAL_INVITATIONS, sy_opening(rest, 4));
    while (interrupted && to < limit && !sy_is(&document->text, to, "to"))
        to++;
    if (to < limit && sy_is(&document->text, to, "to")) {
        sy_range whole = {rest.token_start, sy_rest_of_clause(document, to + 1).token_end};
        int object = object_kind(document, to + 1, whole);
        if (object == SPEECH ||
            (object == DISCLOSURE && (kind == DECLINE || to == rest.token_start))) {
            r->refusal->rest = whole;
            return sy_by_subject(r, SAYSO_STANCE_DECLINES);
        }
    }
    bool bare = sy_range_empty(rest) && r->asked; /* "Asked to comment, she declined." */
    return (bare || (!sy_is(&document->text, rest.token_start, "to") &&
                     sy_pos_at(document, rest.token_start) != SY_POS_PREPOSITION &&
                     turns_down_request(document, rest))) &&
           sy_by_subject(r, SAYSO_STANCE_DECLINES);
}

/* "would not say whether". A plain "did not say" is only a gap in what was said. */
bool sy_read_tell(sy_reading *r) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    /* "would never say", "that would not explain it", "would not talk to her" */
    if (!r->negated || !r->unwilling || r->passive ||
        sy_is(&document->text, r->head - 1, "never") ||
        sy_is(&document->text, r->refusal->cue.token_start - 1, "that") ||
        sy_is(&document->text, r->refusal->cue.token_start - 1, "this") ||
        (sy_is(&document->text, rest.token_start, "to") &&
         sy_pos_at(document, rest.token_start + 1) == SY_POS_PRONOUN && !r->asked))
        return false;
    int object = object_kind(document, r->head, rest);
    if (object != SPEECH && object != DISCLOSURE)
        return false;
    if (sy_is(&document->text, r->head, "say") && !sy_range_empty(rest) &&
        !sy_holds(document, SY_LEX_REFUSAL_QUESTION_WORDS, sy_opening(rest, 4)))
        return false;
    return sy_by_subject(r, SAYSO_STANCE_DECLINES);
}

/* "referred questions to its lawyers", "ducked a question" */
bool sy_read_dodge(sy_reading *r, int kind) {
    const sy_document *document = r->document;
    sy_range rest = r->refusal->rest;
    uint32_t noun;
    if (r->negated || r->unwilling || sy_pos_at(document, r->head) == SY_POS_VERB_BASE)
        return false;
    if (sy_is(&document->text, rest.token_start, "to")) /* "was referring to a question" */
        return false;
    if (r->passive && sy_pos_at(document, r->head) != SY_POS_VERB_ING)
        return kind != REFER && r->asked && sy_by_attempt(r, SAYSO_STANCE_DECLINES);
    if (kind == REJECT_REQUEST &&
        !sy_holds(document, SY_LEX_REFUSAL_INVITATIONS, sy_opening(rest, 6)))
        return false;
    bool referred = kind == REFER &&
                    sy_attempt_in(document, sy_opening(rest, 4), &noun) == MESSAGE &&
                    !sy_is(&document->text, noun - 1, "to");
    if (!referred && !turns_down_request(document, sy_opening(rest, 6)))
        return false;
    bool unheeded = sy_is(&document->text, r->head, "ignored") &&
                    sy_attempt_in(document, rest, &noun) == MESSAGE;
    return sy_by_subject(r, unheeded ? SAYSO_STANCE_UNREACHABLE : SAYSO_STANCE_DECLINES);
}
