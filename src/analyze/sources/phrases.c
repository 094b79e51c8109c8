/* Finds the head of a noun phrase, and the words that count or determine it. */
#include "analyze/sources/cast.h"

enum { LONGEST_CORE = 24 };

static bool is_determiner(const sy_document *document, uint32_t at) {
    return sy_pos_at(document, at) == SY_POS_DETERMINER ||
           sy_pos_at(document, at) == SY_POS_POSSESSIVE_PRONOUN;
}

static bool is_joined(const sy_document *document, uint32_t at) {
    return sy_hyphen_at(document, at) || sy_hyphen_at(document, at - 1) ||
           sy_hyphen_at(document, at + 1);
}

/* Whether a token that follows a noun starts something other than more of the same phrase. */
static bool ends_core(const sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    if (SY_IS(document, at, "co") &&
        sy_among(document, at + 2, " authored written signed sponsored led founded "))
        return true;
    if (is_joined(document, at) || sy_possessive_at(document, at) || sy_in_name(cast, at))
        return false;
    if (!sy_wordlike_at(document, at))
        return !SY_IS(document, at, "%") && !SY_IS(document, at, "/") &&
               (sy_flag_at(document, at, SY_SPACE_BEFORE) ||
                sy_flag_at(document, at + 1, SY_SPACE_BEFORE) || !sy_name_at(cast, at - 1) ||
                !sy_name_at(cast, at + 1));
    sy_noun before = sy_read_noun(document, at - 1);
    bool listed = sy_read_noun(document, at).class;
    if (sy_in(document, SY_LEX_CALENDAR_WORDS, at) ||
        sy_phrase_at(document, SY_LEX_INSIDER_PHRASES, at).length ||
        (!listed && sy_in(document, SY_LEX_TELLING_VERBS, at)))
        return true;
    const sy_name *name = sy_name_at(cast, at - 1);
    if (name && !listed && !sy_capital_at(document, at) &&
        sy_role_at(cast, at + 1) == SY_ROLE_CUE && name->type == SY_ENTITY_PERSON &&
        sy_pos_at(document, at) != SY_POS_PLURAL_NOUN)
        return true;
    /* A word list is surer than a part of speech: nothing but a noun extends "an official". */
    if (sy_noun_human(before) && !listed && !sy_in_name(cast, at - 1) &&
        sy_pos_at(document, at - 1) != SY_POS_ADJECTIVE && !sy_read_noun(document, at + 1).class &&
        !sy_in_name(cast, at + 1) && !sy_among(document, at, " community class population ") &&
        !SY_IS(document, at + 1, "community"))
        return true;
    if (sy_noun_at(document, at) || sy_capital_at(document, at))
        return false;
    switch (sy_pos_at(document, at)) {
    case SY_POS_CONJUNCTION: /* "privacy and civil rights advocates" */
        return before.plural || sy_noun_human(before) || is_determiner(document, at + 1) ||
               sy_in_name(cast, at - 1);
    case SY_POS_ADJECTIVE: /* "a person familiar with it", "a White House senior aide" */
        return sy_among(document, at, " last earlier next ") ||
               !(sy_noun_at(document, at + 1) || sy_pos_at(document, at + 1) == SY_POS_ADJECTIVE ||
                 sy_read_noun(document, at).class);
    case SY_POS_NUMBER:
        return before.class != SY_NOUN_NONE && !sy_in_name(cast, at - 1);
    default: /* a noun that the network took for a verb: "the police report" */
        return sy_role_at(cast, at) != SY_ROLE_SOURCE || !listed;
    }
}

static bool ends_before_noun(const sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    if (is_joined(document, at) || sy_in_name(cast, at) || sy_read_noun(document, at).class ||
        (sy_capital_at(document, at) && !sy_opens_at(document, at)) ||
        sy_in(document, SY_LEX_HONORIFICS, at))
        return false;
    sy_part_of_speech part = sy_pos_at(document, at);
    if (SY_IS(document, at, ",")) /* "a senior, long-serving aide" */
        return sy_pos_at(document, at - 1) != SY_POS_ADJECTIVE ||
               !sy_wordlike_at(document, at + 1) || is_determiner(document, at + 1);
    return part == SY_POS_PREPOSITION || part == SY_POS_WH_WORD || part == SY_POS_TO ||
           (sy_finite_verb_at(document, at) && sy_role_at(cast, at) != SY_ROLE_SOURCE &&
            !is_determiner(document, at - 1)) ||
           (sy_kind_at(document, at, SY_TOKEN_PUNCTUATION) && !sy_name_at(cast, at - 1));
}

