/* What every rule asks of a draft: who says each word, where the story opens, and its scope. */
#include <string.h>

#include "check/draft.h"

enum { LEAD_SENTENCES = 3, MOST_FURNITURE = 8 };
enum { LONGEST_HEADLINE = 30, LONGEST_FURNITURE = 40, LONGEST_CAPTION = 200 }; /* tokens */

static void survey_speaker(sy_draft *draft, int32_t index, const sy_statement *statement) {
    if (index == SAYSO_NONE || draft->speakers[index].first)
        return;
    const sy_ranges *mentions = &sy_source_at(draft, index)->mentions;
    sy_range words = sy_statement_handle(statement);
    if (mentions->count &&
        (index != statement->speaker || mentions->items[0].token_start < words.token_start))
        words = mentions->items[0];
    uint32_t head = sy_quantified_noun(draft->tree, sy_range_head(draft->tree, words));
    draft->speakers[index] = (sy_speaker){statement, head};
}

static void survey_statement(sy_draft *draft, const sy_statement *statement) {
    if (statement->mode != SAYSO_MODE_SAID)
        return;
    if (!sy_range_empty(statement->source) || !sy_range_empty(statement->cue))
        draft->cited_in[draft->tokens[sy_statement_handle(statement).token_start].sentence] =
            statement;
    for (uint32_t i = 0; i < statement->content.count; i++)
        for (uint32_t at = statement->content.items[i].token_start;
             at < statement->content.items[i].token_end; at++)
            draft->content_of[at] = statement;
    for (uint32_t n = 0; sy_informs(statement) && n <= statement->co_speakers.count; n++)
        survey_speaker(draft, sy_nth_speaker(statement, n), statement);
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

/* Bylines, captions and the like come before the story. */
static bool is_furniture(const sy_draft *draft, sy_range paragraph) {
    uint32_t length = paragraph.token_end - paragraph.token_start;
    bool verb = false;
    for (uint32_t at = paragraph.token_start; at < paragraph.token_end && !verb; at++)
        verb = sy_is_verb(draft->tree, at);
    return (length < LONGEST_FURNITURE && (!verb || !ends_as_a_sentence(draft, paragraph))) ||
           (length < LONGEST_CAPTION && sy_contains(draft, SY_HIDDEN_PICTURE_CREDIT, paragraph));
}

static void find_opening(sy_draft *draft) {
    const sy_text *text = draft->text;
    uint32_t lead = 0, count = text->paragraphs.count;
    if (!count)
        return;
    sy_range first = text->paragraphs.items[0];
    if (count > 1 && (is_title(draft, first) ||
                      (first.token_end <= LONGEST_HEADLINE && !ends_as_a_sentence(draft, first)))) {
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

static void measure(sy_draft *draft) {
    enum { FEW_NAMES = 13, FEW_ASIDES = 3, TOKENS_AN_ASIDE = 200 };
    static const struct {
        uint32_t tokens, names;
    } MOST[] = {
        [SY_SCOPE_BRIEF] = {430, 24}, [SY_SCOPE_SIMPLE] = {800, 16}, [SY_SCOPE_FULL] = {1000, 24}};
    uint32_t tokens = draft->tree->count, names = 0, asides = 0;
    for (uint32_t i = 0; i < sy_party_count(draft->document); i++)
        names += sy_named(draft->document->parties.items[i]);
    for (uint32_t at = 0; at < tokens; at++)
        asides += !draft->content_of[at] && sy_fits(draft->document, SY_QUOTATIONS_COMMENTARY, at);
    while (draft->scope < SY_SCOPE_LONG &&
           (tokens > MOST[draft->scope].tokens || names > MOST[draft->scope].names))
        draft->scope++;
    draft->crowded = names > FEW_NAMES;
    draft->commentary =
        !sy_is_brief(draft) && asides > SY_MAX(FEW_ASIDES, tokens / TOKENS_AN_ASIDE);
    draft->reader->skims = draft->scope == SY_SCOPE_LONG;
}

void sy_survey_draft(sy_draft *draft) {
    const sy_document *document = draft->document;
    draft->content_of = SY_NEW(&draft->scratch, const sy_statement *, draft->text->tokens.count);
    draft->cited_in = SY_NEW(&draft->scratch, const sy_statement *, draft->text->sentences.count);
    draft->speakers = SY_NEW(&draft->scratch, sy_speaker, document->sources.count);
    if (draft->scratch.failed)
        return;
    for (uint32_t i = 0; i < document->statements.count; i++)
        survey_statement(draft, &document->statements.items[i]);
    measure(draft);
    find_opening(draft);
}
