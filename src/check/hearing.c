/* For whom a response counts. */
#include "check/answers.h"

enum { LONGEST_TITLE = 5 };

static bool is_mentioned(const sy_draft *draft, const sy_party *party, uint32_t from, uint32_t to) {
    for (uint32_t at = SY_MAX(from, to - SY_MIN(to, 2 * SY_REACH)); party && at < to; at++)
        if (sy_party_meant(draft->document, at) == party)
            return true;
    return false;
}

/* Once a paragraph has opened on something else, "a spokeswoman" or "its director" belongs to that.
 */
static bool is_in_view(const sy_draft *draft, const sy_accusation *accusation, uint32_t at) {
    uint32_t start = sy_paragraph_at(draft->document, at).token_start;
    return start <= accusation->blame.mention ||
           draft->tokens[start].sentence == draft->tokens[at].sentence ||
           sy_fits(draft->document, SY_REPLIES_THE_FIRM, at) ||
           is_mentioned(draft, accusation->accused, start, at);
}

/* An unfamiliar firm is often tagged as a person. */
static bool may_be_a_body(const sy_draft *draft, const sy_party *party) {
    return party->type != SY_ENTITY_PERSON ||
           (!party->leaning &&
            sy_lookup(SY_LEX_GIVEN_NAMES, draft->tokens[party->words.token_start].word) < 0);
}

static bool could_mean(const sy_draft *draft, uint32_t pronoun, const sy_party *party) {
    if (sy_fits(draft->document, SY_REPLIES_IMPERSONAL, pronoun))
        return may_be_a_body(draft, party);
    return party->type == SY_ENTITY_PERSON &&
           sy_fits(draft->document, SY_REPLIES_PERSONAL, pronoun) &&
           party->leaning * (sy_fits(draft->document, SY_REPLIES_SHE, pronoun) ? 1 : -1) >= 0;
}

/* "Ruiz is accused of theft. He could not be reached." The pronoun is the accused, unless the
 * analysis has found it someone who is just as near. */
static const sy_party *party_replying(const sy_draft *draft, const sy_party *meant, uint32_t at,
                                      sy_response given) {
    const sy_accusation *last = sy_just_made(draft, at);
    if (!last || !could_mean(draft, at, last->accused))
        return meant;
    uint32_t accused = sy_first_appositive(draft->tree, last->blame.mention);
    uint32_t subject = sy_subject(draft->tree, sy_root(draft->tree, accused));
    if (subject == accused || sy_party_at(draft->document, subject) == last->accused)
        return last->accused;
    uint32_t start = sy_near(draft, accused).token_start;
    return given.remark || is_mentioned(draft, meant, start, at) ? meant : last->accused;
}

/* For whoever was last accused before a word that stands in for a name. "She" is no company, and
 * "it" no person. */
static void hear_last_accused(sy_hearing *h, uint32_t at, sy_response given) {
    const sy_accusation *all = h->draft->accusations.items;
    uint32_t count = sy_accusations_before(h->draft, at);
    for (uint32_t i = count; i-- > 0 && all[i].blame.predicate == all[count - 1].blame.predicate;)
        if (is_in_view(h->draft, &all[i], at) &&
            (!sy_fits(h->draft->document, SY_REPLIES_PRONOUN, at) ||
             could_mean(h->draft, at, all[i].accused)))
            sy_hear(h, all[i].accused->index, given);
}

static bool is_in_charge(const sy_draft *draft, const sy_party *party) {
    return party->principal && sy_contains(draft, SY_REPLIES_BOSS, party->role);
}

/* A party, and whomever it speaks for. False if that leads to nobody named. */
static bool hear_party(sy_hearing *h, const sy_party *party, sy_response given) {
    enum { MOST_STEPS = 3 }; /* "a lawyer for the sheriff's office" */
    const sy_draft *draft = h->draft;
    bool named = false;

    for (int step = 0; party && step < MOST_STEPS; step++) {
        given.remark &=
            !sy_contains(draft, SY_REPLIES_LAWYER, sy_named(party) ? party->role : party->words);
        sy_hear(h, party->index, given);
        for (uint32_t i = 0; i < party->members.count; i++)
            sy_hear(h, party->members.items[i]->index, given);
        named = sy_named(party) || party->members.count;
        bool staff = !given.remark && party->plural; /* "officials did not return calls" */
        party = party->represents || staff || is_in_charge(draft, party) ? party->principal : NULL;
    }
    return named;
}

