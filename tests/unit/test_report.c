/* The HTML report, on results written out here so that no model is involved. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "report/html.h"
#include "support.h"

static const char text[] = "It is <safe>, Ruiz said.\n\nIt sank\0, a man said. Ruiz hopes not.";

#define SPANS(...)                                                                                 \
    { (const sayso_span[]){__VA_ARGS__}, 1 }

static const sayso_source sources[] = {
    {.name = "Ana <b>Ruiz</b>", .role = "<i>director</i>"},
    {.name = "a 'man'", .kind = SAYSO_KIND_ANONYMOUS, .anonymity_reason = "fear & <doubt>"}};

static const sayso_statement statements[] = {
    {SPANS({14, 18}), SPANS({19, 23}), SPANS({0, 12}), 0, SAYSO_NONE, .confidence = 1,
     .within = SAYSO_NONE},
    {SPANS({36, 41}), SPANS({42, 46}), SPANS({26, 34}), 1, 0, .stance = SAYSO_STANCE_DENIES,
     .within = SAYSO_NONE},
    {SPANS({48, 52}), SPANS({53, 58}), SPANS({59, 62}), 0, SAYSO_NONE, .mode = SAYSO_MODE_THOUGHT,
     .within = SAYSO_NONE}};

static const sayso_span paragraphs[] = {{0, 24}, {26, 63}};

static const sayso_result story = {
    .article = {text, sizeof text - 1, .title = "<Ferry>", .url = "javascript:go()"},
    .english = true,
    .paragraphs = {paragraphs, 2},
    .sentences = {paragraphs, 2},
    .sources = sources,
    .source_count = SY_COUNT(sources),
    .statements = statements,
    .statement_count = SY_COUNT(statements)};

static const sayso_rule rule = {.name = "some-rule", .heading = "Some fault"};
static const sayso_finding items[] = {
    {&rule, SAYSO_SEVERITY_ERROR, {0, 0}, {.paragraph = 0}, "<Ferry>", "In the title."},
    {&rule, SAYSO_SEVERITY_WARNING, {3, 18}, {.paragraph = 1}, "is", "Across <parts>."},
    {&rule, SAYSO_SEVERITY_WARNING, {6, 12}, {.paragraph = 1}, "safe", "Inside another."}};
static const sayso_findings findings = {items, SY_COUNT(items), .errors = 1, .warnings = 2};

static char *report_on(const sayso_result *result, const sayso_findings *found, bool thoughts) {
    char *html;
    size_t size;
    assert_int_equal(
        sayso_report_html(result, found, &(sayso_report_options){thoughts}, &html, &size, NULL),
        SAYSO_OK);
    assert_int_equal(size, strlen(html));
    return html;
}

static void assert_text_of(const char *html, const char *id, const char *expected) {
    sy_buffer plain = {0};
    const char *at = strstr(html, id), *end = strstr(at, "</p>");
    for (bool in_tag = true; at < end; at++) {
        if (!in_tag && *at != '<')
            sy_buffer_add_byte(&plain, *at);
        in_tag = *at == '<' || (in_tag && *at != '>');
    }
    assert_string_equal(sy_buffer_string(&plain), expected);
    sy_buffer_free(&plain);
}

static void values_are_escaped_and_numbers_are_grouped(void **state) {
    (void)state;
    sy_buffer out = {0};
    sy_html(&out, "<a b='%s'>%.*s %u %lld %lld %.2f%%</a>", "'\"<&>\xFF", 3, "a\tbc", 7U, 999LL,
            1002003LL, 0.5);
    assert_string_equal(out.data,
                        "<a b='&#39;&#34;&#60;&#38;&#62;\uFFFD'>a b 7 999 1,002,003 0.5%</a>");
    sy_buffer_free(&out);
}

static void periods_are_written_in_words(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"2023-11-06", "6 November 2023"},
                                           {"2023-11", "November 2023"},
                                           {"2023", "2023"},
                                           {"198", "1980s"},
                                           {"2020-W01", "Week of 30 December 2019"},
                                           {"2024-W10-WE", "Weekend of 9 March 2024"},
                                           {"2023-WI", "Winter 2023"},
                                           {"2012-Q3", "Third quarter 2012"},
                                           {"2023-13", "2023-13"}};
    for (size_t i = 0; i < SY_COUNT(cases); i++) {
        sy_buffer out = {0};
        sy_html_period(&out, cases[i][0]);
        assert_string_equal(out.data, cases[i][1]);
        sy_buffer_free(&out);
    }
}

static void overlapping_marks_keep_the_text_whole(void **state) {
    (void)state;
    char *html = report_on(&story, &findings, false);
    assert_text_of(html, "id='s1-p1'", "It is &#60;safe&#62;, Ruiz said.");
    assert_text_of(html, "id='s1-p2'", "It sank\uFFFD, a man said. Ruiz hopes not.");
    assert_non_null(strstr(html, "<mark data-findings='1'>is </mark>"));
    assert_non_null(strstr(html, "'1'>Ruiz</mark></span><a class='letter warning' href='#s1-f1'"));
    assert_non_null(strstr(html, "<mark data-findings='1 2'>&#60;safe&#62;</mark>"));
    assert_non_null(strstr(html, "1 error, 2 warnings"));
    assert_non_null(strstr(html, ">headline</a>"));
    static const char *const markup[] = {"<b>Ruiz", "<i>dir",  "'man'",      "<doubt>",
                                         "<Ferry>", "<parts>", "javascript:"};
    for (size_t i = 0; i < SY_COUNT(markup); i++)
        assert_null(strstr(html, markup[i]));
    free(html);
}

static void accusations_and_quotations_get_tables_that_keep_text_as_text(void **state) {
    (void)state;
    const sayso_accusation accusations[] = {
        {"<Finch>", .words = "<stole>", .place = {.paragraph = 1}},
        {"Vale",
         .words = "lied",
         .accuser = "<Ruiz>",
         SAYSO_ACCUSATION_ALLEGATION,
         SAYSO_REPLY_ANSWERED,
         {26, 34},
         "<no>"}};
    const sayso_stretch quoted[] = {{"It is ", SAYSO_MARK_SAME}, {"<safe>", SAYSO_MARK_CHANGED}};
    const sayso_quotation quotations[] = {
        {.verdict = SAYSO_VERDICT_ALTERED,
         quoted,
         2,
         quoted,
         1,
         .said_by = "<Ana>",
         .time = "4:07"},
        {.verdict = SAYSO_VERDICT_FAITHFUL, quoted, 1, .withheld = true},
        {.verdict = SAYSO_VERDICT_UNCHECKED}};
    char *html =
        report_on(&story, &(sayso_findings){.accusations = accusations, 2, quotations, 3}, false);
    static const char *const shown[] = {"2 accusations</a>, 1 without a reply",
                                        "<i>The writer</i>",
                                        "Answered <a class='place' href='#s1-p2'",
                                        "3 quotations</a>: 1 faithful, 1 not checked",
                                        "It is <strong class='changed'>&#60;safe&#62;</strong>",
                                        ">4:07<",
                                        "to protect an unnamed source",
                                        "1 quotation was not checked"};
    for (size_t i = 0; i < SY_COUNT(shown); i++)
        assert_non_null(strstr(html, shown[i]));
    static const char *const markup[] = {"<Finch>", "<stole>", "<Ruiz>", "<no>", "<Ana>"};
    for (size_t i = 0; i < SY_COUNT(markup); i++)
        assert_null(strstr(html, markup[i]));
    free(html);
}

static void thoughts_are_marked_only_when_asked_for(void **state) {
    (void)state;
    char *without = report_on(&story, NULL, false), *with = report_on(&story, NULL, true);
    assert_null(strstr(without, "id='s1-t2'"));
    assert_non_null(strstr(with, "id='s1-t2'"));
    assert_null(strstr(with, "To query"));
    free(without);
    free(with);
}

static void stories_without_analysis_say_why(void **state) {
    (void)state;
    char *empty = report_on(&(sayso_result){.article = {""}, .english = true}, NULL, false);
    char *foreign = report_on(&(sayso_result){.article = {"Il pleut.", 9}}, NULL, false);
    assert_non_null(strstr(empty, "It has no words."));
    assert_non_null(strstr(foreign, "not in English"));
    assert_text_of(foreign, "id='s1-p1'", "Il pleut.");
    free(empty);
    free(foreign);
}

static void a_first_line_that_is_no_sentence_names_the_story(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Ferry “unsafe”\n\nIt sank.", "<title>Ferry “unsafe” ·"},
        {"He said “go.”\n\nIt sank.", "<title>a.txt ·"},
        {"By Tom Vale\n\nIt sank.", "<title>a.txt ·"}};
    for (size_t i = 0; i < SY_COUNT(cases); i++) {
        uint32_t size = (uint32_t)strlen(cases[i][0]);
        sayso_span two[] = {{0, size - 10}, {size - 8, size}};
        sayso_result untitled = {{cases[i][0], size, "a.txt"}, .paragraphs = {two, 2}};
        char *html = report_on(&untitled, NULL, false);
        assert_non_null(strstr(html, cases[i][1]));
        free(html);
    }
}

/* Gathers the pieces in `whole`, unless that is NULL. */
static sayso_status stream(int stories, sy_buffer *whole) {
    sayso_report *report;
    sayso_status status = sayso_report_new(NULL, &report, NULL);
    const char *piece;
    size_t size;
    for (int i = 0; i <= stories && !status; i++) {
        status = i < stories ? sayso_report_add(report, &story, &findings, &piece, &size, NULL)
                             : sayso_report_finish(report, &piece, &size, NULL);
        if (whole)
            sy_buffer_add(whole, piece, size);
    }
    if (!status)
        assert_int_equal(sayso_report_finish(report, &piece, &size, NULL), SAYSO_ERROR_ARGUMENT);
    sayso_report_free(report);
    return status;
}

