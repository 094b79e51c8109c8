#include "read/drafts/pdf_marks.h"

#include <math.h>
#include <qpdf/qpdf-c.h>

enum { QUAD_NUMBERS = 8, RECT_NUMBERS = 4, MOST_STRIKES_A_PAGE = 2000, FARTHEST_TENTHS = 1000000 };

/* In points, from the bottom left. */
typedef struct {
    double left, bottom, right, top;
} rectangle;

typedef struct {
    sy_input *input;
    qpdf_data pdf;
    sy_arena *arena;
    sy_pdf_strikes *strikes;
    uint32_t page, page_strikes;
    rectangle shown; /* the part of the page that is */
    int quarter_turns;
    bool changed, too_many;
} remover;

static int count_items(qpdf_data pdf, qpdf_oh array) {
    return qpdf_oh_is_array(pdf, array) ? qpdf_oh_get_array_n_items(pdf, array) : 0;
}

static double number_or(qpdf_data pdf, qpdf_oh item, double missing) {
    double value;
    return qpdf_oh_get_value_as_number(pdf, item, &value) ? value : missing;
}

/* Around the points in `count` numbers of the array. */
static rectangle bounds(qpdf_data pdf, qpdf_oh array, int start, int count) {
    rectangle box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = start; i < start + count; i += 2) {
        double x = number_or(pdf, qpdf_oh_get_array_item(pdf, array, i), 0);
        double y = number_or(pdf, qpdf_oh_get_array_item(pdf, array, i + 1), 0);
        box = (rectangle){fmin(box.left, x), fmin(box.bottom, y), fmax(box.right, x),
                          fmax(box.top, y)};
    }
    return box;
}

static int32_t tenths(double points) {
    return (int32_t)fmax(fmin(points * 10, FARTHEST_TENTHS), -FARTHEST_TENTHS);
}

static void add_strike(remover *self, rectangle area) {
    rectangle page = self->shown;
    sy_box box = {tenths(area.left - page.left), tenths(page.top - area.top),
                  tenths(area.right - page.left), tenths(page.top - area.bottom)};
    for (int turn = 0; turn < self->quarter_turns; turn++) {
        int32_t height = tenths(turn % 2 ? page.right - page.left : page.top - page.bottom);
        box = (sy_box){height - box.bottom, box.left, height - box.top, box.right};
    }
    self->too_many |= ++self->page_strikes > MOST_STRIKES_A_PAGE;
    if (!self->too_many)
        (void)SY_PUSH(self->arena, *self->strikes, (sy_pdf_strike){self->page, box});
}

static void read_annotation(remover *self, qpdf_oh mark) {
    qpdf_data pdf = self->pdf;
    qpdf_oh type = qpdf_oh_get_key_if_dict(pdf, mark, "/Subtype");
    if (qpdf_oh_is_name_and_equals(pdf, type, "/Link") && !qpdf_oh_has_key(pdf, mark, "/AP"))
        return;
    self->changed = true;
    const char *words;
    size_t size;
    if (qpdf_oh_get_value_as_utf8(pdf, qpdf_oh_get_key_if_dict(pdf, mark, "/Contents"), &words,
                                  &size))
        sy_input_count_note(self->input, (sy_slice){words, size});
    /* People hide a name under a filled box. */
    bool opaque = qpdf_oh_is_name_and_equals(pdf, type, "/Square") &&
                  count_items(pdf, qpdf_oh_get_key(pdf, mark, "/IC")) &&
                  number_or(pdf, qpdf_oh_get_key(pdf, mark, "/CA"), 1) >= 1;
    if (!opaque && !qpdf_oh_is_name_and_equals(pdf, type, "/StrikeOut") &&
        !qpdf_oh_is_name_and_equals(pdf, type, "/Redact"))
        return;
    qpdf_oh quads = qpdf_oh_get_key(pdf, mark, "/QuadPoints"),
            whole = qpdf_oh_get_key(pdf, mark, "/Rect");
    int count = count_items(pdf, quads);
    for (int at = 0; at + QUAD_NUMBERS <= count && !self->too_many; at += QUAD_NUMBERS)
        add_strike(self, bounds(pdf, quads, at, QUAD_NUMBERS));
    if (count < QUAD_NUMBERS && count_items(pdf, whole) == RECT_NUMBERS)
        add_strike(self, bounds(pdf, whole, 0, RECT_NUMBERS));
}

