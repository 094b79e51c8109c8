/* HTML fragments, the limits on HTML, and the web formats when memory runs out. */
#include <stdio.h>
#include <stdlib.h>

#include "read/io/limit.h"
#include "read/web/html.h"
#include "read/web/web.h"
#include "support.h"

static void assert_fragment(const char *html, const char *expected) {
    sy_buffer text = {0};
    assert_int_equal(sy_html_fragment_text(sy_slice_of(html), &text, NULL), SAYSO_OK);
    assert_string_equal(sy_buffer_string(&text), expected);
    sy_buffer_free(&text);
}

static void block_edges_break_and_inline_edges_do_not(void **state) {
    (void)state;
    assert_fragment("", "");
    assert_fragment("<p><b>T</b>he <i>ferry</i> <a href=x>sank</a>.</p>", "The ferry sank.");
    assert_fragment("one<div>two</div>three</p>four", "one\n\ntwo\n\nthree\n\nfour");
    assert_fragment("one<br>two<br> <br>three</br>four", "one\ntwo\n\nthree\nfour");
    assert_fragment("<pre>one\n two</pre><p>three\nfour", "one\ntwo\n\nthree four");
    assert_fragment("long<wbr>word <source>stays", "longword stays");
}

static void only_what_a_reader_sees_is_text(void **state) {
    (void)state;
    assert_fragment("<p title='a>b'>one<!-->two<!-- x --!>three<?x?><![endif]></p>", "onetwothree");
    assert_fragment("one<SCRIPT>'</p>'</SCRIPT >two<style/>three<script>four", "onetwothree");
    assert_fragment("<p>one<span hidden>two</span><del>three</del></p><p>four<a b='",
                    "one\n\nfour");
    assert_fragment("<div hidden>one</div>", "");
    assert_fragment("<div class=promo>one</div>", "one");
    assert_fragment("&#147;&alpha;&#x1F6A2;&#1;\x01&nonesuch;&#148;", "“α🚢&nonesuch;”");
}

static void a_start_tag_tells_whether_it_hides(void **state) {
    (void)state;
    static const char *const hiding[] = {"<s>", "<DEL cite=a>", "<span hidden>", "<script>",
                                         "<i style='display: none'>"};
    bool failed = false;
    for (size_t i = 0; i < SY_COUNT(hiding); i++)
        assert_true(sy_html_tag_hides(sy_slice_of(hiding[i]), &failed));
    assert_false(sy_html_tag_hides(sy_slice_of("<span title=hidden>"), &failed));
    assert_false(sy_html_tag_hides(sy_slice_of("<img hidden>"), &failed));
    assert_false(failed);
}

/* Each of these fails an assertion in Gumbo 0.10, or makes it write stray bytes. */
static void what_gumbo_cannot_take_never_reaches_it(void **state) {
    (void)state;
    assert_fragment("<table><svg><desc><![CDATA[a]]>b</desc></svg></table>word", "word");
    assert_fragment("<table><math><td><mi><select></table>word", "word");
    assert_fragment("<svg><select><foreignobject><select><select></svg>word", "word");
    assert_fragment("&#3000000129;", "?");
}

static sayso_status read_repeated(const char *start, const char *piece, size_t count,
                                  const char *end) {
    sy_buffer html = {0}, text = {0};
    sy_buffer_add_string(&html, start);
    for (size_t i = 0; i < count; i++)
        sy_buffer_add_string(&html, piece);
    sy_buffer_add_string(&html, end);
    sayso_status status = sy_html_fragment_text(sy_slice_of_buffer(&html), &text, NULL);
    assert_string_equal(sy_buffer_string(&text), status ? "" : "word");
    sy_buffer_free(&html);
    sy_buffer_free(&text);
    return status;
}

