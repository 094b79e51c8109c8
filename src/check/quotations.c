/* Rules on quotations: orphan-quote and unclosed-quote. */
#include "check/draft.h"

enum {
    FEWEST_TOKENS = 6,
    FEWEST_IF_LONG = 15,
    SENTENCES_BACK = 6,
    PARAGRAPHS_AHEAD = 12,
    WORDS_PULLED = 5
};

/* ---- orphan-quote ---- */

static bool ends_in_a_stop(const sy_draft *draft, sy_range words) {
    return sy_fits(draft->document, SY_QUOTATIONS_STOP, words.token_end - 1);
}

/* A whole sentence or more of speech, as a title or a borrowed phrase is not. */
static bool stands_alone(const sy_draft *draft, sy_range quote) {
    const sy_token *tokens = draft->tokens;
    uint32_t end = quote.token_end + sy_is(draft->text, quote.token_end, "."), small = 0;
    for (uint32_t at = quote.token_start; at < quote.token_end; at++)
        small += tokens[at].kind == SY_TOKEN_WORD && !(tokens[at].flags & SY_CAPITALIZED);
    /* A long story has short quotations for headings, and clips of speech amid its prose. */
    if (!sy_is_simple(draft) && (sy_length(quote) < FEWEST_IF_LONG ||
                                 !(tokens[quote.token_start].flags & SY_STARTS_PARAGRAPH)))
        return false;
    return sy_length(quote) >= FEWEST_TOKENS && small * 3 >= sy_length(quote) &&
           tokens[quote.token_start].flags & SY_STARTS_SENTENCE &&
           (end == draft->tree->count || tokens[end].flags & SY_STARTS_SENTENCE) &&
           sy_contains(draft, SY_QUOTATIONS_STOP, (sy_range){end - 2, end});
}

/* Whether a sentence leaves a reader with someone who could go on to say the quotation. "I" is
 * never an organization or a group, and a whole class of people is not quoted. */
static bool offers_a_speaker(const sy_draft *draft, uint32_t index, sy_range quote) {
    sy_range sentence = sy_near(draft, draft->text->sentences.items[index].token_end - 1);
    const sy_statement *cited = draft->cited_in[index];
    const sy_source *source = cited ? sy_source_at(draft, cited->speaker) : NULL;
    /* A long story may quote the very words of a refusal. */
    if (cited && !sy_informs(cited) && sy_is_simple(draft) &&
        !sy_contains(draft, SY_QUOTATIONS_LEADS_ON, sentence))
        return false;
    if (sy_contains(draft, SY_QUOTATIONS_LEADS_ON, sentence) ||
        sy_contains(draft, SY_QUOTATIONS_ABOUT_SOMEONE, sentence))
        return true;
    if (cited && sy_contains(draft, SY_QUOTATIONS_SILENT_RECORD, sentence))
        return false;
    if (source && source->kind != SAYSO_KIND_PERSON && source->kind != SAYSO_KIND_ANONYMOUS)
        return (source->kind != SAYSO_KIND_GROUP ||
                sy_fits(draft->document, SY_HIDDEN_KNOWN_PEOPLE, cited->source.token_start)) &&
               !sy_contains(draft, SY_QUOTATIONS_ONE_VOICE, quote);
    return (cited && !sy_range_empty(cited->source)) || source ||
           sy_contains(draft, SY_QUOTATIONS_INTRODUCES, sentence);
}

/* The quotation's own paragraph and the one before, or more where that is a heading. */
static bool is_introduced(const sy_draft *draft, sy_range quote) {
    const sy_token *start = &draft->tokens[quote.token_start];
    uint32_t paragraph = start->paragraph - 1;
    for (uint32_t i = start->sentence;
         i-- > start->sentence - SY_MIN(start->sentence, SENTENCES_BACK);) {
        sy_range sentence = draft->text->sentences.items[i];
        const sy_token *first = &draft->tokens[sentence.token_start];
        if (offers_a_speaker(draft, i, quote))
            return true;
        bool prose = ends_in_a_stop(draft, sentence);
        /* A name on a line of its own heads what someone says in a gallery or an interview. */
        if (!prose && i + 1 == start->sentence)
            return true;
        if (prose && first->paragraph <= paragraph && first->flags & SY_STARTS_PARAGRAPH)
            break;
    }
    return false;
}

/* A story that opens on a quotation gives the speaker next, as may the rest of a paragraph:
 * one that does not end as prose does is a post with its author. */
static bool is_followed_up(const sy_draft *draft, sy_range quote) {
    uint32_t end = quote.token_end + sy_is(draft->text, quote.token_end, ".");
    if (end >= draft->tree->count)
        return false;
    bool joined = !(draft->tokens[end].flags & SY_STARTS_PARAGRAPH) ||
                  quote.token_start <= draft->lead.token_start;
    return sy_contains(draft, SY_QUOTATIONS_TAKEN_UP, sy_near(draft, end)) ||
           sy_fits(draft->document, SY_QUOTATIONS_SIGNATURE, end) ||
           (joined && (draft->tokens[end].quote_depth ||
                       !ends_in_a_stop(draft, sy_paragraph_at(draft->document, end)) ||
                       offers_a_speaker(draft, draft->tokens[end].sentence, quote)));
}

static uint64_t phrase_at(const sy_draft *draft, uint32_t at) {
    uint64_t key = 0;
    for (uint32_t end = SY_MIN(at + WORDS_PULLED, draft->tree->count); at < end; at++)
        key = sy_hash_join(key, draft->tokens[at].word);
    return key;
}

