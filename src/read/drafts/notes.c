#include "read/drafts/notes.h"

#include "base/utf8.h"
#include "read/common/input.h"

typedef enum {
    COMMENT,  /* hides the rest of the file if it is never closed */
    PAIRED,   /* only a note if it is closed */
    STRUCK,   /* only a note if it is closed in its paragraph */
    OWN_LINE, /* runs from the start of a line to its end */
    FOOTNOTE, /* the mark, or the note with its indented lines */
    MARK      /* goes, and leaves the text that follows it */
} note_kind;

/* HTML, CriticMarkup, and then what only Markdown has. */
static const struct {
    const char *opening, *closing;
    note_kind kind;
    bool markdown_only;
} notes[] = {{"<!--", "-->", COMMENT, false},
             {"{>>", "<<}", COMMENT, false},
             {"{--", "--}", PAIRED, false},
             {"{~~", "~>", PAIRED, false},
             {"~~}", "", MARK, false},
             {"{++", "", MARK, false},
             {"++}", "", MARK, false},
             {"{==", "", MARK, false},
             {"==}", "", MARK, false},
             {"%%", "%%", PAIRED, true},
             {"~~", "~~", STRUCK, true},
             {"<del>", "</del>", PAIRED, true},
             {"<del ", "</del>", PAIRED, true},
             {"<s>", "</s>", PAIRED, true},
             {"<strike>", "</strike>", PAIRED, true},
             {"{::comment}", "{:/", PAIRED, true},
             {"[^", "]", FOOTNOTE, true},
             {"[//]:", "", OWN_LINE, true},
             {"[comment]:", "", OWN_LINE, true}};

typedef struct {
    sy_input *input;
    sy_record *record;
    sy_slice rest;
    uint64_t line, column;
    bool markdown;
    bool never_closed[SY_COUNT(notes)];
    sy_slice endnotes; /* Google Docs comments whose marks have not been passed yet */
} stripper;

static void advance(stripper *self, size_t size) {
    for (size_t i = 0; i < size; i++) {
        self->line += self->rest.data[i] == '\n';
        self->column =
            self->rest.data[i] == '\n' ? 1 : self->column + !sy_utf8_continues(self->rest.data[i]);
    }
    self->rest = sy_slice_from(self->rest, size);
}

static size_t blanks_at_start(sy_slice text) {
    size_t size = 0;
    while (size < text.size && (text.data[size] == ' ' || text.data[size] == '\t'))
        size++;
    return size;
}

static const char *find_in_paragraph(sy_slice text, const char *mark) {
    for (; text.size && !sy_slice_starts(text, "\n\n"); text = sy_slice_from(text, 1))
        if (sy_slice_starts(text, mark))
            return text.data;
    return NULL;
}

/* Footnotes are where a fact-checker is told who the sources are. */
static size_t measure_footnote(sy_slice text, bool starts_line) {
    enum { LONGEST_LABEL = 60 };
    const char *close = memchr(text.data, ']', SY_MIN(text.size, LONGEST_LABEL));
    if (!close)
        return 0;
    sy_slice rest = sy_slice_from(text, (size_t)(close - text.data) + 1), line;
    const char *end = rest.data;
    bool is_note = sy_slice_starts(rest, ": ") && starts_line;
    for (bool after_blank = false; is_note && sy_slice_line(&rest, &line);
         after_blank = !line.size) {
        if (after_blank && line.size && !blanks_at_start(line))
            break;
        end = line.size ? line.data + line.size : end;
    }
    return (size_t)(end - text.data);
}

/* The size of the note of this sort that starts `text`, or 0. */
static size_t measure(stripper *self, size_t index, sy_slice text, sy_slice *content) {
    note_kind kind = notes[index].kind;
    *content = text;
    if ((notes[index].markdown_only && !self->markdown) || self->never_closed[index] ||
        !sy_slice_take(content, notes[index].opening))
        return 0;
    if (kind == FOOTNOTE) {
        content->size = 0;
        return measure_footnote(text, text.data == self->rest.data ? self->column == 1
                                                                   : text.data[-1] == '\n');
    }
    if (kind == MARK || kind == OWN_LINE) {
        content->size = kind == MARK ? 0 : sy_slice_line_size(*content);
        return (size_t)(content->data - text.data) + content->size;
    }
    if (kind == STRUCK && (sy_slice_space(*content) || sy_slice_starts(*content, "~")))
        return 0;
    const char *end =
        (kind == STRUCK ? find_in_paragraph : sy_slice_find)(*content, notes[index].closing);
    if (end) {
        content->size = (size_t)(end - content->data);
        return (size_t)(end - text.data) + strlen(notes[index].closing);
    }
    self->never_closed[index] = kind == PAIRED;
    if (kind != COMMENT)
        return 0;
    content->size = 0;
    sy_input_notice(
        self->input, SAYSO_NOTICE_LEFT_OUT,
        self->line + sy_slice_count_lines((sy_slice){self->rest.data, text.data - self->rest.data}),
        "a comment is never closed with %s, so the rest of the file is left out",
        notes[index].closing);
    return text.size;
}

