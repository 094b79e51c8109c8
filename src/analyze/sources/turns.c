/* Finds turns of speech that no quotation marks enclose: in a transcript, where a label names each
 * speaker, and in an interview, where answers follow questions. */
#include "analyze/sources/uncued.h"
#include "base/map.h"

enum { LONGEST_LABEL = 12, LONGEST_QUESTION = 120, LONGEST_PROMPT = 50 }; /* in tokens */
enum { LONGEST_TURN = 8, OPENING_PARAGRAPHS = 24 };                       /* in paragraphs */

static const float LABELLED_CONFIDENCE = 0.9F, ANSWER_CONFIDENCE = 0.8F;

bool sy_is_speaker_label(const sy_document *document, sy_range label) {
    if (sy_range_empty(label) || sy_length(label) > LONGEST_LABEL ||
        sy_phrase_in(document, SY_LEX_PAGE_LABELS, label.token_start, label.token_end).length)
        return false;
    bool aside = false;
    for (uint32_t at = label.token_start; at < label.token_end; at++) {
        aside |= at > label.token_start && sy_among(document, at, " , ( ");
        if (sy_quoted_at(document, at) ||
            (sy_finite_verb_at(document, at) && !sy_capital_at(document, at)))
            return false;
        if (!aside && !sy_capital_at(document, at) && !sy_hyphen_at(document, at) &&
            !sy_hyphen_at(document, at - 1) && !sy_in(document, SY_LEX_NAME_PARTICLES, at) &&
            sy_entity_type_at(document, label.token_end - 1) != SY_ENTITY_PERSON)
            return false;
    }
    uint32_t start = label.token_start, last = label.token_end - 1;
    bool named = sy_length(label) > 1 || sy_entity_type_at(document, start) ||
                 sy_flag_at(document, start, SY_ALL_CAPITALS) ||
                 sy_pos_at(document, start) == SY_POS_PROPER_NOUN ||
                 sy_one_human(sy_read_noun(document, start));
    return named && sy_capital_at(document, start) &&
           !sy_in(document, SY_LEX_CALENDAR_WORDS, start) &&
           (aside || !sy_in(document, SY_LEX_PAGE_LABELS, last));
}

/* The words before a colon that opens a paragraph, or an empty range. */
static sy_range label_of(const sy_document *document, sy_range paragraph) {
    uint32_t start = paragraph.token_start;
    for (uint32_t at = start + 1; at + 1 < SY_MIN(paragraph.token_end, start + LONGEST_LABEL); at++)
        if (SY_IS(document, at, ":"))
            return sy_is_speaker_label(document, (sy_range){start, at}) ? (sy_range){start, at}
                                                                        : (sy_range){0};
    return (sy_range){0};
}

/* The length of "Q:" or "A." at the start of a paragraph, or 0. */
static uint32_t letter_label(const sy_document *document, uint32_t at, const char *labels) {
    if (!sy_among(document, at, labels))
        return 0;
    const sy_token *token = &document->text.tokens.items[at];
    return SY_IS(document, at + 1, ":") ? 2 : document->text.bytes[token->byte_end - 1] == '.';
}

static bool holds_word(const sy_document *document, sy_range range, uint64_t word) {
    const sy_token *tokens = document->text.tokens.items;
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (tokens[at].word == word && !tokens[at].quote_depth)
            return true;
    return false;
}

static bool asks_you(const sy_document *document, sy_range paragraph) {
    return holds_word(document, paragraph, sy_literal("you")) ||
           holds_word(document, paragraph, sy_literal("your"));
}

static bool is_marked_question(const sy_document *document, sy_range paragraph) {
    uint32_t last = paragraph.token_end - 1;
    return letter_label(document, paragraph.token_start, " q q. question ") ||
           (SY_IS(document, last, "?") && !sy_quoted_at(document, last) &&
            sy_length(paragraph) < LONGEST_QUESTION);
}

/* "You have had a good year.", followed by a longer answer in the first person. */
static bool is_prompt(const sy_document *document, uint32_t index) {
    const sy_ranges *paragraphs = &document->text.paragraphs;
    if (!index || index + 1 >= paragraphs->count)
        return false;
    sy_range prompt = paragraphs->items[index], answer = paragraphs->items[index + 1];
    return sy_length(prompt) < LONGEST_PROMPT && sy_length(answer) > sy_length(prompt) &&
           asks_you(document, prompt) && holds_word(document, answer, sy_literal("i")) &&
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
        bool labelled = letter_label(document, answer.token_start, " a a. answer ");
        asked += labelled || asks_you(document, question);
        answered += labelled || holds_word(document, answer, sy_literal("i"))
                        ? 2
                        : holds_word(document, answer, sy_literal("we"));
    }
    *plain = asked >= 3 && answered >= 6;
    bool titled = paragraphs->count &&
                  holds_word(document, paragraphs->items[0], sy_literal("interview")) &&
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
    return plain || letter_label(document, start, " q q. question ") ? start : 0;
}

