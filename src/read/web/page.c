/* The format "html": one saved web page, which is one article. */
#include "read/web/page.h"
#include "base/error.h"
#include "base/utf8.h"
#include "read/web/web.h"

enum {
    MAX_TEASER_BYTES = 1000,
    CHARSET_SCAN_BYTES = 64 * 1024 /* browsers act on a declaration well past the first 1,024 */
};

bool sy_charset_parameter(sy_slice text, char label[SY_CHARSET_LABEL_BYTES]) {
    const char *found = sy_slice_find(text, "charset");
    if (!found)
        return false;
    size_t at = (size_t)(found - text.data) + strlen("charset"), size = 0;
    while (at < text.size && text.data[at] && strchr(" \t\r\n=\"'", text.data[at]))
        at++;
    while (at < text.size && size + 1 < SY_CHARSET_LABEL_BYTES &&
           !strchr(" \t\r\n\"';/>", text.data[at]))
        label[size++] = text.data[at++];
    label[size] = '\0';
    return size;
}

static bool declared_charset(sy_slice bytes, char label[SY_CHARSET_LABEL_BYTES]) {
    sy_slice rest = {bytes.data, SY_MIN(bytes.size, (size_t)CHARSET_SCAN_BYTES)};
    for (const char *start; (start = sy_slice_find(rest, "<meta"));) {
        rest = sy_slice_from(rest, (size_t)(start - rest.data));
        const char *end = memchr(rest.data, '>', rest.size);
        sy_slice tag = {start, end ? (size_t)(end - start) : rest.size};
        /* A tag that can be read byte by byte is not in UTF-16, whatever it says. */
        if (sy_charset_parameter(tag, label) && sy_charset_known(label) &&
            !sy_slice_starts(sy_slice_of(label), "utf-16"))
            return true;
        rest = sy_slice_from(rest, tag.size);
    }
    return false;
}

/* Text in another encoding is next to never valid UTF-8 by chance, whereas pages that were
 * converted to UTF-8 and kept their old declaration are common. */
static bool is_plainly_utf8(sy_slice bytes) {
    size_t valid = sy_utf8_valid_size(bytes.data, bytes.size);
    bool whole = valid + 3 >= bytes.size; /* a cut page may end inside a character */
    for (size_t i = 0; whole && i < valid; i++)
        if ((unsigned char)bytes.data[i] >= 0x80)
            return true;
    return false;
}

uint64_t sy_page_decode(sy_slice bytes, const char *label, sy_buffer *out) {
    char declared[SY_CHARSET_LABEL_BYTES];
    if (is_plainly_utf8(bytes))
        label = NULL;
    else if (!label || !sy_charset_known(label))
        label = declared_charset(bytes, declared) ? declared : NULL;
    return sy_charset_decode(bytes, label, out);
}

/* Pages that a script fills in may hold their story only as data. */
static sayso_status use_stated_body(const sy_page *page, sy_buffer *text, sayso_error *error) {
    sy_slice rest = page->stated_body, line;
    sy_buffer_truncate(text, 0);
    if (sy_slice_find(rest, "</") || sy_slice_find(rest, "<br") || sy_slice_find(rest, "<p>"))
        return sy_html_fragment_text(rest, text, error);
    while (sy_slice_line(&rest, &line)) {
        line = sy_slice_trim(line);
        if (line.size && text->size)
            sy_buffer_add_string(text, "\n\n");
        sy_buffer_add(text, line.data, line.size);
    }
    return SAYSO_OK;
}

static void run_steps(sy_page *page, sy_record *record) {
    const bool *failed = &page->html.arena.failed;
    sy_html_mark(&page->html);
    sy_blocks_split(&page->blocks, &page->html);
    if (*failed)
        return;
    sy_page_read_linked_data(page, record);
    sy_page_read_meta(page, record);
    sy_page_find_body(page);
    if (*failed)
        return;
    sy_page_drop_boxes(page);
    sy_page_clean_body(page);
    sy_page_read_byline(page, record);
    sy_blocks_write(&page->blocks, &page->html, &record->text);
}