/* Leaves the text as it would be had the note never been typed. */
static void close_gap(stripper *self) {
    sy_buffer *text = &self->record->text;
    size_t kept = text->size, blanks = blanks_at_start(self->rest);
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

static void drop_note(stripper *self, size_t index, size_t size, sy_slice content) {
    sy_record *record = self->record;
    advance(self, size);
    if (notes[index].kind != MARK && !sy_slice_is(sy_slice_of(notes[index].closing), "~>"))
        close_gap(self);
    while (record->anchors.count &&
           record->anchors.items[record->anchors.count - 1].byte_offset > record->text.size)
        record->anchors.count--;
    for (uint32_t i = record->waivers.count;
         i-- > 0 && record->waivers.items[i].byte_offset > record->text.size;)
        record->waivers.items[i].byte_offset = (uint32_t)record->text.size;
    sy_record_anchor(record, self->line, self->column);
    if (notes[index].kind == OWN_LINE) { /* [//]: # (the comment) */
        while (content.size && strchr(" #<>(\"'", content.data[0]))
            content = sy_slice_from(content, 1);
        while (content.size && strchr(" )\"'", content.data[content.size - 1]))
            content.size--;
    }
    sy_record_add_comment(record, record->text.size, content);
}

/* A heading that was pasted from a page has a no-break space after its mark. */
static void mend_heading(stripper *self, size_t mark_end) {
    sy_record_add_text(self->record, (sy_slice){self->rest.data, mark_end});
    sy_record_add_text(self->record, sy_slice_of(" "));
    advance(self, mark_end + strlen("\xC2\xA0"));
}

/* The size of "[a]" or "[bc]" at the start, or 0. */
static size_t endnote_mark_size(sy_slice text) {
    size_t size = 1;
    while (size < text.size && size < 3 && text.data[size] >= 'a' && text.data[size] <= 'z')
        size++;
    return size > 1 && size < text.size && text.data[0] == '[' && text.data[size] == ']' ? size + 1
                                                                                         : 0;
}

/* A text download from Google Docs marks comments [a], [b] in the story, and lists them after it.
 */
static void set_endnotes_aside(stripper *self) {
    const char *list = sy_slice_find(self->rest, "\n[a]");
    sy_slice story = {self->rest.data, list ? (size_t)(list - self->rest.data) : 0};
    if (!list || !sy_slice_find(story, "[a]") ||
        !endnote_mark_size(sy_slice_from(self->rest, story.size + 1)) ||
        strchr(" :(", list[strlen("\n[a]")]))
        return;
    self->endnotes = sy_slice_from(self->rest, story.size + 1);
    self->rest = story;
}

static bool drop_endnote_mark(stripper *self, size_t at) {
    size_t size = endnote_mark_size(self->endnotes);
    sy_slice line;
    if (!size || self->rest.size - at < size ||
        memcmp(self->rest.data + at, self->endnotes.data, size))
        return false;
    sy_record_add_text(self->record, (sy_slice){self->rest.data, at});
    advance(self, at + size);
    sy_record_anchor(self->record, self->line, self->column);
    sy_slice_line(&self->endnotes, &line);
    sy_record_add_comment(self->record, self->record->text.size, sy_slice_from(line, size));
    while (!endnote_mark_size(self->endnotes) && sy_slice_line(&self->endnotes, &line))
        continue;
    return true;
}

static void strip(stripper *self) {
    sy_record_anchor(self->record, 1, 1);
    set_endnotes_aside(self);
    for (size_t at = 0; at < self->rest.size; at++) {
        char byte = self->rest.data[at];
        at += byte == '\\' && self->markdown;
        if (byte == '#' && self->markdown &&
            sy_slice_starts(sy_slice_from(self->rest, at), "#\xC2\xA0")) {
            mend_heading(self, at + 1);
            at = SIZE_MAX;
        }
        if (byte == '[' && drop_endnote_mark(self, at)) {
            at = SIZE_MAX;
            continue;
        }
        if (byte != '<' && byte != '{' && byte != '~' && byte != '+' && byte != '=' &&
            byte != '%' && byte != '[')
            continue;
        for (size_t index = 0; index < SY_COUNT(notes); index++) {
            sy_slice content;
            size_t size = measure(self, index, sy_slice_from(self->rest, at), &content);
            if (!size)
                continue;
            sy_record_add_text(self->record, (sy_slice){self->rest.data, at});
            advance(self, at);
            drop_note(self, index, size, content);
            at = SIZE_MAX;
            break;
        }
    }
    sy_record_add_text(self->record, self->rest);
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
        strip(
            &(stripper){input, record, sy_slice_of_buffer(&source), 1, 1, markdown, {0}, {"", 0}});
        record->line = 1;
    }
    sy_buffer_free(&source);
    return step;
}
