/* Rich Text Format, with tracked changes read as accepted and hidden text passed over. */
#include <stdio.h>

#include "base/utf8.h"
#include "read/common/input.h"
#include "read/drafts/rtf_format.h"

enum { LOOKAHEAD_BYTES = 64, LONGEST_ASIDE = 400, MOST_PENDING = 4096, NO_WRAP = 3 };

typedef struct {
    sy_input *input;
    sy_prose prose;
    sy_rtf_tables tables;
    sy_rtf_group groups[SY_MAX_NESTING + 1];
    uint32_t depth;
    sy_rtf_row row;
    sy_rtf_shape shape;
    bool starred;
    uint32_t to_skip, high_surrogate;
    sy_buffer pending;         /* bytes of a code page, which may pair up */
    const char *pending_label; /* the user's encoding, for bytes that are not escaped; or NULL */
    uint32_t faulty_page;      /* in which some of the text could not be decoded */
    sy_buffer aside;           /* the start of a comment's line, a field's code or a font's name */
    size_t comment_offset;
    bool comment_placed;
} rtf_state;

static sy_rtf_group *current(rtf_state *rtf) { return &rtf->groups[rtf->depth]; }

static bool is_read(const sy_rtf_group *group) { return group->destination <= SY_TO_BOX; }

static void add_to_font_name(rtf_state *rtf, sy_slice text) {
    const char *end = memchr(text.data, ';', text.size);
    if (rtf->aside.size < LONGEST_ASIDE)
        sy_buffer_add(&rtf->aside, text.data, end ? (size_t)(end - text.data) : text.size);
    if (end) {
        sy_rtf_name_font(&rtf->tables, current(rtf), sy_buffer_string(&rtf->aside));
        sy_buffer_truncate(&rtf->aside, 0);
    }
}

static sy_color shape_fill(const rtf_state *rtf) {
    return rtf->shape.unfilled ? 0 : rtf->shape.fill;
}

static void add_text(rtf_state *rtf, sy_slice text) {
    const sy_rtf_group *open = current(rtf);
    sy_style style = sy_rtf_style(open);
    bool aside = open->destination == SY_TO_COMMENT || open->destination == SY_TO_FIELD;
    bool in_box = open->destination == SY_TO_BOX;
    sy_rtf_cell cell = sy_rtf_open_cell(&rtf->row, open);
    if (!style.colors.shading)
        style.colors.shading = cell.shading || !in_box ? cell.shading : shape_fill(rtf);
    if (is_read(open) && !cell.covered && sy_prose_shows(&rtf->prose, style, text, in_box)) {
        sy_prose_add_run(&rtf->prose, style, text, in_box);
    } else if (open->destination == SY_TO_SHAPE) {
        sy_rtf_follow_shape(&rtf->shape, text);
    } else if (open->destination == SY_TO_MAC_COLORS) {
        for (size_t i = 0; i < text.size; i++)
            rtf->tables.mac_color += text.data[i] == ';' && rtf->tables.mac_color < SY_MAX_STYLES;
    } else if (open->destination == SY_TO_FONTS) {
        add_to_font_name(rtf, text);
    } else if (open->destination == SY_TO_COLORS) {
        for (size_t i = 0; i < text.size; i++)
            if (text.data[i] == ';')
                sy_rtf_define_color(&rtf->tables);
    } else if (aside && !open->deleted && rtf->aside.size < LONGEST_ASIDE) {
        sy_buffer_add(&rtf->aside, text.data, text.size);
    } else if (is_read(open) || aside || open->destination == SY_TO_NOTE) {
        sy_input_count_note(rtf->input, text);
    }
}

static void add_code_point(rtf_state *rtf, uint32_t code_point) {
    char bytes[4];
    if (code_point >= ' ' || code_point == '\t' || code_point == '\n')
        add_text(rtf, (sy_slice){bytes, sy_utf8_encode(code_point, bytes)});
}

