/* Tells from an interview's introduction who answers its questions: the person who is named after
 * "interview" or the like, and most often; or else the only person there. */
#include "analyze/coreference/coreference.h"

enum { INVITED = 100, INVITATION_REACH = 16 };

/* Where the words that may name the guest end, after "interview" or the like at this token. */
static uint32_t invitation_end(const sy_document *document, uint32_t at) {
    uint32_t end = sy_sentence_at(document, at).token_end;
    const sy_entity *host = sy_entity_at(document, at + 2 + SY_SMALL(document, at + 2, THE));
    bool elsewhere = host && host->party && host->party->outlet &&
                     !sy_wordlike_at(document, host->range.token_end);
    return elsewhere ? 0 : SY_MIN(at + INVITATION_REACH, end);
}

static bool is_credit(const sy_document *document, const sy_entity *name) {
    return sy_fits(document, SY_TURNS_NO_GUEST, name->start - 1) ||
           (sy_mark_at(document, name->start - 1, ":;") &&
            sy_in(document, SY_LEX_PAGE_LABELS, name->start - 2));
}

/* "Ruiz sat down with", "Ruiz now discusses" */
static bool gives_interview(const sy_document *document, const sy_entity *name) {
    uint32_t end = name->range.token_end;
    return sy_fits(document, SY_TURNS_GIVES_INTERVIEW, end) ||
           sy_in(document, SY_LEX_INTERVIEW_WORDS, end + 1);
}

sy_party *sy_interviewee(sy_document *document, uint32_t interview_start) {
    uint32_t *votes =
        SY_NEW(&document->arena, uint32_t, interview_start ? document->parties.count : 0);
    uint32_t people = 0;
    bool headed = false;
    sy_party *best = NULL, *last = NULL;
    for (uint32_t at = 0, invitation = 0; votes && at < interview_start; at++) {
        if (sy_in(document, SY_LEX_INTERVIEW_WORDS, at)) {
            headed = sy_length(sy_paragraph_at(document, at)) == 1; /* the guest stands beneath */
            invitation = headed ? at + INVITATION_REACH : invitation_end(document, at);
            if (last && sy_pronoun_at(document, at + 1)) {
                votes[last->index] += INVITED;
                best = last;
            }
        }
        if (sy_fits(document, SY_TURNS_NO_GUEST, at) &&
            !sy_in(document, SY_LEX_CALENDAR_WORDS, at + 1))
            invitation = 0;
        const sy_entity *name = sy_entity_at(document, at);
        if (!name || at != name->range.token_start || !name->party ||
            name->party->kind != SAYSO_KIND_PERSON || is_credit(document, name) ||
            sy_in(document, SY_LEX_CALENDAR_WORDS, name->range.token_end - 1))
            continue;
        last = name->party;
        uint32_t *count = &votes[last->index];
        bool invited = (at < invitation && !sy_possessive_at(document, name->range.token_end)) ||
                       gives_interview(document, name);
        people += !*count;
        *count += at < invitation && headed     ? 2 * INVITED
                  : invited && *count < INVITED ? INVITED
                                                : 1;
        invitation = 0;
        if (!best || *count > votes[best->index])
            best = last;
    }
    return best && (people == 1 || votes[best->index] >= INVITED) ? best : NULL;
}
