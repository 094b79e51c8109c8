#include "check/deputies.h"

#include "text/numbers.h"

enum { LONGEST_TITLE = 8, MOST_LOOKED_AT = 8, PARAGRAPHS_BACK = 2, SENTENCES_TO_REJOIN = 6 };

/* ---- Words that stand in for the accused ---- */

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

static bool has_noun(const sy_draft *draft, sy_range words, uint32_t noun) {
    for (uint32_t at = words.token_start; at < words.token_end; at++)
        if (sy_is_noun(draft->tree, at) && sy_lemma(draft->tree, at) == sy_lemma(draft->tree, noun))
            return true;
    return false;
}

/* "Sunline" after "Sunline Staffing", and "the founders" after "founders Ana Ruiz and Tom Vale". */
static bool is_short_for(const sy_draft *draft, uint32_t word, const sy_accusation *accusation) {
    const sy_party *accused = accusation->accused;
    const sy_entity *name = sy_entity_at(draft->document, word);
    if (name || sy_capital_at(draft->document, word))
        return (!name || sy_length(name->range) == 1) && may_be_a_body(draft, accused) &&
               draft->tokens[word].word == draft->tokens[accused->words.token_start].word;
    uint32_t first = sy_first_conjunct(draft->tree, accusation->blame.mention);
    sy_range brought_in =
        sy_noun_phrase_of(draft->tree, sy_first_appositive(draft->tree, first)).core;
    return sy_noun_phrase_of(draft->tree, word).determiner == SY_DEFINITE &&
           (has_noun(draft, accused->role, word) || has_noun(draft, brought_in, word));
}

static bool is_pronoun_for(const sy_draft *draft, uint32_t word, const sy_party *party) {
    if (sy_fits(draft->document, SY_REPLIES_IMPERSONAL, word))
        return may_be_a_body(draft, party);
    return party->type == SY_ENTITY_PERSON && sy_fits(draft->document, SY_DEPUTIES_PERSON, word) &&
           party->leaning * (sy_fits(draft->document, SY_DEPUTIES_SHE, word) ? 1 : -1) >= 0;
}

static bool could_mean(const sy_draft *draft, uint32_t word, const sy_accusation *accusation) {
    const sy_party *accused = accusation->accused;
    if (sy_fits(draft->document, SY_DEPUTIES_BODY, word))
        return may_be_a_body(draft, accused) ||
               (sy_is_noun(draft->tree, word) &&
                sy_contains(draft, SY_DEPUTIES_BOSS, accused->role));
    if (sy_fits(draft->document, SY_DEPUTIES_GOVERNMENT, word))
        return sy_contains(draft, SY_DEPUTIES_RULER, accused->role);
    return is_pronoun_for(draft, word, accused) ||
           sy_fits(draft->document, SY_DEPUTIES_ANYONE, word) ||
           is_short_for(draft, word, accusation);
}

/* Two for "both" and three for "all three", or 0 for a plural that gives no number. */
static uint32_t number_meant(const sy_draft *draft, uint32_t word) {
    uint32_t numeral = sy_noun_phrase_of(draft->tree, word).numeral;
    numeral = numeral == SY_NO_TOKEN ? word : numeral;
    sy_number number = sy_number_at(draft->text, (sy_range){numeral, numeral + 1});
    if (number.length)
        return (uint32_t)SY_MIN(number.value, MOST_LOOKED_AT);
    return sy_fits(draft->document, SY_DEPUTIES_TWO, word)
               ? 2
               : !sy_fits(draft->document, SY_DEPUTIES_SEVERAL, word);
}

/* For the last of the accused whom a word could mean, as many as it stands for. */
static void hear_stand_in(sy_hearing *h, uint32_t word, sy_response given) {
    const sy_draft *draft = h->draft;
    const sy_accusation *all = draft->accusations.items;
    uint32_t count = word < draft->tree->count ? sy_accusations_before(draft, word) : 0;
    if (!count)
        return;
    uint32_t wanted = number_meant(draft, word), heard = 0;
    uint32_t paragraph = draft->tokens[all[count - 1].blame.mention].paragraph;
    paragraph -= SY_MIN(paragraph, wanted ? PARAGRAPHS_BACK : 0);
    const sy_party *last = NULL;
    for (uint32_t i = count; i-- > count - SY_MIN(count, MOST_LOOKED_AT) &&
                             draft->tokens[all[i].blame.mention].paragraph >= paragraph;) {
        if (all[i].accused == last || !is_in_view(draft, &all[i], word) ||
            !could_mean(draft, word, &all[i]))
            continue;
        last = all[i].accused;
        sy_hear(h, last->index, given);
        /* "The company" answers for its boss, and is not the boss. */
        heard += may_be_a_body(draft, last) || !sy_fits(draft->document, SY_DEPUTIES_BODY, word);
        if (wanted && heard == wanted)
            return;
    }
}

