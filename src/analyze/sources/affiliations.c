/* Works out whom a source belongs to or speaks for. */
#include "analyze/sources/cast.h"

static bool may_be(const sy_party *party, sy_noun noun) {
    if (party->type != SY_ENTITY_ORGANIZATION)
        return false;
    if (noun.class == SY_NOUN_OUTLET)
        return party->outlet;
    if (noun.value == SY_BUSINESS)
        return party->sort != SY_PUBLIC_BODY && !party->outlet;
    if (noun.singular == sy_literal("union") || noun.singular == sy_literal("party") ||
        noun.singular == sy_literal("club") || noun.singular == sy_literal("association"))
        return party->spoke && !party->sort && !party->outlet;
    bool agency = noun.singular == sy_literal("agency");
    return noun.value == SY_ANY_BODY &&
           (agency ? party->sort != SY_BUSINESS : !party->outlet && party->sort != SY_PUBLIC_BODY);
}

sy_party *sy_body_meant(const sy_cast *cast, sy_noun noun) {
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count = sy_filed(cast, sy_noun_key(cast, noun, 0), found);
    sy_party *best = NULL;
    int best_score = 0;
    for (uint32_t i = 0; i < count + SY_RECENT; i++) {
        sy_party *party = i < count ? found[i].party : cast->recent[i - count];
        if (!party ||
            (i < count ? !sy_named(party) || (!party->uses && count > 1) : !may_be(party, noun)))
            continue;
        /* A name or role that holds the very noun counts however far back it lies. */
        int score = i < count ? SY_MAX(sy_prominence(cast, party), -40) + 80
                              : sy_prominence(cast, party) + 60 + 20 * (party->sort == noun.value);
        score += 10 * party->spoke + 3 * (int)SY_MIN(party->uses, 5);
        if (score > best_score) {
            best = party;
            best_score = score;
        }
    }
    return best;
}

/* The party that a name in a role points to: an organization, or a person with a spokesman. */
static sy_party *named_in(const sy_cast *cast, const sy_party *party, sy_range role,
                          bool personal) {
    sy_party *fallback = NULL;
    for (uint32_t at = role.token_start; at < role.token_end; at++) {
        const sy_name *name = sy_name_at(cast, at);
        if (!name || !name->party || name->party == party || sy_quoted_at(cast->document, at))
            continue;
        at = name->range.token_end - 1;
        sy_entity_type type = name->party->type;
        if (sy_length(name->party->name) == 1 &&
            (sy_read_noun(cast->document, at).class == SY_NOUN_OUTLET ||
             sy_among(cast->document, at, " gop republican democratic democrat ")))
            continue;
        /* "the head of AI startup Norrowfield" */
        if (at + 2 < role.token_end && sy_noun_body(sy_read_noun(cast->document, at + 1)) &&
            sy_in_name(cast, at + 2))
            continue;
        if (type == SY_ENTITY_ORGANIZATION || (type == SY_ENTITY_PERSON && personal))
            return name->party;
        if (!fallback && party->voice && type != SY_ENTITY_PERSON && type != SY_ENTITY_ADJECTIVE)
            fallback = name->party;
    }
    return fallback;
}

/* "a ministry official", "a spokesman for the council" */
static void described_in(sy_cast *cast, sy_party *party, sy_range role, uint32_t head) {
    const sy_document *document = cast->document;
    for (uint32_t at = role.token_start; at < role.token_end; at++) {
        sy_noun noun = sy_read_noun(document, at);
        if (at == head || !sy_noun_body(noun) || sy_hyphen_at(document, at + 1) || noun.plural ||
            sy_in_name(cast, at) ||
            sy_among(document, at, " family side team opposition media press defense defence "))
            continue;
        uint32_t start = sy_phrase_start(cast, at);
        /* "a marine engineer" and "the head of a bank" point to no organization in the story. */
        bool indefinite =
            at > head ? !sy_among(document, start, " the its ")
                      : sy_named(party) && !party->voice && !sy_possessive_at(document, at + 1);
        if (!indefinite)
            party->principal = sy_body_meant(cast, noun);
        if (!party->principal && (party->voice || !sy_named(party)) &&
            (at > head || party->voice || !sy_noun_body(sy_read_noun(document, at + 1)))) {
            while (start < at && at < head &&
                   (sy_among(document, start, " a an senior top ") ||
                    sy_in(document, SY_LEX_QUANTITY_WORDS, start)))
                start++;
            party->affiliation = (sy_range){start, at + 1};
        }
        if (party->principal || !sy_noun_body(sy_read_noun(document, at + 1)))
            return;
    }
}

/* "Said a spokesman", straight after the ministry was mentioned. */
static sy_party *implied(const sy_cast *cast, const sy_party *party) {
    sy_party *best = NULL;
    int best_score = SY_IN_ROLE;
    for (uint32_t i = 0; i < SY_RECENT && cast->recent[i]; i++) {
        sy_party *other = cast->recent[i];
        bool body = other->kind == SAYSO_KIND_ORGANIZATION && !other->outlet &&
                    (other->type == SY_ENTITY_ORGANIZATION || other->spoke);
        int score = sy_prominence(cast, other);
        if (other != party && (body || other->kind == SAYSO_KIND_PERSON) &&
            score + 30 * body > best_score) {
            best = other;
            best_score = score + 30 * body;
        }
    }
    return best && best->kind == SAYSO_KIND_ORGANIZATION ? best : NULL;
}

void sy_affiliate(sy_cast *cast, sy_party *party, sy_range role) {
    const sy_document *document = cast->document;
    if (party->principal || !sy_range_empty(party->affiliation) || sy_range_empty(role))
        return;
    sy_phrase phrase = sy_read_phrase(cast, role);
    uint32_t head = phrase.name && !sy_range_empty(phrase.name->title) && sy_named(party)
                        ? phrase.name->title.token_end - 1
                        : phrase.head;
    sy_noun noun = sy_read_noun(document, head);
    bool press = sy_among(document, head - 1, " press communications media information ");
    bool represents = noun.singular == sy_literal("representative") &&
                      (!sy_capital_at(document, head) || SY_IS(document, head + 1, "for"));
    bool personal = noun.class == SY_NOUN_VOICE || press || represents ||
                    (noun.class == SY_NOUN_ORGANIZATION && !sy_named(party)) ||
                    (noun.class == SY_NOUN_DOCUMENT && noun.value == SY_CARRIES_WORDS);
    bool former = false;
    for (uint32_t at = role.token_start; at < head; at++)
        former |= sy_among(document, at, " former ex retired ");
    if (former)
        return;
    party->voice = personal || (sy_named(party) && sy_in(document, SY_LEX_LEADER_NOUNS, head));
    party->principal = named_in(cast, party, role, personal);
    if (!party->principal && personal &&
        sy_pos_at(document, role.token_start) == SY_POS_POSSESSIVE_PRONOUN)
        party->principal = sy_pronoun_meant(cast, role.token_start, false);
    if (!party->principal)
        described_in(cast, party, role, head);
    bool plain = head + 1 == role.token_end && sy_range_empty(party->affiliation);
    if (!party->principal && plain && noun.class == SY_NOUN_VOICE &&
        sy_noun_sense(noun) ==
            sy_noun_sense((sy_noun){sy_literal("spokesman")}))
        party->principal = implied(cast, party);
    if (party->principal == party)
        party->principal = NULL;
}
