/* Finds the subject and the end of a clause, from parts of speech and punctuation. */
#include "analyze/stance/refusal.h"

/* The values of lang/en/stance/clause-joints.txt. */
enum { STOP = 1, AND, BUT, SUBORDINATOR };

static int joint_at(const sy_document *document, uint32_t at) {
    if (sy_is(&document->text, at, "that") && sy_pos_at(document, at) == SY_POS_DETERMINER)
        return -1;
    return sy_value_at(document, SY_LEX_CLAUSE_JOINTS, at);
}

/* "left" and "sent" are no main verbs in "Messages left for Ruiz were not returned". */
static bool is_main_verb(const sy_document *document, uint32_t at) {
    if (!sy_finite_verb_at(document, at) || joint_at(document, at) >= 0)
        return false;
    return sy_value_at(document, SY_LEX_REFUSAL_SENDING, at) < 0 ||
           !sy_holds(document, SY_LEX_REFUSAL_ATTEMPTS, sy_lead_up(document, at, 4));
}

uint32_t sy_find_phrase(const sy_document *document, sy_lexicon_name name, sy_range range,
                        sy_match *match) {
    for (; range.token_start < range.token_end; range.token_start++) {
        sy_match found = sy_lexicon_match(document->lexicons, name, &document->text, range);
        if (found.length && match)
            *match = found;
        if (found.length)
            return range.token_start;
    }
    return SY_NOWHERE;
}

static bool in_noun_phrase(const sy_document *document, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(document, at);
    if (sy_is(&document->text, at, "-"))
        return !sy_flag_at(document, at, SY_SPACE_BEFORE);
    if (sy_flag_at(document, at, SY_CAPITALIZED) && !sy_flag_at(document, at, SY_STARTS_SENTENCE))
        return true;
    return (part >= SY_POS_NOUN && part <= SY_POS_NUMBER) ||
           sy_entity_type_at(document, at) != SY_ENTITY_NONE;
}

static bool links_nouns(const sy_text *text, uint32_t at) {
    return sy_is(text, at, "of") || sy_is(text, at, "for") || sy_is(text, at, "at") ||
           sy_is(text, at, "and") || sy_is(text, at, "with");
}

static bool names_a_time(const sy_document *document, uint32_t at) {
    return sy_value_at(document, SY_LEX_CLAUSE_TIMES, at) >= 0 &&
           sy_entity_type_at(document, at) == SY_ENTITY_NONE;
}

/* The words that end just before `end`, back to a verb or a mark. */
static sy_range noun_phrase_to(const sy_document *document, uint32_t floor, uint32_t end) {
    uint32_t start = end;
    while (start > floor && !names_a_time(document, start - 1)) {
        sy_part_of_speech part = sy_pos_at(document, start);
        bool opened = start < end && (part == SY_POS_DETERMINER || part == SY_POS_PRONOUN ||
                                      part == SY_POS_POSSESSIVE_PRONOUN);
        if (in_noun_phrase(document, start - 1) && !opened)
            start--;
        else if (start < end && start - 1 > floor && links_nouns(&document->text, start - 1) &&
                 sy_noun_at(document, start - 2) && !names_a_time(document, start - 2))
            start -= 2;
        else
            break;
    }
    return (sy_range){start, end};
}

sy_range sy_noun_phrase_from(const sy_document *document, uint32_t start) {
    const sy_text *text = &document->text;
    if (start >= text->tokens.count)
        return (sy_range){0};
    uint32_t end = start;
    uint32_t limit = SY_MIN(sy_sentence_at(document, start).token_end, start + SY_CLAUSE_REACH);
    while (end < limit && !names_a_time(document, end)) {
        bool linked = links_nouns(text, end) && in_noun_phrase(document, end + 1) &&
                      !sy_holds(document, SY_LEX_REFUSAL_REQUESTS,
                                (sy_range){end + 1, SY_MIN(limit, end + 3)}) &&
                      !names_a_time(document, end + 1);
        /* "the owner, Ana Ruiz" */
        bool named = end + 1 < limit && sy_is(text, end, ",") &&
                     sy_pos_at(document, end - 1) == SY_POS_NOUN &&
                     sy_entity_type_at(document, end + 1) == SY_ENTITY_PERSON;
        if (end > start && (linked || named))
            end++;
        else if (!in_noun_phrase(document, end))
            break;
        end++;
    }
    return (sy_range){start, SY_MIN(end, limit)};
}

