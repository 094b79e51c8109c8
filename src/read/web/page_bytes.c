/* Reads a page's bytes, in the encoding that is named for them. */
#include "base/utf8.h"
#include "read/common/declared.h"
#include "read/web/html_scan.h"
#include "read/web/message.h"
#include "read/web/page_file.h"

/* Browsers act on a declaration well past the first 1,024 bytes. */
enum { CHARSET_SCAN_BYTES = 256 * 1024, LONGEST_CHARACTER = 4 };

static bool declared_charset(sy_slice bytes, char label[SY_CHARSET_LABEL_BYTES]) {
    sy_slice rest = {bytes.data, SY_MIN(bytes.size, (size_t)CHARSET_SCAN_BYTES)};
    for (sy_html_token token; sy_html_next_token(&rest, &token);) {
        if (token.kind != SY_HTML_START || token.tag != GUMBO_TAG_META)
            continue;
        sy_slice name = sy_html_token_attribute(&token, "charset");
        if (!name.size &&
            sy_slice_is(sy_html_token_attribute(&token, "http-equiv"), "content-type"))
            name = sy_message_parameter(sy_html_token_attribute(&token, "content"), "charset");
        if (sy_charset_declared(name, label))
            return true;
    }
    return sy_charset_declared(sy_xml_encoding(bytes), label);
}

uint64_t sy_page_decode(const sy_input *input, sy_slice bytes, sy_slice content_type,
                        sy_buffer *out) {
    char stated[SY_CHARSET_LABEL_BYTES];
    const char *label = input->decoded ? "UTF-8" : input->options->encoding;
    if (!label && (sy_charset_label(sy_message_parameter(content_type, "charset"), stated) ||
                   declared_charset(bytes, stated)))
        label = stated;
    /* iconv would take a tenth of the reader's time to turn UTF-8 into itself. */
    if ((!label || sy_slice_is(sy_slice_of(label), "UTF-8")) && !sy_charset_of_mark(bytes) &&
        sy_utf8_valid_size(bytes.data, bytes.size) == bytes.size) {
        sy_buffer_add(out, bytes.data, bytes.size);
        return 0;
    }
    uint64_t fault_line = sy_charset_decode(bytes, label, out);
    size_t valid = fault_line ? sy_utf8_valid_size(out->data, out->size) : out->size;
    bool last =
        fault_line && valid + LONGEST_CHARACTER > out->size && out->data[out->size - 1] == '\xFF';
    if (!last)
        return fault_line;
    sy_buffer_truncate(out, valid);
    return 0;
}

sy_step sy_page_decode_file(sy_input *input, sy_slice bytes, sy_slice content_type,
                            sy_buffer *page) {
    uint64_t fault_line = sy_page_decode(input, bytes, content_type, page);
    if (page->failed)
        return sy_input_out_of_memory(input);
    input->marked |= sy_charset_of_mark(bytes) != NULL;
    if (fault_line)
        sy_input_encoding_error(input, fault_line);
    return fault_line ? SY_STEP_FAILED : SY_STEP_ARTICLE;
}

sy_step sy_page_load(sy_input *input, sy_buffer *page) {
    sy_buffer bytes = {0};
    sy_stream_read(input->stream, (size_t)SY_MAX_RECORD_BYTES + 1, &bytes);
    page->failed |= bytes.failed;
    sy_step step =
        bytes.size > SY_MAX_RECORD_BYTES
            ? sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                            "the page is larger than the limit of %d MiB",
                            SY_MAX_RECORD_BYTES / SY_MIB)
            : sy_page_decode_file(input, sy_slice_of_buffer(&bytes), sy_slice_of(""), page);
    sy_buffer_free(&bytes);
    return step;
}
