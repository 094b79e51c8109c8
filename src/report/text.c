/* The story itself, with its statements marked and its findings in the margin.
 *
 * Statements and findings overlap freely, and HTML elements may not. So the text is cut at every
 * edge of either, and each run between two edges is marked on its own. Labels are drawn by the
 * style sheet from attributes, so that copying the story gives just its words. */
#include <stdlib.h>

#include "report/story.h"
#include "write/chain.h"

static const float UNSURE_BELOW = 0.5F;
enum { MOST_COVERING = 8 }; /* findings that one run names, so that a heap of them stays linear */

typedef struct {
    sayso_span span;
    uint32_t index;   /* of the statement, or of the finding */
    const char *part; /* a statement's "who", "cue" or "words" */
} mark;

typedef SY_LIST(mark) marks;

typedef struct {
    sy_story *story;
    marks parts;   /* by start, and then the longest first */
    marks entered; /* a stack of the parts that have begun, the innermost on top */
    marks ends;    /* findings, as empty spans at their ends */
    uint32_t *parts_left, *keyed_in; /* for each statement; the latter is a paragraph, or 0 */
    uint32_t paragraph;
    uint32_t next_part, next_start, next_end, next_note;
    uint32_t covering[MOST_COVERING], covering_count; /* findings */
} writer;

static int by_start(const void *left, const void *right) {
    const mark *a = left, *b = right;
    if (a->span.byte_start != b->span.byte_start)
        return a->span.byte_start < b->span.byte_start ? -1 : 1;
    if (a->span.byte_end != b->span.byte_end)
        return a->span.byte_end > b->span.byte_end ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static uint32_t finding_count(const sy_story *story) {
    return story->findings ? story->findings->count : 0;
}

static bool collect_marks(writer *self) {
    static const char *const names[] = {"who", "cue", "words"};
    sy_story *story = self->story;
    const sayso_result *result = story->result;
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        const sayso_spans parts[] = {statement->source, statement->cue, statement->content};
        for (size_t part = 0; story->voice_of[i] != SAYSO_NONE && part < SY_COUNT(parts); part++)
            for (uint32_t k = 0; k < parts[part].count; k++)
                SY_PUSH(&story->arena, self->parts, (mark){parts[part].items[k], i, names[part]});
    }
    for (uint32_t i = 0; i < finding_count(story); i++) {
        uint32_t end = story->findings->items[i].span.byte_end;
        if (story->findings->items[i].place.paragraph)
            SY_PUSH(&story->arena, self->ends, (mark){{end, end}, i});
    }
    if (self->parts.count)
        qsort(self->parts.items, self->parts.count, sizeof(mark), by_start);
    if (self->ends.count)
        qsort(self->ends.items, self->ends.count, sizeof(mark), by_start);
    self->parts_left = SY_NEW(&story->arena, uint32_t, result->statement_count);
    self->keyed_in = SY_NEW(&story->arena, uint32_t, result->statement_count);
    if (!self->parts_left || !self->keyed_in)
        return false;
    for (uint32_t i = 0; i < self->parts.count; i++)
        self->parts_left[self->parts.items[i].index]++;
    return !story->arena.failed;
}

/* A statement has a key in each paragraph that it runs on into, and links lead to the first. */
static void add_key(writer *self, uint32_t index) {
    sy_story *story = self->story;
    bool first = !self->keyed_in[index];
    self->keyed_in[index] = self->paragraph;
    const sayso_statement *statement = &story->result->statements[index];
    int32_t voice = story->voice_of[index];
    const char *stance = sy_story_stance_label(statement);
    bool unsure = statement->confidence < UNSURE_BELOW;
    sy_html(story->out, "<span role='img'");
    if (first)
        sy_html(story->out, " id='s%u-t%u'", story->number, index);
    sy_story_voice_attributes(story, voice, unsure ? "key unsure" : "key");
    const char *chain =
        sy_has_chain(story->result, statement) ? sy_story_chain(story, index) : NULL;
    sy_html(story->out, " title='%s%s: %s%s'></span>", sy_story_voice_name(story, voice),
            story->voices[voice].basis == SY_ANONYMOUS ? " (anonymous)" : "", stance,
            unsure ? " (unsure)" : "");
    if (first && chain)
        sy_html(story->out, "<span class='chain' data-label='%s'></span>", chain);
    if (first &&
        (statement->stance != SAYSO_STANCE_ASSERTS || statement->mode == SAYSO_MODE_THOUGHT))
        sy_html(story->out, "<span class='stance %s' data-label='%s'></span>",
                sayso_stance_name(statement->stance), stance);
}

static const mark *innermost(writer *self, uint32_t at) {
    marks *entered = &self->entered;
    while (entered->count && entered->items[entered->count - 1].span.byte_end <= at)
        entered->count--;
    return entered->count ? &entered->items[entered->count - 1] : NULL;
}

/* Returns the innermost part that covers `at`, if any, and brings `*end` down to where that
 * changes. Where two statements share a source it is the first one's, and the other's key waits for
 * its next part. */
static const mark *enter_parts(writer *self, uint32_t at, uint32_t *end) {
    for (; self->next_part < self->parts.count; self->next_part++) {
        const mark *part = &self->parts.items[self->next_part], *top = innermost(self, at);
        if (part->span.byte_start > at) {
            *end = SY_MIN(*end, part->span.byte_start);
            break;
        }
        bool shared = top && top->span.byte_start == part->span.byte_start &&
                      top->span.byte_end == part->span.byte_end;
        if (!shared)
            SY_PUSH(&self->story->arena, self->entered, *part);
        if (!--self->parts_left[part->index] && !self->keyed_in[part->index])
            add_key(self, part->index);
    }
    const mark *top = innermost(self, at);
    if (top && self->keyed_in[top->index] != self->paragraph)
        add_key(self, top->index);
    *end = top ? SY_MIN(*end, top->span.byte_end) : *end;
    return top;
}