sy_range sy_rest_of_clause(const sy_document *document, uint32_t start) {
    const sy_text *text = &document->text;
    uint32_t end = start;
    uint32_t limit = SY_MIN(sy_sentence_at(document, start - 1).token_end, start + SY_CLAUSE_REACH);
    uint8_t depth = text->tokens.items[start - 1].quote_depth;
    for (; end < limit; end++) {
        if (text->tokens.items[end].quote_depth > depth)
            continue;
        int joint = joint_at(document, end);
        if (sy_is(text, end, ",") && sy_value_at(document, SY_LEX_REFUSAL_ATTEMPTS, end + 1) >= 0)
            continue;
        if (joint == STOP || joint == BUT || sy_is(text, end, ",") ||
            sy_kind_at(document, end, SY_TOKEN_CLOSE_QUOTE) ||
            (joint == AND &&
             (sy_finite_verb_at(document, end + 1) || sy_is(text, end + 1, "instead"))))
            break;
    }
    return (sy_range){start, end};
}

/* Whether words that start here lead up to the subject: "On Monday,", "Asked about it,". */
static bool opens_aside(const sy_document *document, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(document, at);
    if (sy_entity_type_at(document, at) != SY_ENTITY_NONE ||
        sy_is(&document->text, at, "neither") ||
        sy_holds(document, SY_LEX_REFUSAL_ATTEMPTS,
                 (sy_range){at, at + (part == SY_POS_PREPOSITION ? 1 : 2)}))
        return false;
    return part == SY_POS_PREPOSITION || part == SY_POS_ADVERB || part == SY_POS_WH_WORD ||
           part == SY_POS_TO || part >= SY_POS_VERB_PAST || names_a_time(document, at);
}

typedef struct {
    uint32_t start;   /* of the subject, as far as is known */
    sy_range earlier; /* the subject of the last verb */
    bool aside;       /* the words from `start` on only lead up to the subject */
    bool relative;    /* inside a "who …" */
    bool has_verb;
} clause;

static void restart(const sy_document *document, clause *c, uint32_t start) {
    *c = (clause){.start = start, .earlier = c->earlier, .aside = opens_aside(document, start)};
}

static sy_range trimmed(const sy_document *document, sy_range range) {
    while (!sy_range_empty(range) && !sy_wordlike_at(document, range.token_start))
        range.token_start++;
    while (!sy_range_empty(range) &&
           (sy_is(&document->text, range.token_end - 1, ",") ||
            joint_at(document, range.token_end - 1) == STOP ||
            (sy_pos_at(document, range.token_end - 1) == SY_POS_ADVERB &&
             sy_entity_type_at(document, range.token_end - 1) == SY_ENTITY_NONE)))
        range.token_end--;
    return range;
}

static void meet_verb(const sy_document *document, clause *c, uint32_t at) {
    if (c->relative || c->has_verb)
        return;
    sy_range subject = trimmed(document, (sy_range){c->start, at});
    if (c->aside)
        subject = noun_phrase_to(document, c->start, subject.token_end);
    if (!sy_range_empty(subject))
        c->earlier = subject;
    else if (sy_range_empty(c->earlier)) /* "…," said Ruiz, and declined to go on. */
        c->earlier = sy_noun_phrase_from(document, at + 1);
    c->has_verb = true;
}

