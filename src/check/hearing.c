#include "check/hearing.h"

/* The chance that a remark needs to count as an answer, by how much else ties it to the accusation.
 * Someone who is heard at length has had their say, on whatever subject. */
static const float LEAST_CHANCES[] = {0.9F, 0.5F, 0.1F, 0.01F};
enum { MANY_REMARKS = 4, STEM = 4, PARAGRAPHS_TO_ANSWER = 2, DESCRIPTION = 5 };

typedef struct {
    sy_draft *draft;
    sy_standing *parties;
    int32_t speaker;    /* of the statement that is being heard, or SAYSO_NONE */
    sy_map accusers;    /* a party's index with each source that says what it did */
    sy_map topics;      /* a party's index with each lemma of what it is accused of */
    sy_map accused_in;  /* a party's index with each sentence that says outright what it did */
    sy_map awaited;     /* a party's index with each paragraph where a reader expects its answer */
    sy_map governments; /* the key of each accused country, to its party's index */
} hearing;

/* What was said or done, and in which sentence. */
typedef struct {
    sayso_reply reply;
    sy_range words;
    bool remark; /* it may be about something else */
} response;

static bool is_topical(const sy_tree *tree, uint32_t at) {
    return (sy_is_noun(tree, at) || sy_is_verb(tree, at)) && !tree->nodes[at].entity &&
           !sy_match_at(tree, SY_REPLIES_EMPTY_WORD, at, NULL);
}

/* Countries answer under many names: "Russia", "Moscow", "the Russian embassy". */
static uint64_t government_key(const sy_draft *draft, uint32_t at) {
    const sy_token *token = &draft->tokens[at];
    sy_match seat = sy_lookup_phrase(SY_LEX_SEATS_OF_POWER, draft->text,
                                     (sy_range){at, sy_near(draft, at).token_end});
    return seat.length ? (uint64_t)seat.value
                       : sy_word(draft->text->bytes + token->byte_start,
                                 SY_MIN(STEM, token->byte_end - token->byte_start));
}

static void note_accusation(hearing *h, const sy_accusation *accusation) {
    sy_draft *draft = h->draft;
    uint32_t index = accusation->accused->index;
    const sy_entity *name = sy_entity_at(draft->document, accusation->blame.mention);
    h->parties[index].accusations++;
    if (!h->parties[index].first && !sy_holds(draft->headline, accusation->blame.mention))
        h->parties[index].first = accusation->blame.mention;
    for (uint32_t i = 0; i <= PARAGRAPHS_TO_ANSWER; i++)
        sy_map_put(&draft->scratch, &h->awaited,
                   sy_hash_join(index, draft->tokens[accusation->blame.mention].paragraph + i),
                   true);
    for (uint32_t at = accusation->blame.predicate; at < accusation->words.token_end; at++)
        if (is_topical(draft->tree, at))
            sy_map_put(&draft->scratch, &h->topics, sy_hash_join(index, sy_lemma(draft->tree, at)),
                       true);
    if (accusation->blame.kind == SY_BLAME_STATED)
        sy_map_put(&draft->scratch, &h->accused_in,
                   sy_hash_join(index, draft->tokens[accusation->blame.mention].sentence), true);
    const sy_statement *said = accusation->statement;
    if (accusation->blame.kind == SY_BLAME_STATED && said && said->speaker != SAYSO_NONE &&
        said == draft->content_of[accusation->blame.predicate])
        sy_map_put(&draft->scratch, &h->accusers, sy_hash_join(index, (uint64_t)said->speaker),
                   true);
    if (name && accusation->accused->type == SY_ENTITY_PLACE)
        sy_map_put(&draft->scratch, &h->governments, government_key(draft, name->range.token_start),
                   (int32_t)index);
    if (accusation->status == SAYSO_ACCUSATION_FINDING) {
        h->parties[index].decided = true;
        h->parties[index].closed = sy_near(draft, accusation->blame.predicate);
    }
}

/* ---- What counts as an answer ---- */

