/* PDF: the words that show on each page, gathered into lines. */
#include "base/utf8.h"
#include "read/common/input.h"
#include "read/common/raised.h"
#include "read/common/xml.h"
#include "read/drafts/pdf_letters.h"
#include "read/drafts/pdf_marks.h"
#include "read/drafts/pdf_notes.h"
#include "read/drafts/pdf_picture.h"
#include "read/drafts/pdf_streams.h"
#include "read/drafts/poppler.h"
#include "read/drafts/styles.h"

enum { LARGEST_POINTS = 100000, MOST_JUNK_BYTES = 1024 };

typedef struct {
    sy_pdf_layout layout;
    sy_pdf_picture picture;
    sy_pdf_strikes strikes;
    uint32_t next_strike; /* the first on this page or a later one */
    sy_prose prose;
    sy_pdf_line line; /* the one being read */
    sy_buffer text, word;
    uint64_t size;       /* of what is held */
    int32_t widest_word; /* in the line */
    bool past_first_word, loaded;
} pdf_state;

/* Viewers accept a little junk before the header. */
static bool sniff(sy_slice head) {
    const char *start =
        sy_slice_find((sy_slice){head.data, SY_MIN(head.size, MOST_JUNK_BYTES)}, "%PDF-");
    if (!start || sy_slice_starts(sy_slice_trim(head), "%PDF-"))
        return start;
    sy_slice rest = sy_slice_from(head, (size_t)(start - head.data));
    return !sy_slice_starts(head, "WARC/") && sy_slice_line_size(rest) == strlen("%PDF-1.7") &&
           sy_slice_find(rest, "endobj");
}

static int32_t read_tenths(const sy_xml_event *event, const char *name) {
    sy_slice value = sy_xml_value(event, name);
    uint64_t points;
    if (!sy_slice_number(&value, &points))
        return 0;
    bool tenths = sy_slice_take(&value, ".") && value.size && sy_ascii_digit(value.data[0]);
    return (int32_t)SY_MIN(points, LARGEST_POINTS) * 10 + (tenths ? value.data[0] - '0' : 0);
}

static sy_box read_box(const sy_xml_event *event) {
    return (sy_box){read_tenths(event, "xMin"), read_tenths(event, "yMin"),
                    read_tenths(event, "xMax"), read_tenths(event, "yMax")};
}

/* Ligatures become their letters. A symbol font's codes become Symbol's signs, except at the start
 * of a line, where they are bullets from some other font. */
static void add_word(sy_buffer *text, sy_slice word) {
    enum { FIRST_LIGATURE = 0xFB00 };
    static const char *const ligatures[] = {"ff", "fi", "fl", "ffi", "ffl", "st", "st"};
    for (size_t at = 0; at < word.size;) {
        uint32_t code_point = sy_utf8_next(word.data, word.size, &at);
        if (code_point - FIRST_LIGATURE < SY_COUNT(ligatures))
            sy_buffer_add_string(text, ligatures[code_point - FIRST_LIGATURE]);
        else if (sy_in_symbol_area(code_point) && text->size)
            sy_buffer_add_code_point(text, sy_font_sign(SY_FONT_SYMBOL, code_point));
        else
            sy_buffer_add_code_point(text, code_point);
    }
}

static void end_line(pdf_state *pdf) {
    sy_pdf_line *line = &pdf->line;
    if (!pdf->text.size)
        return;
    line->text = (sy_slice){sy_arena_text(&pdf->layout.arena, pdf->text.data, pdf->text.size),
                            pdf->text.size};
    if (line->text.data)
        (void)SY_PUSH(&pdf->layout.arena, pdf->layout.lines, *line);
    sy_buffer_truncate(&pdf->text, 0);
    pdf->size += sizeof *line;
}

static bool holds_middle(sy_box box, sy_box other) {
    int32_t middle = (other.top + other.bottom) / 2;
    return middle > box.top && middle < box.bottom;
}

static bool continues_line(const sy_pdf_line *line, sy_box word) {
    return (holds_middle(line->box, word) || holds_middle(word, line->box)) &&
           word.right > line->box.right;
}

/* The places of letters are not known, so a reviewer's strike through about one of them counts. */
static bool find_strike(pdf_state *pdf, sy_box box, sy_box *strike) {
    const sy_pdf_strike *strikes = pdf->strikes.items;
    int32_t height = box.bottom - box.top, middle = box.top + height / 2;
    while (pdf->next_strike < pdf->strikes.count && strikes[pdf->next_strike].page < pdf->line.page)
        pdf->next_strike++;
    for (uint32_t i = pdf->next_strike; i < pdf->strikes.count && strikes[i].page == pdf->line.page;
         i++) {
        *strike = strikes[i].box;
        int32_t overlap = SY_MIN(box.right, strike->right) - SY_MAX(box.left, strike->left);
        if (middle >= strike->top - height / 4 && middle <= strike->bottom + height / 4 &&
            overlap * 2 >= SY_MIN(box.right - box.left, height))
            return true;
    }
    return false;
}

