/* Reads the parts of a denial or a confirmation, for when the network passes over its verb. */
#include "analyze/stance/content.h"

/* Parts of speech are least sure on the very verbs that the network missed, so go by the word
 * before: a verb follows its subject, an auxiliary or a comma, and never "the" or "to". */
static bool can_be_main_verb(const sy_document *document, uint32_t at) {
    sy_part_of_speech before = sy_pos_at(document, at - 1);
    const sy_token *token = &document->text.tokens.items[at];
    char last = document->text.bytes[token->byte_end - 1];
    if (token->flags & (SY_CAPITALIZED | SY_STARTS_SENTENCE) || last == 'g' ||
        (before >= SY_POS_POSSESSIVE_PRONOUN && before <= SY_POS_NUMBER) ||
        before == SY_POS_PREPOSITION || before == SY_POS_TO || before == SY_POS_MODAL ||
        sy_is(&document->text, at - 1, "-"))
        return false;
    return sy_value_at(document, SY_LEX_STANCE_NOUN_FORMS, at) < 0 ||
           sy_pos_at(document, at) >= SY_POS_VERB_PRESENT;
}

static uint32_t auxiliaries_start(const sy_document *document, uint32_t at) {
    uint32_t floor = sy_lead_up(document, at, 5).token_start;
    while (at > floor && (sy_pos_at(document, at - 1) == SY_POS_ADVERB ||
                          sy_verb_value_at(document, SY_LEX_REFUSAL_NEGATIONS, at - 1) >= 0))
        at--;
    return at;
}

/* "The death was confirmed by her son" */
static bool read_passive(const sy_document *document, sy_refusal *answer) {
    uint32_t by = answer->cue.token_end;
    if (!sy_is(&document->text, by, "by"))
        return false;
    sy_found_subject subject = sy_subject_left_of(document, answer->cue.token_start);
    answer->party = sy_noun_phrase_from(document, by + 1);
    answer->cue.token_end++;
    answer->attempt = subject.range;
    answer->rest = (sy_range){0};
    return !sy_range_empty(answer->party) && !sy_range_empty(subject.range) && !subject.carried &&
           !sy_is_other_act(document, subject.range);
}

/* What stands before the subject: "…, a spokesman confirmed", "a charge that he denies". */
static sy_range fronted_object(const sy_document *document, sy_range subject) {
    const sy_text *text = &document->text;
    sy_range before = sy_lead_up(document, subject.token_start, SY_CLAUSE_REACH);
    if (sy_is(text, before.token_end - 1, ",")) {
        for (uint32_t at = before.token_start; at < before.token_end; at++)
            if (sy_finite_verb_at(document, at))
                return (sy_range){before.token_start, before.token_end - 1};
        return (sy_range){0};
    }
    for (uint32_t at = before.token_end; at > before.token_start && before.token_end - at < 5; at--)
        if (!sy_wordlike_at(document, at - 1))
            return (sy_range){at, before.token_end};
    return (sy_range){0};
}

bool sy_read_answer(const sy_document *document, uint32_t at, sy_refusal *answer) {
    sy_match verb = sy_phrase_at(document, SY_LEX_STANCE_VERBS, at);
    if (!verb.length || !can_be_main_verb(document, at))
        return false;
    *answer = (sy_refusal){.cue = {auxiliaries_start(document, at), at + verb.length},
                           .rest = sy_rest_of_clause(document, at + verb.length)};
    answer->stance = sy_stance_of_verb(document, at, answer->rest);
    if (!answer->stance)
        return false;
    if (sy_is_passive(document, at))
        return read_passive(document, answer);
    sy_found_subject subject = sy_subject_left_of(document, answer->cue.token_start);
    if (sy_range_empty(subject.range) ||
        sy_value_at(document, SY_LEX_STANCE_NO_SPEAKERS, subject.range.token_end - 1) >= 0)
        return false;
    /* "was nominated in May and confirmed in June" */
    if (subject.carried && (answer->stance == SAYSO_STANCE_CONFIRMS ||
                            sy_pos_at(document, answer->cue.token_start - 1) != SY_POS_CONJUNCTION))
        return false;
    answer->party = subject.range;
    answer->party_acts = true;
    answer->party_carried = subject.carried;
    sy_part_of_speech next = sy_pos_at(document, answer->rest.token_start);
    bool no_object = sy_range_empty(answer->rest) ||
                     ((next == SY_POS_PREPOSITION || next == SY_POS_TO) && verb.length == 1 &&
                      !sy_holds(document, SY_LEX_STANCE_COMPLEMENTS, answer->rest));
    if (!no_object)
        return next != SY_POS_ADVERB || answer->stance == SAYSO_STANCE_DENIES;
    answer->rest = (sy_range){0};
    /* "a point the company disputes" */
    for (uint32_t next_word = subject.range.token_start + 1; next_word < subject.range.token_end;
         next_word++)
        if (sy_pos_at(document, next_word - 1) == SY_POS_NOUN &&
            (sy_pos_at(document, next_word) == SY_POS_DETERMINER ||
             sy_pos_at(document, next_word) == SY_POS_POSSESSIVE_PRONOUN))
            answer->party.token_start = next_word;
    answer->attempt = subject.carried ? (sy_range){0} : fronted_object(document, answer->party);
    return !sy_range_empty(answer->attempt);
}
