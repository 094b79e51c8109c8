/* Gives each quotation of speech, whole, to one statement. */
#include "analyze/statements/coverage.h"

enum {
    LONGEST_TITLE = 4,
    LONGEST_TAG = 40,
    FEWEST_WORDS = 3,
    LONGEST_RUN = 400,
    MOST_PARAGRAPHS = 5
};

static const float TAGGED_CONFIDENCE = 0.8F, INTRODUCED_CONFIDENCE = 0.5F;

/* Whether it is one or more whole sentences, rather than a few words inside the writer's own. */
static bool stands_alone(const sy_document *document, const sy_quotation *quotation) {
    uint32_t start = quotation->range.token_start, end = quotation->range.token_end;
    bool opens =
        sy_flag_at(document, start, SY_STARTS_SENTENCE) || sy_mark_at(document, start - 1, ":,");
    bool ends = !quotation->closed || !sy_wordlike_at(document, end - 2) ||
                sy_mark_at(document, end, ".,") ||
                (sy_mark_at(document, start - 1, ":") &&
                 sy_flag_at(document, start, SY_STARTS_PARAGRAPH)) ||
                end == sy_sentence_at(document, end - 1).token_end;
    return opens && ends && end - start > 2;
}

/* "The Salt Road Home", "Buckshot" */
static bool is_title(const sy_document *document, sy_range range) {
    uint32_t words = 0;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        if (!sy_kind_at(document, at, SY_TOKEN_WORD))
            continue;
        if (sy_flag_at(document, at, SY_ALL_CAPITALS) ||
            (!sy_capital_at(document, at) && !(words && SY_SMALL(document, at, MINOR))))
            return false;
        words++;
    }
    return words > 0;
}

/* The statement that has most of a range as its content, or NULL. One cued inside it is speech
 * within speech, and does not count. */
static sy_statement *chief_owner(const sy_coverage *coverage, sy_range range) {
    sy_statement *chief = NULL;
    uint32_t lead = 0;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_statement *owner = sy_owner_at(coverage, at);
        if (!owner || coverage->roles[at] != SY_ROLE_CONTENT ||
            (!sy_range_empty(owner->cue) && sy_holds(range, owner->cue.token_start)))
            continue;
        chief = lead ? chief : owner;
        lead += owner == chief ? 1U : -1U;
    }
    return chief;
}

static bool is_tag_verb(const sy_document *document, uint32_t at) {
    return sy_telling_verb_at(document, at) && !sy_quoted_at(document, at) &&
           !sy_capital_at(document, at) && !sy_noun_at(document, at);
}

/* The words after an inverted verb that name the speaker: up to the first mark. */
static sy_range subject_after(const sy_document *document, uint32_t verb, uint32_t limit) {
    uint32_t end = verb + 1;
    while (end < limit && (sy_wordlike_at(document, end) || sy_hyphen_at(document, end)))
        end++;
    return (sy_range){verb + 1, end};
}

/* The statement of the tag that follows a quotation, new if need be: “…,” said Ruiz. */
static sy_statement *tag_after(sy_coverage *coverage, sy_range quotation) {
    const sy_document *document = coverage->document;
    uint32_t start = quotation.token_end + sy_mark_at(document, quotation.token_end, ",");
    /* After “…?” a name looks like the start of a sentence. */
    bool apart = start < document->tree.count &&
                 !sy_flag_at(document, start, SY_STARTS_PARAGRAPH) &&
                 sy_length(sy_sentence_at(document, start)) <= LONGEST_TITLE;
    sy_range around = sy_around(document, apart ? start : quotation.token_end - 1, LONGEST_TAG);
    bool pauses =
        start > quotation.token_end || sy_mark_at(document, quotation.token_end - 2, ",?!");
    for (uint32_t at = start; pauses && at < around.token_end; at++) {
        if (coverage->roles[at] == SY_ROLE_CUE && !sy_quoted_at(document, at) &&
            (at == start || coverage->roles[start] == SY_ROLE_SOURCE))
            return sy_owner_at(coverage, at);
        if (!is_tag_verb(document, at) || coverage->roles[at] != SY_ROLE_NONE)
            continue;
        uint32_t end = at + 1 + sy_fits(document, SY_REPORTS_ACCORDING, at);
        sy_range source = at == start ? subject_after(document, end - 1, around.token_end)
                                      : (sy_range){start, at - sy_mark_at(document, at - 1, ",")};
        return sy_range_empty(source)
                   ? NULL
                   : sy_add_statement(coverage, source, (sy_range){at, end}, TAGGED_CONFIDENCE);
    }
    return NULL;
}

