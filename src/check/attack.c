/* The rule anonymous-attack. Its finding names neither the source nor the target. */
#include "check/accusations.h"

/* The values of lang/en/check/opinions.txt. */
enum { ANYWHERE = 0, WHEN_QUOTED = 1 };

enum { TARGET_REACH = 10 };

/* Not a country, nor "COVID-19". */
static bool is_someone(const sy_draft *draft, sy_referent referent) {
    return referent.party && referent.party->type != SY_ENTITY_PLACE &&
           sy_kind_at(draft->document, referent.words.token_end - 1, SY_TOKEN_WORD) &&
           (referent.party->type != SY_ENTITY_OTHER ||
            !sy_flag_at(draft->document, referent.words.token_start, SY_ALL_CAPITALS));
}

static bool is_target(const sy_draft *draft, uint32_t at) {
    if (at >= draft->text->tokens.count)
        return false;
    sy_referent referent = sy_referent_at(draft, at);
    if (referent.party)
        return is_someone(draft, referent);
    bool may_be_the_speaker =
        !draft->tokens[at].quote_depth && !sy_among(draft->document, at, " him her ");
    if (may_be_the_speaker || !sy_among(draft->document, at, " he him his she her man woman guy "))
        return false;
    /* Which of several named people a quoted "he" means does not matter here. */
    for (uint32_t name = at; name-- > at - SY_MIN(at, 2 * SY_REACH);)
        if (sy_name_type(draft, name) == SY_ENTITY_PERSON)
            return true;
    return false;
}

/* In "Ruiz thought it foolish, an aide said", the opinion is not the aide's. */
static bool is_passed_on(const sy_draft *draft, const sy_statement *statement, sy_range before) {
    for (uint32_t at = before.token_start + 1; at < before.token_end; at++)
        if (sy_statement_at(draft, at) == statement &&
            !sy_among(draft->document, at - 1, " i we ") &&
            sy_phrase_at(draft->document, SY_LEX_PASSING_ON, at).length)
            return true;
    return false;
}

static bool is_copula(const sy_draft *draft, uint32_t at) {
    return sy_among(
               draft->document, at,
               " is was are were be been being seems seemed looks looked became become remains ") ||
           (sy_is(draft->text, at, "'s") && sy_pos_at(draft->document, at - 1) == SY_POS_PRONOUN);
}

/* What may stand between "is" and the opinion: "a bully and a", "the most". */
static bool may_intervene(const sy_draft *draft, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(draft->document, at);
    return part == SY_POS_ADJECTIVE || part == SY_POS_ADVERB || part == SY_POS_DETERMINER ||
           part == SY_POS_POSSESSIVE_MARK || part == SY_POS_POSSESSIVE_PRONOUN ||
           sy_kind_at(draft->document, at, SY_TOKEN_OPEN_QUOTE) ||
           sy_among(draft->document, at, " and as , - has have had ") ||
           (sy_noun_at(draft->document, at) && sy_among(draft->document, at + 1, " and , - "));
}

/* "Ruiz is a fool", "her leadership is a disaster", "called her a fool", "that fool Ruiz". */
static bool has_target(const sy_draft *draft, const sy_statement *statement, sy_range opinion) {
    sy_range before = {sy_window(draft, opinion.token_start, SY_REACH, 0).token_start,
                       opinion.token_start};
    if ((statement && is_passed_on(draft, statement, before)) ||
        sy_any_among(draft, before, " if whether "))
        return false;
    if (sy_name_type(draft, opinion.token_end) == SY_ENTITY_PERSON &&
        !sy_flag_at(draft->document, opinion.token_end, SY_STARTS_SENTENCE))
        return true;
    uint32_t first = sy_window(draft, opinion.token_start, TARGET_REACH, 0).token_start;
    for (uint32_t at = opinion.token_start; at-- > first && !sy_is_not(draft, at);) {
        if (is_target(draft, at))
            return !sy_is(draft->text, at + 1, ",");
        if (is_copula(draft, at)) {
            uint32_t last = sy_verb_group_before(draft, at).start - 1;
            sy_referent subject = sy_subject_before(draft, at);
            return is_someone(draft, subject) || is_target(draft, last) ||
                   (sy_noun_at(draft->document, last) &&
                    is_target(draft, last - 1 - sy_possessive_at(draft->document, last - 1)));
        }
        if (!may_intervene(draft, at))
            break;
    }
    return false;
}

/* "a terrible manager" */
static bool judges_a_role(const sy_draft *draft, uint32_t at, uint32_t length) {
    return sy_among(draft->document, at - 1, " a an ") &&
           sy_noun_in(draft, SY_LEX_PERSON_NOUNS, at + length) >= 0;
}