/* A pull quote repeats words of the story. `uses` counts every phrase, once it is first needed. */
static bool is_pulled(sy_draft *draft, sy_range quote, sy_map *uses) {
    for (uint32_t at = uses->count ? draft->tree->count : 0; at < draft->tree->count; at++) {
        uint64_t phrase = phrase_at(draft, at);
        sy_map_put(&draft->scratch, uses, phrase, sy_map_get(uses, phrase, 0) + 1);
    }
    uint32_t repeated = 0;
    for (uint32_t at = quote.token_start; at < quote.token_end; at++)
        repeated += sy_map_get(uses, phrase_at(draft, at), 0) > 1;
    return repeated * 3 > sy_length(quote);
}

static bool is_orphan(const sy_draft *draft, uint32_t index) {
    const sy_quotation *quotations = draft->text->quotations.items;
    sy_range quote = quotations[index].range;
    if (quotations[index].reopened || !(quotations[index].closed || quotations[index].runs_on) ||
        !stands_alone(draft, quote) || is_introduced(draft, quote))
        return false;
    uint32_t last = index;
    for (uint32_t i = index + 1; quotations[last].runs_on && i < draft->text->quotations.count; i++)
        last = quotations[i].depth == 1 ? i : last;
    sy_range whole = sy_range_join(quote, quotations[last].range);
    sy_range around = {quote.token_start - SY_MIN(quote.token_start, 2 * SY_REACH),
                       SY_MIN(draft->tree->count, quote.token_end + 2 * SY_REACH)};
    return !draft->cited_in[draft->tokens[whole.token_end - 1].sentence] &&
           !is_followed_up(draft, whole) && !sy_contains(draft, SY_QUOTATIONS_COMMENTARY, around);
}

/* ---- unclosed-quote ---- */

/* A long extract is sometimes closed only at its end, with no mark to reopen each paragraph. */
static bool closes_further_on(const sy_draft *draft, sy_range quote) {
    uint32_t last = draft->tokens[quote.token_start].paragraph + PARAGRAPHS_AHEAD;
    for (uint32_t at = quote.token_end;
         at < draft->text->tokens.count && draft->tokens[at].paragraph <= last; at++) {
        if (draft->tokens[at].kind == SY_TOKEN_OPEN_QUOTE && draft->tokens[at].quote_depth == 1 &&
            draft->tokens[at].word == draft->tokens[quote.token_start].word)
            return false;
        if (draft->tokens[at].kind == SY_TOKEN_CLOSE_QUOTE && !draft->tokens[at].quote_depth)
            return true;
    }
    return false;
}

/* A quotation inside another, in the same marks, seems to cut the outer one short. */
static bool holds_its_like(const sy_draft *draft, sy_range quote) {
    uint32_t end = SY_MIN(sy_paragraph_at(draft->document, quote.token_start).token_end,
                          quote.token_end + 4 * SY_REACH);
    uint32_t marks = 0;
    for (uint32_t at = quote.token_end; at < end; at++)
        marks += draft->tokens[at].word == draft->tokens[quote.token_start].word &&
                 draft->tokens[at].kind != SY_TOKEN_APOSTROPHE;
    return marks % 2;
}

/* The speaker who is cited last in a token's paragraph, or SAYSO_NONE. */
static int32_t speaker_in_paragraph(const sy_draft *draft, uint32_t at) {
    sy_range paragraph = sy_paragraph_at(draft->document, at);
    uint32_t first = draft->tokens[paragraph.token_start].sentence;
    uint32_t end = draft->tokens[paragraph.token_end - 1].sentence + 1;
    for (uint32_t i = end; i-- > SY_MAX(first, end - SY_MIN(end, SENTENCES_BACK));) {
        const sy_statement *cited = draft->cited_in[i];
        if (cited && !draft->tokens[sy_statement_handle(cited).token_start].quote_depth)
            return cited->speaker;
    }
    return SAYSO_NONE;
}

/* A quotation stays open into the next paragraph only if the same person goes on. */
static bool changes_speaker(const sy_draft *draft, sy_range quote) {
    if (quote.token_end >= draft->tree->count)
        return false;
    int32_t before = speaker_in_paragraph(draft, quote.token_start);
    int32_t after = speaker_in_paragraph(draft, quote.token_end);
    return before != SAYSO_NONE && after != SAYSO_NONE && before != after &&
           sy_source_at(draft, after)->party->introduced >= quote.token_end &&
           sy_source_at(draft, after)->kind == SAYSO_KIND_PERSON;
}

/* In “We had no choice, said Ana Ruiz. the next paragraph's mark opens another quotation. */
static bool is_unclosed(const sy_draft *draft, const sy_quotation *quotation) {
    sy_range quote = quotation->range, last = sy_near(draft, quote.token_end - 1);
    bool cut_off = quote.token_end == draft->tree->count && draft->document->result.article.teaser;
    last.token_start = SY_MAX(last.token_start, quote.token_start);
    return !quotation->closed && sy_length(quote) > 2 && !cut_off &&
           (sy_contains(draft, SY_QUOTATIONS_SWALLOWED, last) || changes_speaker(draft, quote) ||
            !(quotation->runs_on || holds_its_like(draft, quote) ||
              closes_further_on(draft, quote)));
}

void sy_check_quotations(sy_draft *draft) {
    sy_map uses = {0};
    for (uint32_t i = 0; i < draft->text->quotations.count; i++) {
        const sy_quotation *quotation = &draft->text->quotations.items[i];
        if (quotation->depth == 1 && is_unclosed(draft, quotation))
            sy_report(draft, SY_RULE_UNCLOSED_QUOTE, quotation->range,
                      "This quotation never closes; add the mark where the speaker's words end.");
        else if (quotation->depth == 1 && is_orphan(draft, i) &&
                 !is_pulled(draft, quotation->range, &uses))
            sy_report(draft, SY_RULE_ORPHAN_QUOTE, quotation->range,
                      "A reader cannot tell who says this; add the speaker.");
    }
}