void sy_hear_last_accused(sy_hearing *h, uint32_t at, sy_response given) {
    uint32_t count = sy_accusations_before(h->draft, at);
    uint32_t subject = sy_subject(h->draft->tree, sy_clause_verb(h->draft->tree, at));
    if (subject != SY_NO_TOKEN && number_meant(h->draft, subject) > 1) /* "Neither was reached" */
        hear_stand_in(h, subject, given);
    else if (count && is_in_view(h->draft, &h->draft->accusations.items[count - 1], at))
        sy_hear(h, h->draft->accusations.items[count - 1].accused->index, given);
}

/* ---- Parties, and those who speak for them ---- */

/* "Ruiz is accused of theft. He could not be reached." The pronoun is the accused, unless the
 * analysis has found it someone who is just as near. */
static const sy_party *party_replying(const sy_draft *draft, const sy_party *meant, uint32_t at,
                                      sy_response given) {
    const sy_accusation *last = sy_just_made(draft, at);
    if (!last || !is_pronoun_for(draft, at, last->accused))
        return meant;
    uint32_t accused = sy_first_appositive(draft->tree, last->blame.mention);
    uint32_t subject = sy_subject(draft->tree, sy_root(draft->tree, accused));
    if (subject == accused || sy_party_at(draft->document, subject) == last->accused)
        return last->accused;
    uint32_t start = sy_near(draft, accused).token_start;
    return given.remark || is_mentioned(draft, meant, start, at) ? meant : last->accused;
}

static bool is_accused(const sy_hearing *h, const sy_party *party) {
    return party && h->parties[party->index].accusations;
}

static bool is_in_charge(const sy_draft *draft, const sy_party *party) {
    return party->principal && sy_contains(draft, SY_DEPUTIES_BOSS, party->role);
}

