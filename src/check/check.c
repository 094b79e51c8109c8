/* Runs the rules over a result, applies the draft's waivers, and places what is left. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "check/draft.h"
#include "write/escape.h"

typedef struct {
    sayso_findings findings; /* first, so that the public part leads back to the whole */
    sy_arena arena;
} owned_findings;

static uint32_t number_of(const sayso_rule *rule) { return (uint32_t)(rule - sayso_rule_at(0)); }

static int by_position(const void *left, const void *right) {
    const sayso_finding *a = left, *b = right;
    if (a->span.byte_start != b->span.byte_start)
        return a->span.byte_start < b->span.byte_start ? -1 : 1;
    if (a->rule != b->rule)
        return a->rule < b->rule ? -1 : 1;
    return strcmp(a->message, b->message);
}

static void place_findings(sy_draft *draft, const sy_places *places) {
    for (uint32_t i = 0; i < draft->findings.count; i++) {
        sayso_finding *finding = &draft->findings.items[i];
        finding->place = finding->span.byte_end ? sy_place_of(places, finding->span)
                                                : (sayso_place){1, 1, 1, 1, 0, false};
    }
    if (draft->findings.count)
        qsort(draft->findings.items, draft->findings.count, sizeof(sayso_finding), by_position);
}

/* ---- Waivers ---- */

typedef struct {
    sy_draft *draft;
    SY_LIST(uint32_t) of_rule[SY_RULES];
} waiving;

static bool stands(const sayso_finding *finding) { return finding->severity != SAYSO_SEVERITY_OFF; }

static uint32_t distance(const sayso_finding *finding, uint32_t offset) {
    sayso_span span = finding->span;
    return offset < span.byte_start ? span.byte_start - offset
           : offset > span.byte_end ? offset - span.byte_end
                                    : 0;
}