static uint32_t code_page(rtf_state *rtf) {
    uint32_t page = current(rtf)->code_page ? current(rtf)->code_page : rtf->tables.code_page;
    return page ? page : SY_RTF_WESTERN;
}

static void flush_pending(rtf_state *rtf) {
    if (!rtf->pending.size)
        return;
    char name[16];
    sy_buffer decoded = {0};
    snprintf(name, sizeof name, "CP%u", code_page(rtf));
    const char *label = code_page(rtf) == SY_RTF_MAC_ROMAN ? "macintosh" : name;
    if (sy_charset_decode(sy_slice_of_buffer(&rtf->pending),
                          rtf->pending_label ? rtf->pending_label : label, &decoded) &&
        is_read(current(rtf)))
        rtf->faulty_page = code_page(rtf);
    add_text(rtf, sy_slice_of_buffer(&decoded));
    rtf->pending.failed |= decoded.failed;
    sy_buffer_truncate(&rtf->pending, 0);
    sy_buffer_free(&decoded);
}

static void add_byte(rtf_state *rtf, char byte, bool escaped) {
    const char *label = escaped ? NULL : rtf->input->options->encoding;
    if (byte & 0x80 && label != rtf->pending_label) {
        flush_pending(rtf);
        rtf->pending_label = label;
    }
    if (current(rtf)->style.font > SY_FONT_TEXT)
        add_code_point(rtf, (unsigned char)byte);
    else if (!rtf->pending.size && !(byte & 0x80))
        add_code_point(rtf, (uint32_t)byte);
    else if (current(rtf)->destination != SY_TO_NOWHERE)
        sy_buffer_add_byte(&rtf->pending, byte);
    if (rtf->pending.size >= MOST_PENDING && byte < '0' && !(byte & 0x80))
        flush_pending(rtf);
    rtf->prose.block.too_long |= rtf->pending.size > SY_MAX_ARTICLE_BYTES;
}

static void add_unit(rtf_state *rtf, int32_t number) {
    uint32_t unit = number < 0 ? (uint32_t)number & 0xFFFF : (uint32_t)number;
    uint32_t high = rtf->high_surrogate;
    rtf->high_surrogate = unit >> 10 == 0xD800 >> 10 ? unit : 0;
    if (high && unit >> 10 == 0xDC00 >> 10)
        add_code_point(rtf, 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)));
    else if (unit >= 0x80 && unit < 0xA0) /* some writers give the code page's byte */
        add_byte(rtf, (char)unit, true);
    else if (!rtf->high_surrogate)
        add_code_point(rtf, unit);
    rtf->to_skip = current(rtf)->fallback_size;
}

static void end_comment_line(rtf_state *rtf) {
    size_t offset = rtf->comment_placed ? rtf->comment_offset : sy_prose_offset(&rtf->prose);
    sy_input_count_note(rtf->input, sy_slice_of_buffer(&rtf->aside));
    sy_record_add_comment(&rtf->prose.block, offset, sy_slice_of_buffer(&rtf->aside));
    sy_buffer_truncate(&rtf->aside, 0);
}

static void end_paragraph(rtf_state *rtf) {
    const sy_rtf_group *open = current(rtf);
    if (open->destination == SY_TO_COMMENT)
        end_comment_line(rtf);
    if (open->destination == SY_TO_BOX)
        sy_prose_end_box_paragraph(&rtf->prose);
    if (open->destination != SY_TO_STORY || sy_rtf_style(open).hidden == SY_ON)
        return;
    sy_prose_end_paragraph(&rtf->prose, open->style.role);
}

static void end_field_code(rtf_state *rtf) {
    sy_rtf_group *field = current(rtf);
    sy_font font = field->style.font;
    uint32_t symbol = sy_read_symbol_field(sy_slice_of_buffer(&rtf->aside), &field->style.font);
    add_code_point(rtf, symbol);
    field->style.font = font;
    field->result_given |= symbol > 0;
    sy_buffer_truncate(&rtf->aside, 0);
}

