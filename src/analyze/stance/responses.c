/* Finds the party and the content around a match of refusals.patterns or answers.patterns. */
#include "analyze/stance/responses.h"

#include "analyze/words.h"
#include "lang/stance.h"
#include "match/patterns.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

enum { LONGEST_VERB_GROUP = 8, LONGEST_FRONTED_OBJECT = 5 };

static bool is_part(const sy_tree *tree, int part, uint32_t at) {
    return sy_match_at(tree, part, at, NULL);
}

static bool is_word(const sy_tree *tree, uint32_t at) {
    return at < tree->count && tree->text->tokens.items[at].kind <= SY_TOKEN_NUMBER;
}

/* The tokens of its sentence that a pattern could reach from the token. */
static sy_range surroundings(const sy_tree *tree, uint32_t at) {
    sy_range sentence = tree->text->sentences.items[tree->text->tokens.items[at].sentence];
    return (sy_range){at - SY_MIN(at - sentence.token_start, SY_PATTERN_REACH),
                      SY_MIN(sentence.token_end, at + SY_PATTERN_REACH)};
}

uint32_t sy_auxiliaries_start(const sy_tree *tree, uint32_t verb) {
    uint32_t start = verb, first = surroundings(tree, verb).token_start;
    while (start > first && verb - start < LONGEST_VERB_GROUP &&
           is_part(tree, SY_PARTS_AUXILIARY, start - 1))
        start--;
    return start;
}

/* A party's words from `start`, with its appositions and conjuncts, up to `limit` at most. */
static sy_range party_from(const sy_tree *tree, uint32_t start, uint32_t head, uint32_t limit) {
    sy_hit hit;
    if (sy_match_at(tree, SY_PARTS_NOBODY, start, &hit) && hit.range.token_end < limit)
        start = hit.range.token_end;
    sy_range party = {start, limit};
    if (sy_match_in(tree, SY_PARTS_PARTY_END, (sy_range){SY_MAX(start, head) + 1, limit}, &hit))
        party.token_end = hit.range.token_start;
    while (!sy_range_empty(party) && !is_word(tree, party.token_end - 1))
        party.token_end--;
    uint32_t owner = sy_child(tree, party.token_end - 1, SY_REL(POSS));
    if (owner >= start && owner < party.token_end &&
        is_part(tree, SY_PARTS_ADDRESS, party.token_end - 1))
        party.token_end = owner + 1;
    return party;
}

/* The head of the noun phrase that ends just before `end`, or before a comma there. */
static uint32_t phrase_before(const sy_tree *tree, uint32_t end) {
    uint32_t head = end - 1 - sy_is(tree->text, end - 1, ",");
    if (head >= end || head < surroundings(tree, end).token_start ||
        !(sy_is_noun(tree, head) || sy_pos(tree, head) == SY_POS_PRONOUN) ||
        is_part(tree, SY_PARTS_PARTY_END, head))
        return SY_NO_TOKEN;
    for (;;) {
        uint32_t above = sy_head(tree, head);
        if (sy_attached_as(tree, head, SY_REL(POBJ)))
            above = sy_head(tree, above);
        else if (!sy_attached_as(tree, head, SY_REL(APPOS) | SY_REL(CONJ)) ||
                 is_part(tree, SY_PARTS_NEW_CLAUSE, sy_subtree(tree, head).token_start - 2))
            return head;
        if (above > head || !sy_is_noun(tree, above))
            return head;
        head = above;
    }
}

/* A phrase right before the verbs outweighs a subject that the parser found elsewhere. */
static void read_subject(const sy_tree *tree, uint32_t verb, sy_response *response) {
    uint32_t verbs = sy_auxiliaries_start(tree, response->cue.token_start);
    uint32_t head = sy_subject(tree, sy_is_verb(tree, verb) ? verb : sy_clause_verb(tree, verb));
    uint32_t nearest = phrase_before(tree, verbs);
    sy_hit aside;
    if (head >= verbs && sy_match_at(tree, SY_PARTS_AFTER_ASIDE, verbs, &aside))
        nearest = phrase_before(tree, sy_captured(&aside, SY_PARTS_ASIDE));
    response->shares_subject = sy_pos(tree, verbs - 1) == SY_POS_CONJUNCTION;
    bool adjacent =
        !sy_is(tree->text, verbs - 1, ",") || sy_attached_as(tree, verbs - 2, SY_REL(APPOS));
    if (sy_pos(tree, verbs - 1) == SY_POS_WH_WORD && head >= verbs - 1)
        head = verbs - 1;
    if (sy_pos(tree, head) == SY_POS_WH_WORD)
        head = phrase_before(tree, head);
    else if (head >= verbs || (nearest < verbs && adjacent && !sy_dominates(tree, head, verbs - 1)))
        head = nearest;
    head = sy_first_appositive(tree, head);
    if (head >= verbs)
        return;
    uint32_t start = sy_noun_phrase_of(tree, head).core.token_start;
    if (is_part(tree, SY_PARTS_JOINT_SUBJECT, start - 1))
        start = surroundings(tree, start - 1).token_start;
    response->party =
        party_from(tree, start, head, SY_MIN(verbs, sy_subtree(tree, head).token_end));
}

