/* Each quotation beside the passage that it came from. Only a sayso_quotation's own fields are
 * shown, since those have been cleared of all that could name an unnamed source. */
#include "report/story.h"

static void add_stretches(sy_buffer *out, const sayso_stretch *stretches, uint32_t count) {
    sy_html(out, "<blockquote dir='auto'>");
    for (uint32_t i = 0; i < count; i++) {
        static const char *const forms[] = {
            [SAYSO_MARK_SAME] = "%s",
            [SAYSO_MARK_FAIR] = "<span class='fair'>%s</span>",
            [SAYSO_MARK_ALIKE] = "<em class='alike'>%s</em>",
            [SAYSO_MARK_CHANGED] = "<strong class='changed'>%s</strong>",
            [SAYSO_MARK_CONTEXT] = "<span class='context'>%s</span>"};
        sy_html(out, forms[stretches[i].mark], stretches[i].text);
    }
    sy_html(out, "</blockquote>");
}

static void add_passage(sy_buffer *out, const sayso_quotation *quotation) {
    if (!quotation->passage_count) {
        sy_html(out, "<p class='aside'>%s</p>",
                quotation->withheld ? "Not shown, to protect an unnamed source."
                                    : "Nothing like it was found.");
        return;
    }
    const char *details[] = {quotation->said_by, quotation->time, quotation->file};
    sy_html(out, "<p class='details'>");
    for (size_t i = 0; i < SY_COUNT(details); i++)
        if (details[i])
            sy_html(out, "<span dir='auto'>%s</span>", details[i]);
    sy_html(out, "</p>");
    add_stretches(out, quotation->passage, quotation->passage_count);
}

static void add_quotation(sy_story *story, const sayso_quotation *quotation) {
    static const struct {
        const char *label, *tone;
    } verdicts[] = {[SAYSO_VERDICT_FAITHFUL] = {"Faithful", "sound"},
                    [SAYSO_VERDICT_LISTEN] = {"Listen again", "warning"},
                    [SAYSO_VERDICT_ALTERED] = {"Altered", "error"},
                    [SAYSO_VERDICT_OTHER_SPEAKER] = {"Said by another", "error"},
                    [SAYSO_VERDICT_NOT_FOUND] = {"Not found", "error"}};
    sy_buffer *out = story->out;
    sy_html(out, "<tr><th scope='row'><p class='status %s'>%s", verdicts[quotation->verdict].tone,
            verdicts[quotation->verdict].label);
    sy_story_paragraph_link(story, quotation->place.paragraph);
    sy_html(out, "</p><bdi>%s</bdi></th><td data-column='In the draft'>", quotation->speaker);
    add_stretches(out, quotation->quoted, quotation->quoted_count);
    sy_html(out, "</td><td data-column='In the material'>");
    add_passage(out, quotation);
    sy_html(out, "</td></tr>\n");
}

uint32_t sy_story_count_quotations(const sy_story *story, sayso_verdict verdict) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < story->findings->quotation_count; i++)
        count += story->findings->quotations[i].verdict == verdict;
    return count;
}

static void add_unchecked(sy_story *story, uint32_t count) {
    sy_html(story->out,
            "<p class='aside'>%u quotation%s not checked, as the speaker is not in the material:",
            count, count == 1 ? " was" : "s were");
    for (uint32_t i = 0, last = UINT32_MAX; i < story->findings->quotation_count; i++) {
        const sayso_quotation *quotation = &story->findings->quotations[i];
        if (quotation->verdict == SAYSO_VERDICT_UNCHECKED && quotation->place.paragraph != last)
            sy_story_paragraph_link(story, last = quotation->place.paragraph);
    }
    sy_html(story->out, "</p>");
}

void sy_story_quotations(sy_story *story) {
    const sayso_findings *findings = story->findings;
    uint32_t unchecked = sy_story_count_quotations(story, SAYSO_VERDICT_UNCHECKED);
    sy_html(story->out,
            "<section class='quotations' id='s%u-quotations'>"
            "<h2>Quotations against the material</h2>\n",
            story->number);
    if (unchecked < findings->quotation_count) {
        sy_html(story->out, "<table class='sides'><thead><tr><th>Verdict</th><th>In the draft</th>"
                            "<th>In the material</th></tr></thead><tbody>\n");
        for (uint32_t i = 0; i < findings->quotation_count; i++)
            if (findings->quotations[i].verdict != SAYSO_VERDICT_UNCHECKED)
                add_quotation(story, &findings->quotations[i]);
        sy_html(story->out, "</tbody></table>");
    }
    if (unchecked)
        add_unchecked(story, unchecked);
    sy_html(story->out, "</section>\n");
}