/* Where the group's text goes after this word. */
static sy_rtf_destination redirect(const rtf_state *rtf, sy_rtf_action action, bool starred) {
    const sy_rtf_group *open = &rtf->groups[rtf->depth];
    sy_rtf_destination from = open->destination;
    switch (action) {
    case SY_RTF_COMMENT:
        return is_read(open) ? SY_TO_COMMENT : SY_TO_NOWHERE;
    case SY_RTF_NOTE:
        return is_read(open) ? SY_TO_NOTE : SY_TO_NOWHERE;
    case SY_RTF_FIELD:
        return is_read(open) ? SY_TO_FIELD : SY_TO_NOWHERE;
    case SY_RTF_FIELD_RESULT:
        return open->result_given ? SY_TO_NOWHERE : from;
    case SY_RTF_FONTS:
        return from == SY_TO_STORY ? SY_TO_FONTS : SY_TO_NOWHERE;
    case SY_RTF_COLORS:
        return from == SY_TO_STORY ? SY_TO_COLORS : SY_TO_NOWHERE;
    case SY_RTF_MAC_COLORS:
        return from == SY_TO_STORY ? SY_TO_MAC_COLORS : SY_TO_NOWHERE;
    case SY_RTF_STYLES:
        return from == SY_TO_STORY ? SY_TO_STYLES : SY_TO_NOWHERE;
    case SY_RTF_PAPER:
    case SY_RTF_SHAPE:
        return is_read(open) || from == SY_TO_SHAPE ? SY_TO_SHAPE : SY_TO_NOWHERE;
    case SY_RTF_BOX:
        return from == SY_TO_SHAPE ? SY_TO_BOX : SY_TO_NOWHERE;
    case SY_RTF_TWO_WAYS:
        return SY_TO_OLD_READERS;
    case SY_RTF_UNICODE_WAY:
        return from == SY_TO_OLD_READERS && rtf->depth > 1 ? open[-2].destination : from;
    case SY_RTF_KEEP:
        return from;
    case SY_RTF_STYLE:
        return starred && from != SY_TO_STYLES ? SY_TO_NOWHERE : from;
    case SY_RTF_SKIP:
    case SY_RTF_PICTURE:
    case SY_RTF_COMMENT_START:
        return SY_TO_NOWHERE;
    default:
        return starred ? SY_TO_NOWHERE : from;
    }
}

static void obey(rtf_state *rtf, sy_rtf_word word, int32_t number) {
    sy_rtf_group *open = current(rtf);
    if (word.action == SY_RTF_COMMENT_START && open->destination == SY_TO_STORY) {
        rtf->comment_offset = sy_prose_offset(&rtf->prose);
        rtf->comment_placed = true;
    }
    open->is_paper |= word.action == SY_RTF_PAPER;
    if (word.action == SY_RTF_SHAPE)
        rtf->shape = (sy_rtf_shape){.fill = word.value};
    rtf->shape.behind_story |= word.action == SY_RTF_WRAP && number == NO_WRAP;
    if (word.action == SY_RTF_PICTURE && open->destination == SY_TO_SHAPE)
        rtf->shape =
            (sy_rtf_shape){.fill = SY_COLOR_OTHER, .behind_story = rtf->shape.behind_story};
    else if (word.action == SY_RTF_PICTURE)
        sy_prose_add_art(&rtf->prose, SY_COLOR_OTHER, false);
    open->destination = redirect(rtf, word.action, rtf->starred);
    rtf->starred = false;
    if (open->destination == SY_TO_NOWHERE)
        return;
    if (word.action == SY_RTF_CHARACTER)
        add_code_point(rtf, word.value);
    else if (word.action == SY_RTF_UNIT)
        add_unit(rtf, number);
    else if (word.action == SY_RTF_CELL)
        add_code_point(rtf, '\t');
    else if (word.action == SY_RTF_PARAGRAPH || word.action == SY_RTF_ROW)
        end_paragraph(rtf);
    else
        sy_rtf_set_format(&rtf->tables, open, open - (rtf->depth > 0), word, number);
    if (is_read(open))
        sy_rtf_follow_row(&rtf->row, &rtf->tables, word, number);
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
            add_byte(rtf, (char)(high << 4 | low), true);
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
    add_byte(rtf, text.data[0], false);
    return 1;
}

