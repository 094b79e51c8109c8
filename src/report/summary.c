/* The top of a story's report: what it rests on, and what to query first. */
#include "report/story.h"

enum { MOST_LISTED = 8 };

static void add_shares(sy_story *story) {
    static const char *const bases[SY_BASES][2] = {{"named", "named"},
                                                   {"anonymous", "anonymous"},
                                                   {"vague", "vague"},
                                                   {"unsourced", "no source"}};
    sy_buffer *out = story->out;
    const sayso_shares *shares = &story->shares;
    const uint32_t parts[SY_BASES] = {shares->named, shares->anonymous, shares->vague,
                                      shares->unsourced};
    uint32_t percents[SY_BASES];
    sy_apportion(parts, shares->words, 100, percents);
    sy_html(out, "<section><h2>What its words rest on</h2>\n<svg class='bar' aria-hidden='true'>");
    double done = 0;
    for (int i = 0; i < SY_BASES; i++) {
        sy_html(out, "<g class='share %s'>", bases[i][0]);
        sy_html_block(out, done / shares->words, (done + parts[i]) / shares->words);
        sy_html(out, "</g>");
        done += parts[i];
    }
    sy_html(out, "</svg>\n<ul class='shares'>");
    for (int i = 0; i < SY_BASES; i++) {
        bool trace = parts[i] && !percents[i];
        sy_html(out, "<li class='share %s'><b>%s%u%%</b> ", bases[i][0], trace ? "<" : "",
                trace ? 1 : percents[i]);
        sy_html_swatch(out);
        sy_html(out, "%s</li>", bases[i][1]);
    }
    sy_html(out, "</ul>");
    sy_statement_tally tally = sy_count_statements(story->result, story->thoughts);
    if (tally.second_hand)
        sy_html(out, "<p class='aside'>Second-hand: %u of %u statement%s.</p>", tally.second_hand,
                tally.listed, sy_html_plural(tally.listed));
    sy_html(out, "</section>\n");
}

static void add_query(sy_story *story, uint32_t index) {
    const sayso_finding *finding = &story->findings->items[index];
    const char *severity = sayso_severity_name(finding->severity);
    sy_html(story->out, "<li class='%s' data-findings='%u'><a href='#s%u-f%u'><span class='letter'",
            severity, index, story->number, index);
    sy_story_finding_letter(story, index);
    sy_html(story->out, "></span><span class='unseen'>%s: </span>%s</a></li>", severity,
            finding->rule->heading);
}

static void add_waivers(sy_story *story) {
    const sayso_findings *findings = story->findings;
    if (findings->waived)
        sy_html(story->out, "<p class='aside'>Comments in the draft waive %u more.</p>",
                findings->waived);
    for (uint32_t i = 0; i < findings->idle_waiver_count; i++)
        sy_html(story->out, "<p class='aside'>The waiver of “%s” %s.</p>",
                findings->idle_waivers[i].words,
                findings->idle_waivers[i].rule ? "matches no finding" : "names no rule");
}

static void add_table_links(sy_story *story) {
    const sayso_findings *findings = story->findings;
    uint32_t unanswered = 0;
    for (uint32_t i = 0; i < findings->accusation_count; i++)
        unanswered += findings->accusations[i].reply == SAYSO_REPLY_NONE;
    if (findings->accusation_count)
        sy_html(story->out,
                "<p class='aside'><a href='#s%u-accusations'>%u accusation%s</a>, %u without a "
                "reply.</p>",
                story->number, findings->accusation_count,
                sy_html_plural(findings->accusation_count), unanswered);
    if (findings->quotation_count)
        sy_html(story->out,
                "<p class='aside'><a href='#s%u-quotations'>%u quotation%s</a>: %u faithful, %u "
                "not checked.</p>",
                story->number, findings->quotation_count, sy_html_plural(findings->quotation_count),
                sy_story_count_quotations(story, SAYSO_VERDICT_FAITHFUL),
                sy_story_count_quotations(story, SAYSO_VERDICT_UNCHECKED));
}

static void add_queries(sy_story *story) {
    const sayso_findings *findings = story->findings;
    sy_html(story->out, "<section><h2>To query</h2>\n<p class='verdict'>");
    sy_story_finding_counts(story->out, findings);
    sy_html(story->out, "</p>\n<ul class='queries'>");
    uint32_t listed = 0;
    for (int severity = SAYSO_SEVERITY_ERROR; severity > SAYSO_SEVERITY_OFF; severity--)
        for (uint32_t i = 0; i < findings->count && listed < MOST_LISTED; i++)
            if ((int)findings->items[i].severity == severity) {
                add_query(story, i);
                listed++;
            }
    if (listed < findings->count)
        sy_html(story->out, "<li class='aside'>and %u more</li>", findings->count - listed);
    sy_html(story->out, "</ul>");
    add_table_links(story);
    add_waivers(story);
    sy_html(story->out, "</section>\n");
}

void sy_story_summary(sy_story *story) {
    sy_html(story->out, "<div class='pair summary'>\n");
    add_shares(story);
    if (story->findings)
        add_queries(story);
    sy_html(story->out, "</div>\n");
}
