/* The small pieces that the sections of a story's report share. */
#include "base/utf8.h"
#include "report/story.h"
#include "write/chain.h"
#include "write/write.h"

enum { HUES = 10, EXCERPT_BYTES = 360 }; /* as many hues as story.css has */

void sy_story_voice_attributes(sy_story *story, int32_t voice, const char *classes) {
    static const char *const bases[] = {"named", "anonymous", "vague"};
    const sy_voice *entry = &story->voices[voice];
    sy_html(story->out, " class='%s %s hue%u' data-voice='%u'", classes, bases[entry->basis],
            entry->source == SAYSO_NONE ? 0U : (unsigned)voice % HUES + 1, (unsigned)voice + 1);
}

const char *sy_story_voice_name(const sy_story *story, int32_t voice) {
    int32_t source = story->voices[voice].source;
    return source == SAYSO_NONE ? "The text does not settle who"
                                : story->result->sources[source].name;
}

void sy_story_voice_label(sy_story *story, int32_t voice) {
    sy_html(story->out, "<span");
    sy_story_voice_attributes(story, voice, "key");
    sy_html(story->out, "></span><bdi class='name'>%s</bdi>", sy_story_voice_name(story, voice));
}

void sy_story_speaker_label(sy_story *story, uint32_t statement) {
    sy_buffer chain = {0};
    sy_add_chain(&chain, story->result, &story->result->statements[statement]);
    sy_story_voice_label(story, story->voice_of[statement]);
    sy_html(story->out, "%s", chain.data);
    story->out->failed |= chain.failed;
    sy_buffer_free(&chain);
}

const char *sy_story_chain(sy_story *story, uint32_t statement) {
    sy_buffer chain = {0};
    sy_add_whole_chain(&chain, story->result, &story->result->statements[statement]);
    const char *copy = sy_arena_string(&story->arena, chain.data);
    story->out->failed |= chain.failed;
    sy_buffer_free(&chain);
    return copy;
}

void sy_story_paragraph_link(sy_story *story, uint32_t paragraph) {
    sy_html(story->out, " <a class='place' href='#s%u-p%u'", story->number, paragraph);
    if (paragraph)
        sy_html(story->out, " aria-label='Paragraph %u'>¶%u</a>", paragraph, paragraph);
    else
        sy_html(story->out, ">headline</a>");
}

void sy_story_statement_link(sy_story *story, uint32_t statement) {
    uint32_t paragraph =
        sy_statement_paragraph(story->result, &story->result->statements[statement]);
    sy_html(story->out, " <a class='place' href='#s%u-t%u' aria-label='Paragraph %u'>¶%u</a>",
            story->number, statement, paragraph, paragraph);
}

void sy_story_excerpt(sy_story *story, sayso_span span) {
    const char *text = story->result->article.text + span.byte_start;
    uint32_t whole = span.byte_end - span.byte_start, size = SY_MIN(whole, EXCERPT_BYTES);
    while (size < whole && size &&
           (sy_utf8_continues(text[size]) || (size > EXCERPT_BYTES / 2 && text[size] != ' ')))
        size--;
    sy_html(story->out, "%.*s%s", (int)size, text, size < whole ? " …" : "");
}

const char *sy_story_stance_label(const sayso_statement *statement) {
    static const char *const labels[] = {"asserts", "confirms", "denies", "declines",
                                         "not reached"};
    return statement->mode == SAYSO_MODE_THOUGHT ? "thinks" : labels[statement->stance];
}

void sy_story_finding_letter(sy_story *story, uint32_t finding) {
    char letters[8] = {0};
    size_t at = sizeof letters - 1;
    for (uint64_t rest = (uint64_t)finding + 1; rest; rest = (rest - 1) / 26)
        letters[--at] = (char)('a' + (rest - 1) % 26);
    sy_html(story->out, " data-letter='%s'", letters + at);
}

void sy_story_finding_counts(sy_buffer *out, const sayso_findings *findings) {
    const uint32_t counts[] = {findings->errors, findings->warnings, findings->suggestions};
    const char *separator = "";
    for (int i = 0; i < 3; i++) {
        if (!counts[i])
            continue;
        sy_html(out, "%s%u %s%s", separator, counts[i],
                sayso_severity_name(SAYSO_SEVERITY_ERROR - i), sy_html_plural(counts[i]));
        separator = ", ";
    }
    if (!findings->count)
        sy_html(out, "Nothing to query");
}
