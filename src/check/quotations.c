/* Rules on quotations: orphan-quote and unclosed-quote. */
#include "check/draft.h"

enum { FEWEST_TOKENS = 6, PARAGRAPHS_BACK = 5, PARAGRAPHS_AHEAD = 12 };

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

/* The end of a person's name, as that of a month or a park is not. */
static bool is_about_a_person(const sy_draft *draft, uint32_t at) {
    const sy_document *document = draft->document;
    if (sy_name_type(draft, at) != SY_ENTITY_PERSON || sy_capital_at(document, at + 1) ||
        sy_among(document, at, " april may june august "))
        return false;
    uint32_t before = sy_entity_of(draft, at)->range.token_start - 1;
    before -= sy_pos_at(document, before) == SY_POS_PROPER_NOUN;
    return !sy_among(document, before, " in at to ");
}

/* Whether the words lead a reader to a speaker: an attribution, a quotation, a colon, or a
 * sentence about one named person. */
static bool leads_to_a_speaker(const sy_draft *draft, sy_range words) {
    if (sy_range_empty(words))
        return false;

    words.token_start =
        SY_MAX(words.token_start, words.token_end - SY_MIN(words.token_end, 3 * SY_REACH));
    for (uint32_t at = words.token_start; at < words.token_end; at++)
        if (draft->tokens[at].quote_depth || is_speech_verb(draft, at) ||
            is_about_a_person(draft, at) ||
            sy_among(draft->document, at, " he she his her another : ") ||
            (sy_statement_at(draft, at) && sy_speaker_of(draft, sy_statement_at(draft, at))))
            return true;
    return false;
}

/* "That was Ana Ruiz", "— Ana Ruiz", "Those words were ..." */
static bool is_taken_up(const sy_draft *draft, uint32_t next) {
    if (next >= draft->text->tokens.count)
        return false;
    sy_range sentence = sy_window(draft, next, 0, SY_REACH);
    return sy_among(draft->document, next, " that those these this so such thus ") ||
           draft->tokens[next].kind == SY_TOKEN_PUNCTUATION || sy_is(draft->text, next + 2, ":") ||
           sy_any_among(draft, sentence,
                        " words remark remarks quote line comment question questions ");
}

static bool is_prose(const sy_draft *draft, sy_range paragraph) {
    return sy_length(paragraph) > 3 &&
           sy_among(draft->document, paragraph.token_end - 1, " . ! ? : ");
}

/* The paragraph before, with any headings and the like that stand between. */
static sy_range words_before(const sy_draft *draft, sy_range quote) {
    sy_range before = {paragraph_of(draft, quote.token_start).token_start, quote.token_start};
    for (int back = 0; back < PARAGRAPHS_BACK && before.token_start; back++) {
        sy_range earlier = paragraph_of(draft, before.token_start - 1);
        before.token_start = earlier.token_start;
        if (is_prose(draft, earlier))
            break;
    }
    return before;
}

/* A name on a line of its own heads what someone says in a gallery or an interview. */
static bool is_captioned(const sy_draft *draft, sy_range quote) {
    return sy_flag_at(draft->document, quote.token_start, SY_STARTS_PARAGRAPH) &&
           quote.token_start &&
           sy_wordlike_at(draft->document,
                          quote.token_start - 1 - sy_is(draft->text, quote.token_start - 1, ")"));
}

/* One paragraph of narrative may part a speaker's quotations, and a list gives its speaker once. */
static bool continues_a_series(const sy_draft *draft, uint32_t index) {
    sy_range quote = draft->text->quotations.items[index].range;
    uint32_t paragraph = draft->tokens[quote.token_start].paragraph;
    if (!index)
        return false;
    sy_range previous = draft->text->quotations.items[index - 1].range;
    uint32_t earlier = draft->tokens[previous.token_start].paragraph;
    return sy_length(previous) >= FEWEST_TOKENS &&
           paragraph - earlier <= (draft->attributed[earlier] ? 2 : 3);
}

/* A columnist sets off sayings, thoughts and extracts that are nobody's speech. */
static bool is_commentary(const sy_draft *draft, sy_range quote) {
    uint32_t end = SY_MIN(draft->text->tokens.count, quote.token_end + 2 * SY_REACH);
    for (uint32_t at = quote.token_start - SY_MIN(quote.token_start, 2 * SY_REACH); at < end; at++)
        if (!draft->tokens[at].quote_depth && sy_among(draft->document, at, " i we you my our ? "))
            return true;
    return false;
}

static bool is_orphan(const sy_draft *draft, uint32_t index) {
    const sy_quotation *quotations = draft->text->quotations.items;
    sy_range quote = quotations[index].range;
    if (quotations[index].reopened || !(quotations[index].closed || quotations[index].runs_on) ||
        draft->attributed[draft->tokens[quote.token_start].paragraph] ||
        !stands_alone(draft, quote))
        return false;
    uint32_t last = index;
    for (uint32_t i = index + 1; quotations[last].runs_on && i < draft->text->quotations.count; i++)
        last = quotations[i].depth == 1 ? i : last;
    uint32_t end = quotations[last].range.token_end;
    /* A story that opens on a quotation gives the speaker next. */
    bool opens = quote.token_start <= draft->lead.token_start && end < draft->text->tokens.count;
    sy_range rest = {end, SY_MIN(paragraph_of(draft, end - !opens).token_end, end + SY_REACH)};
    return !draft->attributed[draft->tokens[end - 1].paragraph] &&
           !continues_a_series(draft, index) &&
           !leads_to_a_speaker(draft, words_before(draft, quote)) && !is_captioned(draft, quote) &&
           !leads_to_a_speaker(draft, rest) && !is_taken_up(draft, end) &&
           !is_commentary(draft, quote);
}

static void check_orphans(sy_draft *draft) {
    for (uint32_t i = 0; i < draft->text->quotations.count; i++)
        if (draft->text->quotations.items[i].depth == 1 && is_orphan(draft, i))
            sy_report(draft, SY_RULE_ORPHAN_QUOTE, draft->text->quotations.items[i].range,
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

/* A quotation inside another, in the same marks, seems to cut the outer one short. */
static bool holds_its_like(const sy_draft *draft, sy_range quote) {
    uint32_t end =
        SY_MIN(paragraph_of(draft, quote.token_start).token_end, quote.token_end + 4 * SY_REACH);
    uint32_t marks = 0;
    for (uint32_t at = quote.token_end; at < end; at++)
        marks += draft->tokens[at].word == draft->tokens[quote.token_start].word &&
                 draft->tokens[at].kind != SY_TOKEN_APOSTROPHE;
    return marks % 2;
}

static void check_unclosed(sy_draft *draft, const sy_quotation *quotation) {
    sy_range quote = quotation->range;
    bool at_the_end = quote.token_end == draft->text->tokens.count;
    if (quotation->closed || quote.token_end - quote.token_start < 3 ||
        (at_the_end && draft->document->result.article.teaser))
        return;
    if (!swallows_its_speaker(draft, quote) &&
        (quotation->runs_on || holds_its_like(draft, quote) || closes_further_on(draft, quote)))
        return;
    sy_report(draft, SY_RULE_UNCLOSED_QUOTE, quote,
              "This quotation never closes; add the mark where the speaker's words end.");
}

void sy_check_quotations(sy_draft *draft) {
    check_orphans(draft);
    for (uint32_t i = 0; i < draft->text->quotations.count; i++)
        if (draft->text->quotations.items[i].depth == 1)
            check_unclosed(draft, &draft->text->quotations.items[i]);
}
