#include "analyze/statements/interviews.h"

#include "analyze/statements/coverage.h"

enum { LONGEST_QUESTION = 120, LONGEST_PROMPT = 50 }; /* in tokens */
enum { LONGEST_TURN = 8, OPENING_PARAGRAPHS = 24 };   /* in paragraphs */

static const float ANSWER_CONFIDENCE = 0.8F;

/* The length of "Q:" or "A." at the start of a paragraph, or 0. */
static uint32_t letter_label(const sy_document *document, uint32_t at, int pattern) {
    sy_hit hit;
    return sy_match_at(&document->tree, pattern, at, &hit) ? sy_length(hit.range) : 0;
}

static bool holds_pronoun(const sy_document *document, sy_range range, int person) {
    const sy_token *tokens = document->text.tokens.items;
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (!tokens[at].quote_depth && sy_has_feature(SY_LEX_PRONOUNS, tokens[at].word, person))
            return true;
    return false;
}

static bool asks_you(const sy_document *document, sy_range paragraph) {
    return holds_pronoun(document, paragraph, SY_PRONOUNS_YOU);
}

static bool is_marked_question(const sy_document *document, sy_range paragraph) {
    uint32_t last = paragraph.token_end - 1;
    return letter_label(document, paragraph.token_start, SY_TURNS_QUESTION) ||
           (sy_mark_at(document, last, "?") && !sy_quoted_at(document, last) &&
            sy_length(paragraph) < LONGEST_QUESTION);
}

/* "You have had a good year.", followed by a longer answer in the first person. */
static bool is_prompt(const sy_document *document, uint32_t index) {
    const sy_ranges *paragraphs = &document->text.paragraphs;
    if (!index || index + 1 >= paragraphs->count)
        return false;
    sy_range prompt = paragraphs->items[index], answer = paragraphs->items[index + 1];
    return sy_length(prompt) < LONGEST_PROMPT && sy_length(answer) > sy_length(prompt) &&
           asks_you(document, prompt) && holds_pronoun(document, answer, SY_PRONOUNS_I) &&
           !is_marked_question(document, paragraphs->items[index - 1]) &&
           !is_marked_question(document, answer);
}

static bool is_question(const sy_document *document, uint32_t index) {
    return is_marked_question(document, document->text.paragraphs.items[index]) ||
           is_prompt(document, index);
}

/* The first question of an interview, or 0. Someone is asked as "you" and answers as "I".
 * `*plain` tells that this happens too often for the text to be anything else. */
static uint32_t first_question(const sy_document *document, bool *plain) {
    const sy_ranges *paragraphs = &document->text.paragraphs;
    uint32_t first = 0, asked = 0, answered = 0;
    for (uint32_t i = 1; i + 1 < paragraphs->count; i++) {
        sy_range question = paragraphs->items[i], answer = paragraphs->items[i + 1];
        first = first || !is_question(document, i) ? first : i;
        if (!is_marked_question(document, question))
            continue;
        bool labelled = letter_label(document, answer.token_start, SY_TURNS_ANSWER);
        asked += labelled || asks_you(document, question);
        answered += labelled || holds_pronoun(document, answer, SY_PRONOUNS_I)
                        ? 2
                        : holds_pronoun(document, answer, SY_PRONOUNS_WE);
    }
    *plain = asked >= 3 && answered >= 6;
    bool titled = paragraphs->count &&
                  sy_match_in(&document->tree, SY_TURNS_INTERVIEW, paragraphs->items[0], NULL) &&
                  sy_wordlike_at(document, paragraphs->items[0].token_end - 1);
    return asked && answered >= 2 && asked + answered + titled >= 4 ? first : 0;
}

uint32_t sy_interview_start(const sy_document *document) {
    bool plain;
    uint32_t first = first_question(document, &plain);
    if (!first || first > OPENING_PARAGRAPHS)
        return 0;
    uint32_t start = document->text.paragraphs.items[first].token_start;
    for (uint32_t at = 0; at < start; at++)
        if (sy_in(document, SY_LEX_INTERVIEW_WORDS, at))
            return start;
    return plain || letter_label(document, start, SY_TURNS_QUESTION) ? start : 0;
}

bool sy_in_question(const sy_document *document, uint32_t at) {
    return at < document->tree.count &&
           is_question(document, document->text.tokens.items[at].paragraph);
}

static bool ends_like_a_sentence(const sy_document *document, sy_range paragraph) {
    return !sy_wordlike_at(document, paragraph.token_end - 1) || sy_length(paragraph) > 20;
}

void sy_add_answers(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    uint32_t start = sy_interview_start(document);
    if (!start)
        return;
    const sy_ranges *paragraphs = &document->text.paragraphs;
    sy_statement *answer = NULL;
    for (uint32_t i = document->text.tokens.items[start].paragraph, length = 0;
         i < paragraphs->count; i++) {
        sy_range paragraph = paragraphs->items[i];
        if (is_question(document, i) || !ends_like_a_sentence(document, paragraph)) {
            answer = NULL;
            continue;
        }
        if (is_question(document, i - 1)) {
            answer = sy_add_statement(coverage, (sy_range){0}, (sy_range){0}, ANSWER_CONFIDENCE);
            if (answer)
                answer->turn = true;
            length = 0;
        }
        paragraph.token_start += letter_label(document, paragraph.token_start, SY_TURNS_ANSWER);
        if (length++ < LONGEST_TURN)
            sy_give_content(coverage, answer, paragraph);
    }
}