static bool attacks_at(const sy_draft *draft, const sy_statement *statement, uint32_t at) {
    bool quoted = draft->tokens[at].quote_depth == 1;
    if (draft->tokens[at].quote_depth > 1 || sy_entity_of(draft, at))
        return false;
    sy_match opinion = sy_house_phrase_at(draft, SY_WORDS_OPINIONS, at);
    if (opinion.length &&
        (quoted || opinion.value == ANYWHERE || judges_a_role(draft, at, opinion.length)))
        return has_target(draft, statement, (sy_range){at, at + opinion.length});
    sy_match deed = sy_house_phrase_at(draft, SY_WORDS_WRONGDOING, at);
    return deed.length && quoted && sy_wrongdoer_at(draft, at, deed).party;
}

/* "One aide blamed Ruiz." */
static sy_range attack_by_cue(const sy_draft *draft, const sy_statement *statement) {
    sy_range verb = sy_first_phrase(draft, SY_LEX_ATTACKING_VERBS, statement->cue);
    if (verb.token_start > statement->source.token_end + 2 ||
        sy_name_type(draft, verb.token_start - 1) == SY_ENTITY_PERSON)
        return (sy_range){0};
    sy_referent target =
        sy_range_empty(verb) ? (sy_referent){0} : sy_object_at(draft, verb.token_end);
    if (!is_someone(draft, target) ||
        sy_pos_at(draft->document, target.words.token_start) == SY_POS_NOUN)
        return (sy_range){0};
    return sy_range_join(verb, target.words);
}

/* What the statement says within the sentence, on this side of its source. */
static sy_range said_around(const sy_draft *draft, sy_range content, uint32_t at) {
    sy_range sentence = sy_window(draft, at, SY_REACH, SY_REACH);
    return (sy_range){SY_MAX(sentence.token_start, content.token_start),
                      SY_MIN(sentence.token_end, content.token_end)};
}

static sy_range attack_in(const sy_draft *draft, const sy_statement *statement) {
    for (uint32_t i = 0; i < statement->content.count; i++) {
        sy_range content = statement->content.items[i];
        for (uint32_t at = content.token_start; at < content.token_end; at++)
            if (attacks_at(draft, statement, at))
                return said_around(draft, content, at);
    }
    return attack_by_cue(draft, statement);
}

/* A "he" far from any description of the source may well be someone else. */
static bool is_described_nearby(const sy_draft *draft, const sy_statement *statement) {
    uint32_t start = sy_statement_handle(statement).token_start;
    if (sy_pos_at(draft->document, start) != SY_POS_PRONOUN)
        return true;
    const sy_statement *spoken =
        &draft->document->statements.items[draft->speakers[statement->speaker].informing];
    uint32_t described = sy_statement_handle(spoken).token_start;
    return sy_pos_at(draft->document, described) != SY_POS_PRONOUN &&
           draft->tokens[start].paragraph <= draft->tokens[described].paragraph + 1;
}

/* Besides the hidden, "a neighbour" who is quoted is just as unseen. */
static bool is_unseen(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *speaker = sy_speaker_of(draft, statement);
    if (!speaker || speaker->kind != SAYSO_KIND_ANONYMOUS || !sy_informs(statement))
        return false;
    return (draft->speakers[statement->speaker].hidden && is_described_nearby(draft, statement)) ||
           (statement->form == SAYSO_FORM_DIRECT && sy_is_spoken(draft, statement) &&
            !sy_range_empty(statement->source) &&
            sy_among(draft->document, statement->source.token_start, " a an one another ") &&
            !sy_source_is_voice(draft->document, statement->speaker));
}

static void report(sy_draft *draft, sy_range words) {
    if (!sy_range_empty(words))
        sy_report(draft, SY_RULE_ANONYMOUS_ATTACK, words,
                  "An anonymous source passes judgement on someone named; get it on the record, or "
                  "cut it.");
}

static bool is_accounted_for(const sy_draft *draft, uint32_t at) {
    const sy_statement *statement = sy_statement_at(draft, at);
    const sy_source *speaker = statement ? sy_speaker_of(draft, statement) : NULL;
    return speaker && (speaker->kind != SAYSO_KIND_ANONYMOUS || is_unseen(draft, statement));
}

/* Without a statement to go by, only the opinion itself is shown. */
static sy_range attack_beside(const sy_draft *draft, sy_range withholding) {
    sy_range sentence = sy_window(draft, withholding.token_start, SY_REACH, SY_REACH);
    if (sy_any_among(draft, sentence, " according "))
        return (sy_range){0};
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++)
        if (attacks_at(draft, sy_statement_at(draft, at), at) && !is_accounted_for(draft, at))
            return (sy_range){
                at, at + SY_MAX(1, sy_house_phrase_at(draft, SY_WORDS_OPINIONS, at).length)};
    return (sy_range){0};
}

void sy_check_attacks(sy_draft *draft) {
    for (uint32_t i = 0; i < draft->document->statements.count; i++) {
        const sy_statement *statement = &draft->document->statements.items[i];
        if (is_unseen(draft, statement))
            report(draft, attack_in(draft, statement));
    }
    for (uint32_t i = 0; i < draft->unplaced.count; i++)
        report(draft, attack_beside(draft, draft->unplaced.items[i]));
}