/* The statement of the words that lead into a quotation, new if need be: Ruiz said: “…” */
static sy_statement *tag_before(sy_coverage *coverage, sy_range quotation) {
    const sy_document *document = coverage->document;
    uint32_t mark = quotation.token_start - 1;
    if (!sy_mark_at(document, mark, ":,") || sy_quoted_at(document, mark))
        return NULL;
    sy_range around = sy_around(document, mark, LONGEST_TAG);
    for (uint32_t at = mark + 1; at-- > around.token_start;)
        if (coverage->roles[at] == SY_ROLE_CUE && !sy_quoted_at(document, at) &&
            !sy_range_empty(sy_owner_at(coverage, at)->source))
            return sy_owner_at(coverage, at);
    sy_range label = {around.token_start, mark};
    if (!sy_flag_at(document, label.token_start, SY_STARTS_SENTENCE))
        return NULL;
    if (sy_mark_at(document, mark, ":") && sy_is_speaker_label(document, label))
        return sy_add_statement(coverage, label, (sy_range){mark, mark + 1}, TAGGED_CONFIDENCE);
    for (uint32_t at = label.token_start + 1; at < mark; at++) {
        if (!sy_finite_verb_at(document, at) && !is_tag_verb(document, at))
            continue;
        if (!is_tag_verb(document, at) && !sy_has_telling_verb(document, (sy_range){at, mark}))
            return NULL;
        label.token_end = at - sy_mark_at(document, at - 1, ",");
        return sy_add_statement(coverage, label, (sy_range){at, at + 1}, TAGGED_CONFIDENCE);
    }
    return NULL;
}

/* The statement in the sentence that ends at `end`, for a quotation that goes on from it. */
static sy_statement *statement_before(const sy_coverage *coverage, uint32_t end) {
    const sy_document *document = coverage->document;
    sy_statement *found = NULL;
    for (uint32_t at = end, earliest = sy_around(document, end - 1, 2 * LONGEST_TAG).token_start;
         at-- > earliest;) {
        sy_statement *owner = sy_owner_at(coverage, at);
        if (!owner || owner == found || owner->stance == SAYSO_STANCE_UNREACHABLE ||
            owner->confidence < 0 || (sy_range_empty(owner->source) && !sy_range_empty(owner->cue)))
            continue;
        if (sy_quoted_at(document, at) || sy_has_telling_verb(document, owner->cue))
            return owner;
        found = found ? found : owner;
    }
    return found;
}

/* "Ruiz was in no doubt.", before a quotation of hers. */
static bool introduces_speaker(const sy_document *document, sy_range sentence) {
    sentence.token_start = SY_MAX(
        sentence.token_start, sentence.token_end - SY_MIN(sentence.token_end, SY_LONGEST_PARSE));
    return !sy_wordlike_at(document, sentence.token_end - 1) &&
           sy_match_in(&document->tree, SY_REPORTS_PERSON_IN_FOCUS, sentence, NULL);
}

/* A name on the next line, after a dash, signs a quotation. */
static sy_statement *signature_after(sy_coverage *coverage, sy_range quotation) {
    const sy_document *document = coverage->document;
    uint32_t dash = quotation.token_end, end = dash + 1;
    const sy_entity *name = sy_dash_at(document, dash) ? sy_entity_at(document, end) : NULL;
    while (!name && sy_dash_at(document, dash) && end < dash + LONGEST_TITLE &&
           sy_capital_at(document, end))
        name = sy_entity_at(document, ++end);
    if (!name)
        return NULL;
    for (end = name->range.token_end; end < SY_MIN(document->tree.count, dash + LONGEST_TAG) &&
                                      !sy_flag_at(document, end, SY_STARTS_LINE);
         end++)
        if (sy_finite_verb_at(document, end) && !sy_capital_at(document, end))
            return NULL;
    sy_drop_statements(coverage, (sy_range){dash, end});
    return sy_add_statement(coverage, (sy_range){dash + 1, end}, (sy_range){dash, dash + 1},
                            TAGGED_CONFIDENCE);
}

