/* The list of formats, and telling which of them an input is in. */
#include "read/common/input.h"
#include "read/common/package.h"
#include "read/common/xml.h"
#include "read/records/csv_header.h"

enum { BINARY_PERCENT = 4 };

/* In the order in which they are tried. The last takes anything. */
static const sy_format *const formats[] = {
    &sy_format_docx,        &sy_format_odt,          &sy_format_xlsx,     &sy_format_pdf,
    &sy_format_rtf,         &sy_format_jsonl,        &sy_format_json,     &sy_format_warc,
    &sy_format_mhtml,       &sy_format_feed,         &sy_format_newsml,   &sy_format_nitf,
    &sy_format_factiva_xml, &sy_format_factiva_html, &sy_format_html,     &sy_format_captions,
    &sy_format_factiva,     &sy_format_csv,          &sy_format_proquest, &sy_format_nexis,
    &sy_format_markdown,    &sy_format_text};

static const char *const other_names[][2] = {
    {"txt|plain", "text"},         {"md", "markdown"}, {"ndjson", "jsonl"},
    {"ninjs|news-please", "json"}, {"tsv", "csv"},     {"factiva-rtf", "rtf"},
    {"vtt|webvtt|srt", "captions"}};

/* Files that people bring, and that cannot be read. */
static const char *const refusals[][2] = {
    {"\xD0\xCF\x11\xE0",
     "an old Office file (.doc, .xls) or an encrypted one, which is unreadable; "
     "save it as DOCX or XLSX without a password"},
    {"7z\xBC\xAF", "a 7-Zip archive, which is not read; unpack it, or use zip"},
    {"Rar!\x1A", "a RAR archive, which is not read; unpack it, or use zip"},
    {"PAR1\x15", "a Parquet table, which is not read; export it as CSV or JSON Lines"},
    {"SQLite format 3", "a database, not a file of articles; an archive is given with --db"},
    {"bplist0", "a Safari web archive, which is not read; save the page as HTML"},
    {"\x89PNG", "a picture, which is unreadable: it holds no text"},
    {"\xFF\xD8\xFF", "a picture, which is unreadable: it holds no text"}};

const char *sayso_input_format_name(uint32_t index) {
    return index < SY_COUNT(formats) ? formats[index]->name : NULL;
}

const sy_format *sy_format_named(const char *name) {
    for (size_t i = 0; i < SY_COUNT(other_names); i++)
        if (sy_slice_among(sy_slice_of(name), other_names[i][0]))
            name = other_names[i][1];
    for (size_t i = 0; i < SY_COUNT(formats); i++)
        if (sy_slice_is(sy_slice_of(name), formats[i]->name))
            return formats[i];
    return NULL;
}

/* A whole line of JSON is enough to go by, so a slow pipe need not fill the window first. */
static sy_slice read_head(sy_stream *stream) {
    for (;;) {
        sy_slice head = sy_stream_peek(stream, 1);
        head.size = SY_MIN(head.size, SY_SNIFF_BYTES);
        if (head.size == SY_SNIFF_BYTES ||
            (sy_slice_starts(head, "{\"") && memchr(head.data, '\n', head.size)) ||
            !sy_stream_widen(stream))
            return (sy_slice){stream->window.data, head.size};
    }
}

/* Records may hold a NUL here and there, and a story one that went astray. */
static bool is_binary(sy_slice head, bool story) {
    size_t controls = 0;
    head.size -= sy_slice_ends(head, "\x1A"); /* DOS marks the end of a file so */
    for (size_t i = 0; i < head.size; i++)
        controls += (unsigned char)head.data[i] < ' ' && !sy_ascii_space(head.data[i]) &&
                    head.data[i] != '\x1B';
    return controls * 100 > head.size * BINARY_PERCENT ||
           (story && controls > 1 && memchr(head.data, 0, head.size));
}

static sy_slice take_extension(sy_slice *name) {
    sy_slice extension = sy_slice_last(*name, '.');
    if (extension.size == name->size)
        return sy_slice_of(NULL);
    name->size -= extension.size + 1;
    return extension;
}

