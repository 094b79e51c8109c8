#include "check/referents.h"

enum { MOST_ASIDES = 4, LONGEST_PHRASE = 14, SENTENCES_BACK = 2, SEVERAL = -2 };

/* ---- Roles ---- */

static void note_role(sy_draft *draft, uint32_t noun, uint32_t name) {
    if (!sy_noun_at(draft->document, noun) || sy_entity_of(draft, noun))
        return;
    int32_t known = sy_map_get(&draft->roles, draft->tokens[noun].word, SAYSO_NONE);
    if (known == SAYSO_NONE)
        known = (int32_t)name;
    else if (known == SEVERAL ||
             sy_party_at(draft->document, (uint32_t)known) != sy_party_at(draft->document, name))
        known = SEVERAL;
    sy_map_put(&draft->scratch, &draft->roles, draft->tokens[noun].word, known);
}

/* "Mayor Ana Ruiz", "the mayor, Ana Ruiz" and "Ana Ruiz, the mayor". */
void sy_index_roles(sy_draft *draft) {
    const sy_text *text = draft->text;
    for (uint32_t i = 0; i < draft->names.count; i++) {
        sy_range name = draft->names.items[i].range;
        sy_entity_type type = sy_name_type(draft, name.token_start);
        if (type != SY_ENTITY_PERSON && type != SY_ENTITY_ORGANIZATION)
            continue;
        sy_lexicon_name nouns =
            type == SY_ENTITY_PERSON ? SY_LEX_PERSON_NOUNS : SY_LEX_ORGANIZATION_NOUNS;
        uint32_t before = name.token_start - 1, after = name.token_end + 1;
        before -= sy_is(text, before, ",") && sy_is(text, name.token_end, ",");
        if (sy_noun_in(draft, nouns, before) >= 0)
            note_role(draft, before, name.token_start);
        if (sy_is(text, name.token_end, ",") &&
            sy_among(draft->document, after, " a an the its their "))
            note_role(draft, sy_head_noun(draft, sy_window(draft, after, 0, LONGEST_PHRASE)),
                      name.token_start);
    }
}

/* ---- One word ---- */

static sy_referent named_at(const sy_draft *draft, uint32_t name, sy_range words) {
    sy_entity_type type = sy_name_type(draft, name);
    /* The tagger takes some unfamiliar firms and people for works or events. */
    bool doubtful = type == SY_ENTITY_OTHER ||
                    (type == SY_ENTITY_ADJECTIVE &&
                     sy_entity_type_at(draft->document, name) == SY_ENTITY_ORGANIZATION);
    bool party =
        doubtful ? sy_length(sy_entity_of(draft, name)->range) > 1 : type != SY_ENTITY_ADJECTIVE;
    return (sy_referent){party ? sy_party_at(draft->document, name) : NULL, words, name};
}

static bool is_nearest_name(const sy_draft *draft, uint32_t name, uint32_t pronoun) {
    const sy_entity *whole = sy_entity_of(draft, name);
    if (whole && sy_among(draft->document, whole->range.token_start - 1, " of to for "))
        return false; /* "an aide to Ruiz accused her" */
    for (uint32_t at = name + 1; at < pronoun; at++)
        if (sy_name_type(draft, at) == SY_ENTITY_PERSON &&
            sy_party_at(draft->document, at) != sy_party_at(draft->document, name))
            return false;
    return true;
}

/* The one party of its type that was named shortly before, other than whoever is speaking. */
static sy_referent only_candidate(const sy_draft *draft, uint32_t at, sy_entity_type type) {
    const sy_statement *statement = sy_statement_at(draft, at);
    sy_referent found = {.words = {at, at + 1}};
    bool object = sy_among(draft->document, at, " him her ") && sy_draft_verb_at(draft, at - 1);
    for (uint32_t name = at; name-- > at - SY_MIN(at, 2 * SY_REACH);) {
        uint32_t back = draft->tokens[at].sentence - draft->tokens[name].sentence;
        if (back > SENTENCES_BACK || (found.party && back > 1))
            break;
        const sy_named_party *party = sy_party_at(draft->document, name);
        if (!party || party->type != type || party == found.party)
            continue;
        /* In "Ruiz accused him", he is not Ruiz. */
        bool speaking =
            party->source != SAYSO_NONE && statement && statement->speaker == party->source;
        if (speaking || (object && !back && is_nearest_name(draft, name, at)))
            continue;
        if (found.party)
            return (sy_referent){.words = found.words};
        found.party = party;
        found.name = name;
    }
    return found;
}

static bool is_definite(const sy_draft *draft, uint32_t noun) {
    uint32_t at = noun - 1;
    while (noun - at < 3 && sy_pos_at(draft->document, at) == SY_POS_ADJECTIVE)
        at--;
    return sy_among(draft->document, at, " the this that our ");
}

