#include "check/hearing.h"

/* A remark that takes up a word of the accusation needs less to count as an answer. Someone who is
 * heard at length has had their say, on whatever subject. */
static const float LEAST_CHANCE = 0.5F, LEAST_CHANCE_ON_TOPIC = 0.1F;
enum { MANY_REMARKS = 4, STEM = 4 };

typedef struct {
    sy_draft *draft;
    sy_standing *parties;
    sy_map topics;      /* a party's index with each lemma of what it is accused of */
    sy_map accused_in;  /* a party's index with each sentence that says outright what it did */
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
    for (uint32_t at = accusation->blame.predicate; at < accusation->words.token_end; at++)
        if (is_topical(draft->tree, at))
            sy_map_put(&draft->scratch, &h->topics, sy_hash_join(index, sy_lemma(draft->tree, at)),
                       true);
    if (accusation->blame.kind == SY_BLAME_STATED && !accusation->statement)
        sy_map_put(&draft->scratch, &h->accused_in,
                   sy_hash_join(index, draft->tokens[accusation->blame.mention].sentence), true);
    if (name && accusation->accused->type == SY_ENTITY_PLACE)
        sy_map_put(&draft->scratch, &h->governments, government_key(draft, name->range.token_start),
                   (int32_t)index);
    if (accusation->status == SAYSO_ACCUSATION_FINDING) {
        h->parties[index].decided = true;
        h->parties[index].closed = sy_near(draft, accusation->blame.predicate);
    }
}

/* ---- What counts as an answer ---- */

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
    if (goes_on || sy_contains(draft, SY_REPLIES_ELSEWHERE, sentence))
        return false;
    bool on_topic = false;
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++)
        on_topic |= sy_map_get(&h->topics, sy_hash_join(party, sy_lemma(draft->tree, at)), false);
    return sy_answer_chance(draft->document, sentence) >=
           (on_topic ? LEAST_CHANCE_ON_TOPIC : LEAST_CHANCE);
}

static void hear(hearing *h, uint32_t party, response given) {
    sy_standing *standing = &h->parties[party];
    if (!standing->accusations || given.reply <= standing->reply)
        return;
    if (given.remark && !answers(h, party, given.words)) {
        standing->remarks += standing->remark_end != given.words.token_end;
        standing->remark_end = given.words.token_end;
        if (standing->remarks < MANY_REMARKS)
            return;
    }
    standing->reply = given.reply;
    standing->reply_words = given.words;
}

/* ---- For whom it counts ---- */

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

/* For whoever was last accused before a word that stands in for a name. "She" is no company, and
 * "it" no person. */
static void hear_last_accused(hearing *h, uint32_t at, response given) {
    const sy_accusation *all = h->draft->accusations.items;
    uint32_t count = count_before(h->draft, at);
    for (uint32_t i = count; i-- > 0 && all[i].blame.predicate == all[count - 1].blame.predicate;)
        if (all[i].accused->type == SY_ENTITY_PERSON
                ? !sy_fits(h->draft->document, SY_REPLIES_IMPERSONAL, at)
                : !sy_fits(h->draft->document, SY_REPLIES_PERSONAL, at))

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
    bool open = !hear_party(h, party, given) &&
                (!party || party->kind == SAYSO_KIND_ORGANIZATION || party->represents);
    uint32_t at = sy_first_appositive(&document->tree, head);
    for (sy_hit deputy; at < document->tree.count; at = sy_next_appositive(&document->tree, at)) {
        if (sy_match_at(&document->tree, SY_REPLIES_DEPUTY, at, &deputy)) {
            head = sy_captured(&deputy, SY_REPLIES_OWNER);
            open = !hear_party(h, sy_party_meant(document, head), given) &&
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

static void read_outcome(hearing *h, uint32_t at) {
    const sy_draft *draft = h->draft;
    sy_hit hit;
    if (!sy_match_at(draft->tree, SY_OUTCOMES, at, &hit))
        return;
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
    hearing h = {draft, SY_NEW(&draft->scratch, sy_standing, sy_party_count(document))};
    if (!h.parties)
        return NULL;
    for (uint32_t i = 0; i < draft->accusations.count; i++)
        note_accusation(&h, &draft->accusations.items[i]);
    for (uint32_t i = 0; i < document->statements.count; i++)
        hear_statement(&h, &document->statements.items[i]);
    for (uint32_t at = 0; at < draft->tree->count; at++)
        read_outcome(&h, at);
    for (uint32_t i = 0; i < draft->accusations.count; i++)
        share_with_firm(&h, &draft->accusations.items[i]);
    return h.parties;
}