sayso_status sy_page_read(sy_slice source, sy_record *record, bool *cut_short, sayso_error *error) {
    sy_page page = {.title = sy_slice_of(""), .stated_body = sy_slice_of("")};
    sayso_status status = sy_html_parse(&page.html, source, error);
    if (!status)
        run_steps(&page, record);
    if (!status && page.html.arena.failed)
        status = sy_out_of_memory(error);
    if (!status && page.stated_body.size > 3 * record->text.size)
        status = use_stated_body(&page, &record->text, error);
    sy_slice text = sy_slice_of_buffer(&record->text);
    record->teaser = text.size < MAX_TEASER_BYTES && (page.paywalled || sy_trails_off(text));
    *cut_short = page.html.cut_short;
    sy_buffer_free(&page.blocks.text);
    sy_html_free(&page.html);
    return status;
}

static bool starts_tag(sy_slice text, const char *name) {
    size_t size = strlen(name) + 1;
    return text.size > size && text.data[0] == '<' &&
           sy_slice_starts(sy_slice_from(text, 1), name) &&
           (text.data[size] == '>' || sy_ascii_space(text.data[size]));
}

bool sy_page_sniff(sy_slice head) {
    static const char *const page_tags[] = {"!doctype html", "html", "head",  "body",
                                            "meta",          "link", "title", "script"};
    static const char *const body_tags[] = {"p",    "div",   "article", "section",
                                            "main", "h1",    "h2",      "header",
                                            "span", "style", "table",   "figure"};
    for (head = sy_slice_trim(head);
         sy_slice_starts(head, "<!--") || sy_slice_starts(head, "<?");) {
        const char *close = sy_slice_find(head, head.data[1] == '!' ? "-->" : ">");
        if (!close)
            return false;
        head = sy_slice_from(head, (size_t)(close - head.data) + (*close == '-' ? 3 : 1));
        head = sy_slice_trim(head);
    }
    for (size_t i = 0; i < SY_COUNT(page_tags); i++)
        if (starts_tag(head, page_tags[i]))
            return true;
    /* Markdown may open with a tag too, but seldom ends with one as well. */
    for (size_t i = 0; i < SY_COUNT(body_tags); i++)
        if (starts_tag(head, body_tags[i]))
            return sy_slice_ends(head, ">") || head.size > SY_SNIFF_BYTES / 2;
    return false;
}

sy_step sy_page_load(sy_input *input, sy_buffer *page) {
    sy_buffer bytes = {0};
    sy_stream_read(input->stream, (size_t)SY_MAX_RECORD_BYTES + 1, input->decoded ? page : &bytes);
    bool too_large = SY_MAX(bytes.size, page->size) > SY_MAX_RECORD_BYTES;
    uint64_t repaired = 0;
    if (!input->decoded && !too_large && !bytes.failed)
        repaired = sy_page_decode(sy_slice_of_buffer(&bytes), NULL, page);
    page->failed |= bytes.failed;
    sy_buffer_free(&bytes);
    if (too_large)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "the page is larger than the limit of %d MiB",
                             SY_MAX_RECORD_BYTES / SY_MIB);
    if (page->failed)
        return sy_input_out_of_memory(input);
    if (repaired)
        sy_input_notice(input, SAYSO_NOTICE_REPAIRED, 0,
                        "%llu bytes are not valid in the page's encoding, and were replaced",
                        (unsigned long long)repaired);
    return SY_STEP_ARTICLE;
}

sy_step sy_page_read_file(sy_input *input, sy_slice source, sy_record *record) {
    sayso_error error;
    bool cut_short = false;
    input->whole_file = true;
    if (sy_page_read(source, record, &cut_short, &error))
        return sy_input_fail(input, error.status, 0, "%s", error.message);
    if (!record->text.size && !record->text.failed)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "the page holds no article text; if a script fills it in, save it "
                             "from the browser as a complete page");
    if (cut_short)
        sy_input_notice(input, SAYSO_NOTICE_REPAIRED, 0,
                        "the page is cut short, so its article may be incomplete");
    return SY_STEP_ARTICLE;
}

static sy_step next_page(sy_input *input, void *state, sy_record *record) {
    bool *done = state;
    if (*done)
        return SY_STEP_END;
    *done = true;
    sy_buffer page = {0};
    sy_step step = sy_page_load(input, &page);
    if (step == SY_STEP_ARTICLE)
        step = sy_page_read_file(input, sy_slice_of_buffer(&page), record);
    sy_buffer_free(&page);
    return step;
}

const sy_format sy_format_html = {.name = "html",
                                  .sniff = sy_page_sniff,
                                  .raw = true,
                                  .state_size = sizeof(bool),
                                  .next = next_page};