sy_referent sy_referent_at(const sy_draft *draft, uint32_t at) {
    const sy_entity *entity = sy_entity_of(draft, at);
    sy_referent nobody = {.words = {at, at + 1}};
    if (entity)
        return named_at(draft, at, entity->range);
    if (sy_among(draft->document, at, " he him his she her "))
        return only_candidate(draft, at, SY_ENTITY_PERSON);
    if (!sy_noun_at(draft->document, at))
        return nobody;
    if (sy_among(draft->document, at, " administration campaign government regime ") &&
        sy_entity_of(draft, at - 1))
        return named_at(draft, at - 1,
                        (sy_range){sy_entity_of(draft, at - 1)->range.token_start, at + 1});
    if (!is_definite(draft, at))
        return nobody;
    int32_t name = sy_map_get(&draft->roles, draft->tokens[at].word, SAYSO_NONE);
    if (name >= 0 && (uint32_t)name < at)
        return named_at(draft, (uint32_t)name, nobody.words);
    if (sy_noun_in(draft, SY_LEX_ORGANIZATION_NOUNS, at) >= 0 &&
        !sy_among(draft->document, at,
                  " administration government state city country police opposition party ") &&
        !sy_is_plural(draft, at))
        return only_candidate(draft, at, SY_ENTITY_ORGANIZATION);
    return nobody;
}

/* ---- Subjects ---- */

sy_helper_verbs sy_verb_group_before(const sy_draft *draft, uint32_t verb) {
    sy_helper_verbs group = {.start = verb};
    for (uint32_t first = sy_window(draft, verb, 8, 0).token_start; group.start > first;
         group.start--) {
        uint32_t at = group.start - 1;
        if (sy_is_not(draft, at) ||
            sy_among(draft->document, at, " never falsely wrongly wrongfully ") ||
            sy_pos_at(draft->document, at) == SY_POS_MODAL)
            group.doubted = true;
        else if (sy_among(draft->document, at,
                          " is are was were be been being stands stand remains ") ||
                 (sy_is(draft->text, at, "'s") && sy_draft_verb_at(draft, at)))
            group.passive = true;
        else if (sy_among(draft->document, at, " who which "))
            group.relative = true;
        else if (!sy_among(draft->document, at, " has have had do does did ") &&
                 (sy_pos_at(draft->document, at) != SY_POS_ADVERB || sy_entity_of(draft, at)))
            break;
    }
    return group;
}

static bool modifies(const sy_draft *draft, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(draft->document, at);
    return sy_noun_at(draft->document, at) || sy_entity_of(draft, at) || part == SY_POS_ADJECTIVE ||
           part == SY_POS_NUMBER || part == SY_POS_POSSESSIVE_MARK || sy_is(draft->text, at, "-") ||
           sy_is(draft->text, at - 1, "-");
}

static bool determines(const sy_draft *draft, uint32_t at) {
    return sy_pos_at(draft->document, at) == SY_POS_DETERMINER ||
           sy_pos_at(draft->document, at) == SY_POS_POSSESSIVE_PRONOUN;
}

/* Where the simple noun phrase that ends in `last` starts. */
static uint32_t phrase_start(const sy_draft *draft, uint32_t last) {
    uint32_t first = sy_window(draft, last, LONGEST_PHRASE, 0).token_start, start = last;
    while (start > first && sy_pos_at(draft->document, last) != SY_POS_PRONOUN &&
           modifies(draft, start - 1))
        start--;
    return start - (start > first && determines(draft, start - 1));
}

/* "A friend of Ana Ruiz" is the friend, but "the trial of Ana Ruiz, who" goes on about her. */
static uint32_t head_before(const sy_draft *draft, uint32_t last, bool relative) {
    for (int steps = 0; steps < MOST_ASIDES; steps++) {
        uint32_t start = phrase_start(draft, last), owner = start - 2;
        if (start < sy_window(draft, last, SY_REACH, 0).token_start + 2 ||
            !sy_among(draft->document, start - 1, " of at for in from with to ") ||
            !sy_noun_at(draft->document, owner))
            break;
        bool someone = sy_noun_in(draft, SY_LEX_PERSON_NOUNS, owner) >= 0 ||
                       sy_name_type(draft, owner) == SY_ENTITY_PERSON;
        if (relative && !someone && sy_name_type(draft, last) != SY_ENTITY_PLACE)
            break;
        last = owner;
    }
    return last;
}

