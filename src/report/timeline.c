/* A story's dated sentences in order of time, with who vouches for each. */
#include <stdlib.h>
#include <string.h>

#include "report/story.h"
#include "write/write.h"

static void add_event(sy_story *story, const sayso_event *event) {
    sy_buffer *out = story->out;
    sy_html(out, "<blockquote dir='auto'>");
    sy_story_excerpt(story, event->sentence);
    sy_html(out, "</blockquote><p>");
    if (event->statement == SAYSO_NONE) {
        sy_html(out, "<span class='aside'>No source given</span>");
        sy_story_paragraph_link(
            story, sy_span_index(story->result->paragraphs, event->sentence.byte_start) + 1);
    } else {
        sy_story_speaker_label(story, (uint32_t)event->statement);
        sy_html(out, " <span class='aside'>%s</span>",
                sy_story_stance_label(&story->result->statements[event->statement]));
        sy_story_statement_link(story, (uint32_t)event->statement);
    }
    sy_html(out, "</p>\n");
}

void sy_story_timeline(sy_story *story) {
    const sayso_result *result = story->result;
    sy_buffer *out = story->out;
    sayso_event *events;
    uint32_t count;
    out->failed |= sayso_result_timeline(result, &events, &count, NULL) != SAYSO_OK;
    sy_html(out, "<section class='timeline'><h2>Timeline</h2>\n<dl class='ledger'>");
    for (uint32_t i = 0; i < count;) {
        const char *value = result->dates[events[i].date].value;
        sy_html(out, "<div><dt>");
        sy_html_period(out, value);
        sy_html(out, "</dt><dd>");
        for (; i < count && !strcmp(value, result->dates[events[i].date].value); i++)
            add_event(story, &events[i]);
        sy_html(out, "</dd></div>\n");
    }
    sy_html(out, "</dl>");
    if (!count)
        sy_html(out, "<p class='aside'>No sentence has a date that the text settles.</p>");
    if (!result->article.date)
        sy_html(out, "<p class='aside'>The story’s own date is unknown, so days such as “Monday” "
                     "are left out.</p>");
    sy_html(out, "</section>\n");
    free(events);
}
