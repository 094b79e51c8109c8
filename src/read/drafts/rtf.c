/* Rich Text Format, with tracked changes read as accepted and hidden text passed over. */
#include <stdio.h>

#include "base/utf8.h"
#include "read/common/input.h"
#include "read/drafts/rtf_words.h"
#include "read/drafts/styles.h"

enum { LOOKAHEAD_BYTES = 64, LONGEST_COMMENT = 400, MOST_FONTS = 256, MOST_PENDING = 4096 };

typedef enum { TO_STORY, TO_NOWHERE, TO_FONTS, TO_SHAPE, TO_BOX, TO_COMMENT } destination;

typedef struct {
    destination destination;
    sy_style style;
    bool deleted;
    uint32_t fallback_size; /* characters after \u that repeat it for old readers */
    uint32_t code_page;     /* of the font; 0 for the document's */
} group;

typedef struct {
    sy_prose prose;
    group groups[SY_MAX_NESTING + 1];
    uint32_t depth;
    sy_look look;
    bool started, starred;
    uint32_t to_skip, high_surrogate;
    uint32_t code_page;
    struct {
        int32_t number;
        uint32_t code_page;
    } fonts[MOST_FONTS]; /* those with an encoding of their own */
    uint32_t font_count;
    int32_t font_being_defined;
    sy_buffer pending; /* bytes in a code page other than 1252, which may pair up */
    sy_buffer comment;
    size_t comment_offset;
    bool comment_placed;
} rtf_state;

static group *current(rtf_state *rtf) { return &rtf->groups[rtf->depth]; }

static void add_text(rtf_state *rtf, sy_slice text) {
    const group *open = current(rtf);
    if (open->destination == TO_COMMENT && !open->deleted && rtf->comment.size < LONGEST_COMMENT)
        sy_buffer_add(&rtf->comment, text.data, SY_MIN(text.size, LONGEST_COMMENT));
    if (open->deleted || !sy_style_shows(open->style))
        return;
    if (open->destination == TO_BOX)
        sy_prose_add_box(&rtf->prose, text);
    if (open->destination == TO_STORY) {
        sy_look_add_run(&rtf->look, open->style, text);
        sy_prose_add(&rtf->prose, text);
    }
}

static void add_code_point(rtf_state *rtf, uint32_t code_point) {
    char bytes[4];
    if (code_point >= ' ' || code_point == '\t' || code_point == '\n')
        add_text(rtf, (sy_slice){bytes, sy_utf8_encode(code_point, bytes)});
}

static uint32_t code_page(rtf_state *rtf) {
    return current(rtf)->code_page ? current(rtf)->code_page : rtf->code_page;
}

static void flush_pending(rtf_state *rtf) {
    if (!rtf->pending.size)
        return;
    char label[16];
    sy_buffer decoded = {0};
    snprintf(label, sizeof label, "CP%u", code_page(rtf));
    sy_charset_decode(sy_slice_of_buffer(&rtf->pending),
                      code_page(rtf) == SY_RTF_MAC_ROMAN ? "macintosh" : label, &decoded);
    add_text(rtf, sy_slice_of_buffer(&decoded));
    rtf->pending.failed |= decoded.failed;
    sy_buffer_truncate(&rtf->pending, 0);
    sy_buffer_free(&decoded);
}

static void add_byte(rtf_state *rtf, char byte) {
    if (code_page(rtf) == SY_RTF_WESTERN || (!(byte & 0x80) && !rtf->pending.size))
        add_code_point(rtf, sy_windows_1252((unsigned char)byte));
    else if (current(rtf)->destination != TO_NOWHERE)
        sy_buffer_add_byte(&rtf->pending, byte);
    if (rtf->pending.size >= MOST_PENDING && byte < '@' && !(byte & 0x80))
        flush_pending(rtf);
    rtf->prose.block.too_long |= rtf->pending.size > SY_MAX_ARTICLE_BYTES;
}

static void add_unit(rtf_state *rtf, int32_t number) {
    uint32_t unit = number < 0 ? (uint32_t)number & 0xFFFF : (uint32_t)number;
    uint32_t high = rtf->high_surrogate;
    rtf->high_surrogate = unit >> 10 == 0xD800 >> 10 ? unit : 0;
    if (high && unit >> 10 == 0xDC00 >> 10)
        add_code_point(rtf, 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)));
    else if (!rtf->high_surrogate)
        add_code_point(rtf, unit < 0x100 ? sy_windows_1252((unsigned char)unit) : unit);
    rtf->to_skip = current(rtf)->fallback_size;
}

static void end_comment_line(rtf_state *rtf) {
    size_t offset = rtf->comment_placed ? rtf->comment_offset : sy_prose_offset(&rtf->prose);
    sy_record_add_comment(&rtf->prose.block, offset, sy_slice_of_buffer(&rtf->comment));
    sy_buffer_truncate(&rtf->comment, 0);
}

