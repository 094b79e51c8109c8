/* Finds each response in a draft, and what became of each case. */
#include "check/deputies.h"

static bool is_spoken_for(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *via = sy_source_at(draft, statement->via);
    return via &&
           (via->party->represents || via->party->outlet || via->sector == SAYSO_SECTOR_JUSTICE);
}

/* A source's words are often taken to run on, so only its own sentence is sure to be its account.
 */
static bool is_told_by(const sy_draft *draft, const sy_statement *statement, uint32_t at) {
    return statement && sy_informs(statement) &&
           (draft->tokens[at].quote_depth ||
            sy_holds(sy_near(draft, at), sy_statement_handle(statement).token_start));
}

static void hear_statement(sy_hearing *h, const sy_statement *statement) {
    const sy_draft *draft = h->draft;
    uint32_t at = sy_statement_handle(statement).token_start;
    if (statement->mode != SAYSO_MODE_SAID ||
        sy_contains(draft, SY_REPLIES_ACCUSING, statement->cue))
        return;
    sy_response given = {statement->stance == SAYSO_STANCE_UNREACHABLE ? SAYSO_REPLY_SOUGHT
                         : statement->stance == SAYSO_STANCE_DECLINES  ? SAYSO_REPLY_DECLINED
                                                                       : SAYSO_REPLY_ANSWERED,
                         sy_near(draft, at),
                         sy_informs(statement) && statement->stance != SAYSO_STANCE_DENIES};
    /* What an accuser recalls the party saying, or ignoring, is a part of the accusation. */
    if (statement->nested && !is_spoken_for(draft, statement) &&
        (given.remark ||
         (given.reply == SAYSO_REPLY_SOUGHT &&
          is_told_by(draft, &draft->document->statements.items[statement->within], at))))
        return;
    given.remark |= sy_contains(draft, SY_REPLIES_OTHER_SUBJECT, given.words);
    if (statement->speaker == SAYSO_NONE && sy_range_empty(statement->source) && !given.remark)
        sy_hear_last_accused(h, at, given);
    sy_hear_unattached(h, statement, given);
    for (uint32_t n = 0; n <= statement->co_speakers.count; n++) {
        const sy_source *source = sy_source_at(draft, sy_nth_speaker(statement, n));
        uint32_t head = n ? SY_NO_TOKEN : sy_range_head(draft->tree, statement->source);
        sy_hear_phrase(h, source ? source->party : NULL, head, given);
    }
}

/* ---- What is no statement ---- */

static bool is_stand_in(const sy_draft *draft, uint32_t at) {
    return sy_fits(draft->document, SY_DEPUTIES_PERSON, at) ||
           sy_fits(draft->document, SY_DEPUTIES_BODY, at) ||
           sy_fits(draft->document, SY_DEPUTIES_ANYONE, at);
}

static void close_case(sy_hearing *h, uint32_t head, uint32_t at, bool decided) {
    const sy_draft *draft = h->draft;
    const sy_party *party = sy_party_at(draft->document, head);
    if (!party)
        party = sy_party_at(draft->document, sy_next_appositive(draft->tree, head));
    uint32_t before = sy_accusations_before(draft, at);
    if (!party && before && is_stand_in(draft, head))
        party = draft->accusations.items[before - 1].accused;
    if (party && !h->parties[party->index].decided) {
        h->parties[party->index].decided = decided;
        h->parties[party->index].closed = sy_near(draft, at);
    }
}

/* "Messages were left at his home": whoever the sentence goes on to mention was sought. */
static void hear_approach(sy_hearing *h, uint32_t at) {
    const sy_document *document = h->draft->document;
    sy_response given = {SAYSO_REPLY_SOUGHT, sy_near(h->draft, at)};
    for (; at < given.words.token_end; at++)
        if (sy_party_at(document, at) || is_stand_in(h->draft, at))
            sy_hear_phrase(h, sy_party_meant(document, at), at, given);
}

