#define ZLIB_CONST
#include "reading.h"

#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>
#include <stdio.h>
#include <zlib.h>

static void note(void *out, const sayso_notice *notice) {
    sy_buffer_format(out, "?%s\n", notice->message);
}

static void add_field(sy_buffer *out, const char *name, const char *value) {
    if (value)
        sy_buffer_format(out, "%s=%s ", name, value);
}

static void add_article(sy_buffer *out, const sayso_article *article) {
    sy_buffer_add_byte(out, '[');
    add_field(out, "id", strncmp(article->id, "in", 2) ? article->id : NULL);
    add_field(out, "title", article->title);
    add_field(out, "date", article->date);
    add_field(out, "outlet", article->outlet);
    add_field(out, "section", article->section);
    add_field(out, "url", article->url);
    for (uint32_t i = 0; i < article->author_count; i++)
        add_field(out, "by", article->authors[i]);
    for (uint32_t i = 0; i < article->extra_count; i++)
        sy_buffer_format(out, "+%s=%s ", article->extra[i].name,
                         article->extra[i].value ? article->extra[i].value : "NULL");
    for (uint32_t i = 0; i < article->waiver_count; i++)
        sy_buffer_format(out, "%s@%u ", article->waivers[i].rule, article->waivers[i].byte_offset);
    sy_buffer_add_byte(out, '|');
    for (size_t i = 0; i < article->text_size; i++)
        sy_buffer_add(out, article->text[i] ? article->text + i : "<NUL>",
                      article->text[i] ? 1 : 5);
    sy_buffer_add_string(out, "]\n");
}

void transcribe(sy_slice bytes, sayso_read_options options, sy_buffer *out) {
    sayso_reader *reader;
    sayso_error error;
    options.on_notice = note;
    options.context = out;
    if (sayso_reader_open_memory(bytes.data, bytes.size, "in", &options, &reader, &error)) {
        sy_buffer_format(out, "!%s\n", error.message);
        return;
    }
    for (const sayso_article *article;;) {
        if (sayso_reader_next(reader, &article, &error))
            sy_buffer_format(out, "!%s\n", error.message);
        else if (article)
            add_article(out, article);
        else
            break;
    }
    sayso_reader_free(reader);
}

static bool line_matches(sy_slice line, sy_slice pattern) {
    sy_buffer text = {0}, glob = {0};
    sy_buffer_add(&text, line.data, line.size);
    for (size_t i = 0; i < pattern.size; i++) {
        sy_buffer_add_string(&glob, strchr("[?\\", pattern.data[i]) ? "\\" : "");
        sy_buffer_add_byte(&glob, pattern.data[i]);
    }
    bool matches = !fnmatch(sy_buffer_string(&glob), sy_buffer_string(&text), 0);
    sy_buffer_free(&text);
    sy_buffer_free(&glob);
    return matches;
}

void assert_reads_with(sy_slice bytes, sayso_read_options options, const char *expected) {
    sy_buffer out = {0};
    transcribe(bytes, options, &out);
    sy_slice lines = sy_slice_of_buffer(&out), patterns = sy_slice_of(expected), line, pattern;
    bool same = true;
    while (same && sy_slice_line(&patterns, &pattern))
        same = sy_slice_line(&lines, &line) && line_matches(line, pattern);
    same = same && !lines.size;
    if (!same)
        fprintf(stderr, "expected:\n%s\nread:\n%.3000s", expected, sy_buffer_string(&out));
    sy_buffer_free(&out);
    assert_true(same);
}

void assert_file_reads(sy_buffer file, const char *expected) {
    assert_reads_with(sy_slice_of_buffer(&file), (sayso_read_options){0}, expected);
    sy_buffer_free(&file);
}

void assert_survives_failures(sy_buffer file) {
    sy_buffer whole = {0}, out = {0};
    transcribe(sy_slice_of_buffer(&file), (sayso_read_options){0}, &whole);
    assert_true(sy_buffer_reserve(&out, 64 * 1024));
    for (long count = 0;; count += 1 + count / 64) {
        sy_buffer_truncate(&out, 0);
        fail_allocation_after(count);
        transcribe(sy_slice_of_buffer(&file), (sayso_read_options){0}, &out);
        if (!allocation_failed())
            break;
        if (strstr(out.data, "SECRET") ||
            (!strstr(out.data, "out of memory") && strcmp(out.data, whole.data)))
            fail_msg("allocation %ld: %s", count, out.data);
    }
    sy_buffer_free(&whole);
    sy_buffer_free(&out);
    sy_buffer_free(&file);
}

sy_buffer file_contents(const char *path) {
    sy_buffer contents = {0};
    char piece[4096];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t size; (size = fread(piece, 1, sizeof piece, file));)
        sy_buffer_add(&contents, piece, size);
    fclose(file);
    return contents;
}

sy_buffer repeated(const char *before, const char *unit, size_t count, const char *after) {
    sy_buffer text = {0};
    size_t size = strlen(unit) * count;
    sy_buffer_add_string(&text, before);
    size_t start = text.size;
    assert_true(sy_buffer_reserve(&text, size));
    sy_buffer_add_string(&text, count ? unit : "");
    for (size_t done; (done = text.size - start) < size;)
        sy_buffer_add(&text, text.data + start, done < size - done ? done : size - done);
    sy_buffer_add_string(&text, after);
    return text;
}

sy_buffer gzipped(sy_slice bytes) {
    sy_buffer out = {0};
    z_stream stream = {.next_in = (const Bytef *)bytes.data, .avail_in = (uInt)bytes.size};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, 15 + 16, 8, Z_DEFAULT_STRATEGY), Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, bytes.size);
    assert_true(sy_buffer_reserve(&out, stream.avail_out));
    stream.next_out = (Bytef *)out.data;
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    out.size = stream.total_out;
    deflateEnd(&stream);
    return out;
}

static la_ssize_t collect(struct archive *archive, void *out, const void *bytes, size_t size) {
    (void)archive;
    sy_buffer_add(out, bytes, size);
    return (la_ssize_t)size;
}

sy_buffer bundled(const char *format, const member *members) {
    sy_buffer out = {0};
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_set_format_by_name(archive, format), ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(archive, 1);
    assert_int_equal(archive_write_open(archive, &out, NULL, collect, NULL), ARCHIVE_OK);
    for (; members->path; members++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members->path);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)members->bytes.size);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        archive_write_data(archive, members->bytes.data, members->bytes.size);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return out;
}

sy_buffer word_file(const char *body, const char *styles, const char *comments) {
    sy_buffer parts[] = {repeated("<w:styles>", styles ? styles : "", 1, "</w:styles>"),
                         repeated("<w:comments>", comments ? comments : "", 1, "</w:comments>"),
                         repeated("<w:document><w:body>", body, 1, "</w:body></w:document>")};
    sy_buffer file = bundled("zip", (member[]){{"word/styles.xml", sy_slice_of_buffer(&parts[0])},
                                               {"word/comments.xml", sy_slice_of_buffer(&parts[1])},
                                               {"word/document.xml", sy_slice_of_buffer(&parts[2])},
                                               {0}});
    for (int i = 0; i < 3; i++)
        sy_buffer_free(&parts[i]);
    return file;
}
