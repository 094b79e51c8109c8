/* The format "warc": a web crawl, read one record at a time. Each fetched page is an article. */
#include "read/web/message.h"
#include "read/web/page.h"
#include "read/web/page_file.h"
#include "read/web/payload.h"

typedef struct {
    sy_buffer head, page, scratch[2];
    uint64_t number; /* of the record being read, from 1 */
    bool lost;       /* after a damaged record, so the next one must be searched for */
} crawl;

#define skip_record(input, self, status, cause)                                                    \
    sy_input_skip((input), (status), 0, "record %llu: %s", (unsigned long long)(self)->number,     \
                  (cause))

static sy_step fail_cut_short(sy_input *input, const crawl *self) {
    return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is cut short in record %llu",
                         (unsigned long long)self->number);
}

static bool starts_record(sy_slice head) {
    return sy_slice_starts(head, "WARC/1.") || sy_slice_starts(head, "WARC/0.");
}

static sy_slice header(const crawl *self, const char *name) {
    sy_slice value = sy_message_header(sy_slice_of_buffer(&self->head), name);
    if (sy_slice_ends(value, ">") && sy_slice_take(&value, "<"))
        value.size--;
    return value;
}

/* Passes over the blank lines between records or, when lost, over every line up to a record. */
static void seek_record(crawl *self, sy_stream *stream) {
    for (sy_slice ahead; (ahead = sy_stream_peek(stream, strlen("WARC/1.0"))).size;) {
        if (starts_record(ahead) || (!self->lost && !sy_ascii_space(ahead.data[0])))
            break;
        const char *end = self->lost ? memchr(ahead.data, '\n', ahead.size) : ahead.data;
        sy_stream_skip(stream, end ? (size_t)(end - ahead.data) + 1 : ahead.size);
    }
    self->lost = false;
}

/* Looks for the end of a header in at most `limit` bytes, without reading past it. */
static bool peek_head(sy_stream *stream, uint64_t limit, sy_slice *head) {
    for (size_t size = 1024;; size *= 4) {
        sy_slice ahead = sy_stream_peek(stream, (size_t)SY_MIN(size, limit));
        ahead.size = (size_t)SY_MIN(ahead.size, limit);
        if (sy_message_head(&ahead, head))
            return true;
        if (ahead.size < size || size >= SY_MAX_HEADER_BYTES)
            return false;
    }
}

/* What follows "HTTP/1.1 ". */
static sy_slice status_of(sy_slice http) {
    const char *space = memchr(http.data, ' ', sy_slice_line_size(http));
    return sy_slice_trim(sy_slice_from(http, space ? (size_t)(space - http.data) : http.size));
}

static const char *reason_to_leave_out(sy_slice http, sy_slice type) {
    if (http.size && !sy_slice_starts(status_of(http), "200") &&
        !sy_slice_starts(status_of(http), "203"))
        return "redirects and error pages";
    return type.size && !sy_slice_find(type, "html") ? "files that are not web pages" : NULL;
}

static void keep_headers(const sy_input *input, sy_slice head, sy_slice http, sy_record *record) {
    for (uint32_t i = 0; i < input->options->keep_count; i++) {
        sy_slice value = sy_message_header(head, input->options->keep[i]);
        sy_input_keep(input, record, i,
                      value.size ? value : sy_message_header(http, input->options->keep[i]));
    }
}

/* SY_STEP_END stands for a record that is passed over, here and below. */
static sy_step read_page(crawl *self, sy_input *input, sy_slice http, sy_slice type,
                         sy_slice payload, sy_record *record) {
    sy_payload_status decoding = sy_payload_decode(http, &payload, self->scratch);
    if (decoding == SY_PAYLOAD_TOO_LARGE)
        return skip_record(input, self, SAYSO_ERROR_LIMIT, "the page inflates past the limit");
    if (decoding == SY_PAYLOAD_UNKNOWN)
        return skip_record(
            input, self, SAYSO_ERROR_INPUT,
            "the page is compressed with something other than gzip, deflate, Brotli or zstd");
    bool cut_short = decoding == SY_PAYLOAD_CUT || header(self, "WARC-Truncated").size ||
                     header(self, "WARC-Segment-Number").size;
    sy_buffer_truncate(&self->page, 0);
    uint64_t fault_line = sy_page_decode(input, payload, type, &self->page);
    if (self->page.failed || self->scratch[0].failed || self->scratch[1].failed)
        return sy_input_out_of_memory(input);
    sy_slice source = sy_slice_of_buffer(&self->page);
    sy_record_set(record, SY_FIELD_ID, header(self, "WARC-Record-ID"));
    sy_record_set(record, SY_FIELD_URL, header(self, "WARC-Target-URI"));
    if (type.size || sy_page_sniff(source)) {
        if (fault_line)
            return sy_input_skip(
                input, SAYSO_ERROR_INPUT, 0,
                "record %llu: line %llu of the page is not valid UTF-8, or not in the "
                "encoding that is named; name the right one, such as " SY_ENCODING_ADVICE,
                (unsigned long long)self->number, (unsigned long long)fault_line);
        sayso_error error;
        sy_page page;
        bool failed = sy_page_open(&page, source, &error) || sy_page_read(&page, record, &error);
        cut_short |= page.html.cut_short;
        sy_page_close(&page);
        if (failed)
            return skip_record(input, self, error.status, error.message);
    }
    if (record->text.size || record->text.failed) {
        keep_headers(input, sy_slice_of_buffer(&self->head), http, record);
        if (cut_short)
            sy_input_notice(input, SAYSO_NOTICE_REPAIRED, 0,
                            "record %llu: the page is cut short, so its article may be incomplete",
                            (unsigned long long)self->number);
        return SY_STEP_ARTICLE;
    }
    sy_record_clear(record);
    if (decoding == SY_PAYLOAD_CUT)
        return skip_record(input, self, SAYSO_ERROR_INPUT, "the page is damaged or cut short");
    sy_input_leave_out(input, "pages with no article text");
    return SY_STEP_END;
}