static void end_paragraph(rtf_state *rtf) {
    const group *open = current(rtf);
    if (open->destination == TO_COMMENT)
        end_comment_line(rtf);
    if (open->destination == TO_BOX)
        sy_prose_end_box_paragraph(&rtf->prose);
    if (open->destination != TO_STORY || open->deleted || open->style.hidden == SY_ON)
        return;
    rtf->look.role = open->style.role;
    sy_prose_end_paragraph(&rtf->prose, rtf->look);
    rtf->look = SY_LOOK_UNSEEN;
}

static void choose_font(rtf_state *rtf, int32_t number) {
    rtf->font_being_defined = number;
    current(rtf)->code_page = 0;
    for (uint32_t i = 0; i < rtf->font_count; i++)
        if (rtf->fonts[i].number == number)
            current(rtf)->code_page = rtf->fonts[i].code_page;
}

static void define_font(rtf_state *rtf, uint32_t page) {
    if (page && rtf->font_count < MOST_FONTS) {
        rtf->fonts[rtf->font_count].number = rtf->font_being_defined;
        rtf->fonts[rtf->font_count++].code_page = page;
    }
}

/* \plain does not bring back what an outer group hides. */
static void reset_characters(rtf_state *rtf) {
    const group *outer = &rtf->groups[rtf->depth - (rtf->depth > 0)];
    group *open = current(rtf);
    open->style =
        (sy_style){open->style.role, outer->style.hidden, outer->style.struck, SY_OFF, 0, 0};
    open->deleted = outer->deleted;
    open->code_page = 0;
}

static void set_format(rtf_state *rtf, sy_rtf_word word, int32_t number) {
    group *open = current(rtf);
    sy_switch state = number ? SY_ON : SY_OFF;
    uint32_t amount = (uint32_t)SY_MAX(number, 0);
    switch (word.action) {
    case SY_RTF_BOLD:
        open->style.bold = state;
        break;
    case SY_RTF_HIDDEN:
        open->style.hidden = state;
        break;
    case SY_RTF_STRUCK:
        open->style.struck = state;
        break;
    case SY_RTF_DELETED:
        open->deleted = number != 0;
        break;
    case SY_RTF_FONT_SIZE:
        open->style.font_size = SY_MIN(amount, 1000);
        break;
    case SY_RTF_OUTLINE:
        open->style.role = number ? SY_ROLE_BODY : SY_ROLE_HEADLINE;
        break;
    case SY_RTF_RESET_PARAGRAPH:
        open->style.role = SY_ROLE_BODY;
        break;
    case SY_RTF_RESET_CHARACTERS:
        reset_characters(rtf);
        break;
    case SY_RTF_FALLBACK:
        open->fallback_size = SY_MIN(amount, 8);
        break;
    case SY_RTF_CODE_PAGE:
        rtf->code_page = word.value ? word.value : amount > 1 ? amount : SY_RTF_WESTERN;
        break;
    case SY_RTF_FONT:
        choose_font(rtf, number);
        break;
    case SY_RTF_FONT_CHARSET:
        define_font(rtf, sy_rtf_code_page(number));
        break;
    default:
        break;
    }
}

static void obey(rtf_state *rtf, sy_rtf_word word, int32_t number) {
    group *open = current(rtf);
    bool starred = rtf->starred, in_story = open->destination == TO_STORY;
    rtf->starred = false;
    if (word.action == SY_RTF_COMMENT_START && in_story) {
        rtf->comment_offset = sy_prose_offset(&rtf->prose);
        rtf->comment_placed = true;
    }
    if (word.action == SY_RTF_COMMENT && in_story)
        open->destination = TO_COMMENT;
    else if (word.action == SY_RTF_FONTS && in_story)
        open->destination = TO_FONTS;
    else if (word.action == SY_RTF_SHAPE && in_story)
        open->destination = TO_SHAPE;
    else if (word.action == SY_RTF_BOX && open->destination == TO_SHAPE)
        open->destination = TO_BOX;
    else if (starred || word.action == SY_RTF_SKIP || word.action == SY_RTF_COMMENT ||
             word.action == SY_RTF_COMMENT_START)
        open->destination = TO_NOWHERE;
    else if (word.action == SY_RTF_CHARACTER)
        add_code_point(rtf, word.value);
    else if (word.action == SY_RTF_UNIT)
        add_unit(rtf, number);
    else if (word.action == SY_RTF_PARAGRAPH)
        end_paragraph(rtf);
    else if (open->destination != TO_NOWHERE)
        set_format(rtf, word, number);
}