/* The rule's nearest finding in a paragraph, or anywhere for paragraph 0. */
static sayso_finding *nearest(const waiving *w, uint32_t rule, uint32_t offset,
                              uint32_t paragraph) {
    enum { MOST_TRIED = 16 };
    sayso_finding *findings = w->draft->findings.items, *best = NULL;
    const uint32_t *indices = w->of_rule[rule].items;
    uint32_t low = 0, high = w->of_rule[rule].count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (findings[indices[middle]].span.byte_start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    high = SY_MIN(low + MOST_TRIED, w->of_rule[rule].count);
    for (uint32_t i = low - SY_MIN(low, MOST_TRIED); i < high; i++) {
        sayso_finding *finding = &findings[indices[i]];
        if (stands(finding) && (!paragraph || finding->place.paragraph == paragraph) &&
            (!best || distance(finding, offset) < distance(best, offset)))
            best = finding;
    }
    return best;
}

/* A comment between two paragraphs may be meant for either; the one below is tried first. */
static sayso_finding *waived_by(const waiving *w, uint32_t rule, uint32_t offset,
                                uint32_t paragraph) {
    const sayso_spans *paragraphs = &w->draft->document->result.paragraphs;
    if (rule == SY_RULE_SINGLE_SOURCE || rule == SY_RULE_ANONYMOUS_LEAD || !paragraphs->count)
        return nearest(w, rule, offset, 0); /* these are about the whole story */
    sayso_span own = paragraphs->items[paragraph - 1];
    sayso_finding *finding = nearest(w, rule, offset, paragraph);
    if (!finding && offset >= own.byte_end)
        finding = nearest(w, rule, offset, paragraph + 1);
    if (!finding && offset <= own.byte_start && paragraph > 1)
        finding = nearest(w, rule, offset, paragraph - 1);
    return finding;
}

/* What follows `sayso-ignore` is a comment's text, and may be a note about a source. It is
 * repeated only where it is spelled like a rule. */
static sayso_finding idle_waiver(sy_draft *draft, const sayso_waiver *waiver, sayso_span span,
                                 sayso_place place) {
    const sayso_rule *rule = sayso_rule_named(waiver->rule);
    bool like_a_rule = waiver->rule && strchr(waiver->rule, '-');
    return (sayso_finding){rule,
                           SAYSO_SEVERITY_OFF,
                           span,
                           place,
                           like_a_rule ? sy_arena_string(draft->kept, waiver->rule) : "",
                           rule ? "This waiver has no finding to waive."
                                : "This waiver names no rule."};
}

static void apply_waivers(sy_draft *draft, const sy_places *places, sayso_findings *findings) {
    const sayso_article *article = &draft->document->result.article;
    waiving w = {.draft = draft};
    SY_LIST(sayso_finding) idle = {0};
    for (uint32_t i = 0; article->waiver_count && i < draft->findings.count; i++)
        SY_PUSH(&draft->scratch, w.of_rule[number_of(draft->findings.items[i].rule)], i);
    for (uint32_t i = 0; i < article->waiver_count; i++) {
        const sayso_waiver *waiver = &article->waivers[i];
        const sayso_rule *rule = sayso_rule_named(waiver->rule);
        uint32_t offset = (uint32_t)SY_MIN(waiver->byte_offset, article->text_size);
        sayso_span span = {offset, offset};
        sayso_place place = sy_place_of(places, span);
        sayso_finding *finding =
            rule ? waived_by(&w, number_of(rule), offset, place.paragraph) : NULL;
        if (finding)
            finding->severity = SAYSO_SEVERITY_OFF;
        else if (!rule || sayso_style_severity(draft->style, rule) != SAYSO_SEVERITY_OFF)
            SY_PUSH(draft->kept, idle, idle_waiver(draft, waiver, span, place));
    }
    findings->idle_waivers = idle.items;
    findings->idle_waiver_count = idle.count;
}

/* ---- The whole ---- */

static void count_findings(sy_draft *draft, sayso_findings *findings) {
    for (uint32_t i = 0; i < draft->findings.count; i++) {
        sayso_finding finding = draft->findings.items[i];
        findings->errors += finding.severity == SAYSO_SEVERITY_ERROR;
        findings->warnings += finding.severity == SAYSO_SEVERITY_WARNING;
        findings->suggestions += finding.severity == SAYSO_SEVERITY_SUGGESTION;
        findings->waived += !stands(&finding);
        if (stands(&finding))
            draft->findings.items[findings->count++] = finding;
    }
    findings->items = draft->findings.items;
}

static void run_rules(sy_draft *draft) {
    static void (*const steps[])(sy_draft *) = {
        sy_draft_survey,      sy_check_anonymity,   sy_check_attacks, sy_check_replies,
        sy_check_attribution, sy_check_second_hand, sy_check_names,   sy_check_quotations};
    for (size_t i = 0; i < SY_COUNT(steps) && !draft->scratch.failed; i++)
        steps[i](draft);
}

sayso_status sayso_check(const sayso_result *result, const sayso_style *style,
                         sayso_findings **findings, sayso_error *error) {
    if (!result || !findings)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_check needs a result and a list");
    *findings = NULL;
    const sy_document *document = sy_document_of(result);
    if (!document->lexicons)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "a result that was read back cannot be checked: analyse its article first");
    sy_arena kept = {0};
    sy_draft draft = {document, &document->text, document->text.tokens.items, style, .kept = &kept};
    owned_findings *owned = SY_NEW(&kept, owned_findings, 1);
    sy_places places = sy_places_of(&draft.scratch, result);
    if (result->english && draft.text->tokens.count)
        run_rules(&draft);
    if (owned && !kept.failed && !draft.scratch.failed) {
        place_findings(&draft, &places);
        apply_waivers(&draft, &places, &owned->findings);
        count_findings(&draft, &owned->findings);
    }
    bool failed = !owned || kept.failed || draft.scratch.failed;
    sy_arena_free(&draft.scratch);
    if (failed) {
        sy_arena_free(&kept);
        return sy_out_of_memory(error);
    }
    owned->arena = kept;
    *findings = &owned->findings;
    return SAYSO_OK;
}

void sayso_findings_free(sayso_findings *findings) {
    if (!findings)
        return;
    sy_arena arena = ((owned_findings *)findings)->arena;
    sy_arena_free(&arena);
}

sayso_status sayso_findings_json(const sayso_result *result, const sayso_findings *findings,
                                 char **bytes, size_t *size, sayso_error *error) {
    if (!result || !findings || !bytes || !size)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_findings_json was given NULL");
    sy_buffer out = {0};
    for (uint32_t i = 0; i < findings->count; i++) {
        const sayso_finding *finding = &findings->items[i];
        sy_buffer_add_string(&out, "{\"id\":");
        sy_json_string(&out, result->article.id);
        sy_buffer_add_string(&out, ",\"file\":");
        sy_json_string(&out, result->article.file);
        sy_buffer_format(&out, ",\"rule\":\"%s\",\"severity\":\"%s\",", finding->rule->name,
                         sayso_severity_name(finding->severity));
        sy_place_json(&out, result, finding->span, finding->place);
        sy_buffer_add_string(&out, ",\"words\":");
        sy_json_string(&out, finding->words);
        sy_buffer_add_string(&out, ",\"message\":");
        sy_json_string(&out, finding->message);
        sy_buffer_add_string(&out, "}\n");
    }
    return sy_hand_over(&out, bytes, size, error);
}