/* Passes over interim responses such as "103 Early Hints", and takes them off `*length`. */
static bool peek_response(sy_stream *stream, uint64_t *length, sy_slice *http) {
    while (sy_slice_starts(sy_stream_peek(stream, strlen("HTTP/")), "HTTP/") &&
           peek_head(stream, *length, http)) {
        if (!sy_slice_starts(status_of(*http), "1") || http->size == *length)
            return true;
        *length -= http->size;
        sy_stream_skip(stream, http->size);
    }
    *http = sy_slice_of("");
    return false;
}

/* Reads a fetched file, but leaves its last `*length` bytes in the stream. */
static sy_step read_fetched(crawl *self, sy_input *input, uint64_t *length, sy_record *record) {
    sy_slice http, type = header(self, "Content-Type");
    bool wrapped = peek_response(input->stream, length, &http);
    const char *reason =
        reason_to_leave_out(http, wrapped ? sy_message_header(http, "Content-Type") : type);
    if (reason) {
        sy_input_leave_out(input, reason);
        return SY_STEP_END;
    }
    if (*length > SY_MAX_RECORD_BYTES)
        return sy_input_skip(input, SAYSO_ERROR_LIMIT, 0,
                             "record %llu: the page is larger than the limit of %d MiB",
                             (unsigned long long)self->number, SY_MAX_RECORD_BYTES / SY_MIB);
    sy_slice block = sy_stream_peek(input->stream, (size_t)*length);
    if (block.size < *length)
        return SY_STEP_END;
    block.size = (size_t)*length;
    http.data = block.data;
    return read_page(self, input, http, wrapped ? sy_message_header(http, "Content-Type") : type,
                     sy_slice_from(block, http.size), record);
}

static sy_step read_record(crawl *self, sy_input *input, sy_record *record) {
    sy_stream *stream = input->stream;
    sy_slice head = sy_slice_of("");
    bool starts = starts_record(stream->window),
         whole = starts && peek_head(stream, UINT64_MAX, &head);
    if (!starts && self->number == 1)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "this is not a WARC file");
    if (!whole && stream->ended &&
        stream->window.size < (starts ? SY_MAX_HEADER_BYTES : strlen("WARC/1.0")))
        return fail_cut_short(input, self);
    sy_slice digits = sy_message_header(head, "Content-Length");
    uint64_t length = 0;
    if (!sy_slice_number(&digits, &length)) {
        self->lost = true;
        sy_stream_skip(stream, whole ? head.size : starts ? SY_MAX_HEADER_BYTES : 1);
        return skip_record(input, self, SAYSO_ERROR_INPUT, "its header is damaged");
    }
    sy_buffer_truncate(&self->head, 0);
    sy_stream_read(stream, head.size, &self->head);
    if (self->head.failed)
        return sy_input_out_of_memory(input);
    sy_slice kind = header(self, "WARC-Type");
    sy_step step = SY_STEP_END;
    if (sy_slice_among(kind, "response|resource"))
        step = read_fetched(self, input, &length, record);
    else if (sy_slice_is(kind, "revisit"))
        sy_input_leave_out(input, "repeat visits to a page");
    else if (!sy_slice_among(kind, "warcinfo|request|metadata")) /* the crawler's own notes */
        sy_input_leave_out(input, "records that are not fetched pages");
    return sy_stream_skip(stream, length) ? step : fail_cut_short(input, self);
}

static sy_step next_page(sy_input *input, void *state, sy_record *record) {
    crawl *self = state;
    sy_step step = SY_STEP_END;
    while (step == SY_STEP_END) {
        seek_record(self, input->stream);
        if (!input->stream->window.size)
            break;
        self->number++;
        step = read_record(self, input, record);
    }
    return step;
}

static void close_crawl(void *state) {
    crawl *self = state;
    sy_buffer_free(&self->head);
    sy_buffer_free(&self->page);
    sy_buffer_free(&self->scratch[0]);
    sy_buffer_free(&self->scratch[1]);
}

const sy_format sy_format_warc = {.name = "warc",
                                  .sniff = starts_record,
                                  .raw = true,
                                  .state_size = sizeof(crawl),
                                  .next = next_page,
                                  .close = close_crawl};
