/* Rules on quotations: orphan-quote and unclosed-quote. */
#include "check/draft.h"

enum { FEWEST_TOKENS = 6, PARAGRAPHS_AHEAD = 12 };

static sy_range paragraph_of(const sy_draft *draft, uint32_t at) {
    return draft->text->paragraphs.items[draft->tokens[at].paragraph];
}

static bool is_speech_verb(const sy_draft *draft, uint32_t at) {
    return sy_phrase_at(draft->document, SY_LEX_INTRODUCING_WORDS, at).length > 0;
}

/* ---- orphan-quote ---- */

/* A whole sentence or more of speech, as a title or a borrowed phrase is not. */
static bool stands_alone(const sy_draft *draft, sy_range quote) {
    const sy_token *tokens = draft->tokens;
    uint32_t end = quote.token_end + sy_is(draft->text, quote.token_end, "."), small = 0;
    for (uint32_t at = quote.token_start; at < quote.token_end; at++)
        small += tokens[at].kind == SY_TOKEN_WORD && !(tokens[at].flags & SY_CAPITALIZED);
    return quote.token_end - quote.token_start >= FEWEST_TOKENS &&
           small * 3 >= quote.token_end - quote.token_start &&
           tokens[quote.token_start].flags & SY_STARTS_SENTENCE &&
           (end == draft->text->tokens.count || tokens[end].flags & SY_STARTS_SENTENCE) &&
           (end > quote.token_end || sy_any_among(draft, (sy_range){end - 2, end}, " . ! ? "));
}

/* Whether the words lead a reader to a speaker: an attribution, a quotation, a colon, or a
 * sentence about one named person. */
static bool leads_to_a_speaker(const sy_draft *draft, sy_range words) {
    if (sy_range_empty(words))
        return false;
    if (sy_is(draft->text, words.token_end - 1, ":"))
        return true;
    words.token_start =
        SY_MAX(words.token_start, words.token_end - SY_MIN(words.token_end, 3 * SY_REACH));
    for (uint32_t at = words.token_start; at < words.token_end; at++)
        if (draft->tokens[at].quote_depth || is_speech_verb(draft, at) ||
            sy_name_type(draft, at) == SY_ENTITY_PERSON ||
            sy_among(draft->document, at, " he she his her ") ||
            (sy_statement_at(draft, at) && sy_speaker_of(draft, sy_statement_at(draft, at))))
            return true;
    return false;
}

/* "That was Ana Ruiz", "— Ana Ruiz", "Those words, from ..." */
static bool is_claimed_afterwards(const sy_draft *draft, uint32_t next) {
    if (next >= draft->text->tokens.count)
        return false;
    sy_range sentence = sy_window(draft, next, 0, SY_REACH);
    bool points_back = sy_among(draft->document, next, " that those these this so such thus ") ||
                       sy_any_among(draft, sentence, " words remark remarks quote line comment ");
    bool signed_off = draft->tokens[next].kind == SY_TOKEN_PUNCTUATION;
    return (points_back || signed_off) && leads_to_a_speaker(draft, sentence);
}

static void check_orphan(sy_draft *draft, uint32_t index) {
    const sy_quotation *quotations = draft->text->quotations.items;
    sy_range quote = quotations[index].range, own = paragraph_of(draft, quote.token_start);
    uint32_t paragraph = draft->tokens[quote.token_start].paragraph;
    if (quotations[index].reopened || draft->attributed[paragraph] || !stands_alone(draft, quote))
        return;
    uint32_t last = index;
    for (uint32_t i = index + 1; quotations[last].runs_on && i < draft->text->quotations.count; i++)
        last = quotations[i].depth == 1 ? i : last;
    uint32_t end = quotations[last].range.token_end;
    sy_range rest = {end, SY_MIN(paragraph_of(draft, end - 1).token_end, end + SY_REACH)};
    /* A heading or a short aside may stand between a speaker and the words. */
    sy_range before = {own.token_start, quote.token_start};
    for (uint32_t back = 0; back < 2 && before.token_start; back++) {
        sy_range earlier = paragraph_of(draft, before.token_start - 1);
        if (back && sy_among(draft->document, own.token_start - 1, " . ! ? "))
            break;
        before.token_start = earlier.token_start;
    }
    if (draft->attributed[draft->tokens[end - 1].paragraph] || leads_to_a_speaker(draft, before) ||
        leads_to_a_speaker(draft, rest) || is_claimed_afterwards(draft, end))
        return;
    sy_report(draft, SY_RULE_ORPHAN_QUOTE, quote,
              "A reader cannot tell who says this; add the speaker.");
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

/* “We had no choice, said Ana Ruiz. The next paragraph's mark then opens another quotation. */
static bool swallows_its_speaker(const sy_draft *draft, sy_range quote) {
    sy_range sentence = sy_window(draft, quote.token_end - 1, SY_REACH, 0);
    for (uint32_t at = SY_MAX(sentence.token_start, quote.token_start + 1); at < quote.token_end;
         at++) {
        if (!sy_among(draft->document, at, " said says added ") ||
            draft->tokens[at].quote_depth > 1)
            continue;
        const sy_entity *name = sy_entity_of(draft, at - 1);
        uint32_t subject = name ? name->range.token_start : at - 1;
        if ((sy_is(draft->text, at - 1, ",") &&
             draft->tokens[at + (at + 1 < quote.token_end)].flags & SY_CAPITALIZED) ||
            (sy_is(draft->text, subject - 1, ",") && at + 2 == quote.token_end))
            return true;
    }
    return false;
}

static void check_unclosed(sy_draft *draft, const sy_quotation *quotation) {
    sy_range quote = quotation->range;
    bool at_the_end = quote.token_end == draft->text->tokens.count;
    if (quotation->closed || quote.token_end - quote.token_start < 3 ||
        (at_the_end && draft->document->result.article.teaser))
        return;
    if (!swallows_its_speaker(draft, quote) &&
        (quotation->runs_on || closes_further_on(draft, quote)))
        return;
    sy_report(draft, SY_RULE_UNCLOSED_QUOTE, quote,
              "This quotation never closes; add the mark where the speaker's words end.");
}

void sy_check_quotations(sy_draft *draft) {
    for (uint32_t i = 0; i < draft->text->quotations.count; i++) {
        if (draft->text->quotations.items[i].depth > 1)
            continue;
        check_orphan(draft, i);
        check_unclosed(draft, &draft->text->quotations.items[i]);
    }
}
