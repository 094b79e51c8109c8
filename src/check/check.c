/* Runs the rules over a result, applies the draft's waivers, and places what is left. */
#include "check/check.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "check/draft.h"

typedef struct {
    sayso_findings findings; /* first, so that the public part leads back to the whole */
    sy_arena arena;
} owned_findings;

static int by_position(const void *left, const void *right) {
    const sayso_finding *a = left, *b = right;
    if (a->span.byte_start != b->span.byte_start)
        return a->span.byte_start < b->span.byte_start ? -1 : 1;
    if (a->rule != b->rule)
        return a->rule < b->rule ? -1 : 1;
    return strcmp(a->message, b->message);
}

static void place_findings(sy_draft *draft) {
    for (uint32_t i = 0; i < draft->findings.count; i++) {
        sayso_finding *finding = &draft->findings.items[i];
        finding->place =
            finding->span.byte_end
                ? sy_place_of_span(&draft->lines, &draft->document->result, finding->span)
                : (sayso_place){1, 1, 1, 1, 0, false};
    }
    if (draft->findings.count)
        qsort(draft->findings.items, draft->findings.count, sizeof(sayso_finding), by_position);
}

static void count_findings(sy_draft *draft, sayso_findings *findings) {
    for (uint32_t i = 0; i < draft->findings.count; i++) {
        sayso_finding finding = draft->findings.items[i];
        findings->errors += finding.severity == SAYSO_SEVERITY_ERROR;
        findings->warnings += finding.severity == SAYSO_SEVERITY_WARNING;
        findings->suggestions += finding.severity == SAYSO_SEVERITY_SUGGESTION;
        findings->waived += finding.severity == SAYSO_SEVERITY_OFF;
        if (finding.severity != SAYSO_SEVERITY_OFF)
            draft->findings.items[findings->count++] = finding;
    }
    findings->items = draft->findings.items;
    findings->accusations = draft->table.items;
    findings->accusation_count = draft->table.count;
}

static void run_rules(sy_draft *draft, sy_readings *readings) {
    static void (*const steps[])(sy_draft *) = {
        sy_survey_draft,      sy_find_hidden_speakers, sy_gather_blames,    sy_find_accusations,
        sy_check_accusations, sy_check_attacks,        sy_check_anonymity,  sy_check_attribution,
        sy_check_second_hand, sy_check_names,          sy_check_quotations, sy_check_figures};
    sy_close_reader reader = {draft->document, readings};
    draft->reader = &reader;
    bool ready = sy_close_reader_init(&draft->scratch, &reader);
    for (size_t i = 0; i < SY_COUNT(steps) && ready && !draft->scratch.failed; i++)
        steps[i](draft);
    draft->reader = NULL;
    draft->scratch.failed |= !ready || reader.made.arena.failed;
    bool keep = readings && !draft->scratch.failed;
    sy_arena_free(keep ? &readings->arena : &reader.made.arena);
    if (keep)
        *readings = reader.made;
}

/* A mere suggestion stays one, whatever the house makes of its rule. */
static void add_findings(sy_draft *draft, const sayso_finding *more, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sayso_finding finding = more[i];
        sayso_severity severity = sayso_style_severity(draft->style, finding.rule);
        if (finding.severity != SAYSO_SEVERITY_SUGGESTION)
            finding.severity = severity;
        if (severity != SAYSO_SEVERITY_OFF)
            SY_PUSH(&draft->kept, draft->findings, finding);
    }
}

sayso_status sy_check_with(const sayso_result *result, const sayso_style *style,
                           sy_check_extras extras, sayso_findings **findings, sayso_error *error) {
    const sy_document *document = sy_document_of(result);
    sy_draft draft = {
        document, &document->tree,      &document->text,    document->text.tokens.items,
        style,    extras.without_table, .kept = extras.kept};
    *findings = NULL;
    if (!document->text.bytes) {
        sy_arena_free(&draft.kept);
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "a result that was read back cannot be checked: analyse its article first");
    }
    owned_findings *owned = SY_NEW(&draft.kept, owned_findings, 1);
    draft.lines = sy_lines_of(&draft.scratch, result->article.text, result->article.text_size);
    if (result->english && draft.text->tokens.count)
        run_rules(&draft, extras.readings);
    add_findings(&draft, extras.more, extras.more_count);
    if (owned && !draft.kept.failed && !draft.scratch.failed) {
        place_findings(&draft);
        sy_apply_waivers(&draft, extras.more ? SY_RULES : SY_RULE_QUOTE_ALTERED, &owned->findings);
        count_findings(&draft, &owned->findings);
    }
    bool failed = !owned || draft.kept.failed || draft.scratch.failed;
    sy_arena_free(&draft.scratch);
    if (failed) {
        sy_arena_free(&draft.kept);
        return sy_out_of_memory(error);
    }
    owned->arena = draft.kept;
    *findings = &owned->findings;
    return SAYSO_OK;
}

sayso_status sayso_check(const sayso_result *result, const sayso_style *style,
                         sayso_findings **findings, sayso_error *error) {
    if (!result || !findings)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_check needs a result and a list");
    return sy_check_with(result, style, (sy_check_extras){0}, findings, error);
}

void sayso_findings_free(sayso_findings *findings) {
    if (!findings)
        return;
    sy_arena arena = ((owned_findings *)findings)->arena;
    sy_arena_free(&arena);
}
