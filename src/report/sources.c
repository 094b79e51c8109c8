/* The list of a story's sources, and the strips that show where each one carries it. */
#include <string.h>

#include "report/story.h"
#include "write/chain.h"
#include "write/write.h"

/* As parts of a strip's width: less would not be seen, or would not hold a number. */
static const double LEAST_BLOCK = 0.004, LEAST_NUMBERED_BLOCK = 0.014;
enum { MOST_TICKS = 12 };

static double position(const sy_story *story, uint32_t byte_offset) {
    return byte_offset / (double)SY_MAX(story->result->article.text_size, 1);
}

static void add_statement_block(sy_story *story, uint32_t statement) {
    sayso_span span = sy_statement_span(&story->result->statements[statement]);
    double start = SY_MIN(position(story, span.byte_start), 1 - LEAST_BLOCK);
    sy_html_block(story->out, start, SY_MAX(position(story, span.byte_end), start + LEAST_BLOCK));
}

/* One block for the statements from `first` on that one voice makes without a break. Returns the
 * statement after them. */
static uint32_t add_run(sy_story *story, uint32_t first) {
    const sayso_result *result = story->result;
    int32_t voice = story->voice_of[first];
    sayso_span run = sy_statement_span(&result->statements[first]);
    uint32_t next = first + 1;
    for (; next < result->statement_count && story->voice_of[next] == voice; next++) {
        sayso_span span = sy_statement_span(&result->statements[next]);
        if (position(story, span.byte_start) - position(story, run.byte_end) > LEAST_BLOCK)
            break;
        run.byte_end = SY_MAX(run.byte_end, span.byte_end);
    }
    double start = position(story, run.byte_start), end = position(story, run.byte_end);
    sy_html(story->out, "<a href='#s%u-t%u' tabindex='-1'", story->number, first);
    sy_story_voice_attributes(story, voice, "run");
    sy_html(story->out, "><title>%s</title><svg height='22'>", sy_story_voice_name(story, voice));
    sy_html_block(story->out, start, SY_MAX(end, start + LEAST_BLOCK));
    sy_html(story->out, "</svg>");
    if (end - start >= LEAST_NUMBERED_BLOCK)
        sy_html(story->out, "<text class='%s' x='%.2f%%' y='-6'>%u</text>",
                end - start < 3 * LEAST_NUMBERED_BLOCK ? "narrow" : "wide", 50 * (start + end),
                (unsigned)voice + 1);
    sy_html(story->out, "</a>\n");
    return next;
}

static void add_ticks(sy_story *story) {
    sayso_spans paragraphs = story->result->paragraphs;
    double free_from = 0;
    for (uint32_t i = 0; i < paragraphs.count; i++) {
        double at = position(story, paragraphs.items[i].byte_start);
        if (at < free_from || at > 1 - 1.0 / MOST_TICKS)
            continue;
        sy_html(story->out,
                "<svg class='tick' x='%.2f%%' y='24'><path d='M.5 0v14'/>"
                "<text x='4' y='14'>¶%u</text></svg>",
                100 * at, i + 1);
        free_from = at + 1.0 / MOST_TICKS;
    }
}

/* A nest is carried by its outermost speaker. */
static bool carries(const sy_story *story, uint32_t index) {
    const sayso_statement *statements = story->result->statements;
    const sayso_statement *outer = sy_outer_statement(story->result, &statements[index]);
    return story->voice_of[index] != SAYSO_NONE &&
           (!outer || story->voice_of[outer - statements] == SAYSO_NONE);
}

/* Screen readers get the same places from the list of sources. */
void sy_story_strip(sy_story *story) {
    sy_html(story->out, "<section class='strip'><h2>Who carries the story, from top to end</h2>\n"
                        "<svg aria-hidden='true'><rect class='track' width='100%%' height='22'/>");
    for (uint32_t i = 0; i < story->result->statement_count;)
        i = carries(story, i) ? add_run(story, i) : i + 1;
    add_ticks(story);
    sy_html(story->out, "</svg></section>\n");
}

static bool holds(const char *text, const char *part) { return text && strstr(text, part); }