/* The person whose title holds this token: "Secretary of State Ana Ruiz". */
static sy_name *titled_at(const sy_cast *cast, uint32_t at) {
    if (cast->describes[at] == SAYSO_NONE)
        return NULL;
    sy_name *name = &cast->names.items[cast->describes[at]];
    return sy_holds(name->title, at) ? name : NULL;
}

/* The token after what only interrupts the words before a head, or `at`: the acronym in "Safety
 * Board (SB) director", and the "and" in "Westmere and Tessaly officials". */
static uint32_t skip_interruption(const sy_cast *cast, sy_range range, uint32_t at) {
    const sy_document *document = cast->document;
    const sy_name *name = sy_name_at(cast, at - 1);
    if (!name || name->type == SY_ENTITY_PERSON)
        return at;
    if (SY_IS(document, at, "(") && SY_IS(document, at + 2, ")") && at + 3 < range.token_end)
        return sy_wordlike_at(document, at + 3) && !ends_before_noun(cast, at + 3) &&
                       sy_pos_at(document, at + 3) != SY_POS_CONJUNCTION &&
                       sy_role_at(cast, at + 3) == SY_ROLE_SOURCE
                   ? at + 3
                   : at;
    const sy_name *next = sy_name_at(cast, at + 1);
    if (!SY_IS(document, at, "and") || !next || next->type == SY_ENTITY_PERSON ||
        SY_IS(document, range.token_start, "the"))
        return at;
    for (uint32_t head = next->range.token_end;
         head < SY_MIN(range.token_end, next->range.token_end + 3) &&
         sy_wordlike_at(document, head);
         head++) {
        sy_noun noun = sy_read_noun(document, head);
        if (noun.plural && sy_noun_human(noun))
            return at + 1;
    }
    return at;
}

static void read_core(const sy_cast *cast, sy_range range, sy_phrase *phrase) {
    const sy_document *document = cast->document;
    uint32_t at = range.token_start, end = SY_MIN(range.token_end, at + LONGEST_CORE);
    bool after_noun = false, seen_noun = false;
    phrase->name = NULL;
    phrase->head = at;
    while (at < end && !(after_noun ? ends_core(cast, at) : ends_before_noun(cast, at))) {
        if (sy_role_at(cast, at) == SY_ROLE_SOURCE &&
            sy_role_at(cast, range.token_start) == SY_ROLE_CONTENT)
            break;
        sy_name *name = titled_at(cast, at);
        name = name ? name : sy_name_at(cast, at);
        bool noun = name || sy_noun_at(document, at) || sy_pos_at(document, at) == SY_POS_PRONOUN ||
                    (!sy_hyphen_at(document, at + 1) && sy_read_noun(document, at).class);
        if (name)
            at = name->range.token_end - 1;
        if (noun || (!seen_noun && (sy_wordlike_at(document, at) || SY_IS(document, at, "%")))) {
            phrase->head = at;
            phrase->name = name;
        }
        seen_noun |= noun;
        after_noun = noun && (name || sy_pos_at(document, at) != SY_POS_ADJECTIVE ||
                              !sy_noun_at(document, at + 1));
        uint32_t next = skip_interruption(cast, range, ++at);
        after_noun &= next == at;
        at = next;
    }
    phrase->core = (sy_range){range.token_start, at > range.token_start ? phrase->head + 1 : at};
    phrase->noun =
        sy_range_empty(phrase->core) ? (sy_noun){0} : sy_read_noun(document, phrase->head);
    phrase->noun.plural |= !sy_range_empty(phrase->core) && !phrase->name &&
                           sy_has_plural_verb(document, phrase->head);
}

static int quantity_at(const sy_document *document, uint32_t at) {
    if (is_joined(document, at))
        return 0;
    int value = sy_value_at(document, SY_LEX_QUANTITY_WORDS, at);
    return value > 0 ? value : 0;
}

