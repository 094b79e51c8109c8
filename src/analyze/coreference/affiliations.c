/* Works out whom a source belongs to or speaks for, from its own description. */
#include "analyze/coreference/coreference.h"

static bool may_be(const sy_party *party, sy_noun noun) {
    if (party->type != SY_ENTITY_ORGANIZATION)
        return false;
    if (noun.class == SY_NOUN_OUTLET)
        return party->outlet;
    if (sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_MEMBERSHIP))
        return party->spoke && !party->sort && !party->outlet;
    if (sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_AGENCY))
        return party->sort != SY_SORT_BUSINESS;
    return sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_BUSINESS | SY_ORGANIZATION_NOUNS_GENERAL) &&
           party->sort != SY_SORT_PUBLIC && !party->outlet;
}

sy_party *sy_organization_meant(const sy_resolver *resolver, sy_noun noun) {
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count = sy_filed(resolver->document, sy_noun_key(noun, 0), found);
    sy_party *best = NULL;
    int best_score = 0;
    for (uint32_t i = 0; i < count + SY_RECENT; i++) {
        sy_party *party = i < count ? found[i].party : resolver->recent[i - count];
        if (!party ||
            (i < count ? !sy_named(party) || (!party->uses && count > 1) : !may_be(party, noun)))
            continue;
        /* A name or role that holds the very noun counts however far back it lies. */
        int score = i < count ? SY_MAX(sy_prominence(resolver, party), -40) + 80
                              : sy_prominence(resolver, party) + 60 +
                                    20 * (party->sort == SY_SORT_BUSINESS &&
                                          sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_BUSINESS));
        score += 10 * party->spoke + 3 * (int)SY_MIN(party->uses, 5);
        if (score > best_score) {
            best = party;
            best_score = score;
        }
    }
    return best;
}

/* "Managing" in "Managing Director", or "Roads" in "Minister for Roads". */
static bool is_only_a_title_word(const sy_document *document, const sy_entity *name) {
    uint32_t at = name->range.token_start;
    if (sy_fits(document, SY_DESCRIPTIONS_PORTFOLIO, at))
        return !sy_reads_as_organization(document, name->range) || sy_length(name->range) == 1;
    return sy_length(name->party->words) == 1 && !sy_flag_at(document, at, SY_ALL_CAPITALS) &&
           (sy_in(document, SY_LEX_TITLE_MODIFIERS, at) ||
            (name->party->short_uses == 1 && sy_is_common_at(document, at) &&
             !sy_read_noun(document, at).class));
}

/* The party that a name in a role points to: an organization, or a person with a spokesman. */
static sy_party *named_in(const sy_document *document, const sy_party *party, sy_range role,
                          bool personal) {
    sy_party *fallback = NULL;
    for (uint32_t at = role.token_start; at < role.token_end; at++) {
        const sy_entity *name = sy_entity_at(document, at);
        if (!name || !name->party || name->party == party || sy_quoted_at(document, at))
            continue;
        at = name->range.token_end - 1;
        sy_entity_type type = name->type == SY_ENTITY_PLACE ? name->type : name->party->type;
        const sy_entity *holder = sy_role_holder(document, at + 1); /* "Ohio Gov. Vale's aide" */
        if (sy_fits(document, SY_DESCRIPTIONS_NO_EMPLOYER, at) ||
            (!personal && is_only_a_title_word(document, name)) ||
            (personal && holder && holder->party != party) ||
            (sy_length(name->party->words) == 1 &&
             sy_read_noun(document, at).class == SY_NOUN_OUTLET))
            continue;
        if (type == SY_ENTITY_ORGANIZATION || (type == SY_ENTITY_PERSON && personal))
            return name->party;
        if (!fallback && party->represents && type != SY_ENTITY_PERSON &&
            type != SY_ENTITY_ADJECTIVE)
            fallback = name->party;
    }
    return fallback;
}

