/* Settles what a description means: a party already met ("the mayor", "the officials") or a new
 * one. A withheld name never leads to a named person. */

#include "analyze/coreference/coreference.h"

enum { MOST_MODIFIERS = 12 };

uint64_t sy_noun_key(sy_noun noun, uint64_t modifier) {
    uint64_t key = sy_hash_join(SY_BY_NOUN, sy_noun_sense(noun));
    return sy_hash_join(key + noun.plural, modifier);
}

/* What a word adds to tell one bearer of a noun from another, or 0. */
static uint64_t modifier_at(const sy_document *document, uint32_t at) {
    const sy_entity *name = sy_entity_at(document, at);
    if (name && name->party)
        return name->party->kind == SAYSO_KIND_PERSON || at + 1 == name->range.token_end
                   ? name->party->index + 1
                   : 0;
    if (document->referents[at] && sy_pos_at(document, at) == SY_POS_POSSESSIVE_PRONOUN)
        return document->referents[at]->index + 1;
    bool telling = sy_noun_at(document, at) || sy_pos_at(document, at) == SY_POS_ADJECTIVE;
    return telling && !sy_fits(document, SY_DESCRIPTIONS_RANK, at)
               ? document->text.tokens.items[at].word
               : 0;
}

/* The modifier that counts for most. `*binding` tells that no party without it can be meant. */
static uint64_t chief_modifier(const sy_document *document, const sy_mention *phrase,
                               sy_range words, bool *binding) {
    uint64_t chief = 0;
    bool before = *binding = false;
    for (uint32_t at = words.token_start; at < words.token_end && !*binding; at++) {
        uint64_t modifier = at == phrase->head ? 0 : modifier_at(document, at);
        if (!modifier)
            continue;
        *binding = sy_entity_at(document, at) || document->referents[at] ||
                   (at > phrase->head && SY_SMALL(document, phrase->head + 1, OF) &&
                    sy_noun_at(document, at)) ||
                   SY_HAS(document, at, TITLE_MODIFIERS, LESSER) ||
                   sy_value_at(document, SY_LEX_QUANTITY_WORDS, at) == SY_QUANTITY_WORDS_ANOTHER;
        if (*binding || at < phrase->head || !before)
            chief = modifier;
        before |= at < phrase->head;
    }
    return chief;
}

static void file_noun(sy_document *document, sy_party *party, sy_noun noun, uint32_t head,
                      sy_range words, int rank) {
    bool lesser = false;
    uint32_t end = SY_MIN(words.token_end, head + MOST_MODIFIERS);
    for (uint32_t at = words.token_start; at < end; at++) {
        uint64_t modifier = at == head ? 0 : modifier_at(document, at);
        if (modifier)
            sy_file(document, sy_noun_key(noun, modifier), party, rank);
        if (at > head && sy_entity_at(document, at)) /* "Secretary of State" in small letters */
            sy_file(document, sy_noun_key(noun, document->text.tokens.items[at].word), party, rank);
        party->qualified |= modifier && sy_entity_at(document, at);
        party->modified |= modifier != 0;
        lesser |= at < head && SY_HAS(document, at, TITLE_MODIFIERS, LESSER);
    }
    if (!lesser || !sy_named(party))
        sy_file(document, sy_noun_key(noun, 0), party, rank);
}

void sy_file_role(sy_document *document, sy_party *party, sy_range role, int rank) {
    bool person = party->type == SY_ENTITY_PERSON;
    for (uint32_t at = role.token_start; at < role.token_end; at++) {
        bool own_name = sy_entity_at(document, at) && sy_entity_at(document, at)->party == party;
        const sy_entity *holder = sy_role_holder(document, at);
        if (!own_name && (!holder || holder->party != party))
            continue;
        sy_noun noun = sy_read_noun(document, at);
        if (person || sy_noun_organization(noun) || noun.class == SY_NOUN_DOCUMENT) {
            noun.plural = false;
            file_noun(document, party, noun, at, role, rank);
        }
        if (sy_fits(document, SY_DESCRIPTIONS_PREMIER, at)) /* "the PM" */
            file_noun(document, party, (sy_noun){sy_literal("premier")}, at, role, rank);
        party->outlet |= noun.class == SY_NOUN_OUTLET && !own_name;
    }
}

