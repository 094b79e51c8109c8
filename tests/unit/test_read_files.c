/* What holds for every format: encodings, containers, cuts, limits and failed allocations. */
#include <archive.h>
#include <archive_entry.h>

#include "base/arena.h"
#include "read/io/charset.h"
#include "read/io/inflate.h"
#include "read/io/limit.h"
#include "reading.h"

#define FIXTURES "tests/fixtures/drafts/"

static const sayso_read_options plain = {0};

static void encodings(void **state) {
    (void)state;
    const sayso_read_options western = {.encoding = "windows-1252"};
    assert_reads("\xEF\xBB\xBF“é”", "[|“é”]");
    assert_reads("\xFF\xFE\x1C\x20\xE9\0\r\0\n\0a\0", "[|“é\na]");
    assert_reads("\xFF\xFE\0\0\xE9\0\0\0", "[|é]");
    assert_reads_with(BYTES("\0{\0\"\0t\0e\0x\0t\0\"\0:\0\"\0\xE9\0\"\0}"),
                      (sayso_read_options){.encoding = "utf-16be"}, "[|é]");
    assert_reads_with(BYTES("\xD2\x8E\xD3"), (sayso_read_options){.encoding = "macroman"},
                      "[|“é”]");
    assert_reads_with(BYTES("\x93 CAF\xC9\x94"), western, "[|“ CAFÉ”]");
    assert_reads_with(BYTES("\xEF\xBB\xBFé"), western, "[|é]");
    assert_reads_with(BYTES("H\xE0"), (sayso_read_options){.encoding = "windows-1258"}, "[|Hà]");
    assert_reads("", "?in: the file is empty");
    assert_reads("\xEF\xBB\xBF \r\n", "?in: the file is empty");
}

static void an_undecodable_byte_costs_its_file_or_record(void **state) {
    (void)state;
    assert_reads("Lin Guǒ\r\nsaid\r\nso. \xE9", "!in:3: *UTF-8*--encoding windows-1252*");
    assert_reads("# Ferry\n\nCut \xE2\x80", "!in:3: *--encoding windows-1252*");
    assert_reads("\xED\xA0\x80", "!in:1: *--encoding windows-1252*");
    assert_reads("\xF4\x90\x80\x80", "!in:1: *--encoding windows-1252*");
    assert_reads("{\"text\":\"é\"}\n{\"text\":\"b\",\n\"title\":\"\xE9\"}\n{\"text\":\"c\"}",
                 "[|é]\n!in:3: *--encoding windows-1252*\n[|c]");
    assert_reads("title,text\n,é\n,\"b\n\x93\"\n\xE9,c\n,d\n",
                 "[|é]\n!in:4: *--encoding*\n!in:5: *--encoding*\n[|d]");
    assert_reads("<rss><channel>\n<item><description>\xE9</description></item></channel></rss>",
                 "!in:2: *--encoding windows-1252*");
    assert_reads("\xFF\xFE"
                 "a\0\n\0\0\xD8"
                 "b\0",
                 "!in:2: *byte order mark*");
    assert_reads_with(BYTES("a\n\x81"), (sayso_read_options){.encoding = "cp1252"},
                      "!in:2: the bytes are not valid cp1252; pass another --encoding");
}

static void binary_files_are_refused(void **state) {
    (void)state;
    assert_reads("\1\2\3\4\5\6", "!in: the file is binary data*");
    assert_reads("MZ\3", "!in: the file is binary data*");
    assert_reads("A long run of letters as programs have them,\0 and more of the same kind.\0",
                 "!in: the file is binary data*");
    assert_reads("O\0n\0e\0", "!in: *--encoding utf-16le");
    assert_reads("One stray byte\0 is no sign of it.", "[|One stray byte<NUL> is no sign of it.]");
    assert_reads("One.\x1A", "[|One.]");
}

static size_t pull_one_byte(sy_stream *stream, char *into, size_t room) {
    sy_slice *rest = stream->source;
    if (!rest->size || !room)
        return 0;
    *into = rest->data[0];
    *rest = sy_slice_from(*rest, 1);
    return 1;
}