static void hear_government(sy_hearing *h, sy_range words, sy_response given) {
    for (uint32_t at = words.token_start; h->governments.count && at < words.token_end; at++) {
        int32_t country = sy_map_get(&h->governments, sy_government_key(h->draft, at), SAYSO_NONE);
        if (country != SAYSO_NONE && sy_entity_at(h->draft->document, at))
            sy_hear(h, (uint32_t)country, given);
    }
}

/* "Sunline" for "Sunline Staffing", where the analysis has kept the two apart. */
static void hear_short_name(sy_hearing *h, uint32_t head, sy_response given) {
    if (!sy_fits(h->draft->document, SY_REPLIES_ONE_WORD_NAME, head))
        return;
    int32_t body = sy_map_get(&h->short_names, h->draft->tokens[head].word, SAYSO_NONE);
    if (body != SAYSO_NONE)
        sy_hear(h, (uint32_t)body, given);
}

/* "Ruiz", "her office", "nobody at Kestrel", "a spokesman". A hidden source answers for nobody: to
 * set its words beside a name would hint at who it is. */
static void hear_phrase(sy_hearing *h, const sy_party *party, uint32_t head, sy_response given) {
    const sy_document *document = h->draft->document;
    if (party && party->source != SAYSO_NONE && h->draft->speakers[party->source].hidden)
        return;
    party = party_replying(h->draft, party, head, given);
    bool open = !hear_party(h, party, given) &&
                (!party || party->kind == SAYSO_KIND_ORGANIZATION || party->represents);
    uint32_t at = sy_first_appositive(&document->tree, head);
    for (sy_hit deputy; at < document->tree.count; at = sy_next_appositive(&document->tree, at)) {
        if (sy_match_at(&document->tree, SY_REPLIES_DEPUTY, at, &deputy)) {
            head = sy_captured(&deputy, SY_REPLIES_OWNER);
            const sy_party *owner =
                party_replying(h->draft, sy_party_meant(document, head), head, given);
            open = !hear_party(h, owner, given) &&
                   !(party && party->principal && sy_named(party->principal));
        }
    }
    if (open && sy_fits(document, SY_REPLIES_STAND_IN, head))
        hear_last_accused(h, head, given);
    if (party)
        hear_government(h, party->words, given);
    hear_short_name(h, head, given);
}

static bool is_spoken_for(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *via = sy_source_at(draft, statement->via);
    return via &&
           (via->party->represents || via->party->outlet || via->sector == SAYSO_SECTOR_JUSTICE);
}

/* "Superintendent Ana Ruiz said the district had followed the law" puts the district's side, though
 * nothing says whose superintendent she is. */
static void hear_defence(sy_hearing *h, const sy_statement *statement, sy_response given) {
    const sy_draft *draft = h->draft;
    const sy_source *source = sy_source_at(draft, statement->speaker);
    if (!source || !statement->content.count || !sy_informs(statement) ||
        !sy_contains(draft, SY_REPLIES_BOSS, source->party->role))
        return;
    uint32_t verb = sy_range_head(draft->tree, statement->content.items[0]);
    const sy_party *defended = sy_party_at(draft->document, sy_subject(draft->tree, verb));
    if (defended && defended->type != SY_ENTITY_PERSON && !source->party->principal &&
        !draft->speakers[statement->speaker].hidden)
        sy_hear(h, defended->index, given);
}

/* "Sheriff Dan Mabry" of "the Sheriff's Office", and "hospital officials" of "Elm Grove Hospital".
 */
static bool is_called_after(const sy_draft *draft, const sy_party *speaker, const sy_party *body) {
    sy_range title = sy_named(speaker) ? speaker->role : speaker->words;
    if (sy_range_empty(title) || (!sy_named(speaker) && sy_length(title) < 2))
        return false;
    uint32_t word = title.token_end - (sy_named(speaker) ? 1 : 2);
    for (uint32_t at = body->words.token_start; at < body->words.token_end; at++)
        if (draft->tokens[at].word == draft->tokens[word].word && sy_is_noun(draft->tree, at))
            return true;
    return false;
}

/* In the next sentence, or at the start of the next paragraph. */
static bool follows_at_once(const sy_draft *draft, const sy_accusation *accusation, uint32_t at) {
    return sy_just_made(draft, at) == accusation ||
           sy_paragraph_at(draft->document, accusation->blame.mention).token_end == at;
}

/* Though nothing says whose they are, the defence speaks for whoever was last accused, and a boss
 * for the body that just was. So does anyone who at once "denies it". */