bool sy_party_has_role(const sy_document *document, const sy_party *party, sy_noun noun) {
    sy_filing found[SY_FILINGS_SEARCHED];
    for (uint32_t at = party->role.token_start; at < party->role.token_end; at++)
        if (sy_noun_sense(sy_read_noun(document, at)) == sy_noun_sense(noun))
            return true;
    for (uint32_t count = sy_filed(document, sy_noun_key(noun, 0), found); count--;)
        if (found[count].party == party && found[count].rank)
            return true;
    return false;
}

/* The words that stand as the name of a party that has none. */
static sy_range description_of(const sy_document *document, const sy_mention *phrase) {
    bool share = phrase->quantity == SY_QUANTITY_WORDS_MANY &&
                 phrase->core.token_start > phrase->range.token_start;
    sy_range words = {share ? phrase->core.token_start : phrase->range.token_start,
                      phrase->head + 1};
    for (uint32_t at = words.token_end; at < phrase->range.token_end; at++) {
        bool in_name = sy_entity_at(document, at);
        if (at - words.token_start >= SY_LONGEST_DESCRIPTION ||
            (!in_name && (sy_fits(document, SY_DESCRIPTIONS_END, at) ||
                          sy_withholding_in(document, (sy_range){at, at + 1}))))
            break;
        bool closes = in_name
                          ? at + 1 == sy_entity_at(document, at)->range.token_end
                          : sy_noun_at(document, at) || sy_pos_at(document, at) == SY_POS_PRONOUN;
        if (closes && (at + 1 == phrase->range.token_end || !sy_noun_at(document, at + 1)))
            words.token_end = at + 1;
    }
    return words;
}

/* The most prominent party filed under a key that the description may mean. */
static sy_party *best_filed(const sy_resolver *resolver, const sy_description *it, uint64_t key) {
    sy_document *document = resolver->document;
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count = sy_filed(document, key, found);
    int leaning = sy_noun_human(it->noun) ? sy_leaning(it->noun.pronoun, 1) : 0, best_score = 0;
    sy_party *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        sy_party *party = found[i].party;
        bool named_person = party->kind == SAYSO_KIND_PERSON;
        if ((!party->uses && party->type == SY_ENTITY_ORGANIZATION) ||
            leaning * party->leaning <= -SY_CERTAIN + SY_LIKELY ||
            (named_person && (it->withheld || it->insider)) || party == resolver->ruled_out ||
            (it->withheld && party->kind != SAYSO_KIND_ANONYMOUS && party->spoke))
            continue;
        int prominence = sy_prominence(resolver, party);
        int score =
            1000 + SY_MAX(prominence, -60) + 30 * found[i].rank + 4 * (int)SY_MIN(party->uses, 8);
        if (it->noun.class == SY_NOUN_INSIDER && party->kind == SAYSO_KIND_ANONYMOUS &&
            (party->spoke || party->withheld))
            score = 2000 + prominence;
        else if (it->noun.class == SY_NOUN_INSIDER && named_person && prominence < SY_IN_ROLE)
            continue;
        else if (party->withheld)
            score += 60;
        else if (!sy_named(party) && !party->spoke)
            score -= 100;
        if (score > best_score) {
            best = party;
            best_score = score;
        }
    }
    return best;
}

/* "The billionaire", "the 97-year-old" or "the source": whoever is being talked about. */
static sy_party *person_in_mind(const sy_resolver *resolver, const sy_description *it) {
    sy_document *document = resolver->document;
    sy_party *party = sy_person_meant(resolver, sy_leaning(it->noun.pronoun, 1), it->speaking);
    /* In "Ruiz left after the Norwegian leader spoke", that is someone else. */
    if (!party || sy_prominence(resolver, party) < SY_IN_CONTENT || sy_is_topic(resolver, party) ||
        party == resolver->sentence.subject)
        return NULL;
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        return party->spoke && (it->noun.class == SY_NOUN_INSIDER || party->withheld) ? party
                                                                                      : NULL;
    if (it->withheld || it->noun.class == SY_NOUN_INSIDER || it->noun.class == SY_NOUN_VOICE ||
        it->noun.class == SY_NOUN_KIN || it->phrase->determiner != SY_DEFINITE)
        return NULL;
    bool elaborate = sy_length(it->phrase->core) > 2 &&
                     it->words.token_end == it->phrase->core.token_end &&
                     (party == resolver->last_speaker || party->weight >= SY_AS_SUBJECT);
    bool office = sy_in(document, SY_LEX_OFFICE_NOUNS, it->phrase->head) &&
                  sy_range_empty(party->role) && party->weight >= SY_AS_SUBJECT && party->uses > 2;
    return it->noun.class == SY_NOUN_EPITHET || elaborate || office ? party : NULL;
}

