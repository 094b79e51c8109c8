/* Tells the kind of a party that is described and not named. */
#include "analyze/sources/descriptions.h"

bool sy_has_inside_knowledge(const sy_cast *cast, const sy_phrase *phrase) {
    uint32_t end = sy_around(cast->document, phrase->head, 12).token_end;
    for (uint32_t at = phrase->head + 1; at < SY_MIN(phrase->range.token_end, phrase->head + 5);
         at++)
        if (sy_phrase_in(cast->document, SY_LEX_INSIDER_PHRASES, at, end).length)
            return true;
    return false;
}

/* "A judge can order it" is about any judge. */
static bool is_hypothetical(const sy_cast *cast, const sy_phrase *phrase, sy_noun noun) {
    const sy_document *document = cast->document;
    uint32_t verb = phrase->range.token_end;
    if (noun.plural && phrase->determiner == SY_BARE &&
        sy_among(document, phrase->range.token_start - 1, " if unless whenever "))
        return true;
    if (phrase->determiner != SY_INDEFINITE || noun.class == SY_NOUN_INSIDER ||
        noun.class == SY_NOUN_VOICE)
        return false;
    return sy_among(document, verb, " can may might must should will to ") ||
           sy_among(document, phrase->range.token_start - 1, " if unless whenever ") ||
           (sy_pos_at(document, verb) == SY_POS_VERB_PRESENT &&
            !sy_among(document, verb, " has is ") &&
            !sy_in(document, SY_LEX_REPORTING_VERBS, verb));
}

/* "Two senators, Ana Ruiz and Chidi Okafor," */
static bool lists_names(const sy_cast *cast, const sy_phrase *phrase) {
    const sy_document *document = cast->document;
    uint32_t end = SY_MIN(phrase->range.token_end, phrase->head + 2 * SY_LONGEST_DESCRIPTION);
    for (uint32_t at = phrase->head + 1; at < end; at++) {
        const sy_name *name = sy_name_at(cast, at);
        if (name && name->type == SY_ENTITY_PERSON && !sy_wordlike_at(document, name->start - 1) &&
            !sy_possessive_at(document, name->start - 1) && name->start > phrase->head)
            return true;
    }
    return false;
}

/* "Lawyers are divided", but not "lawyers for Ruiz" or "Ruiz's lawyers". */
static bool is_a_profession(const sy_cast *cast, const sy_phrase *phrase, sy_noun noun) {
    if (phrase->determiner != SY_BARE || phrase->quantity == SY_FEW ||
        sy_among(cast->document, phrase->head + 1, " for of representing at with "))
        return false;
    for (uint32_t at = phrase->core.token_start; at < phrase->head; at++)
        if (sy_in_name(cast, at) || sy_noun_body(sy_read_noun(cast->document, at)))
            return false;
    return noun.class == SY_NOUN_VOICE ||
           (SY_IS(cast->document, phrase->head, "officers") && phrase->quantity);
}

/* "seven in 10 voters" */
static bool is_a_ratio(const sy_document *document, const sy_phrase *phrase) {
    uint32_t at = phrase->core.token_start + 1;
    uint32_t whole = at + 1 + SY_IS(document, at, "out");
    return sy_among(document, at, " in out ") && sy_in(document, SY_LEX_QUANTITY_WORDS, at - 1) &&
           (sy_pos_at(document, whole) == SY_POS_NUMBER ||
            sy_in(document, SY_LEX_QUANTITY_WORDS, whole));
}