/* A party, and whomever it speaks for. False if that leads to nobody named. */
static bool hear_party(sy_hearing *h, const sy_party *party, sy_response given) {
    enum { MOST_STEPS = 3 }; /* "a lawyer for the sheriff's office" */
    const sy_draft *draft = h->draft;
    bool named = false;

    for (int step = 0; party && step < MOST_STEPS; step++) {
        given.remark &=
            !sy_contains(draft, SY_DEPUTIES_LAWYER, sy_named(party) ? party->role : party->words);
        sy_hear(h, party->index, given);
        for (uint32_t i = 0; i < party->members.count; i++)
            sy_hear(h, party->members.items[i]->index, given);
        named = sy_named(party) || party->members.count;
        bool staff = !given.remark && party->plural; /* "officials did not return calls" */
        bool deputy = party->represents && !is_accused(h, party); /* or it speaks for itself */
        party = deputy || staff || is_in_charge(draft, party) ? party->principal : NULL;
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

/* What the analysis takes a word for, and the accused where that settles nothing. */
static void hear_word(sy_hearing *h, const sy_party *party, uint32_t word, sy_response given) {
    const sy_draft *draft = h->draft;
    party = party_replying(draft, party, word, given);
    bool named = hear_party(h, party, given);
    /* A name may be short for another, and a pronoun may mean someone unnamed. */
    bool open = named ? (sy_entity_at(draft->document, word)
                             ? !is_accused(h, party)
                             : !party->members.count && number_meant(draft, word) > 1)
                      : !party || party->represents || party->kind == SAYSO_KIND_ORGANIZATION ||
                            sy_pos(draft->tree, word) != SY_POS_PRONOUN;
    if (open)
        hear_stand_in(h, word, given);
}

/* The parser often joins the second of two owners to the wrong noun, so "and" is read as written.
 */
static void hear_owners(sy_hearing *h, const sy_hit *deputy, sy_response given) {
    const sy_document *document = h->draft->document;
    uint32_t owner = sy_captured(deputy, SY_DEPUTIES_OWNER);
    hear_word(h, sy_party_meant(document, owner), owner, given);
    if (sy_pos_at(document, owner + 1) == SY_POS_CONJUNCTION) {
        owner = sy_phrase_head(&document->tree, owner + 2);
        hear_word(h, sy_party_meant(document, owner), owner, given);
    }
}

/* A relative or an unnamed aide is nobody's voice, and counts only by taking the party's side. A
 * source whose name is withheld never does: to set its words beside a name would hint at who it is.
 */
void sy_hear_phrase(sy_hearing *h, const sy_party *party, uint32_t head, sy_response given) {
    const sy_draft *draft = h->draft;
    bool hidden = party && party->source != SAYSO_NONE && draft->speakers[party->source].hidden;
    bool takes_sides = !given.remark || sy_contains(draft, SY_DEPUTIES_REBUTTAL, given.words);
    if (hidden && (party->withheld || !takes_sides))
        return;
    bool deputed = false;
    sy_hit hit;
    for (uint32_t at = sy_first_appositive(draft->tree, head); at < draft->tree->count;
         at = sy_next_appositive(draft->tree, at)) {
        if (sy_match_at(draft->tree, SY_DEPUTIES_DEPUTY, at, &hit) ||
            (takes_sides && sy_match_at(draft->tree, SY_DEPUTIES_RELATIVE, at, &hit))) {
            hear_owners(h, &hit, (sy_response){given.reply, given.words, !takes_sides});
            deputed = true;
        }
    }
    if (hidden)
        return;
    if (sy_match_in(draft->tree, SY_DEPUTIES_ON_BEHALF, given.words, &hit))
        hear_owners(h, &hit, given);
    if (deputed)
        hear_party(h, party, given);
    else
        hear_word(h, party, head, given);
    if (party)
        hear_government(h, party->words, given);
}

/* ---- Speakers whom nothing ties to the accused ---- */

/* "Superintendent Ana Ruiz said the district had followed the law" puts the district's side. */
static void hear_defended(sy_hearing *h, const sy_statement *statement, sy_response given) {
    const sy_draft *draft = h->draft;
    if (!statement->content.count || !sy_informs(statement))
        return;
    uint32_t verb = sy_range_head(draft->tree, statement->content.items[0]);
    const sy_party *defended = sy_party_at(draft->document, sy_subject(draft->tree, verb));
    if (defended && defended->type != SY_ENTITY_PERSON)
        sy_hear(h, defended->index, given);
}

/* "Sheriff Dan Mabry" of "the Sheriff's Office", and "hospital officials" of "Elm Grove Hospital".
 */
static bool is_called_after(const sy_draft *draft, const sy_party *speaker, const sy_party *body) {
    sy_range title = sy_named(speaker) ? speaker->role : speaker->words;
    return sy_length(title) > !sy_named(speaker) &&
           has_noun(draft, body->words, title.token_end - (sy_named(speaker) ? 1 : 2));
}

/* Nothing stands between but the rest of the accusation's paragraph and more from the accuser. */
static bool is_rejoinder(const sy_draft *draft, const sy_accusation *accusation, uint32_t at) {
    const sy_token *made = &draft->tokens[accusation->blame.mention];
    if (draft->tokens[at].sentence > made->sentence + SENTENCES_TO_REJOIN)
        return false;
    for (uint32_t i = made->sentence + 1; i < draft->tokens[at].sentence; i++) {
        const sy_token *first = &draft->tokens[draft->text->sentences.items[i].token_start];
        const sy_statement *said = draft->cited_in[i];
        if (said ? !accusation->statement || said->speaker != accusation->statement->speaker
                 : first->paragraph != made->paragraph && !first->quote_depth)
            return false;
    }
    return true;
}

/* The defence speaks for whoever was last accused, and a boss for the body that just was. So does
 * anyone who at once rebuts the accusation, and has none of their own to answer. */
void sy_hear_unattached(sy_hearing *h, const sy_statement *statement, sy_response given) {
    const sy_draft *draft = h->draft;
    const sy_source *source = sy_source_at(draft, statement->speaker);
    if (!source || draft->speakers[statement->speaker].hidden)
        return;
    const sy_party *speaker = source->party;
    bool boss = sy_contains(draft, SY_DEPUTIES_BOSS, speaker->role);
    if (boss && !speaker->principal)
        hear_defended(h, statement, given);
    uint32_t at = sy_statement_handle(statement).token_start;
    uint32_t count = sy_accusations_before(draft, at);
    const sy_accusation *last = count ? &draft->accusations.items[count - 1] : NULL;
    if (!last || (last->statement && last->statement->speaker == statement->speaker))
        return;
    bool next = is_rejoinder(draft, last, at);
    bool rebuts = next && sy_contains(draft, SY_DEPUTIES_REBUTTAL, given.words) &&
                  !is_accused(h, speaker) && !is_accused(h, speaker->principal);
    bool free = !speaker->principal || !sy_named(speaker->principal);
    if (rebuts || (free && sy_contains(draft, SY_DEPUTIES_DEFENCE,
                                       sy_around(draft->document, at, LONGEST_TITLE))))
        sy_hear(h, last->accused->index, (sy_response){given.reply, given.words});
    else if (free && last->accused->type != SY_ENTITY_PERSON &&
             (is_called_after(draft, speaker, last->accused) ||
              (next && boss && sy_range_empty(speaker->affiliation))))
        sy_hear(h, last->accused->index, given);
}