static uint64_t wording_key(const sy_document *document, sy_range words) {
    uint64_t key = SY_BY_WORDING;
    for (uint32_t at = words.token_start; at < words.token_end; at++) {
        const sy_party *owner = sy_pronoun_at(document, at) ? document->referents[at] : NULL;
        key = sy_hash_join(key, owner ? owner->index : document->text.tokens.items[at].word);
    }
    return key;
}

/* "The prime minister" is not the health minister, nor "the vice-president" the president. */
static bool holds_other_office(const sy_document *document, const sy_party *party,
                               const sy_description *it) {
    sy_hit hit;
    if (party->kind != SAYSO_KIND_PERSON ||
        !sy_match_at(&document->tree, SY_DESCRIPTIONS_PARTICULAR_OFFICE, it->phrase->head, &hit))
        return false;
    uint32_t which = sy_captured(&hit, SY_DESCRIPTIONS_WHICH);
    if (!sy_party_has_role(document, party, it->noun) ||
        (sy_length(party->role) == 1 && !SY_HAS(document, which, TITLE_MODIFIERS, LESSER)))
        return false;
    const sy_token *tokens = document->text.tokens.items;
    for (uint32_t at = party->role.token_start; at < party->role.token_end; at++)
        if (tokens[at].word == tokens[which].word)
            return false;
    return true;
}

/* "The newspaper", "the news organization" */
static bool is_outlet(const sy_document *document, const sy_description *it) {
    uint32_t before = it->phrase->head - 1;
    return it->noun.class == SY_NOUN_OUTLET || (sy_fits(document, SY_RELAYS_OUTLET_NOUN, before) &&
                                                sy_is_noun(&document->tree, before));
}

static sy_party *already_met(const sy_resolver *resolver, const sy_description *it) {
    sy_document *document = resolver->document;
    const sy_mention *phrase = it->phrase;
    bool one_person = it->kind == SAYSO_KIND_ANONYMOUS && !it->noun.plural;
    bool definite = phrase->determiner >= SY_DEFINITE &&
                    phrase->quantity != SY_QUANTITY_WORDS_ONE &&
                    !(phrase->quantity == SY_QUANTITY_WORDS_FEW &&
                      phrase->core.token_start > phrase->range.token_start);
    bool bare = phrase->determiner == SY_BARE &&
                (!phrase->quantity || phrase->quantity == SY_QUANTITY_WORDS_MANY);
    if ((!definite && !bare) || phrase->quantity == SY_QUANTITY_WORDS_ANOTHER) {
        /* only the very same words, and enough of them, are the same party */
        bool distinctive =
            sy_length(it->words) > 3 && phrase->quantity != SY_QUANTITY_WORDS_ANOTHER;
        return distinctive ? sy_last_filed(document, wording_key(document, it->words)) : NULL;
    }
    bool binding;
    uint64_t modifier = chief_modifier(document, phrase, it->words, &binding);
    sy_party *party = modifier ? best_filed(resolver, it, sy_noun_key(it->noun, modifier)) : NULL;
    if (!party && bare)
        party = sy_last_filed(document, wording_key(document, it->words));
    if (party || (bare && (modifier || it->kind == SAYSO_KIND_GROUP)) ||
        (phrase->determiner == SY_POSSESSED && binding))
        return party;
    sy_noun noun = it->noun;
    if (is_outlet(document, it) && !sy_noun_sort(noun, SY_ORGANIZATION_NOUNS_BUSINESS))
        noun.class = SY_NOUN_OUTLET;
    if (it->kind == SAYSO_KIND_ORGANIZATION && !binding && definite &&
        (party = sy_organization_meant(resolver, noun)))
        return party;
    party = best_filed(resolver, it, sy_noun_key(it->noun, 0));
    /* "The defence officials" are not the "two health officials", nor plain "officials" those who
     * asked not to be named some way back. */
    if (party && party->kind == SAYSO_KIND_ANONYMOUS && !sy_named(party) &&
        ((modifier && party->modified) ||
         (bare && party->withheld && party != resolver->last_speaker)))
        return NULL;
    bool goes_on = party && party == resolver->last_speaker && definite && !phrase->quantity &&
                   party->kind == SAYSO_KIND_ANONYMOUS && !party->represents;
    if (party && binding && !goes_on &&
        (party->kind != SAYSO_KIND_PERSON || party->qualified ||
         (party->uses && sy_prominence(resolver, party) < 0)))
        party = NULL;
    if (one_person && definite && (!party || (!sy_named(party) && !party->spoke) || !party->uses)) {
        sy_party *in_mind = person_in_mind(resolver, it);
        if (in_mind && !(binding && in_mind->kind == SAYSO_KIND_ANONYMOUS))
            party = in_mind;
    }
    return party && holds_other_office(document, party, it) ? NULL : party;
}

