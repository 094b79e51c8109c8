/* The last look for a reply, before a party is reported as unheard. */
#include "check/answers.h"

static const float SURE_OF_ATTEMPT = 0.8F, SURE_OF_ANSWER = 0.93F;
enum { MOST_READ = 6, MOST_SENTENCES = 40 };

/* Whom a sentence speaks of. */
typedef struct {
    bool party, other_accused, other_name, hidden;
} company;

static company company_in(const sy_draft *draft, const sy_standing *parties, const sy_party *party,
                          sy_range sentence) {
    company found = {0};
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++) {
        const sy_party *meant = sy_party_meant(draft->document, at);
        const sy_statement *said = draft->content_of[at];
        bool other = meant && meant != party && sy_entity_at(draft->document, at);
        found.party |= meant && (meant == party || meant->principal == party);
        found.other_accused |= other && parties[meant->index].accusations;
        found.other_name |= other && meant->type != SY_ENTITY_PLACE && !meant->outlet;
        found.hidden |=
            said && said->speaker != SAYSO_NONE && draft->speakers[said->speaker].hidden;
    }
    return found;
}

/* Anyone's words on the case can pass for an answer. They count where they speak of the party, or
 * run straight on from the accusation in a new voice. */
static bool may_answer(const sy_draft *draft, const sy_accusation *last, sy_range sentence,
                       bool runs_on, company found) {
    const sy_statement *said = draft->cited_in[draft->tokens[sentence.token_start].sentence];
    const sy_source *source = said ? sy_source_at(draft, said->speaker) : NULL;
    if (!source || (last->statement && last->statement->speaker == said->speaker))
        return false;
    const sy_party *principal = source->party->principal;
    if (principal && sy_named(principal) && principal != last->accused)
        return false;
    return found.party || (runs_on && last->status != SAYSO_ACCUSATION_ASSERTION);
}

static sayso_reply reply_in(sy_draft *draft, const sy_standing *parties, const sy_party *party,
                            sy_range sentence, uint32_t *read) {
    uint32_t before = sy_accusations_before(draft, sentence.token_start);
    if (!before || before != sy_accusations_before(draft, sentence.token_end))
        return SAYSO_REPLY_NONE;
    const sy_accusation *last = &draft->accusations.items[before - 1];
    const sy_token *start = &draft->tokens[sentence.token_start];
    bool follows = last->accused == party && sy_just_made(draft, sentence.token_start);
    bool runs_on = follows && !(start->flags & SY_STARTS_PARAGRAPH);
    company found = company_in(draft, parties, party, sentence);
    bool may_be_sought = found.party || (follows && !found.other_name);
    bool may_be_answered = may_answer(draft, last, sentence, runs_on, found);
    if (found.hidden || found.other_accused || !(may_be_sought || may_be_answered) ||
        sy_contains(draft, SY_REPLIES_ELSEWHERE, sentence))
        return SAYSO_REPLY_NONE;
    ++*read;
    sy_reply_chances chances =
        sy_weigh_response(draft->reader, parties[party->index].surest->blame.mention, sentence);
    if (may_be_sought && chances.declined + chances.sought >= SURE_OF_ATTEMPT)
        return chances.declined > chances.sought ? SAYSO_REPLY_DECLINED : SAYSO_REPLY_SOUGHT;
    return may_be_answered && 1 - chances.other >= SURE_OF_ANSWER ? SAYSO_REPLY_ANSWERED
                                                                  : SAYSO_REPLY_NONE;
}

/* A source whose name is withheld never replies for anyone. */
void sy_search_for_reply(sy_draft *draft, sy_standing *parties, const sy_party *party) {
    sy_standing *standing = &parties[party->index];
    uint32_t first = draft->tokens[standing->first].sentence, read = 0;
    uint32_t end = SY_MIN(draft->text->sentences.count, first + MOST_SENTENCES);
    for (uint32_t i = first + 1; i < end && read < MOST_READ && !standing->reply; i++) {
        standing->reply_words = sy_near(draft, draft->text->sentences.items[i].token_start);
        standing->reply = reply_in(draft, parties, party, standing->reply_words, &read);
    }
}