/* The comma or bracket that opens the aside which ends before `end`, or else `end`. */
static uint32_t aside_start(const sy_draft *draft, uint32_t end) {
    uint32_t first = sy_window(draft, end, SY_REACH / 2, 0).token_start;
    for (uint32_t at = end; at-- > first;)
        if (sy_is(draft->text, end, ")") ? sy_is(draft->text, at, "(")
                                         : sy_is(draft->text, at, ","))
            return at;
    return end;
}

static bool is_just_a_name(const sy_draft *draft, sy_range range) {
    sy_entity_type type = sy_name_type(draft, range.token_end - 1);
    return (type == SY_ENTITY_PERSON || type == SY_ENTITY_ORGANIZATION) &&
           phrase_start(draft, range.token_end - 1) <= range.token_start;
}

static bool opens_an_aside(const sy_draft *draft, uint32_t at) {
    return sy_among(draft->document, at,
                    " who which whose a an the of from now then aged one its their ") ||
           sy_pos_at(draft->document, at) == SY_POS_NUMBER ||
           sy_pos_at(draft->document, at) == SY_POS_ADJECTIVE ||
           sy_noun_in(draft, SY_LEX_PERSON_NOUNS, at) >= 0 ||
           (sy_among(draft->document, at, " r d ") && sy_is(draft->text, at + 1, "-"));
}

/* In "Ruiz threatened her and kept the money", both verbs have the subject of the first. */
static uint32_t first_of_joined_verbs(const sy_draft *draft, uint32_t verb) {
    uint32_t joint = sy_verb_group_before(draft, verb).start - 1;
    if (!sy_is(draft->text, joint, "and") ||
        draft->tokens[joint].sentence != draft->tokens[verb].sentence)
        return verb;
    for (uint32_t at = joint, first = sy_window(draft, joint, 6, 0).token_start; at-- > first;)
        if (sy_draft_verb_at(draft, at))
            return sy_pos_at(draft->document, at) >= SY_POS_VERB_PRESENT &&
                           sy_pos_at(draft->document, at) != SY_POS_VERB_ING &&
                           !sy_verb_group_before(draft, at).passive
                       ? at
                       : verb;
    return verb;
}

sy_referent sy_subject_before(const sy_draft *draft, uint32_t verb) {
    verb = first_of_joined_verbs(draft, verb);
    sy_helper_verbs group = sy_verb_group_before(draft, verb);
    uint32_t first = sy_window(draft, verb, SY_REACH, 0).token_start, end = group.start;
    bool finite =
        !group.relative && (group.start < verb || sy_finite_verb_at(draft->document, verb));
    for (int asides = 0; asides < MOST_ASIDES && end > first + 1; asides++) {
        if (!sy_among(draft->document, end - 1, " , ) "))
            break;
        uint32_t start = aside_start(draft, --end);
        bool bracket = sy_is(draft->text, end, ")");
        if (start == end ||
            (!bracket && (is_just_a_name(draft, (sy_range){start + 1, end}) ||
                          !(opens_an_aside(draft, start + 1) || (finite && !asides)))))
            break;
        end = bracket ? start : start + 1;
    }
    if (end <= first)
        return (sy_referent){0};
    sy_referent subject = sy_referent_at(draft, head_before(draft, end - 1, group.relative));
    if (subject.party && subject.party->type != SY_ENTITY_PERSON &&
        sy_is(draft->text, group.start, "who"))
        subject.party = NULL;
    return subject;
}

/* ---- Objects ---- */

/* The last token of the simple noun phrase that starts at `at`. */
static uint32_t phrase_last(const sy_draft *draft, uint32_t at) {
    uint32_t end = sy_window(draft, at, 0, LONGEST_PHRASE).token_end;
    if (sy_pos_at(draft->document, at) == SY_POS_PRONOUN ||
        !(modifies(draft, at) || determines(draft, at)))
        return at;
    while (at + 1 < end && modifies(draft, at + 1) &&
           !(sy_entity_of(draft, at) && sy_noun_in(draft, SY_LEX_CALENDAR_WORDS, at + 1) >= 0) &&
           !sy_among(draft->document, at + 1, " last "))
        at++;
    return at;
}

sy_referent sy_object_at(const sy_draft *draft, uint32_t at) {
    if (at >= draft->text->tokens.count || draft->tokens[at].flags & SY_STARTS_SENTENCE)
        return (sy_referent){0};
    uint32_t last = phrase_last(draft, at), end = sy_window(draft, at, 0, SY_REACH).token_end;
    if (!sy_entity_of(draft, last) && sy_noun_at(draft->document, last) && last + 2 < end &&
        sy_is(draft->text, last + 1, ",")) {
        uint32_t name = phrase_last(draft, last + 2);
        if (sy_entity_of(draft, name) && sy_is(draft->text, name + 1, ","))
            last = name;
    }
    return sy_referent_at(draft, last);
}
