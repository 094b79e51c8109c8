/* The table of who is accused of what, by whom, and what they say to it. */
#include "report/story.h"

static void add_accusation(sy_story *story, const sayso_accusation *accusation) {
    static const char *const statuses[] = {"Stated as fact", "Allegation", "Charge", "Finding"};
    static const char *const replies[] = {"No reply", "Sought", "Declined", "Answered",
                                          "None needed"};
    sy_buffer *out = story->out;
    sy_html(out,
            "<tr><th scope='row' dir='auto'>%s</th><td data-column='Accusation'>"
            "<p class='status'>%s",
            accusation->accused, statuses[accusation->status]);
    sy_story_paragraph_link(story, accusation->place.paragraph);
    sy_html(out, "</p><blockquote dir='auto'>%s</blockquote></td>", accusation->words);
    sy_html(out, "<td data-column='Made by' dir='auto'>");
    if (accusation->accuser)
        sy_html(out, "%s", accusation->accuser);
    else
        sy_html(out, "<i>%s</i>",
                accusation->status == SAYSO_ACCUSATION_ASSERTION ? "The writer" : "Not stated");
    sy_html(out, "</td><td data-column='Reply'><p class='status %s'>%s",
            accusation->reply == SAYSO_REPLY_NONE ? "error" : "", replies[accusation->reply]);
    sayso_span reply = accusation->reply_span;
    if (reply.byte_end > reply.byte_start)
        sy_story_paragraph_link(story,
                                sy_span_index(story->result->paragraphs, reply.byte_start) + 1);
    sy_html(out, "</p>");
    if (accusation->reply_words)
        sy_html(out, "<blockquote dir='auto'>%s</blockquote>", accusation->reply_words);
    sy_html(out, "</td></tr>\n");
}

void sy_story_accusations(sy_story *story) {
    const sayso_findings *findings = story->findings;
    sy_html(story->out,
            "<section class='accusations' id='s%u-accusations'><h2>Accusations and replies</h2>\n"
            "<table class='sides'><thead><tr><th>Accused</th><th>Accusation</th><th>Made by</th>"
            "<th>Reply</th></tr></thead><tbody>\n",
            story->number);
    for (uint32_t i = 0; i < findings->accusation_count; i++)
        add_accusation(story, &findings->accusations[i]);
    sy_html(story->out, "</tbody></table></section>\n");
}