/* Likewise for the findings that cover `at`. */
static void enter_findings(writer *self, uint32_t at, uint32_t *end) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->covering_count; i++)
        if (self->story->findings->items[self->covering[i]].span.byte_end > at)
            self->covering[kept++] = self->covering[i];
    for (; self->next_start < finding_count(self->story); self->next_start++) {
        sayso_span span = self->story->findings->items[self->next_start].span;
        if (span.byte_start > at) {
            *end = SY_MIN(*end, span.byte_start);
            break;
        }
        if (span.byte_end > at && kept < MOST_COVERING)
            self->covering[kept++] = self->next_start;
    }
    self->covering_count = kept;
    if (self->next_end < self->ends.count && self->ends.items[self->next_end].span.byte_end > at)
        *end = SY_MIN(*end, self->ends.items[self->next_end].span.byte_end);
}

static void add_words(writer *self, uint32_t at, uint32_t end) {
    sy_buffer *out = self->story->out;
    for (uint32_t i = 0; i < self->covering_count; i++)
        sy_html(out, i ? " %u" : "<mark data-findings='%u", self->covering[i]);
    sy_html(out, self->covering_count ? "'>%.*s</mark>" : "%.*s", (int)(end - at),
            self->story->result->article.text + at);
}

static void add_letters(writer *self, uint32_t at) {
    sy_story *story = self->story;
    while (self->next_end < self->ends.count &&
           self->ends.items[self->next_end].span.byte_end <= at) {
        uint32_t index = self->ends.items[self->next_end++].index;
        const sayso_finding *finding = &story->findings->items[index];
        const char *severity = sayso_severity_name(finding->severity);
        sy_html(story->out,
                "<a class='letter %s' href='#s%u-f%u' title='%s: %s' data-findings='%u'", severity,
                story->number, index, severity, finding->rule->heading, index);
        sy_story_finding_letter(story, index);
        sy_html(story->out, "></a>");
    }
}

static void add_runs(writer *self, sayso_span paragraph) {
    sy_story *story = self->story;
    for (uint32_t at = paragraph.byte_start, end; at < paragraph.byte_end; at = end) {
        end = paragraph.byte_end;
        const mark *part = enter_parts(self, at, &end);
        enter_findings(self, at, &end);
        if (part) {
            sy_html(story->out, "<span");
            if (at == SY_MAX(part->span.byte_start, paragraph.byte_start))
                sy_html(story->out, " data-starts");
            if (end == SY_MIN(part->span.byte_end, paragraph.byte_end))
                sy_html(story->out, " data-ends");
            sy_story_voice_attributes(story, story->voice_of[part->index], part->part);
            sy_html(story->out, ">");
        }
        add_words(self, at, end);
        if (part)
            sy_html(story->out, "</span>");
        add_letters(self, end);
    }
}

/* The notes on every paragraph up to this one; the title's go beside the first. */
static void add_notes(writer *self, uint32_t paragraph) {
    sy_story *story = self->story;
    for (; self->next_note < finding_count(story); self->next_note++) {
        const sayso_finding *finding = &story->findings->items[self->next_note];
        const char *severity = sayso_severity_name(finding->severity);
        if (finding->place.paragraph > paragraph)
            break;
        sy_html(
            story->out,
            "<div class='note %s' role='note' id='s%u-f%u' data-finding='%u' data-severity='%s'>"
            "<p class='heading'><span class='letter'",
            severity, story->number, self->next_note, self->next_note, severity);
        sy_story_finding_letter(story, self->next_note);
        sy_html(story->out,
                "></span><b>%s</b></p><p class='rule'><b>%s</b> <span title='%s'>%s</span>",
                finding->rule->heading, severity, finding->rule->summary, finding->rule->name);
        sy_story_paragraph_link(story, finding->place.paragraph);
        sy_html(story->out,
                "</p><p class='cited' dir='auto'>%s</p><p class='message'>%s</p></div>\n",
                finding->words, finding->message);
    }
}

void sy_story_text(sy_story *story) {
    writer self = {.story = story};
    if (!collect_marks(&self))
        return;
    sayso_span whole = {0, (uint32_t)story->result->article.text_size};
    sayso_spans paragraphs = story->result->paragraphs;
    if (!paragraphs.count)
        paragraphs = (sayso_spans){&whole, 1};
    sy_html(story->out, "<section class='text'><h2>The story</h2>\n");
    for (uint32_t i = 0; i < paragraphs.count; i++) {
        sy_html(
            story->out,
            "<div class='passage'><p class='paragraph' id='s%u-p%u' data-number='%u' dir='auto'>",
            story->number, i + 1, i + 1);
        self.paragraph = i + 1;
        add_runs(&self, paragraphs.items[i]);
        sy_html(story->out, "</p><div class='margin'>");
        add_notes(&self, i + 1 < paragraphs.count ? i + 1 : UINT32_MAX);
        sy_html(story->out, "</div></div>\n");
    }
    if (!whole.byte_end)
        sy_html(story->out, "<p class='aside'>It has no words.</p>");
    sy_html(story->out, "</section>\n");
}