static sy_slice shown_part(sy_input *input, pdf_state *pdf, sy_slice word, sy_box box) {
    sy_box hidden = box;
    if (!word.size ||
        (!sy_pdf_picture_hides(&pdf->picture, word, &hidden) && !find_strike(pdf, box, &hidden)))
        return word;
    sy_input_count_note(input, word);
    sy_pdf_cut_word(word, box, hidden, &pdf->prose.scratch);
    return sy_slice_of_buffer(&pdf->prose.scratch);
}

static void add_mark(pdf_state *pdf, sy_slice printed, size_t offset, size_t end) {
    sy_arena *arena = &pdf->layout.arena;
    sy_pdf_mark mark = {sy_slice_of(sy_arena_text(arena, printed.data, printed.size)),
                        pdf->layout.lines.count, offset, end - offset};
    (void)SY_PUSH(arena, pdf->layout.marks, mark);
    pdf->size += sizeof mark + printed.size;
}

/* Some fonts have a character of its own for a raised digit. */
static sy_slice raised_ending(sy_slice word) {
    const char *start = word.data;
    while (word.size)
        if (sy_take_raised_digit(&word) < 0)
            start = (word = sy_slice_from(word, 1)).data;
    return sy_slice_between(start, word.data);
}

static bool is_raised(sy_box word, sy_box line) {
    int32_t height = line.bottom - line.top;
    return (word.bottom - word.top) * 10 < height * 9 && (line.bottom - word.bottom) * 5 > height;
}

static void read_word(sy_input *input, pdf_state *pdf, sy_xml *xml, sy_box box) {
    sy_pdf_line *line = &pdf->line;
    int32_t width = box.right - box.left;
    sy_buffer_truncate(&pdf->word, 0);
    sy_xml_read_text(xml, &pdf->word);
    sy_slice printed = sy_slice_trim(sy_slice_of_buffer(&pdf->word));
    sy_slice word = shown_part(input, pdf, printed, box);
    if (!word.size) {
        if (printed.size && continues_line(line, box)) /* so that the line does not end early */
            line->box.right = box.right;
        return;
    }
    if (!continues_line(line, box))
        end_line(pdf);
    /* A change of font splits a word, and the parts touch. */
    bool first = !pdf->text.size, touches = (box.left - line->box.right) * 12 < line->font_height;
    touches |= word.size < printed.size && word.data[0] != printed.data[0];
    /* 10⁶ and CO₂: smaller type that is off the line. */

    bool small = !first && touches && (box.bottom - box.top) * 6 < line->font_height * 5;
    bool raised = !first && is_raised(box, line->box),
         lowered = small && box.bottom > line->box.bottom;
    size_t offset = pdf->text.size;
    bool after_mark = !first && !pdf->past_first_word && is_raised(line->box, box);
    line->starts_raised = after_mark || (!first && line->starts_raised);
    if (first || (width > pdf->widest_word && !raised && !lowered) || after_mark) {
        pdf->widest_word = width;
        line->font_height = SY_MAX(box.bottom - box.top, 1);
        line->box.top = box.top;
        line->box.bottom = box.bottom;
    }
    if (first)
        line->box.left = box.left;
    else if (!touches)
        sy_buffer_add_byte(&pdf->text, ' ');
    pdf->past_first_word = !first && (pdf->past_first_word || !touches);
    if (!pdf->past_first_word)
        line->first_word_width = box.right - line->box.left;
    line->box.right = box.right;
    if ((raised && touches) || lowered)
        sy_add_raised(&pdf->text, word, lowered);
    else
        add_word(&pdf->text, word);
    sy_slice mark = raised ? word : raised_ending(word);
    if (mark.size && (!first || mark.size < word.size) && !pdf->text.failed)
        add_mark(pdf, mark, raised ? offset : pdf->text.size - mark.size, pdf->text.size);
    pdf->size += word.size + 1;
}

static sy_step read_pages(sy_input *input, pdf_state *pdf, sy_stream *output) {
    sy_xml *xml = sy_xml_open_stream(output);
    if (!xml)
        return sy_input_out_of_memory(input);
    for (const sy_xml_event *event; pdf->size <= SY_MAX_RECORD_BYTES &&
                                    pdf->line.page <= SY_MAX_PDF_PAGES &&
                                    (event = sy_xml_next(xml));) {
        if (event->kind == SY_XML_START && sy_xml_is(event, "page")) {
            end_line(pdf);
            pdf->line.page = ++pdf->layout.page_count;
            pdf->line.page_width = read_tenths(event, "width");
            pdf->line.page_height = read_tenths(event, "height");
        } else if (event->kind == SY_XML_START && sy_xml_is(event, "word")) {
            if (!sy_pdf_picture_turn_to(&pdf->picture, pdf->line.page))
                break;
            read_word(input, pdf, xml, read_box(event));
        }
    }
    end_line(pdf);
    const sayso_error *fault =
        pdf->picture.stream.failure.status ? &pdf->picture.stream.failure : sy_xml_fault(xml);
    sy_step step = SY_STEP_ARTICLE;
    if (pdf->size > SY_MAX_RECORD_BYTES)
        step = sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "the PDF has more text than the limit of %d MiB",
                             SY_MAX_RECORD_BYTES / SY_MIB);
    else if (pdf->line.page > SY_MAX_PDF_PAGES)
        step = sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "the PDF has more pages than the limit of %d", SY_MAX_PDF_PAGES);
    else if (fault->status)
        step = sy_input_fail(input, fault->status, 0, "%s", fault->message);
    sy_xml_free(xml);
    return step;
}

