/* Settles what a description means: a party already met ("the mayor", "the officials") or a new
 * one. A withheld name never leads to a named person. */

#include "analyze/sources/descriptions.h"

enum { MOST_MODIFIERS = 12 };

uint64_t sy_noun_key(const sy_cast *cast, sy_noun noun, uint64_t modifier) {
    uint64_t key = sy_hash_join(SY_BY_NOUN, sy_noun_sense(noun));
    return sy_hash_join(key + noun.plural, modifier);
}

/* What a word adds to tell one bearer of a noun from another, or 0. */
static uint64_t modifier_at(const sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    const sy_name *name = sy_name_at(cast, at);
    if (name && name->party)
        return name->party->kind == SAYSO_KIND_PERSON || at + 1 == name->range.token_end
                   ? name->party->index + 1
                   : 0;
    if (cast->meant[at] && sy_pos_at(document, at) == SY_POS_POSSESSIVE_PRONOUN)
        return cast->meant[at]->index + 1;
    bool telling = sy_noun_at(document, at) || sy_pos_at(document, at) == SY_POS_ADJECTIVE;
    return telling && !sy_among(document, at, " same senior top new ")
               ? document->text.tokens.items[at].word
               : 0;
}

/* The modifier that counts for most. `*binding` tells that no party without it can be meant. */
static uint64_t chief_modifier(const sy_cast *cast, const sy_phrase *phrase, sy_range words,
                               bool *binding) {
    const sy_document *document = cast->document;
    uint64_t chief = 0;
    *binding = false;
    for (uint32_t at = words.token_start; at < words.token_end && !*binding; at++) {
        uint64_t modifier = at == phrase->head ? 0 : modifier_at(cast, at);
        if (!modifier)
            continue;
        *binding = sy_in_name(cast, at) || cast->meant[at] ||
                   sy_value_at(document, SY_LEX_TITLE_MODIFIERS, at) == 1 ||
                   sy_value_at(document, SY_LEX_QUANTITY_WORDS, at) == SY_ANOTHER;
        if (*binding || at < phrase->head)
            chief = modifier;
    }
    return chief;
}

static void file_noun(sy_cast *cast, sy_party *party, sy_noun noun, uint32_t head, sy_range words,
                      int rank) {
    bool lesser = false;
    uint32_t end = SY_MIN(words.token_end, head + MOST_MODIFIERS);
    for (uint32_t at = words.token_start; at < end; at++) {
        uint64_t modifier = at == head ? 0 : modifier_at(cast, at);
        if (modifier)
            sy_file(cast, sy_noun_key(cast, noun, modifier), party, rank);
        party->qualified |= modifier && sy_in_name(cast, at);
        lesser |= at < head && sy_value_at(cast->document, SY_LEX_TITLE_MODIFIERS, at) == 1;
    }
    if (!lesser || !sy_named(party))
        sy_file(cast, sy_noun_key(cast, noun, 0), party, rank);
}

void sy_file_role(sy_cast *cast, sy_party *party, sy_range role, int rank) {
    bool person = party->kind == SAYSO_KIND_PERSON;
    for (uint32_t at = role.token_start; at < role.token_end; at++) {
        bool own_name = sy_name_at(cast, at) && sy_name_at(cast, at)->party == party;
        int32_t owner = cast->describes[at];
        if (!own_name && (owner == SAYSO_NONE || cast->names.items[owner].party != party))
            continue;
        sy_noun noun = sy_read_noun(cast->document, at);
        if (person || sy_noun_body(noun) || noun.class == SY_NOUN_DOCUMENT) {
            noun.plural = false;
            file_noun(cast, party, noun, at, role, rank);
        }
        party->outlet |= noun.class == SY_NOUN_OUTLET && !own_name;
    }
}