static void a_stream_of_any_length_is_one_page(void **state) {
    (void)state;
    char *single = report_on(&story, &findings, false);
    const char *const signs[] = {"no stories", single, "<h1>2 stories</h1>", "id='s3-p2'"};
    for (int stories = 0; stories < 4; stories++) {
        sy_buffer whole = {0};
        assert_int_equal(stream(stories, &whole), SAYSO_OK);
        const char *html = sy_buffer_string(&whole);
        assert_ptr_equal(strstr(html, "<!doctype"), html);
        assert_null(strstr(html + 1, "<!doctype"));
        assert_non_null(strstr(html, signs[stories]));
        sy_buffer_free(&whole);
    }
    free(single);
}

static void an_audit_says_when_it_leaves_groups_out(void **state) {
    (void)state;
    sayso_audit_group *groups = calloc(501, sizeof *groups);
    for (uint32_t count = 500; count <= 501; count++) {
        sayso_audit audit = {.by = SAYSO_BY_AUTHOR, .groups = groups, .group_count = count};
        char *html;
        size_t size;
        assert_int_equal(sayso_audit_html(&audit, NULL, &html, &size, NULL), SAYSO_OK);
        assert_int_equal(strstr(html, "Only the largest 500") != NULL, count > 500);
        free(html);
    }
    free(groups);
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    bool failed = true;
    for (long count = 0; failed; count++) {
        fail_allocation_after(count);
        sayso_status status = stream(2, NULL);
        char *html = NULL;
        size_t size;
        if (!status)
            status =
                sayso_audit_html(&(sayso_audit){.whole.articles = 1}, NULL, &html, &size, NULL);
        failed = allocation_failed();
        assert_int_equal(status, failed ? SAYSO_ERROR_MEMORY : SAYSO_OK);
        free(html);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_escaped_and_numbers_are_grouped),
        cmocka_unit_test(periods_are_written_in_words),
        cmocka_unit_test(overlapping_marks_keep_the_text_whole),
        cmocka_unit_test(accusations_and_quotations_get_tables_that_keep_text_as_text),
        cmocka_unit_test(thoughts_are_marked_only_when_asked_for),
        cmocka_unit_test(stories_without_analysis_say_why),
        cmocka_unit_test(a_first_line_that_is_no_sentence_names_the_story),
        cmocka_unit_test(a_stream_of_any_length_is_one_page),
        cmocka_unit_test(an_audit_says_when_it_leaves_groups_out),
        cmocka_unit_test(every_failed_allocation_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