static void limits_hold_on_each_side(void **state) {
    (void)state;
    /* <html> and <body> are two of the levels. */
    assert_int_equal(read_repeated("", "<div>", SY_MAX_HTML_DEPTH - 2, "word"), SAYSO_OK);
    assert_int_equal(read_repeated("", "<div>", SY_MAX_HTML_DEPTH - 1, "word"), SAYSO_ERROR_LIMIT);
    assert_int_equal(read_repeated("", "<body>", SY_MAX_HTML_TAGS, "word"), SAYSO_OK);
    assert_int_equal(read_repeated("", "<body>", SY_MAX_HTML_TAGS + 1, "word"), SAYSO_ERROR_LIMIT);
    const char *spaces = "&#9;&#9;&#9;&#9;&#9;&#9;&#9;&#9;";
    size_t most = (size_t)SY_MAX_MARKUP_MIB * SY_MIB / strlen(spaces);
    assert_int_equal(read_repeated("", spaces, most - 1, "word"), SAYSO_OK);
    assert_int_equal(read_repeated("", spaces, most, "word"), SAYSO_ERROR_LIMIT);
    assert_int_equal(read_repeated("", "<p><font>", 4 * SY_MAX_HTML_DEPTH, "word"), SAYSO_OK);
    assert_int_equal(read_repeated("", "<ul><li><p>", 100000, ""), SAYSO_ERROR_LIMIT);
    assert_int_equal(read_repeated("<p", " a=1 class=b", 100000, ">word"), SAYSO_OK);
    assert_int_equal(read_repeated("<p class='", "é", SY_MAX_ATTRIBUTE_BYTES, "'>word"), SAYSO_OK);
}

/* Every paragraph opens the unclosed elements again. */
static void markup_that_multiplies_is_refused(void **state) {
    (void)state;
    sy_buffer unclosed = {0};
    for (int i = 0; i < 400; i++)
        sy_buffer_format(&unclosed, "%s<b id=%d>", i ? "" : "<p>", i);
    assert_int_equal(read_repeated(unclosed.data, "<p>a", 1000, ""), SAYSO_ERROR_LIMIT);
    sy_buffer_free(&unclosed);
}

/* Reads a file into `texts`. False when it gave an error, which must be for want of memory. */
static bool read_texts(const char *path, char *texts, size_t room) {
    sayso_reader *reader = NULL;
    sayso_status status = sayso_reader_open(path, NULL, &reader, NULL);
    size_t size = 0;
    for (const sayso_article *article = NULL;
         !status && !(status = sayso_reader_next(reader, &article, NULL)) && article;) {
        size += (size_t)snprintf(texts + size, room - size, "%s|%u|%.*s|",
                                 article->title ? article->title : "", article->author_count,
                                 (int)article->text_size, article->text);
        assert_true(size < room);
    }
    sayso_reader_free(reader);
    assert_true(status == SAYSO_OK || status == SAYSO_ERROR_MEMORY);
    return !status;
}

static void a_failed_allocation_is_an_error_and_never_a_wrong_text(void **state) {
    (void)state;
    static const char *const paths[] = {
        "tests/fixtures/web/page.html",          "tests/fixtures/web/rss.xml",
        "tests/fixtures/web/atom.xml",           "tests/fixtures/web/wordpress.xml",
        "tests/fixtures/web/newsml.xml",         "tests/fixtures/web/factiva.xml",
        "tests/fixtures/web/factiva-plain.html", "fuzz/seeds/warc/crawl.warc",
        "fuzz/seeds/warc/packed.warc",           "fuzz/seeds/mhtml/page.mhtml"};
    for (size_t i = 0; i < SY_COUNT(paths); i++) {
        char expected[2048] = "";
        assert_true(read_texts(paths[i], expected, sizeof expected));
        for (long allowed = 0, failed = true; failed; allowed++) {
            char texts[sizeof expected] = "";
            fail_allocation_after(allowed);
            bool read = read_texts(paths[i], texts, sizeof texts);
            failed = allocation_failed();
            if (read)
                assert_string_equal(texts, expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(block_edges_break_and_inline_edges_do_not),
        cmocka_unit_test(only_what_a_reader_sees_is_text),
        cmocka_unit_test(a_start_tag_tells_whether_it_hides),
        cmocka_unit_test(what_gumbo_cannot_take_never_reaches_it),
        cmocka_unit_test(markup_that_multiplies_is_refused),
        cmocka_unit_test(limits_hold_on_each_side),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_never_a_wrong_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