/* "a ministry official", "a spokesman for the council" */
static void described_in(sy_resolver *resolver, sy_party *party, sy_range role, uint32_t head) {
    const sy_document *document = resolver->document;
    for (uint32_t at = role.token_start; at < role.token_end; at++) {
        sy_noun noun = sy_read_noun(document, at);
        if (at == head || !sy_noun_organization(noun) || sy_hyphen_at(document, at + 1) ||
            noun.plural || sy_entity_at(document, at) ||
            sy_fits(document, SY_DESCRIPTIONS_PORTFOLIO, at) ||
            sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_LOOSE) ||
            /* "the opposition's transport spokesman" */
            (at < head && sy_possessive_at(document, at - 1) &&
             sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_BUSINESS)))
            continue;
        sy_mention phrase = sy_mention_of(document, at);
        uint32_t start = at < head ? role.token_start : SY_MAX(phrase.core.token_start, head + 1);
        /* "a marine engineer" and "the head of a bank" point to no organization in the story. */
        bool definite = at > head ? phrase.determiner >= SY_DEFINITE
                                  : !sy_named(party) ||
                                        sy_read_noun(document, head).class == SY_NOUN_VOICE ||
                                        sy_possessive_at(document, at + 1);
        if (definite)
            party->principal = sy_organization_meant(resolver, noun);
        bool last = !sy_noun_organization(sy_read_noun(document, at + 1));
        if (!party->principal && (party->represents || !sy_named(party)) &&
            (at > head || party->represents || last)) {
            while (start < at && at < head && sy_fits(document, SY_DESCRIPTIONS_RANK, start))
                start++;
            party->affiliation = (sy_range){start, at + 1};
        }
        if (party->principal || last)
            return;
    }
}

/* "Said a spokesman", straight after the ministry was mentioned. */
static sy_party *implied(const sy_resolver *resolver, const sy_party *party) {
    sy_party *best = NULL;
    int best_score = SY_IN_ROLE;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *other = resolver->recent[i];
        bool organization = other->kind == SAYSO_KIND_ORGANIZATION && !other->outlet &&
                            (other->type == SY_ENTITY_ORGANIZATION || other->spoke);
        int score = sy_prominence(resolver, other) + 30 * organization;
        if (other != party && (organization || other->kind == SAYSO_KIND_PERSON) &&
            score > best_score) {
            best = other;
            best_score = score;
        }
    }
    return best && best->kind == SAYSO_KIND_ORGANIZATION ? best : NULL;
}

void sy_affiliate(sy_resolver *resolver, sy_party *party, sy_range role, uint32_t head) {
    const sy_document *document = resolver->document;
    if (party->principal || !sy_range_empty(party->affiliation) ||
        sy_match_in(&document->tree, SY_DESCRIPTIONS_FORMER, (sy_range){role.token_start, head},
                    NULL))
        return;
    sy_noun noun = sy_read_noun(document, head);
    bool personal = noun.class == SY_NOUN_VOICE || sy_noun_message(noun) ||
                    sy_fits(document, SY_DESCRIPTIONS_REPRESENTATIVE, head) ||
                    (noun.class == SY_NOUN_ORGANIZATION && !sy_named(party));
    party->represents = personal || (sy_named(party) && sy_in(document, SY_LEX_LEADER_NOUNS, head));
    party->principal = named_in(document, party, role, personal);
    if (!party->principal && personal &&
        sy_pos_at(document, role.token_start) == SY_POS_POSSESSIVE_PRONOUN)
        party->principal = sy_pronoun_meant(resolver, role.token_start, false);
    if (!party->principal)
        described_in(resolver, party, role, head);
    if (!party->principal && head + 1 == role.token_end && sy_range_empty(party->affiliation) &&
        sy_fits(document, SY_DESCRIPTIONS_SPOKESPERSON, head))
        party->implied = (party->principal = implied(resolver, party));
    if (party->principal == party)
        party->principal = NULL;
}
