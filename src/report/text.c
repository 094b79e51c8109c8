/* The story itself, with its statements marked and its findings in the margin.
 *
 * Statements and findings overlap freely, and HTML elements may not. So the text is cut at every
 * edge of either, and each run between two edges is marked on its own. Labels are drawn by the
 * style sheet from attributes, so that copying the story gives just its words. */
#include <stdlib.h>

#include "report/story.h"

static const float UNSURE_BELOW = 0.5F;

typedef struct {
    sayso_span span;
    uint32_t index;   /* of the statement, or of the finding */
    const char *part; /* a statement's "who", "cue" or "words" */
} mark;

typedef SY_LIST(mark) marks;

typedef struct {
    sy_story *story;
    marks parts;                     /* by start */
    marks ends;                      /* findings, as empty spans at their ends */
    uint32_t *parts_left, *keyed_in; /* for each statement; the latter is a paragraph, or 0 */
    uint32_t paragraph;
    uint32_t next_part, next_start, next_end, next_note;
    uint32_t queried_until;
} writer;

static int by_start(const void *left, const void *right) {
    const mark *a = left, *b = right;
    if (a->span.byte_start != b->span.byte_start)
        return a->span.byte_start < b->span.byte_start ? -1 : 1;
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
    sy_html(story->out, " title='%s%s: %s%s%s%s'></span>", sy_story_voice_name(story, voice),
            story->voices[voice].basis == SY_ANONYMOUS ? " (anonymous)" : "", stance,
            statement->via == SAYSO_NONE ? "" : ", by way of ",
            statement->via == SAYSO_NONE ? "" : story->result->sources[statement->via].name,
            unsure ? " (unsure)" : "");
    if (first &&
        (statement->stance != SAYSO_STANCE_ASSERTS || statement->mode == SAYSO_MODE_THOUGHT))
        sy_html(story->out, "<span class='stance %s' data-label='%s'></span>",
                sayso_stance_name(statement->stance), stance);
}

/* Returns the part that covers `at`, if any, and brings `*end` down to where that changes. A part
 * may lie under another, as when two statements share a source: the key then waits for the next. */
static const mark *enter_parts(writer *self, uint32_t at, uint32_t *end) {
    for (; self->next_part < self->parts.count; self->next_part++) {
        const mark *part = &self->parts.items[self->next_part];
        if (part->span.byte_start > at) {
            *end = SY_MIN(*end, part->span.byte_start);
            break;
        }
        if (part->span.byte_end > at) {
            if (self->keyed_in[part->index] != self->paragraph)
                add_key(self, part->index);
            *end = SY_MIN(*end, part->span.byte_end);
            return part;
        }
        if (!--self->parts_left[part->index] && !self->keyed_in[part->index])
            add_key(self, part->index);
    }
    return NULL;
}

/* Likewise: whether a finding covers `at`. */
static bool enter_findings(writer *self, uint32_t at, uint32_t *end) {
    for (; self->next_start < finding_count(self->story); self->next_start++) {
        sayso_span span = self->story->findings->items[self->next_start].span;
        if (span.byte_start > at) {
            *end = SY_MIN(*end, span.byte_start);
            break;
        }
        self->queried_until = SY_MAX(self->queried_until, span.byte_end);
    }
    if (self->next_end < self->ends.count && self->ends.items[self->next_end].span.byte_end > at)
        *end = SY_MIN(*end, self->ends.items[self->next_end].span.byte_end);
    return self->queried_until > at;
}

static void add_letters(writer *self, uint32_t at) {
    sy_story *story = self->story;
    while (self->next_end < self->ends.count &&
           self->ends.items[self->next_end].span.byte_end <= at) {
        uint32_t index = self->ends.items[self->next_end++].index;
        const sayso_finding *finding = &story->findings->items[index];
        const char *severity = sayso_severity_name(finding->severity);
        sy_html(story->out, "<a class='letter %s' href='#s%u-f%u' title='%s: %s'", severity,
                story->number, index, severity, finding->rule->name);
        sy_story_finding_letter(story, index);
        sy_html(story->out, "></a>");
    }
}

static void add_runs(writer *self, sayso_span paragraph) {
    sy_story *story = self->story;
    for (uint32_t at = paragraph.byte_start, end; at < paragraph.byte_end; at = end) {
        end = paragraph.byte_end;
        const mark *part = enter_parts(self, at, &end);
        bool queried = enter_findings(self, at, &end);
        if (part) {
            sy_html(story->out, "<span");
            sy_story_voice_attributes(story, story->voice_of[part->index], part->part);
            sy_html(story->out, ">");
        }
        sy_html(story->out, queried ? "<mark>%.*s</mark>" : "%.*s", (int)(end - at),
                story->result->article.text + at);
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
        sy_html(story->out,
                "<div class='note %s' role='note' id='s%u-f%u'><p class='rule'><span "
                "class='letter'",
                severity, story->number, self->next_note);
        sy_story_finding_letter(story, self->next_note);
        sy_html(story->out, "></span><b>%s</b> <span title='%s'>%s</span> ", severity,
                finding->rule->summary, finding->rule->name);
        sy_html(story->out, "<a class='place' href='#s%u-p%u'>", story->number,
                finding->place.paragraph);
        sy_html(story->out, finding->place.paragraph ? "¶%u" : "headline",
                finding->place.paragraph);
        sy_html(story->out, "</a></p><p class='cited' dir='auto'>%s</p><p>%s</p></div>\n",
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
        sy_html(story->out, "<div class='passage'>");
        add_notes(&self, i + 1 < paragraphs.count ? i + 1 : UINT32_MAX);
        sy_html(story->out, "<p class='paragraph' id='s%u-p%u' data-number='%u' dir='auto'>",
                story->number, i + 1, i + 1);
        self.paragraph = i + 1;
        add_runs(&self, paragraphs.items[i]);
        sy_html(story->out, "</p></div>\n");
    }
    if (!whole.byte_end)
        sy_html(story->out, "<p class='aside'>It has no words.</p>");
    sy_html(story->out, "</section>\n");
}