static void a_slow_pipe_splits_no_character_or_line_ending(void **state) {
    (void)state;
    sy_slice bytes = BYTES("The ferry “é😀”\r\nnext\rlast \xE9"), line;
    sy_stream source = {.window = {"", 0}, .pull = pull_one_byte, .source = &bytes}, decoded;
    uint64_t fault_line = 0;
    assert_true(sy_charset_open(&decoded, &source, NULL, &fault_line));
    static const char *const lines[] = {"The ferry “é😀”", "next", "last \xFF"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(sy_stream_line(&decoded, 100, &line),
                         i < 2 ? SY_LINE_WHOLE : SY_LINE_LAST);
        assert_true(sy_slice_is(line, lines[i]));
    }
    assert_int_equal(fault_line, 3);
    sy_stream_close(&decoded);
    sy_stream_close(&source);
}

static sy_buffer filtered(const char *filter, sy_slice bytes) {
    sy_buffer out = {0};
    assert_true(sy_buffer_reserve(&out, bytes.size + 1024));
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_set_format_raw(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    assert_int_equal(archive_write_add_filter_by_name(archive, filter), ARCHIVE_OK);
    archive_write_open_memory(archive, out.data, out.capacity, &out.size);
    archive_write_header(archive, entry);
    archive_write_data(archive, bytes.data, bytes.size);
    archive_entry_free(entry);
    archive_write_free(archive);
    return out;
}

static sy_buffer zstd_of(sy_slice bytes) { return filtered("zstd", bytes); }

static sy_buffer joined(sy_buffer first, sy_buffer second) {
    sy_buffer_add(&first, second.data, second.size);
    sy_buffer_free(&second);
    return first;
}

static sy_buffer wrapped(sy_buffer (*wrap)(sy_slice), sy_buffer inner) {
    sy_buffer outer = wrap(sy_slice_of_buffer(&inner));
    sy_buffer_free(&inner);
    return outer;
}

static sy_buffer zip_of(sy_slice bytes) {
    return bundled("zip", (member[]){{"__MACOSX/._a", BYTES("\1")},
                                     {"a", bytes},
                                     {"b.png", BYTES("\1")},
                                     {"c", BYTES("c")},
                                     {0}});
}

static sy_buffer tar_of(sy_slice bytes) {
    return bundled(
        "ustar",
        (member[]){{"./a", bytes}, {"bad\x1B", BYTES("\1\2\3\4")}, {"d", BYTES("d")}, {0}});
}

static void containers(void **state) {
    (void)state;
    assert_file_reads(
        joined(gzipped(BYTES("{\"text\":\"a\"}\n{\"te")), gzipped(BYTES("xt\":\"b\"}"))),
        "[|a]\n[|b]");
    assert_file_reads(joined(zstd_of(BYTES("a")), zstd_of(BYTES("b"))), "[|ab]");
    assert_file_reads(joined(gzipped(BYTES("{\"text\":\"a\"}\n")), repeated("junk", "", 0, "")),
                      "[|a]\n!in: the gzip data is damaged*");
    assert_file_reads(
        wrapped(
            zstd_of,
            wrapped(tar_of, wrapped(zip_of, wrapped(gzipped, word_file("<w:p><w:t>a</w:t></w:p>",
                                                                       NULL, NULL))))),
        "[|a]\n[|c]\n!in/bad?: the file is binary data*\n[|d]\n?in: left out 2 files: hidden*");
    assert_file_reads(wrapped(zstd_of, zstd_of(BYTES("a"))), "[|a]");
    assert_file_reads(filtered("xz", BYTES("a")), "[|a]");
    assert_file_reads(filtered("bzip2", BYTES("a")), "[|a]");
}

static void damage_in_a_container_is_told(void **state) {
    (void)state;
    sy_buffer file = gzipped(BYTES("One two three."));
    file.data[file.size - 5] ^= 1;
    assert_file_reads(file, "!in: the gzip data is damaged*");
    file =
        bundled("ustar", (member[]){{"a", BYTES("a")}, {"b", BYTES("b")}, {"c", BYTES("c")}, {0}});
    file.data[1024] ^= 1;
    assert_file_reads(file, "[|a]\n!in: a file in the tar has a damaged header*\n[|c]");
}

static void zip_names_are_cp437_or_utf8(void **state) {
    (void)state;
    assert_file_reads(
        bundled("zip", (member[]){{"Ren\x82", BYTES("\1")}, {"Renè", BYTES("\1")}, {0}}),
        "!in/René: *\n!in/Renè: *");
}

static void ids_come_from_file_and_position(void **state) {
    (void)state;
    sy_buffer file = zip_of(BYTES("{\"text\":\"a\"}\n{}\n\n{\"text\":\"b\"}"));
    sayso_reader *reader;
    const sayso_article *article;
    assert_int_equal(
        sayso_reader_open_memory(file.data, file.size, "x\xFF.zip", NULL, &reader, NULL), SAYSO_OK);
    static const char *const ids[] = {"x%FF.zip/a#1", NULL, "x%FF.zip/a#3", "x%FF.zip/c"};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(sayso_reader_next(reader, &article, NULL),
                         ids[i] ? SAYSO_OK : SAYSO_ERROR_INPUT);
        if (ids[i])
            assert_string_equal(article->id, ids[i]);
    }
    for (int i = 0; i < 2; i++)
        assert_true(!sayso_reader_next(reader, &article, NULL) && !article);
    const sayso_read_counts *counts = sayso_reader_counts(reader);
    assert_true(counts->articles == 3 && counts->skipped == 1 && counts->bytes_read == file.size);
    sayso_reader_free(reader);
    sy_buffer_free(&file);
}