static void clear_page(remover *self, qpdf_oh page) {
    static const rectangle letter = {0, 0, 612, 792};
    qpdf_data pdf = self->pdf;
    qpdf_oh media = qpdf_oh_get_key_if_dict(pdf, page, "/MediaBox"),
            crop = qpdf_oh_get_key_if_dict(pdf, page, "/CropBox"),
            marks = qpdf_oh_get_key_if_dict(pdf, page, "/Annots");
    rectangle all =
        count_items(pdf, media) == RECT_NUMBERS ? bounds(pdf, media, 0, RECT_NUMBERS) : letter;
    rectangle part =
        count_items(pdf, crop) == RECT_NUMBERS ? bounds(pdf, crop, 0, RECT_NUMBERS) : all;
    self->shown = (rectangle){fmax(all.left, part.left), fmax(all.bottom, part.bottom),
                              fmin(all.right, part.right), fmin(all.top, part.top)};
    double degrees = number_or(pdf, qpdf_oh_get_key_if_dict(pdf, page, "/Rotate"), 0);
    self->quarter_turns = (tenths(degrees) / tenths(90) % 4 + 4) % 4;
    self->page_strikes = 0;
    for (int i = 0, count = count_items(pdf, marks); i < count && !self->too_many; i++)
        read_annotation(self, qpdf_oh_get_array_item(pdf, marks, i));
    if (count_items(pdf, marks))
        qpdf_oh_remove_key(pdf, page, "/Annots");
    qpdf_oh_release_all(pdf);
}

/* Streams are copied as they are. */
static bool write_again(qpdf_data pdf, sy_buffer *out) {
    qpdf_oh_remove_key(pdf, qpdf_get_root(pdf), "/AcroForm");
    if (qpdf_init_write_memory(pdf) & QPDF_ERRORS)
        return false;
    qpdf_set_stream_data_mode(pdf, qpdf_s_preserve);
    qpdf_set_object_stream_mode(pdf, qpdf_o_disable);
    qpdf_set_preserve_encryption(pdf, QPDF_FALSE);
    qpdf_set_static_ID(pdf, QPDF_TRUE);
    if (qpdf_write(pdf) & QPDF_ERRORS)
        return false;
    sy_buffer_add(out, qpdf_get_buffer(pdf), qpdf_get_buffer_length(pdf));
    return true;
}

static bool clear_pages(remover *self, const sy_buffer *file, sy_buffer *out) {
    qpdf_data pdf = self->pdf;
    qpdf_silence_errors(pdf);
    qpdf_set_suppress_warnings(pdf, QPDF_TRUE);
    if (qpdf_read_memory(pdf, "", sy_buffer_string(file), file->size, NULL) & QPDF_ERRORS ||
        qpdf_push_inherited_attributes_to_page(pdf) & QPDF_ERRORS)
        return false;
    for (int count = qpdf_get_num_pages(pdf); (int)self->page < count && !self->too_many;)
        clear_page(self, qpdf_get_page_n(pdf, self->page++));
    return !qpdf_has_error(pdf) && (!self->changed || write_again(pdf, out));
}

sy_step sy_pdf_remove_marks(sy_input *input, sy_buffer *file, sy_arena *arena,
                            sy_pdf_strikes *strikes) {
    /* Only Poppler need look at a file that has no marks and nowhere to hide any. */
    sy_slice bytes = sy_slice_of_buffer(file);
    if (!sy_slice_find(bytes, "/Annots") && !sy_slice_find(bytes, "/ObjStm") &&
        !sy_slice_find(bytes, "/Encrypt"))
        return SY_STEP_ARTICLE;
    remover self = {.input = input, .pdf = qpdf_init(), .arena = arena, .strikes = strikes};
    sy_buffer clean = {0};
    bool worked = clear_pages(&self, file, &clean);
    qpdf_error error = qpdf_get_error(self.pdf);
    bool locked = error && qpdf_get_error_code(self.pdf, error) == qpdf_e_password;
    qpdf_cleanup(&self.pdf);
    if (self.changed) {
        sy_buffer_free(file);
        *file = clean;
    }
    if (!worked)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the PDF is unreadable: it is %s",
                             locked ? "encrypted; save it without a password"
                                    : "damaged or cut short");
    if (self.too_many)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "a page has more struck-out passages than the limit of %d",
                             MOST_STRIKES_A_PAGE);
    return file->failed || arena->failed ? sy_input_out_of_memory(input) : SY_STEP_ARTICLE;
}