/* How many accusations come before a token. */
static uint32_t count_before(const sy_draft *draft, uint32_t at) {
    uint32_t low = 0;
    for (uint32_t high = draft->accusations.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (draft->accusations.items[middle].blame.mention < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The last accusation before a token, if it is in the same sentence or the one before. */
static const sy_accusation *just_made(const sy_draft *draft, uint32_t at) {
    uint32_t count = at < draft->tree->count ? count_before(draft, at) : 0;
    const sy_accusation *last = count ? &draft->accusations.items[count - 1] : NULL;
    return last && draft->tokens[at].sentence <= draft->tokens[last->blame.mention].sentence + 1
               ? last
               : NULL;
}

/* A remark is tied to an accusation by standing soon after it, by running straight on from it, and
 * by taking up one of its words. A long story may put the answer anywhere. */
static uint32_t count_ties(const hearing *h, uint32_t party, sy_range sentence) {
    const sy_draft *draft = h->draft;
    const sy_token *start = &draft->tokens[sentence.token_start];
    const sy_accusation *last = just_made(draft, sentence.token_start);
    bool runs_on = last && last->accused->index == party && !(start->flags & SY_STARTS_PARAGRAPH);
    bool on_topic = false;
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++)
        on_topic |= sy_map_get(&h->topics, sy_hash_join(party, sy_lemma(draft->tree, at)), false);
    bool awaited = sy_map_get(&h->awaited, sy_hash_join(party, start->paragraph), false);
    return (uint32_t)(awaited || !sy_is_simple(draft)) + 2 * runs_on + (on_topic && !runs_on);
}

/* A short story does not give the answer before the accusation. */
static bool is_too_soon(const hearing *h, uint32_t party, sy_range sentence) {
    return sy_is_simple(h->draft) && sentence.token_end <= h->parties[party].first;
}

static bool answers(const hearing *h, uint32_t party, sy_range sentence) {
    const sy_draft *draft = h->draft;
    if (sy_map_get(&h->accused_in,
                   sy_hash_join(party, draft->tokens[sentence.token_start].sentence), false))
        return false;
    if (sy_contains(draft, SY_REPLIES_ABOUT_THE_CASE, sentence))
        return true;
    /* A paragraph keeps to its subject and its occasion. */
    bool goes_on = h->parties[party].remarks &&
                   h->parties[party].remark_end == sentence.token_start &&
                   !(draft->tokens[sentence.token_start].flags & SY_STARTS_PARAGRAPH);
    if (goes_on || is_too_soon(h, party, sentence) ||
        sy_contains(draft, SY_REPLIES_ELSEWHERE, sentence))
        return false;
    return sy_answer_chance(draft->document, sentence) >=
           LEAST_CHANCES[count_ties(h, party, sentence)];
}

static void hear(hearing *h, uint32_t party, response given) {
    sy_standing *standing = &h->parties[party];
    if (!standing->accusations || given.reply <= standing->reply ||
        (h->speaker != SAYSO_NONE &&
         sy_map_get(&h->accusers, sy_hash_join(party, (uint64_t)h->speaker), false)))
        return;
    if (given.remark && !answers(h, party, given.words)) {
        standing->remarks += standing->remark_end != given.words.token_end;
        standing->remark_end = given.words.token_end;
        if (standing->remarks < MANY_REMARKS * (sy_is_simple(h->draft) ? 2 : 1))
            return;
    }
    standing->reply = given.reply;
    standing->reply_words = given.words;
}

/* ---- For whom it counts ---- */

static bool is_mentioned(const sy_draft *draft, const sy_party *party, uint32_t from, uint32_t to) {
    for (uint32_t at = SY_MAX(from, to - SY_MIN(to, 2 * SY_REACH)); party && at < to; at++)
        if (sy_party_meant(draft->document, at) == party)
            return true;
    return false;
}

/* Once a paragraph has opened on something else, "a spokeswoman" or "its director" belongs to that. */
static bool is_in_view(const sy_draft *draft, const sy_accusation *accusation, uint32_t at) {
    uint32_t start = sy_paragraph_at(draft->document, at).token_start;
    return start <= accusation->blame.mention ||
           draft->tokens[start].sentence == draft->tokens[at].sentence ||
           sy_fits(draft->document, SY_REPLIES_THE_FIRM, at) ||
           is_mentioned(draft, accusation->accused, start, at);
}

static bool could_mean(const sy_draft *draft, uint32_t pronoun, const sy_party *party) {
    if (sy_fits(draft->document, SY_REPLIES_IMPERSONAL, pronoun))
        return party->type != SY_ENTITY_PERSON;
    return party->type == SY_ENTITY_PERSON &&
           sy_fits(draft->document, SY_REPLIES_PERSONAL, pronoun) &&
           party->leaning * (sy_fits(draft->document, SY_REPLIES_SHE, pronoun) ? 1 : -1) >= 0;
}

/* "Ruiz is accused of theft. He could not be reached." The pronoun is the accused, unless the
 * analysis has found it someone who is just as near. */
static const sy_party *party_replying(const sy_draft *draft, const sy_party *meant, uint32_t at,
                                      response given) {
    const sy_accusation *last = just_made(draft, at);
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
static void hear_last_accused(hearing *h, uint32_t at, response given) {
    const sy_accusation *all = h->draft->accusations.items;
    uint32_t count = count_before(h->draft, at);
    for (uint32_t i = count; i-- > 0 && all[i].blame.predicate == all[count - 1].blame.predicate;)
        if (is_in_view(h->draft, &all[i], at) &&
            !sy_fits(h->draft->document,
                     all[i].accused->type == SY_ENTITY_PERSON ? SY_REPLIES_IMPERSONAL
                                                              : SY_REPLIES_PERSONAL,
                     at))
            hear(h, all[i].accused->index, given);
}

static bool is_in_charge(const sy_draft *draft, const sy_party *party) {
    return party->principal && sy_contains(draft, SY_REPLIES_BOSS, party->role);
}

/* A party, and whomever it speaks for. False if that leads to nobody named. */
static bool hear_party(hearing *h, const sy_party *party, response given) {
    enum { MOST_STEPS = 3 }; /* "a lawyer for the sheriff's office" */
    const sy_draft *draft = h->draft;
    bool named = false;

    for (int step = 0; party && step < MOST_STEPS; step++) {
        given.remark &=
            !sy_contains(draft, SY_REPLIES_LAWYER, sy_named(party) ? party->role : party->words);
        hear(h, party->index, given);
        for (uint32_t i = 0; i < party->members.count; i++)
            hear(h, party->members.items[i]->index, given);
        named = sy_named(party) || party->members.count;
        party = party->represents || is_in_charge(draft, party) ? party->principal : NULL;
    }
    return named;
}

static void hear_government(hearing *h, sy_range words, response given) {
    for (uint32_t at = words.token_start; h->governments.count && at < words.token_end; at++) {
        int32_t country = sy_map_get(&h->governments, government_key(h->draft, at), SAYSO_NONE);
        if (country != SAYSO_NONE && sy_entity_at(h->draft->document, at))
            hear(h, (uint32_t)country, given);
    }
}

/* "Ruiz", "her office", "nobody at Kestrel", "a spokesman". A hidden source answers for nobody: to
 * set its words beside a name would hint at who it is. */
static void hear_phrase(hearing *h, const sy_party *party, uint32_t head, response given) {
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
}

static bool is_spoken_for(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *via = sy_source_at(draft, statement->via);
    return via &&
           (via->party->represents || via->party->outlet || via->sector == SAYSO_SECTOR_JUSTICE);
}

/* "Superintendent Ana Ruiz said the district had followed the law" puts the district's side, though
 * nothing says whose superintendent she is. */
static void hear_defence(hearing *h, const sy_statement *statement, response given) {
    const sy_draft *draft = h->draft;
    const sy_source *source = sy_source_at(draft, statement->speaker);
    if (!source || !statement->content.count || !sy_informs(statement) ||
        !sy_contains(draft, SY_REPLIES_BOSS, source->party->role))
        return;
    uint32_t verb = sy_range_head(draft->tree, statement->content.items[0]);
    const sy_party *defended = sy_party_at(draft->document, sy_subject(draft->tree, verb));
    if (defended && defended->type != SY_ENTITY_PERSON && !source->party->principal &&
        !draft->speakers[statement->speaker].hidden)
        hear(h, defended->index, given);
}

/* "Sheriff Dan Mabry" of "the Calder County Sheriff's Office". */
static bool is_titled_after(const sy_draft *draft, const sy_party *person, const sy_party *body) {
    uint32_t title = sy_range_empty(person->role) ? SY_NO_TOKEN : person->role.token_end - 1;
    for (uint32_t at = body->words.token_start; at < body->words.token_end; at++)
        if (title != SY_NO_TOKEN && draft->tokens[at].word == draft->tokens[title].word)
            return true;
    return false;
}

/* The defence speaks for whoever was last accused, and a boss for the body that just was, though
 * nothing says whose they are. */
static void hear_unattached(hearing *h, const sy_statement *statement, response given) {
    const sy_draft *draft = h->draft;
    const sy_source *source = sy_source_at(draft, statement->speaker);
    if (!source || draft->speakers[statement->speaker].hidden ||
        (source->party->principal && sy_named(source->party->principal)))
        return;
    uint32_t at = sy_statement_handle(statement).token_start, count = count_before(draft, at);
    const sy_accusation *last = count ? &draft->accusations.items[count - 1] : NULL;
    if (!last || (last->statement && last->statement->speaker == statement->speaker))
        return;
    if (sy_contains(draft, SY_REPLIES_DEFENCE, sy_around(draft->document, at, DESCRIPTION)))
        hear(h, last->accused->index, (response){given.reply, given.words});
    else if (last->accused->type == SY_ENTITY_ORGANIZATION &&
             (is_titled_after(draft, source->party, last->accused) ||
              (just_made(draft, given.words.token_start) == last &&
               sy_contains(draft, SY_REPLIES_BOSS, source->party->role))))
        hear(h, last->accused->index, given);
}

static void hear_statement(hearing *h, const sy_statement *statement) {
    const sy_draft *draft = h->draft;
    uint32_t at = sy_statement_handle(statement).token_start;
    if (statement->mode != SAYSO_MODE_SAID ||
        sy_contains(draft, SY_REPLIES_ACCUSING, statement->cue))
        return;
    response given = {statement->stance == SAYSO_STANCE_UNREACHABLE ? SAYSO_REPLY_SOUGHT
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
    for (uint32_t n = 0; n <= statement->co_speakers.count; n++) {
        const sy_source *source = sy_source_at(draft, sy_nth_speaker(statement, n));
        uint32_t head = n ? SY_NO_TOKEN : sy_range_head(draft->tree, statement->source);
        hear_phrase(h, source ? source->party : NULL, head, given);
    }
}

/* ---- What is no statement ---- */

static void close_case(hearing *h, uint32_t head, uint32_t at, bool decided) {
    const sy_draft *draft = h->draft;
    const sy_party *party = sy_party_at(draft->document, head);
    if (!party)
        party = sy_party_at(draft->document, sy_next_appositive(draft->tree, head));
    uint32_t before = count_before(draft, at);
    if (!party && before && sy_fits(draft->document, SY_REPLIES_STAND_IN, head))
        party = draft->accusations.items[before - 1].accused;
    if (party && !h->parties[party->index].decided) {
        h->parties[party->index].decided = decided;
        h->parties[party->index].closed = sy_near(draft, at);
    }
}

/* "Messages were left at his home": whoever the sentence goes on to mention was sought. */
static void hear_approach(hearing *h, uint32_t at) {
    const sy_document *document = h->draft->document;
    response given = {SAYSO_REPLY_SOUGHT, sy_near(h->draft, at)};
    for (; at < given.words.token_end; at++)
        if (sy_party_at(document, at) || sy_fits(document, SY_REPLIES_STAND_IN, at))
            hear_phrase(h, sy_party_meant(document, at), at, given);
}

static void read_outcome(hearing *h, uint32_t at) {
    const sy_draft *draft = h->draft;
    sy_hit hit;
    if (!sy_match_at(draft->tree, SY_OUTCOMES, at, &hit))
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
    response given = {hit.pattern == SY_OUTCOMES_SOUGHT ? SAYSO_REPLY_SOUGHT : SAYSO_REPLY_ANSWERED,
                      sy_near(draft, at)};
    for (; party != SY_NO_TOKEN; party = sy_next_conjunct(draft->tree, party))
        hear_phrase(h, sy_party_meant(draft->document, party), party, given);
}

/* A firm and whoever runs it answer for each other. In "Kestrel and its owner" the firm is the
 * party that was accused just before, of the same thing. */
static void share_with_firm(hearing *h, const sy_accusation *accusation) {
    const sy_party *boss = accusation->accused, *firm = boss->principal;
    if (!firm && accusation > h->draft->accusations.items &&
        accusation[-1].blame.predicate == accusation->blame.predicate)
        firm = accusation[-1].accused;
    if (!firm || firm->type == SY_ENTITY_PERSON ||
        !sy_contains(h->draft, SY_REPLIES_BOSS, boss->role))
        return;
    const sy_standing *own = &h->parties[boss->index], *firms = &h->parties[firm->index];
    hear(h, boss->index, (response){firms->reply, firms->reply_words});
    hear(h, firm->index, (response){own->reply, own->reply_words});
}

sy_standing *sy_hear_parties(sy_draft *draft) {
    const sy_document *document = draft->document;
    hearing h = {draft, SY_NEW(&draft->scratch, sy_standing, sy_party_count(document)), SAYSO_NONE};
    if (!h.parties)
        return NULL;
    for (uint32_t i = 0; i < draft->accusations.count; i++)
        note_accusation(&h, &draft->accusations.items[i]);
    for (uint32_t i = 0; i < document->statements.count; i++) {
        h.speaker = document->statements.items[i].speaker;
        hear_statement(&h, &document->statements.items[i]);
    }
    h.speaker = SAYSO_NONE;
    for (uint32_t at = 0; at < draft->tree->count; at++)
        read_outcome(&h, at);
    for (uint32_t i = 0; i < draft->accusations.count; i++)
        share_with_firm(&h, &draft->accusations.items[i]);
    return h.parties;
}