/* Wherever it is cut, the file gives the first of its articles, whole, and an error. */
static void assert_every_cut_is_told(sy_buffer file, size_t first_cut, size_t spare_tail,
                                     size_t step) {
    sy_buffer whole = {0}, cut = {0};
    transcribe(sy_slice_of_buffer(&file), plain, &whole);
    for (size_t size = first_cut; size + spare_tail < file.size; size += step) {
        sy_buffer_truncate(&cut, 0);
        transcribe((sy_slice){file.data, size}, plain, &cut);
        const char *error = strchr(sy_buffer_string(&cut), '!');
        if (!error || strncmp(cut.data, whole.data, (size_t)(error - cut.data)) ||
            strstr(cut.data, "SECRET"))
            fail_msg("cut at %zu of %zu: %s", size, file.size, sy_buffer_string(&cut));
    }
    sy_buffer_free(&whole);
    sy_buffer_free(&cut);
    sy_buffer_free(&file);
}

static sy_buffer two_files(const char *format) {
    return bundled(format, (member[]){{"a", BYTES("One two three.")},
                                      {"b", BYTES("id,text\n1,Four five.\n2,Six.\n")},
                                      {0}});
}

static void a_cut_is_always_told(void **state) {
    (void)state;
    const sy_slice lines = BYTES("{\"text\":\"One two.\"}\n{\"text\":\"Three four.\"}\n");
    assert_every_cut_is_told(gzipped(lines), 2, 0, 1);
    assert_every_cut_is_told(gzipped(BYTES("id,text\n1,One two.\n2,Three four.\n")), 2, 0, 1);
    assert_every_cut_is_told(zstd_of(lines), 4, 0, 1);
    assert_every_cut_is_told(filtered("xz", lines), 6, 0, 5);
    assert_every_cut_is_told(filtered("bzip2", lines), 14, 0, 5);
    assert_every_cut_is_told(repeated("[", "{\"text\":\"One.\"},", 3, "{\"text\":\"Two.\"}]"), 3, 0,
                             1);
    assert_every_cut_is_told(two_files("zip"), 4, 0, 3);
    assert_every_cut_is_told(two_files("ustar"), 512, 1024, 4);
    assert_every_cut_is_told(wrapped(gzipped, two_files("ustar")), 2, 0, 1);
    assert_every_cut_is_told(file_contents(FIXTURES "revised.docx"), 4, 0, 97);
    assert_every_cut_is_told(file_contents(FIXTURES "revised.odt"), 4, 0, 197);
    assert_every_cut_is_told(file_contents(FIXTURES "revised.rtf"), 6, 2, 37);
}

