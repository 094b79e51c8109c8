/* Letters that show break up every row of pixels through their middle. So a row that is of one
 * colour for longer than a letter is wide is a strike, or else there is nothing to see. */
#include "read/drafts/pdf_picture.h"

#include "base/error.h"
#include "base/utf8.h"
#include "read/common/color.h"
#include "read/drafts/pdf_letters.h"

enum {
    TENTHS_A_PIXEL = 5,
    CHANNELS = 3,
    LONGEST_HEADER = 32,
    LONGEST_SIDE = 8000,
    MOST_LAYERS = 16,
    LEAST_STRUCK_HEIGHT = 12, /* in pixels; smaller letters run together */
    OVERHANG = 2,             /* pixels by which a strike outruns the bar of a lone "4" */
    FIRST_JOINED_SCRIPT = 0x530,
    /* In percent of a word's height, from its top: */
    INK_TOP = 30,
    INK_BOTTOM = 75,
    STRIKE_TOP = 42,
    STRIKE_BOTTOM = 68
};

static size_t pixel_bytes(const sy_pdf_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * CHANNELS;
}

static bool read_next_page(sy_pdf_picture *picture) {
    sy_stream *stream = &picture->stream;
    sy_stream_skip(stream, pixel_bytes(picture));
    sy_slice head = sy_stream_peek(stream, LONGEST_HEADER), rest = head;
    uint64_t width, height;
    if (!sy_slice_take(&rest, "P6\n") || !sy_slice_number(&rest, &width) ||
        !sy_slice_take(&rest, " ") || !sy_slice_number(&rest, &height) ||
        !sy_slice_take(&rest, "\n255\n") || SY_MAX(width, height) > LONGEST_SIDE)
        return false;
    sy_stream_skip(stream, head.size - rest.size);
    picture->examined = 0;
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    return sy_stream_peek(stream, pixel_bytes(picture)).size >= pixel_bytes(picture);
}

bool sy_pdf_picture_turn_to(sy_pdf_picture *picture, uint32_t page) {
    sayso_error *failure = &picture->stream.failure;
    for (; picture->page < page && !failure->status; picture->page++)
        if (!read_next_page(picture) && !failure->status)
            sy_error_set(failure, SAYSO_ERROR_INPUT,
                         "the PDF is unreadable: its pages cannot be drawn");
    return !failure->status;
}

static const uint8_t *pixel(const sy_pdf_picture *picture, int32_t x, int32_t y) {
    return (const uint8_t *)picture->stream.window.data +
           ((size_t)y * (size_t)picture->width + (size_t)x) * CHANNELS;
}

static sy_color color_at(const sy_pdf_picture *picture, int32_t x, int32_t y) {
    const uint8_t *channels = pixel(picture, x, y);
    return SY_RGB | (uint32_t)channels[0] << 16 | (uint32_t)channels[1] << 8 | channels[2];
}

/* The colour of most of the area, by Boyer and Moore's vote. */
static sy_color background(const sy_pdf_picture *picture, sy_box area) {
    sy_color leader = 0;
    uint32_t lead = 0;
    for (int32_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++) {
            leader = lead ? leader : color_at(picture, x, y);
            lead = leader == color_at(picture, x, y) ? lead + 1 : lead - 1;
        }
    return leader;
}

/* Where the columns from the area's left stop being all of one colour. */
static int32_t plain_end(const sy_pdf_picture *picture, sy_box area) {
    uint8_t least[CHANNELS] = {UINT8_MAX, UINT8_MAX, UINT8_MAX}, most[CHANNELS] = {0};
    for (int32_t x = area.left; x < area.right; x++)
        for (int32_t y = area.top; y < area.bottom; y++)
            for (int i = 0; i < CHANNELS; i++) {
                least[i] = SY_MIN(least[i], pixel(picture, x, y)[i]);
                most[i] = SY_MAX(most[i], pixel(picture, x, y)[i]);
                if (most[i] - least[i] >= SY_LEAST_CONTRAST)
                    return x;
            }
    return area.right;
}

