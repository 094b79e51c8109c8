/* Lays out one story's report: its heading, and its sections in order. */
#include "report/story.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_HEADLINE_BYTES = 160 };

/* Plain text has no title, but often opens on a short line that is not a sentence. */
static bool opens_on_headline(const sayso_result *result) {
    if (result->paragraphs.count < 2)
        return false;
    sayso_span first = result->paragraphs.items[0];
    const char *line = result->article.text + first.byte_start;
    size_t size = first.byte_end - first.byte_start, end = size;
    if (size > LONGEST_HEADLINE_BYTES || memchr(line, '\n', size) || memchr(line, '\0', size))
        return false;
    /* Past closing quotation marks, straight or curly. */
    while (end && (line[end - 1] == '"' || line[end - 1] == '\'' || line[end - 1] & 0x80))
        end--;
    return end && !strchr(".,:;", line[end - 1]) && strncasecmp(line, "By ", 3);
}

static const char *choose_name(sy_story *story) {
    const sayso_article *article = &story->result->article;
    if (article->title && *article->title)
        return article->title;
    if (!opens_on_headline(story->result))
        return article->id && *article->id ? article->id : "Untitled";
    sayso_span first = story->result->paragraphs.items[0];
    return sy_arena_text(&story->arena, article->text + first.byte_start,
                         first.byte_end - first.byte_start);
}

static bool prepare(sy_story *story) {
    const sayso_result *result = story->result;
    story->voices = sy_gather_voices(&story->arena, result, story->thoughts, &story->shares);
    story->voice_of = SY_NEW(&story->arena, int32_t, result->statement_count);
    story->name = choose_name(story);
    if (!story->voices || !story->voice_of || !story->name)
        return false;
    for (uint32_t i = 0; i < result->statement_count; i++)
        story->voice_of[i] = SAYSO_NONE;
    for (uint32_t i = 0; i <= result->source_count; i++) {
        sy_voice voice = story->voices[i];
        for (uint32_t k = 0; k < voice.statements.count; k++)
            if (result->statements[voice.statements.items[k]].speaker == voice.source)
                story->voice_of[voice.statements.items[k]] = (int32_t)story->voice_count;
        if (voice.statements.count)
            story->voices[story->voice_count++] = voice;
    }
    return true;
}

static bool is_web_address(const char *url) {
    return url && (!strncasecmp(url, "https://", 8) || !strncasecmp(url, "http://", 7));
}

static void add_origin(sy_buffer *out, const sayso_article *article) {
    if (article->outlet)
        sy_html(out, "<span dir='auto'>%s</span>", article->outlet);
    if (article->date) {
        sy_html(out, "<span>");
        sy_html_period(out, article->date);
        sy_html(out, "</span>");
    }
}

static void add_heading(sy_story *story) {
    sy_buffer *out = story->out;
    const sayso_article *article = &story->result->article;
    sy_html(out, "<header><h1 id='s%u-p0' dir='auto'>%s</h1>\n<p class='details'>", story->number,
            story->name);
    for (uint32_t i = 0; i < article->author_count; i++)
        sy_html(out, "<span dir='auto'>%s</span>", article->authors[i]);
    add_origin(out, article);
    if (article->section)
        sy_html(out, "<span dir='auto'>%s</span>", article->section);
    if (is_web_address(article->url))
        sy_html(out, "<span><a href='%s' rel='noreferrer'>As published</a></span>", article->url);
    else if (article->id && story->name != article->id)
        sy_html(out, "<span dir='auto'>%s</span>", article->id);
    sy_html(out, "<span>%lld word%s</span></p>\n", (long long)story->shares.words,
            sy_html_plural(story->shares.words));
    if (article->teaser)
        sy_html(out, "<p class='notice'>This is only the opening of the story. The rest may cite "
                     "other sources.</p>\n");
    if (!story->result->english)
        sy_html(out, "<p class='notice'>This story is not in English, so it was not analysed.</p>");
    sy_html(out, "</header>\n");
}

static void add_entry(const sy_story *story, sy_buffer *entry) {
    const sayso_article *article = &story->result->article;
    uint32_t counts[SY_SECTIONS] = {0};
    for (uint32_t i = 0; i < story->voice_count; i++)
        counts[story->voices[i].section] += story->voices[i].source != SAYSO_NONE;
    sy_html(entry, "<li><a href='#s%u' dir='auto'>%s</a><p class='details'>", story->number,
            story->name);
    add_origin(entry, article);
    if (story->result->english)
        sy_html(entry, "<span>Sources: %u named, %u document%s, %u anonymous, %u vague</span>",
                counts[SY_SECTION_NAMED], counts[SY_SECTION_DOCUMENTS],
                sy_html_plural(counts[SY_SECTION_DOCUMENTS]), counts[SY_SECTION_ANONYMOUS],
                counts[SY_SECTION_VAGUE]);
    else
        sy_html(entry, "<span>Not in English</span>");
    if (story->findings && story->result->english) {
        sy_html(entry, "<span>");
        sy_story_finding_counts(entry, story->findings);
        sy_html(entry, "</span>");
    }
    sy_html(entry, "</p></li>\n");
}

void sy_story_write(sy_story *story, sy_buffer *entry, sy_buffer *name) {
    sy_buffer *out = story->out;
    bool analysed = story->result->english, noted = story->findings && story->findings->count;
    if (prepare(story)) {
        add_entry(story, entry);
        if (name)
            sy_buffer_add_string(name, story->name);
        sy_html(out, "<article class='story%s' id='s%u'>\n", noted ? " noted" : "", story->number);
        add_heading(story);
        if (analysed && story->shares.words)
            sy_story_summary(story);
        if (story->voice_count)
            sy_story_strip(story);
        sy_html(out, "<div class='spread'>\n");
        if (analysed)
            sy_story_sources(story);
        sy_story_text(story);
        sy_html(out, "</div>\n");
        if (story->findings && story->findings->accusation_count)
            sy_story_accusations(story);
        if (story->findings && story->findings->quotation_count)
            sy_story_quotations(story);
        sy_html(out, "<div class='pair'>\n");
        if (analysed) {
            sy_story_stances(story);
            sy_story_timeline(story);
        }
        sy_html(out, "</div>\n</article>\n");
    }
    out->failed |= !story->voices || story->arena.failed || entry->failed;
    sy_arena_free(&story->arena);
}