/* The words that stand as the name of a party that has none. */
static sy_range description_of(const sy_cast *cast, const sy_phrase *phrase) {
    const sy_document *document = cast->document;
    bool share =
        phrase->quantity == SY_MANY && phrase->core.token_start > phrase->range.token_start;
    sy_range words = {share ? phrase->core.token_start : phrase->range.token_start,
                      phrase->head + 1};
    for (uint32_t at = words.token_end; at < phrase->range.token_end; at++) {
        bool in_name = sy_in_name(cast, at);
        if (!in_name && !sy_hyphen_at(document, at) && !sy_possessive_at(document, at) &&
            (!sy_wordlike_at(document, at) || sy_pos_at(document, at) == SY_POS_WH_WORD ||
             sy_among(document, at, " speaking that requesting ")))
            break;
        bool date = sy_in(document, SY_LEX_CALENDAR_WORDS, at) ||
                    sy_among(document, at, " last earlier this ") ||
                    (sy_capital_at(document, at) && sy_kind_at(document, at + 1, SY_TOKEN_NUMBER));
        if (at - words.token_start >= SY_LONGEST_DESCRIPTION || (date && !in_name))
            break;
        bool closes = in_name
                          ? at + 1 == sy_name_at(cast, at)->range.token_end
                          : sy_noun_at(document, at) || sy_pos_at(document, at) == SY_POS_PRONOUN;
        if (closes && (at + 1 == phrase->range.token_end || !sy_noun_at(document, at + 1)))
            words.token_end = at + 1;
    }
    return words;
}