/* "The former agent" and "both officials" go back to someone. Where no unnamed source has spoken,
 * that is someone named, and the text does not settle who. */
static bool points_back(const sy_resolver *resolver, const sy_description *it) {
    sy_document *document = resolver->document;
    const sy_mention *phrase = it->phrase;
    if (it->kind != SAYSO_KIND_ANONYMOUS || it->withheld || phrase->determiner != SY_DEFINITE ||
        phrase->core.token_start != phrase->range.token_start ||
        it->words.token_end != phrase->core.token_end || it->noun.class == SY_NOUN_VOICE ||
        sy_noun_secret(it->noun) || it->insider ||
        (resolver->last_anonymous &&
         (resolver->last_anonymous->spoke || resolver->last_anonymous->withheld)) ||
        !resolver->last_subject || !sy_named(resolver->last_subject))
        return false;
    return it->noun.plural ||
           sy_fits(document, SY_DESCRIPTIONS_KNOWN_ALREADY, phrase->core.token_start);
}

static void update(sy_resolver *resolver, sy_party *party, const sy_description *it) {
    sy_document *document = resolver->document;
    if (party->kind == SAYSO_KIND_GROUP && it->kind == SAYSO_KIND_ANONYMOUS &&
        (!party->spoke || it->withheld))
        party->kind = SAYSO_KIND_ANONYMOUS;
    if (it->withheld && party->kind == SAYSO_KIND_ANONYMOUS)
        sy_withhold(resolver, party, it->withheld);
    party->insider |= it->insider || it->noun.class == SY_NOUN_INSIDER;
    if (sy_noun_human(it->noun) && !party->leaning)
        party->leaning = sy_leaning(it->noun.pronoun, SY_CERTAIN);
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        resolver->last_anonymous = party;
    file_noun(document, party, it->noun, it->phrase->head, it->words, 0);
    if (sy_named(party))
        return;
    sy_file(document, wording_key(document, it->words), party, 0);
    if (it->phrase->quantity != SY_QUANTITY_WORDS_MANY &&
        !(party->kind == SAYSO_KIND_GROUP && party->spoke) &&
        sy_length(it->words) > sy_length(party->words) + 1)
        party->words = it->words;
    if (it->speaking && party->kind != SAYSO_KIND_GROUP)
        sy_affiliate(resolver, party, it->words, it->phrase->head);
}

sy_party *sy_described(sy_resolver *resolver, const sy_mention *phrase, bool speaking) {
    sy_document *document = resolver->document;
    sy_description it = {.phrase = phrase,
                         .noun = phrase->noun,
                         .words = description_of(document, phrase),
                         .speaking = speaking};
    if (it.noun.class < SY_NOUN_ORGANIZATION ||
        sy_fits(document, SY_DESCRIPTIONS_HUMAN, phrase->head))
        it.withheld = sy_withholding_of(document, phrase);
    it.insider = sy_fits(document, SY_DESCRIPTIONS_INSIDER, phrase->head);
    if (!sy_classify(document, &it))
        return NULL;
    sy_party *party = already_met(resolver, &it);
    if (!party && speaking && points_back(resolver, &it)) {
        if (!it.noun.plural)
            return NULL;
        it.kind = SAYSO_KIND_GROUP;
    }
    if (!party && (party = sy_new_party(document, it.kind, it.words))) {
        party->plural = it.noun.plural || sy_fits(document, SY_DESCRIPTIONS_POLICE, phrase->head);
        party->outlet = is_outlet(document, &it);
        party->own = sy_fits(document, SY_RELAYS_OWN_OUTLET, phrase->head);
    }
    if (party)
        update(resolver, party, &it);
    return party;
}
