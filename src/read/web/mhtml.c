/* The format "mhtml": a page that a browser saved as a single file, in MIME's parts. */
#include "read/web/message.h"
#include "read/web/page_file.h"

/* "=" at the end of a line, where mail programs may have left spaces. */
static bool take_soft_break(sy_slice *text) {
    sy_slice rest = *text;
    if (!sy_slice_take(&rest, "="))
        return false;
    rest = sy_slice_from(rest, sy_slice_span(rest, " \t"));
    bool ends_line = sy_slice_take(&rest, "\r\n") || sy_slice_take(&rest, "\n");
    *text = ends_line ? rest : *text;
    return ends_line;
}

static void decode_quoted_printable(sy_slice text, sy_buffer *out) {
    while (text.size) {
        if (take_soft_break(&text))
            continue;
        bool escape = text.size > 2 && text.data[0] == '=' && sy_ascii_hex(text.data[1]) >= 0 &&
                      sy_ascii_hex(text.data[2]) >= 0;
        sy_buffer_add_byte(
            out, escape ? (char)(sy_ascii_hex(text.data[1]) * 16 + sy_ascii_hex(text.data[2]))
                        : text.data[0]);
        text = sy_slice_from(text, escape ? 3 : 1);
    }
}

static void decode_base64(sy_slice text, sy_buffer *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = memchr(digits, text.data[i], sizeof digits - 1);
        if (!digit)
            continue;
        bits = (bits << 6 | (uint32_t)(digit - digits)) & 0xFFFF;
        count += 6;
        if (count >= 8) {
            count -= 8;
            sy_buffer_add_byte(out, (char)(bits >> count & 0xFF));
        }
    }
}

typedef struct {
    sy_slice head, type, body;
} part;

static part split_part(sy_slice text) {
    part found = {sy_slice_of(""), sy_slice_of(""), text};
    if (sy_message_head(&found.body, &found.head))
        found.type = sy_message_header(found.head, "Content-Type");
    return found;
}

/* Takes the next part off the body of one that has several. */
static bool take_part(part *outer, part *inner) {
    sy_slice boundary = sy_message_parameter(outer->type, "boundary"), text = outer->body;
    if (!boundary.size || !text.size)
        return false;
    for (sy_slice line; sy_slice_line(&outer->body, &line);)
        if (line.size >= boundary.size + 2 && sy_slice_starts(line, "--") &&
            !memcmp(line.data + 2, boundary.data, boundary.size) &&
            sy_slice_among(sy_slice_trim(sy_slice_from(line, boundary.size + 2)), "--|")) {
            text.size = (size_t)(line.data - text.data);
            break;
        }
    *inner = split_part(text);
    return true;
}

static bool is_page(part found) {
    return sy_slice_starts(found.type, "text/html") ||
           sy_slice_starts(found.type, "application/xhtml");
}

/* The page is the part that `start` names, or else the first that is HTML. The others are its
 * frames, pictures and styles. */
static part find_root(part outer) {
    sy_slice start = sy_message_parameter(outer.type, "start");
    part first = split_part(sy_slice_of(""));
    for (part inner; (start.size || !first.type.size) && take_part(&outer, &inner);) {
        if (!is_page(inner) && !sy_slice_starts(inner.type, "multipart/"))
            continue;
        sy_slice id = sy_message_header(inner.head, "Content-ID");
        if (id.size && id.size == start.size && !memcmp(id.data, start.data, id.size))
            return inner;
        first = first.type.size ? first : inner;
    }
    return first;
}

static void decode_part(part found, sy_buffer *bytes) {
    sy_slice encoding = sy_message_header(found.head, "Content-Transfer-Encoding");
    if (sy_slice_is(encoding, "quoted-printable"))
        decode_quoted_printable(found.body, bytes);
    else if (sy_slice_is(encoding, "base64"))
        decode_base64(found.body, bytes);
    else
        sy_buffer_add(bytes, found.body.data, found.body.size);
}

/* Chrome moves each <style> of the page to a part of its own. */
static void restore_styles(part file, sy_buffer *page) {
    for (part inner; take_part(&file, &inner);) {
        if (!sy_slice_starts(sy_message_header(inner.head, "Content-Location"), "cid:css-"))
            continue;
        sy_buffer_add_string(page, "<style>");
        decode_part(inner, page);
        sy_buffer_add_string(page, "</style>");
    }
}

static sy_step load_page(sy_input *input, sy_buffer *page, sy_record *record) {
    part file = split_part(sy_stream_peek(input->stream, SY_MAX_RECORD_BYTES)), root = file;
    for (int depth = 0; !is_page(root) && depth < SY_MAX_CONTAINER_DEPTH; depth++)
        root = find_root(root);
    if (!is_page(root))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "this file holds no saved web page");
    sy_slice address = sy_message_header(root.head, "Content-Location");
    if (sy_slice_starts(address, "http"))
        sy_record_set(record, SY_FIELD_URL, address);
    sy_buffer bytes = {0};
    decode_part(root, &bytes);
    page->failed |= bytes.failed;
    sy_step step = sy_page_decode_file(input, sy_slice_of_buffer(&bytes), root.type, page);
    sy_buffer_free(&bytes);
    restore_styles(file, page);
    return page->failed ? sy_input_out_of_memory(input) : step;
}

static sy_step next_page(sy_input *input, void *state, sy_record *record) {
    return sy_page_file_next(state, input, load_page, record);
}

static bool sniff_mhtml(sy_slice head) {
    part file = split_part(head);
    return sy_message_header(file.head, "MIME-Version").size &&
           (is_page(file) || sy_slice_starts(file.type, "multipart/related"));
}

const sy_format sy_format_mhtml = {.name = "mhtml",
                                   .sniff = sniff_mhtml,
                                   .raw = true,
                                   .state_size = sizeof(sy_page_file),
                                   .next = next_page,
                                   .close = sy_page_file_close};