/* Finds runs of `length` columns of a colour that is not `other`. `*found` gets their outer sides.
 */
static bool find_plain(const sy_pdf_picture *picture, sy_box area, int32_t length, sy_color other,
                       sy_box *found) {
    bool any = false;
    while (area.right - area.left >= length) {
        int32_t end = plain_end(picture, area);
        if (end - area.left >= length &&
            !sy_color_like(color_at(picture, area.left + length / 2, area.top), other)) {
            found->left = any ? found->left : area.left * TENTHS_A_PIXEL;
            found->right = end * TENTHS_A_PIXEL;
            any = true;
        }
        area.left = SY_MAX(end, area.left + 1);
    }
    return any;
}

typedef struct {
    int32_t all, letters;
    int32_t signs; /* dashes, arrows, joined scripts and whatever else may be a line by itself */
} character_counts;

static character_counts count_characters(sy_slice word) {
    character_counts counts = {0};
    for (size_t at = 0; at < word.size && counts.all < LONGEST_SIDE; counts.all++) {
        uint32_t code_point = sy_utf8_next(word.data, word.size, &at);

        bool quotation_mark = code_point >= 0x2018 && code_point <= 0x201F;
        if (sy_pdf_is_letter(code_point) && code_point < FIRST_JOINED_SCRIPT)
            counts.letters++;
        else
            counts.signs += !quotation_mark &&
                            (code_point >= 0x80 || !strchr(".,;:!?\"'()[]", (int)code_point));
    }
    return counts;
}

bool sy_pdf_picture_hides(sy_pdf_picture *picture, sy_slice word, sy_box *box) {
    sy_box area = {(box->left + TENTHS_A_PIXEL - 1) / TENTHS_A_PIXEL, box->top / TENTHS_A_PIXEL,
                   box->right / TENTHS_A_PIXEL, box->bottom / TENTHS_A_PIXEL};
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    character_counts counts = count_characters(word);
    if (!counts.all || width < 1 || height < 1 || area.right > picture->width ||
        area.bottom > picture->height)
        return false;
    picture->examined += (size_t)width * (size_t)height;
    if (picture->examined > MOST_LAYERS * pixel_bytes(picture) / CHANNELS)
        sy_error_set(&picture->stream.failure, SAYSO_ERROR_LIMIT,
                     "a page of the PDF has words on top of one another, past the limit of %d "
                     "times its area",
                     MOST_LAYERS);
    /* Two wide letters, or in a short word those that it has; but more than a typewriter's gap. */
    int32_t shortest = SY_MAX(height * 3 / 5, 3 * width / (2 * counts.all));
    int32_t length = SY_MIN(SY_MAX(height, 2 * width / counts.all),
                            SY_MAX(shortest, width * counts.letters / counts.all));
    length = SY_MIN(width, SY_MAX(length, 1) + counts.signs * height);
    sy_box band = {area.left, area.top + height * INK_TOP / 100, area.right,
                   area.top + height * INK_BOTTOM / 100 + 1};
    /* A lone "_" or "*" stands outside the band. */
    if (find_plain(picture, counts.letters ? band : area, length, 0, box))
        return true;
    if (!counts.letters || height < LEAST_STRUCK_HEIGHT)
        return false;
    if (counts.all == 1) {
        band.left = SY_MAX(area.left - OVERHANG, 0);
        band.right = SY_MIN(area.right + OVERHANG, picture->width);
        length += OVERHANG;
    }
    sy_color paper = background(picture, area);
    for (band.top = area.top + height * STRIKE_TOP / 100;
         band.top <= area.top + height * STRIKE_BOTTOM / 100; band.top++) {
        band.bottom = band.top + 1;
        if (find_plain(picture, band, length, paper, box))
            return true;
    }
    return false;
}