/* Reads what follows a backslash, and returns its size with any binary data after it. */
static uint64_t read_control(rtf_state *rtf, sy_slice text) {
    if (text.size >= 4 && text.data[1] == '\'') {
        int high = sy_ascii_hex(text.data[2]), low = sy_ascii_hex(text.data[3]);
        if (high < 0 || low < 0)
            return 2;
        if (rtf->to_skip)
            rtf->to_skip--;
        else
            add_byte(rtf, (char)(high << 4 | low));
        return 4;
    }
    flush_pending(rtf);
    int32_t number;
    sy_slice rest = sy_slice_from(text, 1);
    sy_rtf_word word = sy_rtf_take_word(&rest, &number);
    uint64_t size = text.size - rest.size;
    if (word.action == SY_RTF_BINARY)
        return size + (uint64_t)SY_MAX(number, 0);
    /* Some writers leave the fallback out, so only a character is ever skipped as one. */
    bool skipped = rtf->to_skip && word.action == SY_RTF_CHARACTER;
    rtf->to_skip = skipped ? rtf->to_skip - 1 : 0;
    if (word.action == SY_RTF_STAR)
        rtf->starred = true;
    else if (!skipped)
        obey(rtf, word, number);
    return size;
}

static size_t read_plain(rtf_state *rtf, sy_slice text) {
    size_t size = 0;
    if (rtf->to_skip) {
        rtf->to_skip--;
        return 1;
    }
    while (size < text.size && text.data[size] >= ' ' && !(text.data[size] & 0x80) &&
           text.data[size] != '\\' && text.data[size] != '{' && text.data[size] != '}')
        size++;
    if (size && !rtf->pending.size) {
        add_text(rtf, (sy_slice){text.data, size});
        return size;
    }
    size = 0; /* some programs write UTF-8 as it is */
    uint32_t code_point = sy_utf8_next(text.data, text.size, &size);
    if (size > 1 && code_page(rtf) == SY_RTF_WESTERN) {
        add_code_point(rtf, code_point);
        return size;
    }
    add_byte(rtf, text.data[0]);
    return 1;
}

static void close_group(rtf_state *rtf) {
    if (!rtf->depth)
        return;
    destination outer = rtf->groups[rtf->depth - 1].destination;
    destination inner = current(rtf)->destination;
    if (rtf->depth == 1 || (inner != outer && (inner == TO_COMMENT || inner == TO_BOX)))
        end_paragraph(rtf);
    rtf->comment_placed &= inner != TO_COMMENT || outer == TO_COMMENT;
    rtf->depth--;
}

static sy_step read_token(sy_input *input, void *state) {
    rtf_state *rtf = state;
    sy_slice text = sy_stream_peek(input->stream, LOOKAHEAD_BYTES);
    if (rtf->pending.failed || rtf->comment.failed)
        return sy_input_out_of_memory(input);
    if (!text.size)
        return rtf->depth ? sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                                          "the file is cut short: its RTF does not end")
                          : SY_STEP_END;
    uint64_t size = 1;
    char byte = text.data[0];
    if (byte == '{' || byte == '}') {
        flush_pending(rtf);
        rtf->to_skip = 0;
        rtf->starred = false;
    }
    if (byte == '{' && rtf->depth == SY_MAX_NESTING)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "RTF groups are nested deeper than the limit of %d", SY_MAX_NESTING);
    if (byte == '{') {
        rtf->groups[rtf->depth + 1] = *current(rtf);
        rtf->depth++;
    } else if (byte == '}') {
        close_group(rtf);
    } else if (byte == '\\') {
        size = read_control(rtf, text);
    } else if (byte != '\n' && byte != '\r') {
        size = read_plain(rtf, text);
    }
    sy_stream_skip(input->stream, size);
    return SY_STEP_ARTICLE;
}

static bool sniff(sy_slice head) { return sy_slice_starts(sy_slice_trim(head), "{\\rtf"); }

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    rtf_state *rtf = state;
    if (!rtf->started) {
        if (!sniff(sy_stream_peek(input->stream, SY_SNIFF_BYTES)))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not RTF");
        rtf->started = true;
        rtf->code_page = SY_RTF_WESTERN;
        rtf->groups[0].fallback_size = 1;
        rtf->look = SY_LOOK_UNSEEN;
    }
    return sy_prose_next(input, &rtf->prose, read_token, rtf, record);
}

static void release(void *state) {
    rtf_state *rtf = state;
    sy_prose_free(&rtf->prose);
    sy_buffer_free(&rtf->pending);
    sy_buffer_free(&rtf->comment);
}

const sy_format sy_format_rtf = {.name = "rtf",
                                 .sniff = sniff,
                                 .raw = true,
                                 .state_size = sizeof(rtf_state),
                                 .next = next_article,
                                 .close = release};
