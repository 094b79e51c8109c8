/* sayso_check_against: words each verdict as a finding, and hands those to the other checks. */
#include "transcripts/against.h"

#include "base/error.h"
#include "base/positions.h"
#include "check/check.h"
#include "text/excerpt.h"
#include "transcripts/disclosure.h"

enum { MOST_EDITS_TOLD = 3, LONGEST_WORDS = 120, BESIDE = 3 };

/* "at “the hull”": the draft's words on each side of a place where it has none. */
static const char *words_around(const sy_disclosure *d, const sy_quote *quote, sy_run at) {
    return sy_quoted_words(d, (sy_run){at.start - SY_MIN(BESIDE, at.start - quote->words.start),
                                       SY_MIN(at.end + BESIDE, quote->words.end)});
}

static void tell_edit(sy_buffer *out, const sy_disclosure *d, const sy_quote *quote, sy_edit edit) {
    const char *quoted = sy_quoted_words(d, edit.quoted);
    const char *said = sy_disclose_words(d, quote, edit.said);
    const char *around = words_around(d, quote, edit.quoted);
    if (edit.kind == SY_EDIT_JOIN)
        sy_buffer_format(out, "two passages are joined at “%s”", around);
    else if (!sy_run_size(edit.said))
        sy_buffer_format(out, "“%s” is added", quoted);
    else if (said && *quoted)
        sy_buffer_format(out, "“%s” stands for “%s”", quoted, said);
    else if (said)
        sy_buffer_format(out, "“%s” is left out at “%s”", said, around);
    else if (*quoted)
        sy_buffer_format(out, "“%s” stands for other words", quoted);
    else
        sy_buffer_format(out, "%s left out at “%s”",
                         edit.kind == SY_EDIT_NEGATION ? "a negation is" : "words are", around);
}

/* The gravest first. */
static void tell_edits(sy_buffer *out, const sy_disclosure *d, const sy_quote *quote) {
    sy_edit_kind least = quote->verdict == SAYSO_VERDICT_LISTEN ? SY_EDIT_ALIKE : SY_EDIT_WORDS;
    uint32_t count = 0;
    for (sy_edit_kind kind = SY_EDIT_NEGATION; kind >= least; kind--) {
        for (uint32_t i = 0; i < quote->edits.count; i++) {
            if (quote->edits.items[i].kind != kind || count++ >= MOST_EDITS_TOLD)
                continue;
            sy_buffer_add_string(out, count > 1 ? "; " : ": ");
            tell_edit(out, d, quote, quote->edits.items[i]);
        }
    }
    if (count > MOST_EDITS_TOLD)
        sy_buffer_format(out, "; and %u more", count - MOST_EDITS_TOLD);
}

static void tell_where(sy_buffer *out, const sayso_quotation *shown) {
    if (shown->file)
        sy_buffer_format(out, " in %s", shown->file);
    if (shown->time)
        sy_buffer_format(out, " at %s", shown->time);
}

static const char *tell_verdict(sy_buffer *out, const sy_disclosure *d, const sy_quote *quote,
                                const sayso_quotation *shown) {
    if (quote->verdict == SAYSO_VERDICT_NOT_FOUND) {
        sy_buffer_add_string(out, "The speaker is in the material, but these words are not: find "
                                  "where they were said, or take off the quotation marks.");
        return "quote-not-found";
    }
    if (quote->verdict == SAYSO_VERDICT_OTHER_SPEAKER) {
        sy_buffer_format(out, "The material gives these words to %s",
                         shown->said_by ? shown->said_by : "someone else");
        tell_where(out, shown);
        sy_buffer_format(
            out, quote->by_name ? ", not to %s." : ", but the draft reads as if %s said them.",
            shown->speaker);
        return "quote-speaker";
    }
    bool listen = quote->verdict == SAYSO_VERDICT_LISTEN;
    sy_buffer_add_string(out, listen ? "Listen again" : "This differs from the passage");
    tell_where(out, shown);
    sy_buffer_add_string(out, listen ? ", as the transcript may have misheard" : "");
    tell_edits(out, d, quote);
    sy_buffer_add_byte(out, '.');
    return "quote-altered";
}

static sayso_finding finding_of(const sy_disclosure *d, const sy_quote *quote,
                                const sayso_quotation *shown) {
    sy_buffer message = {0};
    sayso_span span = quote->span;
    /* Whom "she said" means is sayso's own reading, which errs more often than a writer does. */
    bool in_doubt = quote->verdict == SAYSO_VERDICT_LISTEN ||
                    (quote->verdict == SAYSO_VERDICT_OTHER_SPEAKER && !quote->by_name);
    sayso_finding finding = {
        sayso_rule_named(tell_verdict(&message, d, quote, shown)),
        in_doubt ? SAYSO_SEVERITY_SUGGESTION : SAYSO_SEVERITY_ERROR, span,
        .words = sy_excerpt_of(d->kept, d->c->result->article.text + span.byte_start,
                               span.byte_end - span.byte_start, LONGEST_WORDS)};
    finding.message =
        sy_excerpt_of(d->kept, sy_buffer_string(&message), message.size, message.size);
    d->kept->failed |= message.failed;
    sy_buffer_free(&message);
    return finding;
}

/* Gives the quotations, and the findings in `more`, which has room for one each. */
static sayso_quotation *publish(const sy_comparison *c, sy_arena *kept, sayso_finding *more,
                                uint32_t *more_count) {
    const sayso_article *article = &c->result->article;
    sayso_quotation *quotations = SY_NEW(kept, sayso_quotation, c->quotes.count);
    sy_lines lines = sy_lines_of(c->arena, article->text, article->text_size);
    sy_disclosure d = sy_disclosure_of(c, kept);
    for (uint32_t i = 0; i < c->quotes.count && !kept->failed && !c->arena->failed; i++) {
        const sy_quote *quote = &c->quotes.items[i];
        quotations[i] = sy_disclose_quotation(&d, quote);
        quotations[i].place = sy_place_of_span(&lines, c->result, quote->span);
        if (quote->verdict != SAYSO_VERDICT_FAITHFUL && quote->verdict != SAYSO_VERDICT_UNCHECKED)
            more[(*more_count)++] = finding_of(&d, quote, &quotations[i]);
    }
    return quotations;
}

sayso_status sy_check_against(const sayso_result *result, const sayso_style *style,
                              const sayso_material *material, bool without_table,
                              sayso_findings **findings, sayso_error *error) {
    sy_check_extras extras = {.without_table = without_table};
    if (!material)
        return sy_check_with(result, style, extras, findings, error);
    sy_arena scratch = {.failed = material->arena.failed};
    sy_comparison c = {&scratch, result, material};
    if (result->english && !scratch.failed)
        sy_find_quotes(&c);
    if (!scratch.failed)
        sy_judge_quotes(&c);
    sayso_finding *more = SY_NEW(&scratch, sayso_finding, c.quotes.count);
    const sayso_quotation *quotations =
        scratch.failed ? NULL : publish(&c, &extras.kept, more, &extras.more_count);
    extras.more = more;
    extras.kept.failed |= scratch.failed;
    sayso_status status = sy_check_with(result, style, extras, findings, error);
    if (!status) {
        (*findings)->quotations = quotations;
        (*findings)->quotation_count = c.quotes.count;
    }
    sy_arena_free(&scratch);
    return status;
}

sayso_status sayso_check_against(const sayso_result *result, const sayso_style *style,
                                 const sayso_material *material, sayso_findings **findings,
                                 sayso_error *error) {
    if (!result || !findings)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "sayso_check_against needs a result and a list");
    return sy_check_against(result, style, material, false, findings, error);
}
