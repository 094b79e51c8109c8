/* Feeds bytes to the reader as one input format, and checks each article that comes out. */
#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "base/utf8.h"
#include "read/drafts/poppler.h"
#include "targets.h"

enum { ZIP_OVERHEAD_BYTES = 16 * 1024 };

/* Takes the place of the library's function, so that no program is started: the input of the
 * target "pdf" is what pdftotext and pdftoppm would have printed, with a form feed between. */
sayso_status sy_poppler_open(sy_stream *stream, sy_poppler_output output, sy_slice pdf,
                             sayso_error *error) {
    (void)error;
    const char *feed = memchr(pdf.data, '\f', pdf.size);
    sy_slice words = {pdf.data, feed ? (size_t)(feed - pdf.data) : pdf.size};
    sy_stream_of_memory(stream, output == SY_POPPLER_WORDS
                                    ? words
                                    : sy_slice_from(pdf, words.size + (feed != NULL)));
    return SAYSO_OK;
}

static void require_text(const char *string) {
    REQUIRE(!string || sy_utf8_valid_size(string, strlen(string)) == strlen(string));
}

static void check_article(const sayso_article *article) {
    REQUIRE(article->id && article->file);
    REQUIRE(sy_utf8_valid_size(article->text, article->text_size) == article->text_size);
    const char *fields[] = {article->id,  article->title,   article->outlet,
                            article->url, article->section, article->date};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        require_text(fields[i]);
    for (uint32_t i = 0; i < article->author_count; i++)
        require_text(article->authors[i]);
    for (uint32_t i = 0; i < article->extra_count; i++)
        require_text(article->extra[i].value);
    for (uint32_t i = 0; i < article->anchor_count; i++) {
        REQUIRE(article->anchors[i].byte_offset <= article->text_size);
        REQUIRE(!i || article->anchors[i - 1].byte_offset <= article->anchors[i].byte_offset);
    }
    for (uint32_t i = 0; i < article->waiver_count; i++)
        REQUIRE(article->waivers[i].byte_offset <= article->text_size);
}

static bool read_all(const char *format, const char *bytes, size_t size) {
    static const char *const keep[] = {"date"};
    /* A table without the column is refused, so only some inputs are asked for it. */
    sayso_read_options options = {.format = format, .keep = keep, .keep_count = size % 4 == 3};
    sayso_reader *reader = NULL;
    sayso_error error;
    REQUIRE(sayso_reader_open_memory(bytes, size, "input", &options, &reader, &error) == SAYSO_OK);
    for (const sayso_article *article;;) {
        if (sayso_reader_next(reader, &article, &error))
            REQUIRE(error.message[0] && error.status != SAYSO_ERROR_MEMORY);
        else if (article)
            check_article(article);
        else
            break;
    }
    bool any = sayso_reader_counts(reader)->articles;
    sayso_reader_free(reader);
    return any;
}

static void add_member(struct archive *zip, const char *name, const char *bytes, size_t size) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)size);
    REQUIRE(archive_write_header(zip, entry) == ARCHIVE_OK);
    REQUIRE(!size || archive_write_data(zip, bytes, size) == (la_ssize_t)size);
    archive_entry_free(entry);
}

char *fuzz_zip(const char *const *paths, const char *bytes, size_t *size) {
    const char *end = bytes + *size;
    size_t room = *size + ZIP_OVERHEAD_BYTES;
    char *file = malloc(room);
    struct archive *zip = archive_write_new();
    REQUIRE(file && zip);
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_open_memory(zip, file, room, size);
    for (; *paths && bytes < end; paths++) {
        const char *feed = memchr(bytes, '\f', (size_t)(end - bytes));
        add_member(zip, *paths, bytes, (size_t)((feed ? feed : end) - bytes));
        bytes = feed ? feed + 1 : end;
    }
    REQUIRE(archive_write_free(zip) == ARCHIVE_OK);
    return file;
}

static bool read_zipped(const char *const *paths, const char *bytes, size_t size) {
    char *file = fuzz_zip(paths, bytes, &size);
    bool any = read_all(NULL, file, size);
    free(file);
    return any;
}

bool fuzz_format(const char *format, const char *bytes, size_t size) {
    static const struct {
        const char *format, *paths[6];
    } packages[] = {{"docx", {"word/document.xml", "word/styles.xml", "word/comments.xml"}},
                    {"odt", {"content.xml", "styles.xml"}},
                    {"xlsx",
                     {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml",
                      "xl/strings.xml", "xl/sheet.xml"}}};
    for (size_t i = 0; format && i < sizeof packages / sizeof *packages; i++)
        if (!strcmp(format, packages[i].format))
            return read_zipped(packages[i].paths, bytes, size);
    return read_all(format, bytes, size);
}