/* Whether people who are described and not named are particular people or a general class. */
static sayso_kind kind_of_people(const sy_cast *cast, const sy_phrase *phrase, sy_noun noun,
                                 bool speaking) {
    const sy_document *document = cast->document;
    if (sy_has_inside_knowledge(cast, phrase))
        return SAYSO_KIND_ANONYMOUS;
    if (sy_among(document, phrase->core.token_start,
                 " any no every each your anyone anybody everyone everybody nobody ") ||
        is_a_ratio(document, phrase) || SY_IS(document, phrase->head, "staff") ||
        (!noun.class && (phrase->quantity == SY_MANY || SY_IS(document, phrase->head, "third"))) ||
        is_hypothetical(cast, phrase, noun))
        return SAYSO_KIND_GROUP;
    if (SY_IS(document, phrase->head + 1, "and") &&
        sy_among(document, phrase->head + 2, " his her the ") && phrase->determiner == SY_DEFINITE)
        return SAYSO_KIND_GROUP; /* "the mayor and her allies" */
    if (!noun.plural || phrase->quantity == SY_ONE)
        return SAYSO_KIND_ANONYMOUS;
    if (!speaking || lists_names(cast, phrase) || is_a_profession(cast, phrase, noun) ||
        SY_IS(document, phrase->range.token_start, "all") ||
        sy_among(document, phrase->head - 1, " million thousand hundred "))
        return SAYSO_KIND_GROUP;
    bool insiders =
        (noun.class == SY_NOUN_INSIDER || noun.class == SY_NOUN_VOICE ||
         (SY_IS(document, phrase->head, "representatives") &&
          sy_among(document, phrase->head + 1, " for of "))) &&
        !sy_among(document, phrase->head, " people employees allies executives agents ");
    uint32_t after = phrase->range.token_end;
    for (uint32_t at = phrase->head + 1; at < SY_MIN(after + 2, phrase->head + 4); at++)
        if (sy_among(document, at, " including like led such ")) /* some of them are named */
            return SAYSO_KIND_GROUP;
    if (insiders)
        return sy_among(document, phrase->range.token_start, " many most ") ? SAYSO_KIND_GROUP
                                                                            : SAYSO_KIND_ANONYMOUS;
    /* "The two leaders" were named before. */
    return phrase->quantity == SY_FEW && phrase->determiner < SY_DEFINITE ? SAYSO_KIND_ANONYMOUS
                                                                          : SAYSO_KIND_GROUP;
}

static bool looks_human(const sy_document *document, const sy_phrase *phrase) {
    uint32_t next = phrase->head + 1 + SY_IS(document, phrase->head + 1, ",");
    return SY_IS(document, next, "who") ||
           (sy_pos_at(document, phrase->head) == SY_POS_NOUN && phrase->determiner != SY_BARE &&
            sy_ends_like_a_trade(document, phrase->head));
}

bool sy_classify(const sy_cast *cast, sy_description *it) {
    const sy_document *document = cast->document;
    const sy_phrase *phrase = it->phrase;
    if (sy_length(phrase->core) == 2 && phrase->determiner == SY_DEFINITE &&
        sy_among(document, phrase->head, " other latter former "))
        return false;
    if (sy_among(document, phrase->head, " minutes hours days weeks months years decades times ") &&
        it->noun.class != SY_NOUN_DOCUMENT)
        return false;
    bool counted = !it->noun.class && sy_in(document, SY_LEX_QUANTITY_WORDS, phrase->head);
    bool single = phrase->quantity == SY_ONE || (counted && phrase->quantity == SY_ANOTHER);
    if (counted || sy_among(document, phrase->head, " those them others "))
        it->noun.plural = !SY_IS(document, phrase->head, "another") && !single;
    bool papers =
        SY_IS(document, phrase->head, "papers") &&
        sy_among(document, phrase->head - 1,
                 " court legal cabinet leaked charging divorce briefing internal council ");
    if (it->noun.class == SY_NOUN_DOCUMENT || papers) {
        it->kind = SAYSO_KIND_DOCUMENT;
    } else if (sy_noun_body(it->noun)) {
        bool media = it->noun.class == SY_NOUN_OUTLET;
        bool written =
            media &&
            (sy_among(document, phrase->head, " website site blog ") ||
             (SY_IS(document, phrase->head, "paper") && phrase->determiner == SY_INDEFINITE));
        it->kind = written                      ? SAYSO_KIND_DOCUMENT
                   : it->noun.plural && !single ? SAYSO_KIND_GROUP
                                                : SAYSO_KIND_ORGANIZATION;
    } else if (it->anonymity.withheld) {
        it->kind = SAYSO_KIND_ANONYMOUS;
    } else if (sy_noun_human(it->noun) || it->noun.plural ||
               (it->speaking && (counted || looks_human(document, phrase)))) {
        it->kind = kind_of_people(cast, phrase, it->noun, it->speaking);
    } else if (sy_among(document, phrase->head,
                        " public crowd audience everyone anyone community population ")) {
        it->kind = SAYSO_KIND_GROUP;
    } else {
        return false;
    }
    it->noun.plural &= !single;
    return true;
}
