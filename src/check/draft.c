#include "check/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORDS = 120, LONGEST_NAME = 60, LEAD_SENTENCES = 3, MOST_FURNITURE = 8 };

/* ---- The survey ---- */

static void survey_names(sy_draft *draft) {
    const sy_document *document = draft->document;
    for (uint32_t at = 0; at < draft->text->tokens.count; at++) {
        const sy_named_party *party = sy_party_at(document, at);
        bool adjective = !party && sy_entity_type_at(document, at) == SY_ENTITY_ADJECTIVE;
        sy_entity name = {{at, at + 1}, party ? party->type : SY_ENTITY_ADJECTIVE};
        draft->name_at[at] = SAYSO_NONE;
        if (party && party == sy_party_at(document, at - 1) &&
            draft->name_at[at - 1] != SAYSO_NONE && !sy_flag_at(document, at, SY_STARTS_SENTENCE))
            draft->names.items[draft->names.count - 1].range.token_end++;
        else if (!(party || adjective) || !SY_PUSH(&draft->scratch, draft->names, name))
            continue;
        draft->name_at[at] = (int32_t)draft->names.count - 1;
    }
}

static void survey_statement(sy_draft *draft, uint32_t index) {
    const sy_statement *statement = &draft->document->statements.items[index];
    if (!sy_range_empty(statement->source) || !sy_range_empty(statement->cue))
        draft->attributed[draft->tokens[sy_statement_handle(statement).token_start].paragraph] =
            true;
    if (statement->mode != SAYSO_MODE_SAID)
        return;
    for (uint32_t i = 0; i < statement->content.count; i++)
        for (uint32_t at = statement->content.items[i].token_start;
             at < statement->content.items[i].token_end; at++)
            draft->statement_at[at] = (int32_t)index;
    if (statement->speaker == SAYSO_NONE)
        return;
    sy_speaker *speaker = &draft->speakers[statement->speaker];
    if (speaker->spoken == SAYSO_NONE && sy_is_spoken(draft, statement))
        speaker->spoken = (int32_t)index;
    if (speaker->informing == SAYSO_NONE && sy_informs(statement)) {
        speaker->informing = (int32_t)index;
        speaker->borrowed = !sy_range_empty(sy_outlet_of(draft, statement));
    }
}

static bool ends_as_a_sentence(const sy_draft *draft, sy_range paragraph) {
    uint32_t last = paragraph.token_end - 1;
    while (last > paragraph.token_start &&
           (draft->tokens[last].kind == SY_TOKEN_CLOSE_QUOTE || sy_is(draft->text, last, ")")))
        last--;
    char end = draft->text->bytes[draft->tokens[last].byte_end - 1];
    return end == '.' || end == '!' || end == '?' || end == ':';
}

static bool is_title(const sy_draft *draft, sy_range paragraph) {
    const char *title = draft->document->result.article.title;
    sayso_span span = sy_range_span(draft->text, paragraph);
    return title && strlen(title) == span.byte_end - span.byte_start &&
           !memcmp(title, draft->text->bytes + span.byte_start, strlen(title));
}

/* Bylines, credits and the like come before the story. */
static bool is_furniture(const sy_draft *draft, sy_range paragraph) {
    uint32_t length = paragraph.token_end - paragraph.token_start;
    bool verb = false;
    for (uint32_t at = paragraph.token_start; at < paragraph.token_end && !verb; at++)
        verb = sy_draft_verb_at(draft, at);
    return length < 40 && (!verb || !ends_as_a_sentence(draft, paragraph));
}

static void find_opening(sy_draft *draft) {
    const sy_text *text = draft->text;
    uint32_t lead = 0, count = text->paragraphs.count;
    if (!count)
        return;
    sy_range first = text->paragraphs.items[0];
    if (count > 1 &&
        (is_title(draft, first) || (first.token_end <= 30 && !ends_as_a_sentence(draft, first)))) {
        draft->headline = first;
        lead = 1;
    }
    while (lead + 1 < count && lead < MOST_FURNITURE &&
           is_furniture(draft, text->paragraphs.items[lead]))
        lead++;
    /* A text that has lost its paragraph breaks is not all lead. */
    draft->lead = text->paragraphs.items[lead];
    uint32_t past = draft->tokens[draft->lead.token_start].sentence + LEAD_SENTENCES;
    if (past < text->sentences.count)
        draft->lead.token_end =
            SY_MIN(draft->lead.token_end, text->sentences.items[past].token_start);
}