static sy_statement *untagged_speaker(sy_coverage *coverage, const sy_quotation *quotation) {
    const sy_document *document = coverage->document;
    sy_range range = quotation->range;
    if (!range.token_start || !sy_flag_at(document, range.token_start, SY_STARTS_SENTENCE) ||
        (!quotation->reopened &&
         (sy_length(range) < FEWEST_WORDS + 2 || is_title(document, range) ||
          range.token_end != sy_sentence_at(document, range.token_end - 1).token_end -
                                 sy_mark_at(document, range.token_end, "."))))
        return NULL;
    sy_statement *before = statement_before(coverage, range.token_start);
    sy_range sentence = sy_sentence_at(document, range.token_start - 1);
    if (before && !sy_is_refusal(before))
        return before;
    if (before || introduces_speaker(document, sentence))
        return sy_add_statement(coverage, (sy_range){0}, (sy_range){0}, INTRODUCED_CONFIDENCE);
    return NULL;
}

/* A quotation that was never closed ends at its tag: "It will stay shut, said the surveyor. */
static bool swallows_tag(const sy_coverage *coverage, const sy_quotation *quotation) {
    if (quotation->closed || quotation->runs_on)
        return false;
    const sy_document *document = coverage->document;
    for (uint32_t at = quotation->range.token_start; at < quotation->range.token_end; at++)
        if (sy_fits(document, SY_REPORTS_TAG, at) || coverage->roles[at] == SY_ROLE_CUE)
            return true;
    return false;
}

/* Some papers open a long quotation once, and close it paragraphs later. */
static void run_to_closing_mark(sy_coverage *coverage, sy_statement *owner,
                                const sy_quotation *quotation) {
    const sy_document *document = coverage->document;
    const sy_text *text = &document->text;
    uint32_t start = quotation->range.token_end,
             paragraph = text->tokens.items[start - 1].paragraph;
    for (uint32_t at = start; at < SY_MIN(text->tokens.count, start + LONGEST_RUN); at++) {
        if (sy_quoted_at(document, at) ||
            text->tokens.items[at].paragraph > paragraph + MOST_PARAGRAPHS)
            return;
        if (sy_kind_at(document, at, SY_TOKEN_CLOSE_QUOTE)) {
            sy_give_content(coverage, owner, (sy_range){start, at + 1});
            return;
        }
    }
}

static void settle(sy_coverage *coverage, const sy_quotation *quotation) {
    const sy_document *document = coverage->document;
    sy_range range = quotation->range;
    /* A closing mark with a blank before it looks like an opening one: said: "… wrong. "Then */
    for (uint32_t at = range.token_start + 1; !quotation->closed && at < range.token_end; at++)
        if (sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE) && sy_mark_at(document, at - 1, ".") &&
            sy_mark_at(document, range.token_start - 1, ":,")) {
            range.token_end = at;
            sy_give_content(coverage, tag_before(coverage, range), range);
            return;
        }
    if (swallows_tag(coverage, quotation))
        return;
    sy_statement *owner = chief_owner(coverage, range);
    if (owner && owner->turn)
        return;
    if (!stands_alone(document, quotation)) {
        if (owner && quotation->closed && !sy_holds(range, owner->source.token_start) &&
            !sy_holds(range, owner->source.token_end - 1))
            sy_give_content(coverage, owner, range);
        return;
    }
    if (coverage->roles[range.token_start + 1] == SY_ROLE_SOURCE && is_title(document, range))
        return;
    sy_statement *signer = signature_after(coverage, range);
    owner = signer ? signer : chief_owner(coverage, range);
    /* Its own tag counts for more than one in an earlier paragraph. */
    bool remote =
        !owner || (!signer && owner->cue.token_start <
                                  sy_paragraph_at(document, range.token_start).token_start);
    sy_statement *tagged = remote ? tag_after(coverage, range) : NULL;
    owner = tagged ? tagged : remote ? chief_owner(coverage, range) : owner;
    if (!owner)
        owner = tag_before(coverage, range);
    if (!owner)
        owner = untagged_speaker(coverage, quotation);
    sy_give_content(coverage, owner, range);
    if (!quotation->closed && !quotation->runs_on)
        run_to_closing_mark(coverage, owner, quotation);
}

void sy_settle_quotations(sy_coverage *coverage) {
    const sy_text *text = &coverage->document->text;
    for (uint32_t i = 0; i < text->quotations.count; i++)
        if (text->quotations.items[i].depth == 1)
            settle(coverage, &text->quotations.items[i]);
    /* A quotation of several paragraphs may have its tag at the very end. */
    for (uint32_t i = text->quotations.count; i-- > 0;) {
        const sy_quotation *quotation = &text->quotations.items[i];
        if (quotation->runs_on && !chief_owner(coverage, quotation->range))
            sy_give_content(coverage, sy_owner_at(coverage, quotation->range.token_end),
                            quotation->range);
    }
}