static void read_outcome(sy_hearing *h, uint32_t at) {
    const sy_draft *draft = h->draft;
    sy_hit hit;
    if (!sy_match_at(draft->tree, SY_OUTCOMES, at, &hit))
        return;
    /* In "denied them water" the verb is a part of the wrong. */
    const sy_accusation *last = sy_just_made(draft, at);
    if (hit.pattern == SY_OUTCOMES_ANSWERED && last && last->blame.kind == SY_BLAME_STATED &&
        last->blame.predicate == at)
        return;
    if (hit.pattern == SY_OUTCOMES_ANSWERED &&
        sy_contains(draft, SY_REPLIES_OTHER_SUBJECT, sy_near(draft, at)))
        return;
    /* Only the newsroom's own attempts count. */
    if ((hit.pattern == SY_OUTCOMES_APPROACH || hit.pattern == SY_OUTCOMES_SOUGHT) &&
        is_told_by(draft, draft->content_of[at], at))
        return;
    if (hit.pattern == SY_OUTCOMES_APPROACH) {
        hear_approach(h, at);
        return;
    }
    uint32_t party = sy_captured(&hit, SY_OUTCOMES_PARTY);
    party = party == SY_NO_TOKEN ? sy_subject(draft->tree, sy_clause_verb(draft->tree, at))
                                 : sy_phrase_head(draft->tree, party);
    if (hit.pattern == SY_OUTCOMES_DECIDED || hit.pattern == SY_OUTCOMES_PAST_ASKING) {
        close_case(h, party, at, hit.pattern == SY_OUTCOMES_DECIDED);
        return;
    }
    sy_response given = {hit.pattern == SY_OUTCOMES_SOUGHT ? SAYSO_REPLY_SOUGHT
                                                           : SAYSO_REPLY_ANSWERED,
                         sy_near(draft, at)};
    for (; party != SY_NO_TOKEN; party = sy_next_conjunct(draft->tree, party))
        sy_hear_phrase(h, sy_party_meant(draft->document, party), party, given);
}

/* A firm and whoever runs it answer for each other. In "Kestrel and its owner" the firm is the
 * party that was accused just before, of the same thing. */
static void share_with_firm(sy_hearing *h, const sy_accusation *accusation) {
    const sy_party *boss = accusation->accused, *firm = boss->principal;
    if (!firm && accusation > h->draft->accusations.items &&
        accusation[-1].blame.predicate == accusation->blame.predicate)
        firm = accusation[-1].accused;
    if (!firm || firm->type == SY_ENTITY_PERSON ||
        !sy_contains(h->draft, SY_DEPUTIES_BOSS, boss->role))
        return;
    const sy_standing *own = &h->parties[boss->index], *firms = &h->parties[firm->index];
    sy_hear(h, boss->index, (sy_response){firms->reply, firms->reply_words});
    sy_hear(h, firm->index, (sy_response){own->reply, own->reply_words});
}

sy_standing *sy_hear_parties(sy_draft *draft) {
    const sy_document *document = draft->document;
    sy_hearing h = {draft, SY_NEW(&draft->scratch, sy_standing, sy_party_count(document)),
                    SAYSO_NONE};
    if (!h.parties)
        return NULL;
    for (uint32_t i = 0; i < draft->accusations.count; i++)
        sy_note_accusation(&h, &draft->accusations.items[i]);
    for (uint32_t i = 0; i < document->statements.count; i++) {
        h.speaker = document->statements.items[i].speaker;
        hear_statement(&h, &document->statements.items[i]);
    }
    for (uint32_t at = 0; at < draft->tree->count; at++) {
        h.speaker = draft->content_of[at] ? draft->content_of[at]->speaker : SAYSO_NONE;
        read_outcome(&h, at);
    }
    h.speaker = SAYSO_NONE;
    for (uint32_t i = 0; i < draft->accusations.count; i++)
        share_with_firm(&h, &draft->accusations.items[i]);
    return h.parties;
}
