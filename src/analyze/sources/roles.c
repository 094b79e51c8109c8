/* Reads the role that the text gives with a name: as a title, or as a phrase beside it. */
#include <string.h>

#include "analyze/sources/cast.h"

enum { LONGEST_TITLE = 9, LONGEST_ROLE = 28 };

/* The head of "Secretary of State" in the words that end at `last`, or `last` itself. In "an aide
 * to President" the title is "President" alone. */
static uint32_t title_head(const sy_cast *cast, uint32_t last) {
    const sy_document *document = cast->document;
    bool is_title = sy_one_human(sy_read_noun(document, last));
    uint32_t earliest = sy_around(document, last, LONGEST_TITLE).token_start;
    uint32_t step = 1 + sy_hyphen_at(document, last - 1); /* "editor at large" */
    if (sy_among(document, last, " large chief charge ") &&
        sy_among(document, last - step, " at in ") &&
        sy_one_human(sy_read_noun(document, last - 2 * step)))
        return last - 2 * step;
    if (!sy_noun_at(document, last) || sy_in(document, SY_LEX_CALENDAR_WORDS, last) ||
        (is_title && !SY_IS(document, last, "staff")))
        return last;
    for (uint32_t at = last; at > earliest; at--) {
        if (sy_among(document, at, " of for ")) {
            if (sy_one_human(sy_read_noun(document, at - 1)) && !SY_IS(document, at - 2, "a"))
                return at - 1;
        } else if (!sy_noun_at(document, at) && !sy_capital_at(document, at) &&
                   sy_pos_at(document, at) != SY_POS_ADJECTIVE &&
                   !sy_among(document, at, " the and ")) {
            break;
        }
    }
    return last;
}

void sy_claim_role(sy_cast *cast, sy_name *name, uint32_t head) {
    cast->describes[head] = (int32_t)(name - cast->names.items);
    sy_noun noun = sy_read_noun(cast->document, head);
    if (name->type == SY_ENTITY_PERSON && sy_noun_human(noun))
        name->leaning += sy_leaning(noun.value, SY_CERTAIN);
}

static void read_title(sy_cast *cast, sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t earliest = sy_around(document, name->start, LONGEST_TITLE).token_start;
    while (name->start > earliest && sy_capital_at(document, name->start - 1) &&
           sy_in(document, SY_LEX_HONORIFICS, name->start - 1) &&
           !sy_in_name(cast, name->start - 1) && !SY_IS(document, name->start - 2, "first")) {
        name->start--;
        name->leaning +=
            sy_leaning(sy_value_at(document, SY_LEX_HONORIFICS, name->start), SY_CERTAIN);
    }
    if (name->start == earliest)
        return;
    uint32_t head = title_head(cast, name->start - 1);
    sy_noun noun = sy_read_noun(document, head);
    const sy_name *inside = sy_name_at(cast, head);
    bool unlisted = !noun.class && !noun.plural && !inside && sy_length(name->range) > 1 &&
                    sy_pos_at(document, head) == SY_POS_NOUN &&
                    (sy_role_at(cast, head) == SY_ROLE_SOURCE || sy_opens_at(document, head) ||
                     sy_ends_like_a_trade(document, head));
    if ((!sy_one_human(noun) && !unlisted) || (inside && inside->type == SY_ENTITY_PERSON) ||
        sy_role_at(cast, head) == SY_ROLE_CUE ||
        (sy_role_at(cast, head) == SY_ROLE_SOURCE &&
         sy_role_at(cast, name->start) == SY_ROLE_CONTENT))
        return;
    uint32_t start = sy_phrase_start(cast, head);
    /* "She told an official Ana Ruiz had left." */
    if (sy_among(document, start, " a an one another ") && sy_noun_relation(noun))
        return;
    if (SY_IS(document, start - 1, "and") && sy_one_human(sy_read_noun(document, start - 2)) &&
        !sy_in_name(cast, start - 2) && sy_pos_at(document, start) != SY_POS_DETERMINER &&
        !sy_flag_at(document, start - 1, SY_STARTS_SENTENCE)) {
        sy_claim_role(cast, name, start - 2); /* "founder and chief executive" */
        start = sy_phrase_start(cast, start - 2);
    }
    name->title = (sy_range){start, name->start};
    name->start = start;
    sy_claim_role(cast, name, head);
}

