/* Tells the kind of a party that is described and not named. */
#include "analyze/coreference/coreference.h"

/* "Two senators, Ana Ruiz and Chidi Okafor," */
static bool lists_names(const sy_document *document, const sy_mention *phrase) {
    uint32_t end = SY_MIN(phrase->range.token_end, phrase->head + 2 * SY_LONGEST_DESCRIPTION);
    for (uint32_t at = phrase->head + 1; at < end; at++) {
        const sy_entity *name = sy_entity_at(document, at);
        if (name && name->type == SY_ENTITY_PERSON && !sy_wordlike_at(document, name->start - 1) &&
            !sy_possessive_at(document, name->start - 1) && name->start > phrase->head)
            return true;
    }
    return false;
}

/* "Lawyers are divided", but not "lawyers for Ruiz" or "Ruiz's lawyers". */
static bool is_a_profession(const sy_document *document, const sy_mention *phrase) {
    if (phrase->determiner != SY_BARE || phrase->quantity == SY_QUANTITY_WORDS_FEW ||
        phrase->range.token_end > phrase->core.token_end)
        return false;
    for (uint32_t at = phrase->core.token_start; at < phrase->head; at++)
        if (sy_entity_at(document, at) || sy_noun_organization(sy_read_noun(document, at)))
            return false;
    return phrase->noun.class == SY_NOUN_VOICE ||
           (phrase->quantity && SY_HAS(document, phrase->head, INSIDER_NOUNS, COMMON));
}

/* Whether people who are described and not named are particular people or a general class. */
static sayso_kind kind_of_people(const sy_document *document, const sy_description *it) {
    const sy_mention *phrase = it->phrase;
    sy_noun noun = it->noun;
    if (it->insider)
        return SAYSO_KIND_ANONYMOUS;
    if (sy_fits(document, SY_DESCRIPTIONS_ANYONE, phrase->range.token_start) ||
        (!noun.class && phrase->quantity == SY_QUANTITY_WORDS_MANY) ||
        (!sy_noun_relation(noun) && phrase->determiner != SY_DEFINITE &&
         sy_fits(document, SY_DESCRIPTIONS_HYPOTHETICAL, phrase->top)) ||
        sy_fits(document, SY_DESCRIPTIONS_CROWD, phrase->head))
        return SAYSO_KIND_GROUP;
    if (!noun.plural || phrase->quantity == SY_QUANTITY_WORDS_ONE)
        return phrase->determiner == SY_DEFINITE &&
                       sy_fits(document, SY_DESCRIPTIONS_LEADER, phrase->head)
                   ? SAYSO_KIND_PERSON
                   : SAYSO_KIND_ANONYMOUS;
    if (!it->speaking || lists_names(document, phrase) || is_a_profession(document, phrase) ||
        sy_fits(document, SY_DESCRIPTIONS_MULTITUDE, phrase->range.token_start) ||
        sy_fits(document, SY_DESCRIPTIONS_SOME_NAMED, phrase->head + 1))
        return SAYSO_KIND_GROUP;
    if (noun.class == SY_NOUN_VOICE ||
        sy_fits(document, SY_DESCRIPTIONS_REPRESENTATIVE, phrase->head) ||
        (noun.class == SY_NOUN_INSIDER && !(noun.features & SY_INSIDER_NOUNS_BROAD)))
        return SAYSO_KIND_ANONYMOUS;
    /* "The two leaders" were named before. */
    return phrase->quantity == SY_QUANTITY_WORDS_FEW && phrase->determiner < SY_DEFINITE
               ? SAYSO_KIND_ANONYMOUS
               : SAYSO_KIND_GROUP;
}

bool sy_classify(const sy_document *document, sy_description *it) {
    const sy_mention *phrase = it->phrase;
    uint32_t head = phrase->head;
    if (it->noun.class != SY_NOUN_DOCUMENT && sy_fits(document, SY_DESCRIPTIONS_NOBODY, head))
        return false;
    bool counted = (!it->noun.class && sy_in(document, SY_LEX_QUANTITY_WORDS, head)) ||
                   sy_fits(document, SY_DESCRIPTIONS_THOSE, head);
    bool single = phrase->quantity == SY_QUANTITY_WORDS_ONE ||
                  (counted && phrase->quantity == SY_QUANTITY_WORDS_ANOTHER);
    if (counted)
        it->noun.plural = !single;
    bool crowd = sy_fits(document, SY_DESCRIPTIONS_CROWD, head);
    /* A noun that no list has is a person's once it has been used of one. */
    const sy_party *bearer = sy_last_filed(document, sy_noun_key(it->noun, 0));
    if (it->noun.class == SY_NOUN_DOCUMENT || sy_fits(document, SY_DESCRIPTIONS_WRITING, head))
        it->kind = SAYSO_KIND_DOCUMENT;
    else if (sy_noun_organization(it->noun) && !it->withheld)
        it->kind = it->noun.plural && !single ? SAYSO_KIND_GROUP : SAYSO_KIND_ORGANIZATION;
    else if (it->withheld)
        it->kind = SAYSO_KIND_ANONYMOUS;
    else if (sy_noun_human(it->noun) || it->noun.plural || (bearer && sy_is_individual(bearer)) ||
             (it->speaking && (counted || sy_fits(document, SY_DESCRIPTIONS_HUMAN, head) ||
                               (phrase->determiner != SY_BARE && sy_may_be_trade(document, head) &&
                                !sy_fits(document, SY_DESCRIPTIONS_CONSULTED, head)))))
        it->kind = kind_of_people(document, it);
    else if (crowd || (it->speaking && phrase->determiner != SY_BARE &&
                       sy_fits(document, SY_DESCRIPTIONS_CONSULTED, head)))
        it->kind = crowd ? SAYSO_KIND_GROUP : SAYSO_KIND_DOCUMENT;
    else
        return false;
    it->noun.plural &= !single;
    return true;
}