void sy_draft_survey(sy_draft *draft) {
    const sy_document *document = draft->document;
    draft->name_at = SY_NEW(&draft->scratch, int32_t, draft->text->tokens.count);
    draft->statement_at = SY_NEW(&draft->scratch, int32_t, draft->text->tokens.count);
    draft->attributed = SY_NEW(&draft->scratch, bool, draft->text->paragraphs.count);
    draft->speakers = SY_NEW(&draft->scratch, sy_speaker, document->sources.count);
    if (!draft->name_at || !draft->statement_at || !draft->attributed || !draft->speakers)
        return;
    survey_names(draft);
    for (uint32_t at = 0; at < draft->text->tokens.count; at++)
        draft->statement_at[at] = SAYSO_NONE;
    for (uint32_t i = 0; i < document->sources.count; i++)
        draft->speakers[i] = (sy_speaker){SAYSO_NONE, SAYSO_NONE};
    for (uint32_t i = 0; i < document->statements.count; i++)
        survey_statement(draft, i);
    find_opening(draft);
    sy_find_hidden_speakers(draft);
    sy_index_roles(draft);
}

/* ---- Findings ---- */

sayso_finding *sy_report(sy_draft *draft, sy_rule_number rule, sy_range words, const char *format,
                         ...) {
    sayso_finding finding = {.rule = sayso_rule_at(rule), .words = ""};
    finding.severity = sayso_style_severity(draft->style, finding.rule);
    if (finding.severity == SAYSO_SEVERITY_OFF)
        return NULL;
    char message[512]; /* what goes into it is cut far shorter */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    finding.message = sy_arena_string(&draft->kept, message);
    if (!sy_range_empty(words)) {
        finding.span = sy_range_span(draft->text, words);
        finding.words = sy_excerpt(&draft->kept, draft->text->bytes + finding.span.byte_start,
                                   finding.span.byte_end - finding.span.byte_start, LONGEST_WORDS);
    }
    if (!SY_PUSH(&draft->kept, draft->findings, finding))
        return NULL;
    return &draft->findings.items[draft->findings.count - 1];
}

const char *sy_draft_words(sy_draft *draft, sy_range range) {
    sayso_span span = sy_range_span(draft->text, range);
    return sy_excerpt(&draft->scratch, draft->text->bytes + span.byte_start,
                      span.byte_end - span.byte_start, LONGEST_NAME);
}

const char *sy_draft_name(sy_draft *draft, const char *name) {
    return name ? sy_excerpt(&draft->scratch, name, strlen(name), LONGEST_NAME) : "";
}

/* ---- Reading the words ---- */

sy_range sy_window(const sy_draft *draft, uint32_t at, uint32_t before, uint32_t after) {
    sy_range sentence = draft->text->sentences.items[draft->tokens[at].sentence];
    return (sy_range){at - SY_MIN(SY_MIN(before, SY_REACH), at - sentence.token_start),
                      SY_MIN(at + 1 + SY_MIN(after, SY_REACH), sentence.token_end)};
}

sy_match sy_house_phrase_at(const sy_draft *draft, sy_word_list list, uint32_t at) {
    if (at >= draft->text->tokens.count)
        return (sy_match){0};
    return sy_style_match(draft->style, draft->document->lexicons, list, draft->text,
                          sy_window(draft, at, 0, SY_MAX_PHRASE_TOKENS));
}

sy_range sy_first_phrase(const sy_draft *draft, sy_lexicon_name list, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_match match = sy_phrase_at(draft->document, list, at);
        if (match.length)
            return (sy_range){at, at + match.length};
    }
    return (sy_range){0};
}

sy_range sy_first_house_phrase(const sy_draft *draft, sy_word_list list, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_match match = sy_house_phrase_at(draft, list, at);
        if (match.length)
            return (sy_range){at, at + match.length};
    }
    return (sy_range){0};
}

bool sy_any_among(const sy_draft *draft, sy_range range, const char *words) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_among(draft->document, at, words))
            return true;
    return false;
}

bool sy_is_spoken(const sy_draft *draft, const sy_statement *statement) {
    sy_range cue = statement->cue;

    return sy_informs(statement) && statement->content.count &&
           !sy_range_empty(sy_first_phrase(draft, SY_LEX_PLAIN_SPEECH, cue));
}

int sy_noun_in(const sy_draft *draft, sy_lexicon_name list, uint32_t at) {
    return sy_lexicon_word(draft->document->lexicons, list, sy_singular(draft, at));
}

uint32_t sy_head_noun(const sy_draft *draft, sy_range phrase) {
    uint32_t head = phrase.token_start, end = SY_MIN(phrase.token_end, head + SY_REACH);
    bool found = false;
    for (uint32_t at = head; at < end; at++) {
        sy_part_of_speech part = sy_pos_at(draft->document, at);
        bool joined = sy_is(draft->text, at - 1, "-") || sy_is(draft->text, at + 1, "-");
        bool common = found && !sy_entity_of(draft, head);
        if (sy_noun_at(draft->document, at)) {
            head = at;
            found = true;
        } else if (found && !joined && !sy_entity_of(draft, at) &&
                   (part == SY_POS_PREPOSITION || part == SY_POS_WH_WORD ||
                    sy_draft_verb_at(draft, at) || sy_among(draft->document, at, " , ( ") ||
                    (common && sy_phrase_at(draft->document, SY_LEX_INSIDER_PHRASES, at).length))) {
            break;
        }
    }
    return head;
}