/* Where a role that is set after a name ends. */
static uint32_t role_end(const sy_cast *cast, uint32_t head) {
    const sy_document *document = cast->document;
    uint32_t limit = sy_around(document, head, LONGEST_ROLE).token_end, at = head + 1;
    for (; at < limit; at++) {
        if (sy_in_name(cast, at) || sy_hyphen_at(document, at))
            continue;
        bool comma_quoted =
            SY_IS(document, at, ",") && sy_quoted_at(document, at) && !sy_quoted_at(document, head);
        if (comma_quoted && sy_kind_at(document, at + 1, SY_TOKEN_CLOSE_QUOTE))
            return at + 2;
        if (sy_quoted_at(document, at) && !sy_quoted_at(document, head) &&
            !SY_IS(document, at, "."))
            continue;
        if (sy_kind_at(document, at, SY_TOKEN_PUNCTUATION) || sy_role_at(cast, at) == SY_ROLE_CUE ||
            sy_pos_at(document, at) == SY_POS_WH_WORD ||
            (sy_finite_verb_at(document, at) && !sy_capital_at(document, at) &&
             !sy_possessive_at(document, at - 1) &&
             sy_pos_at(document, at - 1) != SY_POS_DETERMINER))
            break;
    }
    while (at > head + 1 && (sy_pos_at(document, at - 1) == SY_POS_CONJUNCTION ||
                             sy_pos_at(document, at - 1) == SY_POS_POSSESSIVE_PRONOUN ||
                             sy_pos_at(document, at - 1) == SY_POS_DETERMINER ||
                             sy_pos_at(document, at - 1) == SY_POS_TO ||
                             sy_pos_at(document, at - 1) == SY_POS_PREPOSITION ||
                             sy_pos_at(document, at - 1) == SY_POS_ADVERB))
        at--;
    return at;
}

/* A story may say or guess that someone was a source. That is never taken for a role, for it would
 * lead "the source" to a name. */
bool sy_is_secret(sy_noun noun) {
    static const char *const SECRET[] = {"source",    "person", "insider",
                                         "informant", "leaker", "tipster"};
    for (size_t i = 0; i < SY_COUNT(SECRET); i++)
        if (noun.singular == sy_word(SECRET[i], strlen(SECRET[i])))
            return true;
    return false;
}

static bool suits(const sy_name *name, sy_noun noun) {
    if (sy_is_secret(noun))
        return false;
    return name->type == SY_ENTITY_PERSON ? sy_one_human(noun) : sy_noun_body(noun) && !noun.plural;
}

/* The words that lead from a name to its role, or 0: "," or "is" or ", who is now". */
static uint32_t after_link(const sy_document *document, uint32_t at) {
    bool comma = SY_IS(document, at, ",");
    uint32_t verb = at + comma;
    verb += sy_among(document, verb, " who which ");
    if (!sy_among(document, verb, " is was became works serves "))
        return comma ? at + 1 : 0;
    verb++;
    return verb + sy_among(document, verb, " now also currently as ");
}