/* The most prominent party filed under a key that the description may mean. */
static sy_party *best_filed(const sy_cast *cast, const sy_description *it, uint64_t key) {
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count = sy_filed(cast, key, found);
    int leaning = sy_noun_human(it->noun) ? sy_leaning(it->noun.value, 1) : 0, best_score = 0;
    sy_party *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        sy_party *party = found[i].party;
        bool named_person = party->kind == SAYSO_KIND_PERSON;
        if ((!party->uses && party->type == SY_ENTITY_ORGANIZATION) ||
            leaning * party->leaning <= -SY_CERTAIN + SY_LIKELY ||
            (named_person &&
             (it->anonymity.withheld || sy_has_inside_knowledge(cast, it->phrase))) ||
            (it->anonymity.withheld && party->kind != SAYSO_KIND_ANONYMOUS && party->spoke))
            continue;
        int prominence = sy_prominence(cast, party);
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
static sy_party *person_in_mind(const sy_cast *cast, const sy_description *it) {
    sy_party *party = sy_person_meant(cast, sy_leaning(it->noun.value, 1), it->speaking);
    if (!party || sy_prominence(cast, party) < SY_IN_CONTENT)
        return NULL;
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        return party->spoke && (it->noun.class == SY_NOUN_INSIDER || party->withheld) ? party
                                                                                      : NULL;
    if (it->anonymity.withheld || it->noun.class == SY_NOUN_INSIDER ||
        it->noun.class == SY_NOUN_VOICE || it->noun.class == SY_NOUN_KIN ||
        it->phrase->determiner != SY_DEFINITE)
        return NULL;
    bool elaborate = sy_length(it->phrase->core) > 2 &&
                     it->words.token_end == it->phrase->core.token_end &&
                     (party == cast->last_speaker || party->weight >= SY_AS_SUBJECT);
    bool office = sy_in(cast->document, SY_LEX_OFFICE_NOUNS, it->phrase->head) &&
                  sy_range_empty(party->role) && party->weight >= SY_AS_SUBJECT && party->uses > 2;
    return it->noun.class == SY_NOUN_EPITHET || elaborate || office ? party : NULL;
}

static uint64_t wording_key(const sy_cast *cast, sy_range words) {
    uint64_t key = SY_BY_WORDING;
    for (uint32_t at = words.token_start; at < words.token_end; at++) {
        const sy_party *owner = sy_pronoun_at(cast->document, at) ? cast->meant[at] : NULL;
        key = sy_hash_join(key, owner ? owner->index : cast->document->text.tokens.items[at].word);
    }
    return key;
}

static sy_party *already_met(const sy_cast *cast, const sy_description *it) {
    const sy_phrase *phrase = it->phrase;
    bool one_person = it->kind == SAYSO_KIND_ANONYMOUS && !it->noun.plural;
    bool definite =
        phrase->determiner >= SY_DEFINITE && phrase->quantity != SY_ONE &&
        !(phrase->quantity == SY_FEW && phrase->core.token_start > phrase->range.token_start);
    bool bare = phrase->determiner == SY_BARE && (!phrase->quantity || phrase->quantity == SY_MANY);
    if (!definite && !bare) { /* only the very same words, and enough of them, are the same party */
        bool distinctive = sy_length(it->words) > 3 && phrase->quantity != SY_ANOTHER;
        return distinctive ? sy_last_filed(cast, wording_key(cast, it->words)) : NULL;
    }
    bool binding;
    uint64_t modifier = chief_modifier(cast, phrase, it->words, &binding);
    sy_party *party = modifier ? best_filed(cast, it, sy_noun_key(cast, it->noun, modifier)) : NULL;
    if (!party && bare)
        party = sy_last_filed(cast, wording_key(cast, it->words));
    if (party || (bare && (modifier || it->kind == SAYSO_KIND_GROUP)) ||
        (phrase->determiner == SY_POSSESSED && binding))
        return party;
    if (it->kind == SAYSO_KIND_ORGANIZATION && !binding && definite &&
        (party = sy_body_meant(cast, it->noun)))
        return party;
    party = best_filed(cast, it, sy_noun_key(cast, it->noun, 0));
    bool goes_on = party && party == cast->last_speaker && definite && !phrase->quantity &&
                   party->kind == SAYSO_KIND_ANONYMOUS && !party->voice;
    if (party && binding && !goes_on &&
        (party->kind != SAYSO_KIND_PERSON || party->qualified ||
         (party->uses && sy_prominence(cast, party) < 0)))
        party = NULL;
    if (one_person && definite && (!party || (!sy_named(party) && !party->spoke) || !party->uses)) {
        sy_party *in_mind = person_in_mind(cast, it);
        if (in_mind && !(binding && in_mind->kind == SAYSO_KIND_ANONYMOUS))
            return in_mind;
    }
    return party;
}

/* "The former agent" and "both officials" go back to someone. Where no unnamed source has spoken,
 * that is someone named, and the text does not settle who. */
static bool points_back(const sy_cast *cast, const sy_description *it) {
    const sy_document *document = cast->document;
    const sy_phrase *phrase = it->phrase;
    if (it->kind != SAYSO_KIND_ANONYMOUS || it->anonymity.withheld ||
        phrase->determiner != SY_DEFINITE ||
        phrase->core.token_start != phrase->range.token_start ||
        it->words.token_end != phrase->core.token_end || it->noun.class == SY_NOUN_VOICE ||
        sy_is_secret(it->noun) || sy_has_inside_knowledge(cast, phrase) ||
        (cast->last_anonymous && (cast->last_anonymous->spoke || cast->last_anonymous->withheld)) ||
        !cast->last_subject || !sy_named(cast->last_subject))
        return false;
    return it->noun.plural || sy_among(document, phrase->core.token_start + 1,
                                       " former veteran longtime retired onetime ");
}

static void update(sy_cast *cast, sy_party *party, const sy_description *it) {
    if (party->kind == SAYSO_KIND_GROUP && it->kind == SAYSO_KIND_ANONYMOUS &&
        (!party->spoke || it->anonymity.withheld))
        party->kind = SAYSO_KIND_ANONYMOUS;
    party->withheld |= it->anonymity.withheld && party->kind == SAYSO_KIND_ANONYMOUS;
    if (party->withheld && sy_range_empty(party->anonymity_reason))
        party->anonymity_reason = it->anonymity.reason;
    if (sy_noun_human(it->noun) && !party->leaning)
        party->leaning = sy_leaning(it->noun.value, SY_CERTAIN);
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        cast->last_anonymous = party;
    file_noun(cast, party, it->noun, it->phrase->head, it->words, 0);
    if (sy_named(party))
        return;
    sy_file(cast, wording_key(cast, it->words), party, 0);
    if (it->phrase->quantity != SY_MANY && !(party->kind == SAYSO_KIND_GROUP && party->spoke) &&
        sy_length(it->words) > sy_length(party->name) + 1)
        party->name = it->words;
    if (it->speaking && party->kind != SAYSO_KIND_GROUP)
        sy_affiliate(cast, party, it->words);
}

sy_party *sy_described(sy_cast *cast, const sy_phrase *phrase, bool speaking) {
    sy_description it = {.phrase = phrase,
                         .noun = phrase->noun,
                         .words = description_of(cast, phrase),
                         .speaking = speaking};
    if (!sy_noun_body(it.noun) && it.noun.class != SY_NOUN_DOCUMENT)
        it.anonymity = sy_anonymity_of(cast, phrase);
    if (!sy_classify(cast, &it))
        return NULL;
    sy_party *party = already_met(cast, &it);
    if (!party && speaking && points_back(cast, &it)) {
        if (!it.noun.plural)
            return NULL;
        it.kind = SAYSO_KIND_GROUP;
    }
    if (!party && (party = sy_new_party(cast, it.kind, it.words))) {
        party->plural = it.noun.plural || SY_IS(cast->document, phrase->head, "police");
        party->outlet =
            it.noun.class == SY_NOUN_OUTLET || SY_IS(cast->document, phrase->head - 1, "news");
    }
    if (party)
        update(cast, party, &it);
    return party;
}