static void limit_on_an_article(void **state) {
    (void)state;
    for (size_t extra = 0; extra < 2; extra++) {
        sy_buffer file = repeated("{\"text\":\"", "a", SY_MAX_ARTICLE_BYTES + extra, "\"}");
        sayso_reader *reader;
        const sayso_article *article;
        assert_int_equal(sayso_reader_open_memory(file.data, file.size, NULL, NULL, &reader, NULL),
                         SAYSO_OK);
        assert_int_equal(sayso_reader_next(reader, &article, NULL),
                         extra ? SAYSO_ERROR_LIMIT : SAYSO_OK);
        sayso_reader_free(reader);
        sy_buffer_free(&file);
    }
}

static void limits_on_containers(void **state) {
    (void)state;
    for (int extra = 0; extra < 2; extra++) {
        sy_buffer file = repeated("a", "", 0, "");
        for (int i = 0; i < SY_MAX_CONTAINER_DEPTH + extra; i++)
            file = wrapped(gzipped, file);
        assert_file_reads(file, extra ? "!in: *nested deeper than the limit of 8" : "[|a]");
    }
    const size_t barren = (size_t)SY_MAX_BARREN_MIB * SY_MIB;
    sayso_error error;
    sy_budget budget = {.stored = 10};
    assert_true(sy_budget_spend(&budget, barren + 10 * SY_MAX_INFLATION, &error));
    assert_false(sy_budget_spend(&budget, 1, &error) || sy_budget_exhausted(&budget));
    int rounds = 0;
    for (budget = (sy_budget){0}; sy_budget_spend(&budget, barren, &error);
         sy_budget_renew(&budget))
        rounds++;
    assert_int_equal(rounds, SY_MAX_INFLATED_MIB / SY_MAX_BARREN_MIB);
    assert_true(sy_budget_exhausted(&budget));
}

static void allocations_may_fail(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{\"text\":\"a\\n\",\"authors\":[\"b\"],\"date\":\"3/4/24\"}\n{\"body_html\":\"<p>c</"
        "p>\",\"date\":\"3/14/24\"}",
        "title,date,text\nT,3/4/24,\"a\xE9\"\n",
        "a <!-- sayso-ignore no-reply --> b",
        "WEBVTT\n\n00:01.0 --> 00:02.0\n<v A>b\n\n00:02.0 --> 00:03.0\nc",
        "# a ~~SECRET~~[^1] <s>SECRET</s>\n\n[^1]: SECRET",
        "{\"uri\":\"u\",\"version\":1,\"body\":\"SECRET\"}{\"uri\":\"u\",\"version\":2,\"body\":"
        "\"a\"}",
        "---\ntitle: T\n---\n*a* <!-- sayso-ignore no-reply --> [b](c)\n\n<p>d</p>",
        "T\nPost\nJuly 2, 2019\nLength: 3 words\nByline: A B\nBody\nTwo.\nEnd of Document\n",
        "____________________________________________________________\nT\n\nFull text: "
        "a\n\nDatabase: b\n"};
    for (size_t i = 0; i < SY_COUNT(texts); i++)
        assert_survives_failures(repeated(texts[i], "", 0, ""));
    assert_survives_failures(
        wrapped(zstd_of, wrapped(tar_of, wrapped(zip_of, gzipped(BYTES("a"))))));
    assert_survives_failures(file_contents(FIXTURES "revised.docx"));
    assert_survives_failures(file_contents(FIXTURES "revised.odt"));
    assert_survives_failures(file_contents(FIXTURES "revised.rtf"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings),
        cmocka_unit_test(an_undecodable_byte_costs_its_file_or_record),
        cmocka_unit_test(binary_files_are_refused),
        cmocka_unit_test(damage_in_a_container_is_told),
        cmocka_unit_test(zip_names_are_cp437_or_utf8),
        cmocka_unit_test(a_slow_pipe_splits_no_character_or_line_ending),
        cmocka_unit_test(containers),
        cmocka_unit_test(ids_come_from_file_and_position),
        cmocka_unit_test(a_cut_is_always_told),
        cmocka_unit_test(limit_on_an_article),
        cmocka_unit_test(limits_on_containers),
        cmocka_unit_test(allocations_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