/* "Ana Ruiz, the port's director," and "Ana Ruiz is the port's director". */
static void read_role_after(sy_cast *cast, sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t limit = sy_around(document, name->range.token_start, 2 * LONGEST_ROLE).token_end;
    uint32_t at = sy_skip_asides(document, name->range.token_end);
    uint32_t link = at + SY_IS(document, at, ",");
    if (name->type == SY_ENTITY_PERSON && sy_among(document, link, " of from with at ")) {
        uint32_t first = link + 1 + SY_IS(document, link + 1, "the");
        const sy_name *employer = first < limit ? sy_name_at(cast, first) : NULL;
        if (employer && employer->type != SY_ENTITY_PERSON) {
            name->employer = employer->range;
            at = employer->range.token_end;
        }
    }
    uint32_t start = after_link(document, at);
    if (!start || start >= limit || !sy_wordlike_at(document, start) ||
        sy_among(document, start, " and but not no "))
        return;
    sy_phrase role = sy_read_phrase(cast, (sy_range){start, limit});
    bool of_many = role.quantity == SY_ONE && sy_noun_human(role.noun) &&
                   role.noun.class != SY_NOUN_INSIDER && name->type == SY_ENTITY_PERSON;
    bool unlisted = name->type == SY_ENTITY_PERSON && start == at + 1 && !role.noun.plural &&
                    SY_IS(document, at, ",") && sy_among(document, start, " a an ") &&
                    !role.noun.class && sy_role_at(cast, start) == sy_role_at(cast, at - 1);
    if (sy_range_empty(role.core) || (role.name && role.name->type == SY_ENTITY_PERSON) ||
        (role.name && name->type != SY_ENTITY_PERSON) ||
        (!suits(name, role.noun) && !of_many && !unlisted))
        return;
    uint32_t end = role_end(cast, role.head);
    /* "After meeting Ana Ruiz, an official said…": the phrase is the subject of the next verb. */
    bool verb_follows = sy_role_at(cast, end - (end == limit)) == SY_ROLE_CUE ||
                        sy_finite_verb_at(document, end) ||
                        sy_pos_at(document, end) == SY_POS_ADVERB;
    bool both_source =
        sy_role_at(cast, start) == SY_ROLE_SOURCE && sy_role_at(cast, at - 1) == SY_ROLE_SOURCE;
    if (start == at + 1 && SY_IS(document, at, ",") && !both_source &&
        (verb_follows || sy_role_at(cast, start) == SY_ROLE_SOURCE) &&
        !sy_opens_at(document, name->start))
        return;
    if (sy_role_at(cast, start) == SY_ROLE_SOURCE && sy_role_at(cast, at - 1) == SY_ROLE_CONTENT)
        return;
    if (sy_anonymity_of(cast, &role).withheld && sy_length(name->range) > 1)
        return;
    name->role = (sy_range){start, end};
    sy_claim_role(cast, name, role.head);
}

/* The token after "Ana Ruiz of Westmere". */
static uint32_t end_of(const sy_name *name) {
    return SY_MAX(name->range.token_end, name->employer.token_end);
}

/* Whether commas or the end of the sentence set a name off from the words around it. */
static bool is_set_off(const sy_document *document, const sy_name *name) {
    uint32_t end = end_of(name);
    uint32_t comma = name->start - 1 - sy_kind_at(document, name->start - 1, SY_TOKEN_CLOSE_QUOTE);
    return SY_IS(document, comma, ",") && (sy_among(document, end, " , . ; : ( ") ||
                                           end == sy_sentence_at(document, end - 1).token_end ||
                                           sy_in(document, SY_LEX_TELLING_VERBS, end));
}

/* The nearest noun before the comma that could stand for the name, or the comma itself. */
static uint32_t head_before(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t comma = name->start - 1;
    uint32_t earliest =
        sy_around(document, comma, name->type == SY_ENTITY_PERSON ? 14 : 1).token_start;
    for (uint32_t at = comma; at-- > earliest;) {
        const sy_name *other = sy_name_at(cast, at);
        bool title = other && other->type != SY_ENTITY_PERSON && at + 1 == other->range.token_end &&
                     sy_one_human(sy_read_noun(document, at));
        if (sy_quoted_at(document, at) && !sy_quoted_at(document, name->start))
            continue; /* the author of “Rivers of Tin,” */
        if (other && !title) {
            at = other->start;
            continue;
        }
        if (sy_finite_verb_at(document, at) || sy_role_at(cast, at) == SY_ROLE_CUE ||
            (!sy_wordlike_at(document, at) && !sy_hyphen_at(document, at) &&
             !sy_possessive_at(document, at)))
            break;
        sy_noun noun = sy_read_noun(document, at);
        noun.plural &= !(SY_IS(document, at - 3, "one") && SY_IS(document, at - 2, "of") &&
                         noun.class != SY_NOUN_INSIDER);
        if (suits(name, noun) && !sy_possessive_at(document, at + 1) &&
            !sy_noun_at(document, at + 1) && sy_pos_at(document, at + 1) != SY_POS_ADJECTIVE &&
            !sy_hyphen_at(document, at + 1))
            return cast->describes[at] == SAYSO_NONE ? at : comma;
    }
    return comma;
}