static clause walk_to(const sy_document *document, uint32_t from, uint32_t verb) {
    const sy_text *text = &document->text;
    uint8_t depth = text->tokens.items[verb].quote_depth;
    clause c = {0};
    restart(document, &c, from);
    for (uint32_t at = from; at < verb; at++) {
        int joint = joint_at(document, at);
        bool comma = sy_is(text, at, ","), bracket = sy_is(text, at, "(") || sy_is(text, at, ")");
        if (text->tokens.items[at].quote_depth != depth ||
            sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE)) {
            if (c.start == at || text->tokens.items[at].quote_depth < depth)
                restart(document, &c, at + 1);
        } else if (comma && !c.aside && !c.has_verb) {
            c.relative = false;
        } else if (comma || sy_is(text, at, ";") || sy_is(text, at, ":") ||
                   (joint == STOP && (c.has_verb || c.aside || c.start == at)) ||
                   (joint > STOP && !c.relative && (c.has_verb || c.start == at))) {
            restart(document, &c, at + 1);
        } else if (bracket) {
            c.relative = sy_is(text, at, "(");
        } else if (at > c.start &&
                   (sy_pos_at(document, at) == SY_POS_WH_WORD || joint == SUBORDINATOR)) {
            c.relative = !c.has_verb;
        } else if (is_main_verb(document, at)) {
            meet_verb(document, &c, at);
        }
    }
    return c;
}

/* The "Ana Ruiz, the port's lawyer" before a ", who". */
static sy_range antecedent(const sy_document *document, uint32_t floor, uint32_t pronoun) {
    const sy_text *text = &document->text;
    clause c = walk_to(document, floor, pronoun);
    if (!c.aside && !c.has_verb && c.start < pronoun)
        return trimmed(document, (sy_range){c.start, pronoun});
    sy_range noun =
        noun_phrase_to(document, floor, pronoun - !sy_wordlike_at(document, pronoun - 1));
    if (noun.token_start > floor + 1 && sy_is(text, noun.token_start - 1, ",") &&
        sy_entity_type_at(document, noun.token_start - 2) == SY_ENTITY_PERSON &&
        sy_entity_type_at(document, noun.token_start) != SY_ENTITY_PERSON)
        noun.token_start = noun_phrase_to(document, floor, noun.token_start - 1).token_start;
    return noun;
}

sy_found_subject sy_subject_left_of(const sy_document *document, uint32_t verb) {
    const sy_text *text = &document->text;
    sy_range before = sy_lead_up(document, verb, SY_CLAUSE_REACH);
    uint32_t end = verb;
    while (end > before.token_start && sy_pos_at(document, end - 1) == SY_POS_ADVERB &&
           joint_at(document, end - 1) < 0 &&
           sy_entity_type_at(document, end - 1) == SY_ENTITY_NONE)
        end--;
    if (end > before.token_start + 1 &&
        (sy_is(text, end - 1, "who") || sy_is(text, end - 1, "which") ||
         sy_is(text, end - 1, "that")))
        return (sy_found_subject){antecedent(document, before.token_start, end - 1), false};
    /* "a charge he denies" */
    if (end > before.token_start && sy_value_at(document, SY_LEX_STANCE_SELVES, end - 1) >= 0 &&
        sy_pos_at(document, end - 1) == SY_POS_PRONOUN && !sy_is(text, end - 2, "nor") &&
        sy_pos_at(document, end - 2) != SY_POS_PREPOSITION)
        return (sy_found_subject){{end - 1, end}, false};
    clause c = walk_to(document, before.token_start, end);
    sy_range subject = trimmed(document, (sy_range){c.start, end});
    if (!c.relative && end > before.token_start &&
        (joint_at(document, end - 1) == AND || joint_at(document, end - 1) == BUT))
        return (sy_found_subject){c.earlier, true};
    if (c.aside || c.has_verb || c.relative) {
        /* "Ruiz, who runs the port and declined to speak" */
        if (c.relative && !c.aside && joint_at(document, end - 1) > STOP)
            return (sy_found_subject){sy_noun_phrase_from(document, c.start), false};
        subject = noun_phrase_to(document, c.start, end);
    }
    return sy_range_empty(subject) ? (sy_found_subject){c.earlier, true}
                                   : (sy_found_subject){subject, false};
}