bool sy_answers_question(const sy_document *document, uint32_t at) {
    uint32_t paragraph = document->text.tokens.items[at].paragraph;
    return paragraph && is_question(document, paragraph - 1);
}

static bool ends_like_a_sentence(const sy_document *document, sy_range paragraph) {
    return !sy_wordlike_at(document, paragraph.token_end - 1) || sy_length(paragraph) > 20;
}

static void add_answers(sy_coverage *coverage, uint32_t start) {
    const sy_document *document = coverage->document;
    const sy_ranges *paragraphs = &document->text.paragraphs;
    sy_statement *answer = NULL;
    for (uint32_t i = document->text.tokens.items[start].paragraph, length = 0;
         i < paragraphs->count; i++) {
        sy_range paragraph = paragraphs->items[i];
        if (is_question(document, i) || !ends_like_a_sentence(document, paragraph)) {
            answer = NULL;
            if (is_question(document, i))
                sy_drop_statements(coverage, paragraph);
            continue;
        }
        if (is_question(document, i - 1)) {
            answer = sy_add_statement(coverage, (sy_range){0}, (sy_range){0}, ANSWER_CONFIDENCE);
            length = 0;
        }
        paragraph.token_start += letter_label(document, paragraph.token_start, " a a. answer ");
        if (length++ < LONGEST_TURN)
            sy_give_content(coverage, answer, paragraph);
    }
}

static uint64_t label_key(const sy_document *document, sy_range label) {
    uint32_t last = label.token_start;
    while (last + 1 < label.token_end && !sy_among(document, last + 1, " , ( "))
        last++;
    return document->text.tokens.items[last].word;
}

/* A label is a speaker's when it comes again, or is a person's among other labels. */
static bool add_labelled_turns(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    const sy_ranges *paragraphs = &document->text.paragraphs;
    sy_map turns = {0};
    bool repeats = false;
    uint32_t in_capitals = 0; /* "ANA RUIZ:" */
    for (uint32_t i = 0; i < paragraphs->count; i++) {
        sy_range label = label_of(document, paragraphs->items[i]);
        if (sy_range_empty(label))
            continue;
        int32_t before = sy_map_get(&turns, label_key(document, label), 0);
        sy_map_put(&coverage->arena, &turns, label_key(document, label), before + 1);
        in_capitals += sy_flag_at(document, label.token_start, SY_ALL_CAPITALS) &&
                       sy_length(label) > 1 &&
                       sy_in(document, SY_LEX_GIVEN_NAMES, label.token_start);
        repeats |= before > 0 || in_capitals > 1;
    }
    bool added = false;
    for (uint32_t i = 0; i < paragraphs->count && repeats; i++) {
        sy_range paragraph = paragraphs->items[i], label = label_of(document, paragraph);
        if (sy_range_empty(label) ||
            (sy_map_get(&turns, label_key(document, label), 0) < 2 &&
             sy_entity_type_at(document, label.token_end - 1) != SY_ENTITY_PERSON &&
             !sy_in(document, SY_LEX_GIVEN_NAMES, label.token_start)))
            continue;
        sy_give_content(coverage, sy_add_statement(coverage, (sy_range){0}, (sy_range){0}, 0),
                        paragraph);
        sy_statement *turn = sy_add_statement(
            coverage, label, (sy_range){label.token_end, label.token_end + 1}, LABELLED_CONFIDENCE);
        sy_give_content(coverage, turn, (sy_range){label.token_end + 1, paragraph.token_end});
        added = true;
        /* The paragraphs up to the next label are more of the turn, if that label is near. */
        uint32_t next = i + 1, limit = SY_MIN(paragraphs->count, i + LONGEST_TURN);
        while (next < limit && sy_range_empty(label_of(document, paragraphs->items[next])) &&
               !sy_quoted_at(document, paragraphs->items[next].token_start) &&
               !letter_label(document, paragraphs->items[next].token_start, " q q. question "))
            next++;
        if (next < limit && turns.count > 1 &&
            !sy_quoted_at(document, paragraphs->items[next].token_start))
            while (i + 1 < next)
                sy_give_content(coverage, turn, paragraphs->items[++i]);
    }
    return added;
}

void sy_add_turns(sy_coverage *coverage) {
    uint32_t start = add_labelled_turns(coverage) ? 0 : sy_interview_start(coverage->document);
    if (start)
        add_answers(coverage, start);
}
