/* The format "mhtml": a page that a browser saved as a single file, in MIME's parts. */
#include "read/web/message.h"
#include "read/web/page.h"
#include "read/web/web.h"

static void decode_quoted_printable(sy_slice text, sy_buffer *out) {
    while (text.size) {
        if (sy_slice_take(&text, "=\r\n") || sy_slice_take(&text, "=\n"))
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

static sy_slice boundary_of(sy_slice head) {
    sy_slice type = sy_message_header(head, "Content-Type");
    const char *found = sy_slice_find(type, "boundary=");
    if (!found || !sy_slice_starts(type, "multipart/related"))
        return sy_slice_of("");
    sy_slice rest = sy_slice_from(type, (size_t)(found - type.data) + strlen("boundary="));
    sy_slice_take(&rest, "\"");
    size_t size = 0;
    while (size < rest.size && !strchr("\";\r\n", rest.data[size]))
        size++;
    return (sy_slice){rest.data, size};
}

/* Takes what stands before the next boundary line off `*rest`, and that line too. */
static sy_slice take_part(sy_slice *rest, sy_slice boundary) {
    sy_slice part = *rest;
    for (sy_slice line; sy_slice_line(rest, &line);)
        if (line.size >= boundary.size + 2 && sy_slice_starts(line, "--") &&
            !memcmp(line.data + 2, boundary.data, boundary.size))
            return (sy_slice){part.data, (size_t)(line.data - part.data)};
    return part;
}

/* The first HTML part is the page; the others are its frames, pictures and styles. */
static bool find_page(sy_slice file, sy_slice *head, sy_slice *body) {
    sy_slice boundary = sy_message_head(&file, head) ? boundary_of(*head) : sy_slice_of("");
    while (boundary.size && file.size) {
        *body = take_part(&file, boundary);
        if (sy_message_head(body, head) &&
            sy_slice_find(sy_message_header(*head, "Content-Type"), "html"))
            return true;
    }
    return false;
}

static sy_step read_part(sy_input *input, sy_slice head, sy_slice body, sy_record *record) {
    sy_buffer bytes = {0}, page = {0};
    sy_slice encoding = sy_message_header(head, "Content-Transfer-Encoding");
    sy_slice address = sy_message_header(head, "Content-Location");
    if (sy_slice_is(encoding, "quoted-printable"))
        decode_quoted_printable(body, &bytes);
    else if (sy_slice_is(encoding, "base64"))
        decode_base64(body, &bytes);
    else
        sy_buffer_add(&bytes, body.data, body.size);
    char label[SY_CHARSET_LABEL_BYTES];
    bool labelled = sy_charset_parameter(sy_message_header(head, "Content-Type"), label);
    sy_page_decode(sy_slice_of_buffer(&bytes), labelled ? label : NULL, &page);
    if (sy_slice_starts(address, "http"))
        sy_record_set(record, SY_FIELD_URL, address);
    sy_step step = bytes.failed || page.failed
                       ? sy_input_out_of_memory(input)
                       : sy_page_read_file(input, sy_slice_of_buffer(&page), record);
    sy_buffer_free(&bytes);
    sy_buffer_free(&page);
    return step;
}

static sy_step next_page(sy_input *input, void *state, sy_record *record) {
    bool *done = state;
    if (*done)
        return SY_STEP_END;
    *done = true;
    sy_slice head, body, file = sy_stream_peek(input->stream, SY_MAX_RECORD_BYTES);
    if (!find_page(file, &head, &body))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "this file holds no saved web page");
    return read_part(input, head, body, record);
}

static bool sniff_mhtml(sy_slice file) {
    sy_slice head;
    return sy_message_head(&file, &head) && sy_message_header(head, "MIME-Version").size &&
           boundary_of(head).size;
}

const sy_format sy_format_mhtml = {.name = "mhtml",
                                   .sniff = sniff_mhtml,
                                   .raw = true,
                                   .state_size = sizeof(bool),
                                   .next = next_page};