/* From `start` to the end of the clause whose verb is `verb`. */
static sy_range rest_of_clause(const sy_tree *tree, uint32_t verb, uint32_t start) {
    const sy_token *tokens = tree->text->tokens.items;
    sy_range rest = {start, start};
    for (uint32_t limit = surroundings(tree, start - 1).token_end; rest.token_end < limit;
         rest.token_end++) {
        uint32_t at = rest.token_end;
        if (tokens[at].quote_depth > tokens[verb].quote_depth)
            continue;
        if (tokens[at].kind == SY_TOKEN_CLOSE_QUOTE || is_part(tree, SY_PARTS_CLAUSE_END, at) ||
            (sy_is(tree->text, at, ",") && at > start && !sy_is_noun(tree, sy_head(tree, at))))
            break;
    }
    return rest;
}

/* What stands before the subject: "…, a spokesman confirmed", "a charge that he denies". */
static sy_range fronted_object(const sy_tree *tree, uint32_t subject) {
    sy_range before = {surroundings(tree, subject).token_start, subject};
    if (sy_is(tree->text, subject - 1, ","))
        return sy_is_verb(tree, sy_range_head(tree, before))
                   ? (sy_range){before.token_start, subject - 1}
                   : (sy_range){0};
    for (uint32_t at = subject; at > before.token_start && subject - at < LONGEST_FRONTED_OBJECT;
         at--)
        if (!is_word(tree, at - 1))
            return (sy_range){at, subject};
    return (sy_range){0};
}

/* The captures of either file. */
typedef struct {
    sy_range whole, cue, lead, party, topic;
} parts;

static void read_parts(const sy_tree *tree, parts found, sy_response *response) {
    sy_range cue = sy_range_empty(found.cue) ? found.whole : found.cue;
    uint32_t verb = cue.token_start, party = found.party.token_start,
             topic = found.topic.token_start;
    uint32_t start = sy_auxiliaries_start(
        tree, sy_range_empty(found.lead) ? verb : SY_MIN(verb, found.lead.token_start));
    while (start < verb && sy_pos(tree, start) == SY_POS_ADVERB && start != found.lead.token_start)
        start++;
    if (!sy_range_empty(found.party) && party < verb)
        start = SY_MAX(start, party + 1);
    response->cue = (sy_range){start, cue.token_end};
    response->by_subject = sy_range_empty(found.party) && sy_range_empty(found.topic);
    if (response->by_subject)
        read_subject(tree, verb, response);
    else if (!sy_range_empty(found.party))
        response->party = party_from(tree, party, party,
                                     party < verb ? start : surroundings(tree, party).token_end);
    response->names_person = !sy_range_empty(response->party) &&
                             tree->nodes[response->party.token_end - 1].entity == SY_ENTITY_PERSON;
    response->rest = rest_of_clause(tree, verb, SY_MAX(cue.token_end, response->party.token_end));
    if (sy_range_empty(found.topic) || topic >= start)
        return;
    uint32_t first = sy_first_conjunct(tree, sy_phrase_head(tree, topic));
    response->topic = (sy_range){SY_MIN(topic, sy_noun_phrase_of(tree, first).core.token_start),
                                 party > topic && party < verb ? party - 1 : start};
}

static bool read_refusal(const sy_tree *tree, uint32_t at, sy_response *response) {
    sy_hit hit;
    if (!sy_match_at(tree, SY_REFUSALS, at, &hit))
        return false;
    *response = (sy_response){hit.pattern == SY_REFUSALS_DECLINES ? SAYSO_STANCE_DECLINES
                                                                  : SAYSO_STANCE_UNREACHABLE,
                              .complete = true};
    const sy_range *captures = hit.captures;
    read_parts(tree,
               (parts){hit.range, captures[SY_REFUSALS_CUE], captures[SY_REFUSALS_LEAD],
                       captures[SY_REFUSALS_PARTY], captures[SY_REFUSALS_TOPIC]},
               response);
    return true;
}

static bool read_answer(const sy_tree *tree, uint32_t at, sy_response *response) {
    sy_hit hit;
    if (!sy_match_at(tree, SY_ANSWERS, at, &hit))
        return false;
    bool denies = hit.pattern == SY_ANSWERS_DENIES || hit.pattern == SY_ANSWERS_DENIAL;
    *response = (sy_response){denies ? SAYSO_STANCE_DENIES : SAYSO_STANCE_CONFIRMS};
    const sy_range *captures = hit.captures;
    read_parts(tree,
               (parts){hit.range, captures[SY_ANSWERS_CUE], .party = captures[SY_ANSWERS_PARTY],
                       .topic = captures[SY_ANSWERS_TOPIC]},
               response);
    uint32_t party = response->party.token_start;
    if (!response->by_subject) {
        response->rest = (sy_range){0};
    } else if (sy_range_empty(response->rest) ||
               (hit.range.token_end == at + 1 && is_part(tree, SY_PARTS_NO_OBJECT, at + 1))) {
        sy_range object = response->shares_subject ? (sy_range){0} : fronted_object(tree, party);
        response->topic = sy_range_empty(response->party) ? (sy_range){0} : object;
        response->rest = sy_range_empty(object) && denies ? response->rest : (sy_range){0};
    }
    response->complete =
        (hit.pattern == SY_ANSWERS_DENIES || hit.pattern == SY_ANSWERS_CONFIRMS) &&
        !sy_range_empty(response->party) && !is_part(tree, SY_PARTS_NO_SPEAKER, party) &&
        !is_part(tree, SY_PARTS_NOT_MAIN_VERB, at) && (denies || !response->shares_subject) &&
        !(sy_range_empty(response->rest) && sy_range_empty(response->topic));
    return true;
}

bool sy_read_response(const sy_tree *tree, uint32_t at, sy_response *response) {
    return (read_refusal(tree, at, response) || read_answer(tree, at, response)) &&
           !is_part(tree, SY_PARTS_SUPPOSED, at);
}