/* The name only settles what the content leaves open: a table or records, or a story. */
static const sy_format *by_extension(sy_slice name) {
    sy_slice extension = take_extension(&name);
    if (sy_slice_among(extension, "gz|zst|bz2|xz"))
        extension = take_extension(&name);
    static const char *const extensions[][2] = {
        {"md|markdown|mdown", "markdown"}, {"csv|tsv", "csv"}, {"jsonl|ndjson|json", "jsonl"}};
    for (size_t i = 0; i < SY_COUNT(extensions); i++)
        if (sy_slice_among(extension, extensions[i][0]))
            return sy_format_named(extensions[i][1]);
    return &sy_format_text;
}

static const sy_format *by_content(sy_input *input, sy_slice head) {
    const char *refusal = NULL;
    const sy_format *format = &sy_format_text;
    for (size_t i = 0; i < SY_COUNT(refusals); i++)
        if (sy_slice_starts(head, refusals[i][0]))
            refusal = refusals[i][1];
    for (size_t i = 0; !refusal && i < SY_COUNT(formats); i++)
        if ((format = formats[i])->sniff && format->sniff(head))
            break;
    bool story = format == &sy_format_text || format == &sy_format_markdown;
    if (!refusal && !format->raw && format != &sy_format_jsonl && is_binary(head, story))
        refusal = "binary data in no format that is read; if it is UTF-16 without a byte order "
                  "mark, pass --encoding utf-16le";
    if (!refusal && sy_slice_ends(sy_slice_of(input->name), ".gdoc"))
        refusal = "only a link to a Google document; download the document as DOCX";
    if (refusal) {
        sy_input_error(input, SAYSO_ERROR_INPUT, 0, "the file is %s", refusal);
        return NULL;
    }
    if (!format->raw && sy_slice_starts(sy_slice_trim(head), "<?xml")) {
        sy_slice root = sy_xml_root(head);
        sy_input_error(input, SAYSO_ERROR_INPUT, 0,
                       "the file is XML of a kind that is not read (its root is <%.*s>)",
                       (int)SY_MIN(root.size, 60), root.data);
        return NULL;
    }
    const sy_format *named = by_extension(sy_slice_of(input->name));
    if (story && input->field_names[SY_FIELD_TEXT] && sy_looks_like_table(head, input->field_names))
        return &sy_format_csv;
    return story && named != &sy_format_text ? named : format;
}

static sy_slice without_mark(sy_slice head) {
    sy_slice_take(&head, "\xEF\xBB\xBF");
    return head;
}

/* "nexis" and "factiva" name an export in any of the files that it comes in. */
static const sy_format *by_option(sy_input *input, sy_slice head) {
    const sy_format *format = sy_format_named(input->options->format);
    for (size_t i = 0;
         (format == &sy_format_nexis || format == &sy_format_factiva) && i < SY_COUNT(formats); i++)
        if (formats[i]->raw && formats[i]->sniff && formats[i]->sniff(head))
            return formats[i];
    return format;
}

const sy_format *sy_format_choose(sy_input *input) {
    if (input->package)
        return input->package->kind == SY_PACKAGE_ODT      ? &sy_format_odt
               : input->package->kind == SY_PACKAGE_SHEETS ? &sy_format_xlsx
                                                           : &sy_format_docx;
    const char *marked = sy_charset_of_mark(read_head(input->stream));
    sy_slice encoding = sy_slice_of(marked ? marked : input->options->encoding);
    bool wide = sy_slice_starts(encoding, "utf-16") || sy_slice_starts(encoding, "utf-32");
    if (wide && !sy_input_decode(input, NULL))
        goto out_of_memory;
    sy_slice head = read_head(input->stream);
    if (head.size < SY_SNIFF_BYTES && !sy_slice_trim(head).size)
        return NULL;
    const sy_format *format =
        (input->options->format ? by_option : by_content)(input, without_mark(head));
    if (!format || format->raw || sy_input_decode(input, NULL))
        return format;
out_of_memory:
    sy_input_error(input, SAYSO_ERROR_MEMORY, 0, "out of memory");
    return NULL;
}
