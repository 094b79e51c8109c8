#include "read/drafts/notes.h"

#include "base/utf8.h"
#include "read/common/input.h"
#include "read/drafts/endnotes.h"
#include "read/drafts/note_syntax.h"

enum { LONGEST_CODE_SPAN = 2000 };

typedef struct {
    sy_input *input;
    sy_record *record;
    sy_slice source, rest;
    uint64_t line, column;
    bool markdown;
    const char *code_end;    /* of the last span or block of code that was met */
    const char *literal_end; /* of a style sheet, or of code with a mark that it does not close */
    sy_slice endnotes[2];    /* those whose marks have not been passed yet */
    bool sheet_unclosed;
} stripper;

static void advance(stripper *self, size_t size) {
    for (size_t i = 0; i < size; i++) {
        self->line += self->rest.data[i] == '\n';
        self->column =
            self->rest.data[i] == '\n' ? 1 : self->column + !sy_utf8_continues(self->rest.data[i]);
    }
    self->rest = sy_slice_from(self->rest, size);
}

/* Leaves the text as it would be had the note never been typed. */
static void close_gap(stripper *self) {
    sy_buffer *text = &self->record->text;
    size_t kept = text->size, blanks = sy_slice_span(self->rest, " \t");
    while (kept && (text->data[kept - 1] == ' ' || text->data[kept - 1] == '\t'))
        kept--;
    sy_slice after = sy_slice_from(self->rest, blanks);
    bool starts_line = !kept || text->data[kept - 1] == '\n';
    bool ends_line = !after.size || after.data[0] == '\n';
    if (starts_line || ends_line || kept < text->size)
        advance(self, blanks);
    if (ends_line || (!starts_line && strchr(".,;:!?", after.data[0])))
        sy_buffer_truncate(text, kept);
    else
        sy_buffer_truncate(text, starts_line ? kept : SY_MIN(text->size, kept + 1));
    if (!starts_line || !ends_line)
        return;
    advance(self, after.size > 0);
    if ((kept < 2 || text->data[kept - 2] == '\n') && sy_slice_starts(self->rest, "\n"))
        advance(self, 1);
}

static void keep(stripper *self, size_t size) {
    sy_record_add_text(self->record, (sy_slice){self->rest.data, size});
    advance(self, size);
}

static void drop_note(stripper *self, sy_note note) {
    sy_record *record = self->record;
    advance(self, note.size);
    if (note.leaves_gap)
        close_gap(self);
    while (record->anchors.count &&
           record->anchors.items[record->anchors.count - 1].byte_offset > record->text.size)
        record->anchors.count--;
    for (uint32_t i = record->waivers.count;
         i-- > 0 && record->waivers.items[i].byte_offset > record->text.size;)
        record->waivers.items[i].byte_offset = (uint32_t)record->text.size;
    sy_record_anchor(record, self->line, self->column);
    sy_record_add_comment(record, record->text.size, note.content);
}

/* Where the code that these backticks open ends; or where they do, if it is not closed. */
static const char *find_code_end(sy_slice text) {
    size_t opening = sy_slice_span(text, "`"), end = SY_MIN(text.size, LONGEST_CODE_SPAN);
    for (size_t at = opening; at < end; at++) {
        size_t run = sy_slice_span(sy_slice_from(text, at), "`");
        if (run == opening)
            return text.data + at + run;
        if (opening < strlen("```") && sy_slice_starts(sy_slice_from(text, at), "\n\n"))
            break;
        at += run;
    }
    return text.data + opening;
}

/* A style sheet stays, to be applied. */
static bool passes_sheet(stripper *self, sy_slice before, sy_slice text) {
    bool starts = self->markdown && (!before.size || sy_slice_ends(before, "\n")) &&
                  (sy_slice_starts(text, "<style>") || sy_slice_starts(text, "<style "));
    const char *end = starts && !self->sheet_unclosed ? sy_slice_find(text, "</style>") : NULL;
    self->sheet_unclosed |= starts && !end;
    self->literal_end = end ? end : self->literal_end;
    return end;
}

static sy_note find_note(stripper *self, sy_slice text) {
    sy_slice before = {self->source.data, (size_t)(text.data - self->source.data)};
    sy_note note = {0};
    for (size_t i = 0; text.data[0] == '[' && i < SY_COUNT(self->endnotes); i++)
        if ((note.size = sy_take_endnote(before, text, &self->endnotes[i], &note.content)))
            return note;
    /* In code, an opening mark is only text. A whole note goes even there, since backticks are also
     * typed for quotation marks. */
    bool in_code = text.data < self->code_end;
    if (text.data < self->literal_end)
        return note;
    if (!in_code && passes_sheet(self, before, text))
        return note;
    if (in_code)
        text.size = (size_t)(self->code_end - text.data);
    else if (text.data[0] == '`')
        self->code_end = find_code_end(text);
    note = sy_note_at(before, text, self->markdown, &self->record->arena.failed);
    if (in_code && note.missing) {
        self->literal_end = self->code_end;
        return (sy_note){0};
    }
    sy_input_count_note(self->input, note.content);
    return note;
}

static sy_step strip(stripper *self) {
    sy_record_anchor(self->record, 1, 1);
    self->endnotes[0] = sy_take_docs_comments(&self->rest);
    self->endnotes[1] = sy_take_footnotes(&self->rest);
    for (size_t i = 0; i < SY_COUNT(self->endnotes); i++)
        sy_input_count_note(self->input, self->endnotes[i]);
    for (size_t at = 0; at < self->rest.size;) {
        sy_slice text = sy_slice_from(self->rest, at);
        sy_note note = strchr("<{~+=%[]^`", text.data[0]) ? find_note(self, text) : (sy_note){0};
        /* A heading that was pasted from a page has a no-break space after its mark. */
        bool pasted = self->markdown && text.data[0] == '#' && sy_slice_starts(text, "#\xC2\xA0");
        if (!note.size && !pasted) {
            at += 1 + (text.data[0] == '\\' && self->markdown && text.data >= self->code_end);
            continue;
        }
        keep(self, at);
        at = 0;
        if (note.missing)
            return sy_input_fail(self->input, SAYSO_ERROR_INPUT, self->line,
                                 "a comment, note or deletion starts here and is never closed "
                                 "with %s",
                                 note.missing);
        if (pasted) {
            sy_record_add_text(self->record, sy_slice_of("# "));
            advance(self, strlen("#\xC2\xA0"));
        } else {
            drop_note(self, note);
        }
    }
    sy_record_add_text(self->record, self->rest);
    return SY_STEP_ARTICLE;
}

static void end_lines_with_lf(sy_buffer *text) {
    size_t size = 0;
    for (size_t at = 0; at < text->size; at++) {
        bool carriage_return = text->data[at] == '\r';
        text->data[size++] = carriage_return ? '\n' : text->data[at];
        at += carriage_return && text->data[at + 1] == '\n';
    }
    size -= size && text->data[size - 1] == '\x1A'; /* DOS marks the end of a file so */
    sy_buffer_truncate(text, size);
}

sy_step sy_read_without_notes(sy_input *input, bool markdown, sy_record *record) {
    sy_buffer source = {0};
    sy_step step = sy_input_read_whole(input, &source);
    if (step == SY_STEP_ARTICLE) {
        end_lines_with_lf(&source);
        sy_slice text = sy_slice_of_buffer(&source);
        step = strip(&(stripper){input, record, text, text, 1, 1, markdown, text.data, text.data});
        record->line = 1;
    }
    sy_buffer_free(&source);
    return step;
}
