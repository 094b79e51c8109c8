/* Who asserts, confirms, denies and declines. */
#include "report/story.h"
#include "write/write.h"

static bool takes(const sy_story *story, uint32_t index, sayso_stance stance) {
    const sayso_statement *statement = &story->result->statements[index];
    return statement->mode == SAYSO_MODE_SAID && statement->stance == stance;
}

/* Assertions are most of a story, so they are only counted. */
static bool add_asserters(sy_story *story) {
    bool any = false;
    for (uint32_t i = 0; i < story->voice_count; i++) {
        const sy_voice *voice = &story->voices[i];
        uint32_t count = 0;
        for (uint32_t k = 0; k < voice->statements.count; k++)
            count += takes(story, voice->statements.items[k], SAYSO_STANCE_ASSERTS);
        if (!count)
            continue;
        sy_html(story->out, "<p class='tally'>");
        sy_story_voice_label(story, (int32_t)i);
        sy_html(story->out, count > 1 ? " <span class='aside'>×%u</span></p> " : "</p> ", count);
        any = true;
    }
    return any;
}

static bool add_statements(sy_story *story, sayso_stance stance) {
    bool any = false;
    for (uint32_t i = 0; i < story->result->statement_count; i++) {
        if (!takes(story, i, stance))
            continue;
        sy_html(story->out, "<p>");
        sy_story_speaker_label(story, i);
        sy_story_statement_link(story, i);
        sy_html(story->out, "</p><blockquote dir='auto'>");
        sy_story_excerpt(story, sy_statement_span(&story->result->statements[i]));
        sy_html(story->out, "</blockquote>\n");
        any = true;
    }
    return any;
}

void sy_story_stances(sy_story *story) {
    static const char *const headings[] = {"Asserts", "Confirms", "Denies", "Declines",
                                           "Not reached"};
    sy_html(story->out, "<section class='stances'><h2>Who stands where</h2>\n<dl class='ledger'>");
    for (sayso_stance stance = 0; stance < SY_COUNT(headings); stance++) {
        sy_html(story->out, "<div><dt><span class='stance %s'>%s</span></dt><dd>",
                sayso_stance_name(stance), headings[stance]);
        if (!(stance == SAYSO_STANCE_ASSERTS ? add_asserters(story)
                                             : add_statements(story, stance)))
            sy_html(story->out, "<p class='aside'>Nobody</p>");
        sy_html(story->out, "</dd></div>\n");
    }
    sy_html(story->out, "</dl></section>\n");
}