static void hear_unattached(sy_hearing *h, const sy_statement *statement, sy_response given) {
    const sy_draft *draft = h->draft;
    const sy_source *source = sy_source_at(draft, statement->speaker);
    if (!source || draft->speakers[statement->speaker].hidden ||
        (source->party->principal && sy_named(source->party->principal)))
        return;
    uint32_t at = sy_statement_handle(statement).token_start;
    uint32_t count = sy_accusations_before(draft, at);
    const sy_accusation *last = count ? &draft->accusations.items[count - 1] : NULL;
    if (!last || (last->statement && last->statement->speaker == statement->speaker))
        return;
    if (sy_contains(draft, SY_REPLIES_DEFENCE, sy_around(draft->document, at, LONGEST_TITLE)))
        sy_hear(h, last->accused->index, (sy_response){given.reply, given.words});
    bool next = follows_at_once(draft, last, given.words.token_start);
    bool its_own = last->accused->type != SY_ENTITY_PERSON &&
                   (is_called_after(draft, source->party, last->accused) ||
                    (next && sy_contains(draft, SY_REPLIES_BOSS, source->party->role)));
    bool rebuts =
        sy_contains(draft, SY_REPLIES_DENIES_IT, given.words) ||
        (source->party->represents && sy_contains(draft, SY_REPLIES_THE_ACCUSATION, given.words));
    if (its_own || (next && rebuts && !h->parties[source->party->index].accusations))
        sy_hear(h, last->accused->index, given);
}

/* "A lawyer for the company and Mr Pike" speaks for the body that was last accused, too. */
static void hear_joint_client(sy_hearing *h, const sy_statement *statement, sy_response given) {
    enum { MOST_LOOKED_AT = 8 };
    const sy_draft *draft = h->draft;
    if (!sy_contains(draft, SY_REPLIES_JOINT_CLIENT, given.words))
        return;
    uint32_t count = sy_accusations_before(draft, sy_statement_handle(statement).token_start);
    for (uint32_t i = count; i-- > count - SY_MIN(count, MOST_LOOKED_AT);) {
        if (may_be_a_body(draft, draft->accusations.items[i].accused)) {
            sy_hear(h, draft->accusations.items[i].accused->index,
                    (sy_response){given.reply, given.words});
            return;
        }
    }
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
    /* What an accuser recalls the party saying is a part of the accusation. */
    if (statement->nested && given.remark && !is_spoken_for(draft, statement))
        return;
    if (statement->speaker == SAYSO_NONE && sy_range_empty(statement->source) && !given.remark)
        hear_last_accused(h, at, given);
    hear_defence(h, statement, given);
    hear_unattached(h, statement, given);
    hear_joint_client(h, statement, given);
    for (uint32_t n = 0; n <= statement->co_speakers.count; n++) {
        const sy_source *source = sy_source_at(draft, sy_nth_speaker(statement, n));
        uint32_t head = n ? SY_NO_TOKEN : sy_range_head(draft->tree, statement->source);
        hear_phrase(h, source ? source->party : NULL, head, given);
    }
}

/* ---- What is no statement ---- */

static void close_case(sy_hearing *h, uint32_t head, uint32_t at, bool decided) {
    const sy_draft *draft = h->draft;
    const sy_party *party = sy_party_at(draft->document, head);
    if (!party)
        party = sy_party_at(draft->document, sy_next_appositive(draft->tree, head));
    uint32_t before = sy_accusations_before(draft, at);
    if (!party && before && sy_fits(draft->document, SY_REPLIES_STAND_IN, head))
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
        if (sy_party_at(document, at) || sy_fits(document, SY_REPLIES_STAND_IN, at))
            hear_phrase(h, sy_party_meant(document, at), at, given);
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
        hear_phrase(h, sy_party_meant(draft->document, party), party, given);
}

/* A firm and whoever runs it answer for each other. In "Kestrel and its owner" the firm is the
 * party that was accused just before, of the same thing. */
static void share_with_firm(sy_hearing *h, const sy_accusation *accusation) {
    const sy_party *boss = accusation->accused, *firm = boss->principal;
    if (!firm && accusation > h->draft->accusations.items &&
        accusation[-1].blame.predicate == accusation->blame.predicate)
        firm = accusation[-1].accused;
    if (!firm || firm->type == SY_ENTITY_PERSON ||
        !sy_contains(h->draft, SY_REPLIES_BOSS, boss->role))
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