static sy_step convert(sy_input *input, pdf_state *pdf, sy_buffer *bytes) {
    if (sy_pdf_measure_streams(input, sy_slice_of_buffer(bytes)) == SY_STEP_FAILED ||
        sy_pdf_remove_marks(input, bytes, &pdf->layout.arena, &pdf->strikes) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    sy_slice file = sy_slice_of_buffer(bytes);
    sy_stream output = {0}, decoded = {0};
    uint64_t fault_line = 0;
    sayso_error error;
    sy_step step;
    if (sy_poppler_open(&output, SY_POPPLER_WORDS, file, &error) ||
        sy_poppler_open(&pdf->picture.stream, SY_POPPLER_PICTURES, file, &error))
        step = sy_input_fail(input, error.status, 0, "%s", error.message);
    else if (!sy_charset_open(&decoded, &output, NULL, &fault_line))
        step = sy_input_out_of_memory(input);
    else
        step = read_pages(input, pdf, &decoded);
    sy_stream_close(&decoded);
    sy_stream_close(&output);
    sy_stream_close(&pdf->picture.stream);
    return step;
}

/* A scanner's stamp or a page number is text too, but not a page of it. */
static sy_step check_for_scans(sy_input *input, const sy_pdf_layout *layout) {
    uint32_t pages_with_text = 0, last_page = 0;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const sy_pdf_line *line = &layout->lines.items[i];
        if (line->page == last_page || line->furniture || sy_slice_starts(line->text, "Scanned "))
            continue;
        last_page = line->page;
        pages_with_text++;
    }
    if (!pages_with_text)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "the PDF is unreadable: no text shows on it, as when it is scanned; "
                             "run it through OCR first");
    if (pages_with_text < layout->page_count)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0,
                        "no text on %u of the PDF's %u pages, which may be scanned",
                        layout->page_count - pages_with_text, layout->page_count);
    return SY_STEP_ARTICLE;
}

static sy_step load(sy_input *input, pdf_state *pdf) {
    sy_buffer file = {0};
    sy_step step;
    pdf->loaded = true;
    if (sy_stream_read(input->stream, SY_MAX_DOCUMENT_BYTES + 1, &file) > SY_MAX_DOCUMENT_BYTES)
        step =
            sy_input_fail(input, SAYSO_ERROR_LIMIT, 0, "the PDF is larger than the limit of %d MiB",
                          SY_MAX_DOCUMENT_BYTES / SY_MIB);
    else if (file.failed)
        step = sy_input_out_of_memory(input);
    else
        step = input->stream->failure.status ? SY_STEP_FAILED : convert(input, pdf, &file);
    sy_buffer_free(&file);
    if (step == SY_STEP_FAILED)
        return step;
    sy_pdf_find_furniture(&pdf->layout);
    step = check_for_scans(input, &pdf->layout);
    if (!pdf->layout.arena.failed && !pdf->text.failed)
        sy_pdf_drop_notes(input, &pdf->layout);
    sy_pdf_measure(&pdf->layout);
    return pdf->layout.arena.failed || pdf->text.failed || pdf->word.failed
               ? sy_input_out_of_memory(input)
               : step;
}

static sy_step write_paragraph(sy_input *input, void *state) {
    pdf_state *pdf = state;
    (void)input;
    return sy_pdf_write_paragraph(&pdf->layout, &pdf->prose) ? SY_STEP_ARTICLE : SY_STEP_END;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    pdf_state *pdf = state;
    if (!pdf->loaded && load(input, pdf) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    return sy_prose_next(input, &pdf->prose, write_paragraph, pdf, record);
}

static void release(void *state) {
    pdf_state *pdf = state;
    sy_arena_free(&pdf->layout.arena);
    sy_prose_free(&pdf->prose);
    sy_buffer_free(&pdf->text);
    sy_buffer_free(&pdf->word);
}

const sy_format sy_format_pdf = {.name = "pdf",
                                 .sniff = sniff,
                                 .raw = true,
                                 .state_size = sizeof(pdf_state),
                                 .next = next_article,
                                 .close = release};