/* In "According to the coach, Ana Ruiz, in May the team…" the name is the subject of nothing. */
static bool is_aside(const sy_cast *cast, const sy_name *name, uint32_t start, uint32_t head) {
    const sy_document *document = cast->document;
    uint32_t next = end_of(name) + 1;
    if (!SY_IS(document, next - 1, ",") || !sy_range_empty(name->role) ||
        !SY_IS(document, start, "the") || sy_noun_relation(sy_read_noun(document, head)))
        return false;
    for (uint32_t at = next; at < sy_around(document, next - 1, LONGEST_ROLE).token_end; at++)
        if (sy_finite_verb_at(document, at) || SY_IS(document, at, ","))
            return sy_finite_verb_at(document, at) && at > next + 1 &&
                   sy_pos_at(document, next) != SY_POS_WH_WORD &&
                   sy_pos_at(document, at - 1) != SY_POS_ADVERB;
    return false;
}

/* "The city's mayor, Ana Ruiz, said" */
static void read_role_before(sy_cast *cast, sy_name *name) {
    const sy_document *document = cast->document;
    if (!is_set_off(document, name) || sy_flag_at(document, name->start, SY_STARTS_SENTENCE))
        return;
    uint32_t comma = name->start - 1, head = head_before(cast, name);
    if (head == comma)
        return;
    uint32_t start = sy_phrase_start(cast, head);
    bool both_source =
        sy_role_at(cast, head) == SY_ROLE_SOURCE && sy_role_at(cast, comma + 1) == SY_ROLE_SOURCE;
    bool closed = sy_among(document, end_of(name), " , . ; : ( ");
    /* "According to an official, Ana Ruiz, 45, was arrested": the name is the subject. */
    bool introduces =
        sy_pos_at(document, start - 1) == SY_POS_PREPOSITION || SY_IS(document, start - 1, "to");
    for (uint32_t at = sy_around(document, start, LONGEST_ROLE).token_start; at < start; at++)
        introduces &= !sy_finite_verb_at(document, at);
    sy_part_of_speech opener = sy_pos_at(document, sy_sentence_at(document, head).token_start);
    introduces &= opener == SY_POS_PREPOSITION || opener >= SY_POS_VERB_PAST;
    if (!both_source && !is_aside(cast, name, start, head) &&
        (!closed || introduces ||
         (sy_role_at(cast, head) == SY_ROLE_SOURCE &&
          sy_role_at(cast, comma + 1) == SY_ROLE_CONTENT)))
        return;
    sy_phrase role = sy_read_phrase(cast, (sy_range){start, comma});
    if (sy_anonymity_of(cast, &role).withheld && sy_length(name->range) > 1)
        return;
    if (sy_range_empty(name->role))
        name->role = (sy_range){start, comma + !SY_IS(document, comma, ",")};
    sy_claim_role(cast, name, head);
}

void sy_find_roles(sy_cast *cast) {
    for (uint32_t i = 0; i < cast->names.count; i++)
        if (cast->names.items[i].type == SY_ENTITY_PERSON)
            read_title(cast, &cast->names.items[i]);
    /* From the end, so that in "A, an aide to B, the president," B takes "the president". */
    for (uint32_t i = cast->names.count; i-- > 0;) {
        sy_name *name = &cast->names.items[i];
        if (name->type == SY_ENTITY_PERSON || name->type == SY_ENTITY_ORGANIZATION)
            read_role_after(cast, name);
    }
    for (uint32_t i = 0; i < cast->names.count; i++) {
        sy_name *name = &cast->names.items[i];
        if (name->type == SY_ENTITY_PERSON || name->type == SY_ENTITY_ORGANIZATION)
            read_role_before(cast, name);
    }
}