static void read_determiner(const sy_cast *cast, sy_phrase *phrase) {
    const sy_document *document = cast->document;
    int quantity = 0;
    phrase->determiner = SY_BARE;
    for (uint32_t at = phrase->core.token_start; at < phrase->core.token_end; at++) {
        if (sy_in_name(cast, at))
            continue;
        if (sy_possessive_at(document, at) || sy_among(document, at, " his her its their "))
            phrase->determiner = SY_POSSESSED;
        else if (sy_among(document, at, " the this that these those both "))
            phrase->determiner = SY_DEFINITE;
        else if (sy_among(document, at, " a an one another "))
            phrase->determiner = SY_INDEFINITE;
        if (quantity != SY_ANOTHER && quantity_at(document, at) &&
            (at < phrase->head || !phrase->noun.class))
            quantity = quantity_at(document, at);
    }
    if (!phrase->quantity)
        phrase->quantity = quantity;
}

/* "one of", "54 percent of", "at least two of" */
static bool is_partitive(const sy_cast *cast, const sy_phrase *phrase) {
    const sy_document *document = cast->document;
    return !phrase->name && SY_IS(document, phrase->core.token_end, "of") &&
           phrase->core.token_end + 1 < phrase->range.token_end &&
           (quantity_at(document, phrase->head) ||
            sy_pos_at(document, phrase->head) == SY_POS_NUMBER);
}

sy_phrase sy_read_phrase(const sy_cast *cast, sy_range range) {
    const sy_document *document = cast->document;
    while (range.token_start + 1 < range.token_end && !sy_in_name(cast, range.token_start) &&
           (!sy_wordlike_at(document, range.token_start) ||
            sy_among(document, range.token_start, " and but even only also ")))
        range.token_start++;
    sy_phrase phrase = {.range = range};
    if (sy_length(range) > 2 && (sy_among(document, range.token_start + 1, " least than ")))
        range.token_start += 2;
    else if (sy_length(range) > 1 &&
             sy_among(document, range.token_start, " nearly almost roughly "))
        range.token_start++;
    if (sy_range_empty(range))
        return phrase;
    uint32_t first = range.token_start;
    bool those = SY_IS(document, first, "those") &&
                 sy_phrase_at(document, SY_LEX_INSIDER_PHRASES, first + 1).length;
    read_core(cast, those ? (sy_range){first, first + 1} : range, &phrase);
    for (int depth = 0; depth < 2 && !sy_range_empty(phrase.core) && is_partitive(cast, &phrase);
         depth++) {
        int quantity = quantity_at(document, phrase.head);
        phrase.quantity = quantity ? quantity : SY_MANY;
        read_core(cast, (sy_range){phrase.core.token_end + 1, range.token_end}, &phrase);
    }
    read_determiner(cast, &phrase);
    return phrase;
}

uint32_t sy_phrase_start(const sy_cast *cast, uint32_t head) {
    const sy_document *document = cast->document;
    uint32_t start = head, earliest = sy_around(document, head, LONGEST_CORE / 2).token_start;
    while (start > earliest) {
        uint32_t at = start - 1;
        sy_part_of_speech part = sy_pos_at(document, at);
        const sy_name *name = sy_name_at(cast, at);
        if (name) {
            start = name->start;
            continue;
        }
        if (is_determiner(document, at) && !is_joined(document, at))
            return at;
        bool participle = part >= SY_POS_VERB_PAST && is_determiner(document, at - 1);
        bool fits = sy_noun_at(document, at) || sy_in(document, SY_LEX_TITLE_MODIFIERS, at) ||
                    sy_one_human(sy_read_noun(document, at)) || part == SY_POS_ADJECTIVE ||
                    part == SY_POS_NUMBER || sy_possessive_at(document, at) ||
                    is_joined(document, at) || participle;
        if (!fits || sy_in(document, SY_LEX_CALENDAR_WORDS, at) ||
            sy_role_at(cast, at) == SY_ROLE_CUE ||
            (part == SY_POS_PLURAL_NOUN &&
             (sy_noun_human(sy_read_noun(document, at)) ||
              (sy_capital_at(document, start) && !sy_capital_at(document, at))) &&
             !sy_possessive_at(document, start)))
            break;
        start = at;
    }
    return start;
}