static void close_group(rtf_state *rtf) {
    const sy_rtf_group *closing = current(rtf);
    sy_rtf_destination inner = closing->destination, outer = closing[-1].destination;
    if (rtf->depth == 1 || (inner != outer && (inner == SY_TO_COMMENT || inner == SY_TO_BOX)))
        end_paragraph(rtf);
    if (inner == SY_TO_SHAPE && closing->is_paper)
        rtf->prose.paper = shape_fill(rtf);
    else if (inner == SY_TO_SHAPE && outer != inner)
        sy_prose_add_art(&rtf->prose, shape_fill(rtf), rtf->shape.behind_story);
    else if (inner == SY_TO_BOX && outer != inner)
        rtf->shape.unfilled = true; /* no backdrop, as it has words of its own */
    rtf->comment_placed &= inner != SY_TO_COMMENT || outer == SY_TO_COMMENT;
    rtf->depth--;
    if (inner == SY_TO_STYLES && outer == inner && closing[-2].destination != inner)
        sy_rtf_define_style(&rtf->tables, closing);
    if (inner != outer && inner == SY_TO_FIELD)
        end_field_code(rtf);
    if (inner != outer && (inner == SY_TO_FONTS || inner == SY_TO_STYLES)) {
        sy_buffer_truncate(&rtf->aside, 0);
        sy_rtf_use_defaults(&rtf->tables, &rtf->groups[SY_MIN(rtf->depth, 1)]);
    }
}

/* After the closing brace may come what is left of an older save, or another document. */
static bool find_document(rtf_state *rtf) {
    sy_stream *stream = rtf->input->stream;
    for (sy_slice text; (text = sy_stream_peek(stream, LOOKAHEAD_BYTES)).size;) {
        if (sy_slice_starts(text, "{\\rtf")) {
            sy_arena_free(&rtf->tables.styles.arena);
            rtf->tables = (sy_rtf_tables){0};
            rtf->groups[0] = (sy_rtf_group){.fallback_size = 1};
            return true;
        }
        bool blank = (unsigned char)text.data[0] <= ' ' || (text.data[0] & 0x80);
        sy_input_count_note(rtf->input, (sy_slice){text.data, !blank});
        sy_stream_skip(stream, 1);
    }
    return false;
}

static sy_step read_token(sy_input *input, void *state) {
    rtf_state *rtf = state;
    if (rtf->pending.failed || rtf->aside.failed)
        return sy_input_out_of_memory(input);
    if (sy_styles_check(&rtf->tables.styles, input) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    if (rtf->faulty_page)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "some bytes are not valid in the RTF's code page, %u; save it as "
                             "DOCX, or name theirs with --encoding",
                             rtf->faulty_page);
    if (!rtf->depth && !find_document(rtf))
        return SY_STEP_END;
    sy_slice text = sy_stream_peek(input->stream, LOOKAHEAD_BYTES);
    if (!text.size)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "the file is cut short: its RTF does not end");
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
    if (!rtf->input) {
        if (!sniff(sy_stream_peek(input->stream, SY_SNIFF_BYTES)))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not RTF");
        rtf->input = input;
    }
    return sy_prose_next(input, &rtf->prose, read_token, rtf, record);
}

static void release(void *state) {
    rtf_state *rtf = state;
    sy_prose_free(&rtf->prose);
    sy_buffer_free(&rtf->pending);
    sy_buffer_free(&rtf->aside);
    sy_arena_free(&rtf->tables.styles.arena);
}

const sy_format sy_format_rtf = {.name = "rtf",
                                 .sniff = sniff,
                                 .raw = true,
                                 .state_size = sizeof(rtf_state),
                                 .next = next_article,
                                 .close = release};
