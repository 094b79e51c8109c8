/* The draft's own comments that waive a finding. */
#include <string.h>

#include "check/draft.h"

static uint32_t number_of(const sayso_rule *rule) { return (uint32_t)(rule - sayso_rule_at(0)); }

typedef struct {
    sy_draft *draft;
    SY_LIST(uint32_t) of_rule[SY_RULES];
} waiving;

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
        if (finding->severity != SAYSO_SEVERITY_OFF &&
            (!paragraph || finding->place.paragraph == paragraph) &&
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
                           like_a_rule ? sy_arena_string(&draft->kept, waiver->rule) : "",
                           rule ? "This waiver has no finding to waive."
                                : "This waiver names no rule."};
}

void sy_apply_waivers(sy_draft *draft, uint32_t rules_run, sayso_findings *findings) {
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
        sayso_place place = sy_place_of_span(&draft->lines, &draft->document->result, span);
        sayso_finding *finding =
            rule ? waived_by(&w, number_of(rule), offset, place.paragraph) : NULL;
        if (finding)
            finding->severity = SAYSO_SEVERITY_OFF;
        else if (!rule || (number_of(rule) < rules_run &&
                           sayso_style_severity(draft->style, rule) != SAYSO_SEVERITY_OFF))
            SY_PUSH(&draft->kept, idle, idle_waiver(draft, waiver, span, place));
    }
    findings->idle_waivers = idle.items;
    findings->idle_waiver_count = idle.count;
}