static void add_description(sy_story *story, const sayso_source *source) {
    const char *role = source->role, *body = source->organization;
    if (role && holds(source->name, role))
        role = NULL;
    if (body && (holds(source->name, body) || holds(role, body)))
        body = NULL;
    if (!role && !body && source->kind == SAYSO_KIND_ORGANIZATION)
        role = sayso_kind_name(source->kind);
    if (role || body)
        sy_html(story->out, "<span class='role' dir='auto'>%s%s%s</span>", role,
                role && body ? " · " : "", body);
    static const char *const anonymities[] = {NULL, "Granted anonymity", "Insider", "Spokesperson",
                                              "Incidental"};
    if (source->sector || source->anonymity)
        sy_html(story->out, "<span class='role'>%s%s%s%s</span>", anonymities[source->anonymity],
                source->sector && source->anonymity ? " · " : "", source->sector ? "Sector: " : "",
                sayso_sector_name(source->sector));
    if (source->anonymity_reason)
        sy_html(story->out, "<span class='role reason'>Reason given: %s</span>",
                source->anonymity_reason);
}

static void add_second_hand(sy_story *story, const sy_voice *voice) {
    uint32_t count = 0, first = 0;
    for (uint32_t i = 0; i < voice->statements.count; i++) {
        uint32_t statement = voice->statements.items[i];
        if (sy_is_second_hand(story->result, &story->result->statements[statement]) && !count++)
            first = statement;
    }
    if (count == 1 && voice->statements.count == 1)
        sy_html(story->out, "<span class='role relayed'>Second-hand: %s</span>",
                sy_story_chain(story, first));
    else if (count)
        sy_html(story->out, "<span class='role relayed'>Second-hand: %u of %u statements</span>",
                count, voice->statements.count);
}

static void add_places(sy_story *story, const sy_voice *voice, const sayso_source *source) {
    const sayso_result *result = story->result;
    sy_html(story->out, "<p>%u statement%s:", voice->statements.count,
            sy_html_plural(voice->statements.count));
    for (uint32_t i = 0, last = 0; i < voice->statements.count; i++) {
        uint32_t statement = voice->statements.items[i];
        uint32_t paragraph = sy_statement_paragraph(result, &result->statements[statement]);
        if (paragraph != last)
            sy_story_statement_link(story, statement);
        last = paragraph;
    }
    for (uint32_t i = 0; source && i < source->alias_count; i++)
        sy_html(story->out, i ? ", <bdi>%s</bdi>" : "<br>Also called <bdi>%s</bdi>",
                source->aliases[i]);
    sy_html(story->out, "</p>");
}

static void add_source(sy_story *story, int32_t index) {
    sy_buffer *out = story->out;
    const sy_voice *voice = &story->voices[index];
    const sayso_source *source =
        voice->source == SAYSO_NONE ? NULL : &story->result->sources[voice->source];
    sy_html(out, "<details");
    sy_story_voice_attributes(story, index, "source");
    sy_html(out, "><summary>");
    sy_story_voice_label(story, index);
    double percent = 100.0 * voice->words / SY_MAX(story->shares.words, 1);
    if (voice->words)
        sy_html(out, "<span class='weight' title='Share of the words'>%s%.0f%%</span>",
                percent < 0.5 ? "<" : "", SY_MAX(percent, 1));
    if (source)
        add_description(story, source);
    add_second_hand(story, voice);
    sy_html(out, "<svg class='lane' aria-hidden='true'>");
    for (uint32_t i = 0; i < voice->statements.count; i++)
        add_statement_block(story, voice->statements.items[i]);
    sy_html(out, "</svg></summary>");
    add_places(story, voice, source);
    sy_html(out, "</details>\n");
}

void sy_story_sources(sy_story *story) {
    static const char *const headings[] = {"Named", "Documents", "Anonymous", "Vague"};
    sy_html(story->out, "<section class='sources'><h2>Sources</h2>\n");
    for (uint32_t i = 0; i < story->voice_count; i++) {
        if (!i || story->voices[i].section != story->voices[i - 1].section)
            sy_html(story->out, "<h3>%s</h3>", headings[story->voices[i].section]);
        add_source(story, (int32_t)i);
    }
    if (!story->voice_count)
        sy_html(story->out, "<p class='aside'>No statement is attributed to anyone.</p>");
    sy_html(story->out, "</section>\n");
}
