/* The writers, on a record written out here so that no model is involved. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "sayso.h"
#include "support.h"
#include "write/escape.h"
#include "write/page.h"

#define TEXT                                                                                       \
    "🚢 “It is safe,” Ana Ruiz said on Monday.\\n\\nAn official said it cracked in 2019. "   \
    "Ruiz hopes to mend it. It was built in the 1980s."

static const char record[] =
    "{\"schema\":1,\"model\":\"m\",\"release\":\"9.0.0\",\"id\":\"ferry\",\"title\":\"=Ferry\","
    "\"date\":\"2024-03-14\","
    "\"outlet\":null,\"url\":null,\"authors\":[\"Tom "
    "Vale\"],\"section\":null,\"extra\":{\"desk\":\"port\",\"page\":null},\"english\":true,"
    "\"teaser\":false,\"text\":\"" TEXT "\",\"sources\":["
    "{\"name\":\"Ana Ruiz\",\"kind\":\"person\",\"aliases\":[\"Ruiz\"],\"role\":\"director\","
    "\"organization\":null,\"anonymity_reason\":null,\"mentions\":[[16,24],[79,83]],\"sector\":"
    "\"business\",\"anonymity\":null},"
    "{\"name\":\"An official\",\"kind\":\"anonymous\",\"aliases\":[],\"role\":null,"
    "\"organization\":null,\"anonymity_reason\":\"fear\",\"mentions\":[[42,53]],\"sector\":null,"
    "\"anonymity\":\"granted\"}],\"statements\":["
    "{\"source\":[[16,24]],\"cue\":[[25,29]],\"content\":[[2,15]],\"speaker\":0,\"via\":null,"
    "\"form\":\"direct\",\"mode\":\"said\",\"stance\":\"denies\",\"confidence\":0.99,\"within\":"
    "null,\"co_speakers\":[]},"
    "{\"source\":[[42,53]],\"cue\":[[54,58]],\"content\":[[59,77]],\"speaker\":1,\"via\":null,"
    "\"form\":\"indirect\",\"mode\":\"said\",\"stance\":\"asserts\",\"confidence\":0.405,"
    "\"within\":null,\"co_speakers\":[]},"
    "{\"source\":[[79,83]],\"cue\":[[84,89]],\"content\":[[90,100]],\"speaker\":0,\"via\":null,"
    "\"form\":\"indirect\",\"mode\":\"thought\",\"stance\":\"asserts\",\"confidence\":1,\"within\":"
    "null,\"co_speakers\":[]}],"
    "\"dates\":[{\"span\":[33,39],\"value\":\"2024-03-11\"},{\"span\":[73,77],\"value\":\"2019\"},"
    "{\"span\":[118,127],\"value\":\"198\"}],"
    "\"words\":{\"total\":27,\"named\":6,\"anonymous\":7,\"vague\":0,\"unsourced\":14},"
    "\"paragraphs\":[[0,40],[42,128]],\"sentences\":[[0,40],[42,78],[79,101],[102,128]]}\n";

static char *written(sayso_write_options options) {
    sayso_result *result;
    assert_int_equal(sayso_result_from_json(record, strlen(record), &result, NULL), SAYSO_OK);
    char *bytes;
    size_t size;
    assert_int_equal(sayso_write(result, &options, &bytes, &size, NULL), SAYSO_OK);
    assert_int_equal(size, strlen(bytes));
    sayso_result_free(result);
    return bytes;
}

static void assert_written(sayso_write_options options, const char *expected) {
    char *bytes = written(options);
    assert_string_equal(bytes, expected);
    free(bytes);
}

static void a_record_reads_back_into_the_same_record(void **state) {
    (void)state;
    assert_written((sayso_write_options){0}, record);
}

static void the_sheet_groups_statements_under_their_sources(void **state) {
    (void)state;
    assert_written((sayso_write_options){.format = SAYSO_WRITE_TEXT, .width = 60},
                   "=Ferry\n2024-03-14 · Tom Vale · ferry\n\n"
                   "Its 27 words rest on\n"
                   "███████████▓▓▓▓▓▓▓▓▓▓▓▓▓░░░░░░░░░░░░░░░░░░░░░░░░░░\n"
                   "█ named 22%  ▓ anonymous 26%  ▒ vague 0%  ░ no source 52%\n\n"
                   "NAMED SOURCES\n\n"
                   "  Ana Ruiz · person · director · business · 22%\n"
                   "    ¶1   denies       🚢 “It is safe,” Ana Ruiz said on\n"
                   "                      Monday.\n\n"
                   "ANONYMOUS SOURCES\n\n"
                   "  An official · anonymous (granted) · 26%\n"
                   "    Reason given: fear\n"
                   "    ¶2   asserts      An official said it cracked in 2019.\n"
                   "                      [unsure]\n\n"
                   "Not listed: 1 ascribed belief or plan (--thoughts).\n");
}

static void the_timeline_says_who_vouches_for_each_date(void **state) {
    (void)state;
    assert_written((sayso_write_options){.format = SAYSO_WRITE_TEXT, .timeline = true},
                   "=Ferry\n2024-03-14 · Tom Vale · ferry\n\n"
                   "1980s         It was built in the 1980s.\n"
                   "              — no source given\n\n"
                   "2019          An official said it cracked in 2019.\n"
                   "              — An official · anonymous (granted) · asserts\n\n"
                   "2024-03-11    🚢 “It is safe,” Ana Ruiz said on Monday.\n"
                   "              — Ana Ruiz · person · denies\n");
}

static void periods_of_every_length_are_ordered_by_their_first_day(void **state) {
    (void)state;
    static const char *const in_order[] = {"BC0044",   "19",          "197",        "2012",
                                           "2012-Q1",  "2012-01",     "2012-01-11", "2012-SP",
                                           "2012-W11", "2012-W11-WE", "2012-04",    "2012-SU",
                                           "2012-H2",  "2012-Q3",     "2012-07-02", "2013"};
    enum { COUNT = SY_COUNT(in_order) };
    sayso_date dates[COUNT] = {0};
    sayso_span sentences[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const char *value = in_order[i * 7 % COUNT];
        dates[i].span = sentences[i] = (sayso_span){i, i + 1};
        memcpy(dates[i].value, value, strlen(value));
    }
    sayso_result result = {.dates = dates, .date_count = COUNT, .sentences = {sentences, COUNT}};
    sayso_event *events;
    uint32_t count;
    assert_int_equal(sayso_result_timeline(&result, &events, &count, NULL), SAYSO_OK);
    assert_int_equal(count, COUNT);
    for (uint32_t i = 0; i < count; i++)
        assert_string_equal(dates[events[i].date].value, in_order[i]);
    free(events);
}

static void csv_has_a_row_for_each_statement(void **state) {
    (void)state;
    char *rows = written((sayso_write_options){.format = SAYSO_WRITE_CSV});
    rows[strcspn(rows, "\n")] = '\0';
    assert_string_equal(rows, "ferry,2024-03-14,,,,'=Ferry,Ana Ruiz,director,,,,Ana Ruiz,said,"
                              "\"“It is safe,”\",0,1,0,person,,direct,said,denies,0.99,16..24,"
                              "25..29,2..15,,,business,,,port,");
    free(rows);
}

static void the_export_without_text_holds_none_of_the_words(void **state) {
    (void)state;
    static const char *const words[] = {"Ferry", "Ruiz", "safe", "director", "fear", "official"};
    for (int kind = 0; kind < 4; kind++) {
        char *bytes = written((sayso_write_options){
            .format = (sayso_write_format)(kind / 2), .timeline = kind % 2, .without_text = true});
        assert_non_null(strstr(bytes, "anonymous"));
        for (size_t i = 0; i < SY_COUNT(words); i++)
            assert_null(strstr(bytes, words[i]));
        free(bytes);
    }
}

static void a_record_that_contradicts_itself_is_refused(void **state) {
    (void)state;
    static const char *const faults[][3] = {
        {"\"schema\":1", "\"schema\":2", "newer"},
        {"\"text\":", "\"txet\":", "without its text"},
        {"[[2,15]]", "[[2,1500]]", "content"},
        {"[[2,15]]", "[[15,2]]", "content"},
        {"[[2,15]]", "[[9,15],[2,5]]", "content"},
        {"[[25,29]]", "[[-1,29]]", "cue"},
        {"\"speaker\":1", "\"speaker\":2", "speaker"},
        {"\"denies\"", "\"shouts\"", "stance"},
        {"0.99", "7", "confidence"},
        {"\"within\":null", "\"within\":0", "within"},
        {"\"co_speakers\":[]", "\"co_speakers\":[2]", "co_speakers"},
        {"\"business\"", "\"trade\"", "sector"},
        {"\"port\"", "7", "extra"},
        {"\"198\"", "\"1980198019801980\"", "value"},
        {"\"2024-03-14\"", "\"2024-02-30\"", "date"},
        {"\"name\":\"Ana Ruiz\"", "\"name\":null", "name"},
        {"]]}\n", "]]", "broken JSON"}};
    for (size_t i = 0; i < SY_COUNT(faults); i++) {
        const char *at = strstr(record, faults[i][0]);
        sy_buffer changed = {0};
        sy_buffer_format(&changed, "%.*s%s%s", (int)(at - record), record, faults[i][1],
                         at + strlen(faults[i][0]));
        sayso_result *result;
        sayso_error error;
        assert_int_equal(sayso_result_from_json(changed.data, changed.size, &result, &error),
                         SAYSO_ERROR_INPUT);
        assert_null(result);
        assert_non_null(strstr(error.message, faults[i][2]));
        sy_buffer_free(&changed);
    }
}

static void any_failed_allocation_is_reported(void **state) {
    (void)state;
    for (int kind = 0; kind < 6; kind++) {
        sayso_write_options options = {(sayso_write_format)(kind / 2), .timeline = kind % 2};
        bool failed = true;
        for (long allowed = 0; failed; allowed++) {
            sayso_result *result;
            char *bytes = NULL;
            size_t size;
            fail_allocation_after(allowed);
            sayso_status status = sayso_result_from_json(record, strlen(record), &result, NULL);
            if (!status)
                status = sayso_write(result, &options, &bytes, &size, NULL);
            failed = allocation_failed();
            assert_int_equal(status, failed ? SAYSO_ERROR_MEMORY : SAYSO_OK);
            free(bytes);
            sayso_result_free(result);
        }
    }
}

static void assert_escaped(void (*escape)(sy_buffer *, const char *), const char *text,
                           const char *expected) {
    sy_buffer out = {0};
    escape(&out, text);
    assert_string_equal(sy_buffer_string(&out), expected);
    sy_buffer_free(&out);
}

static void text_stays_text(void **state) {
    (void)state;
    assert_escaped(sy_csv_string, "a\xE2\x80\xAEz\xE2\x80\xAC", "a\xEF\xBF\xBDz\xEF\xBF\xBD");
    assert_escaped(sy_csv_string, "=1+1", "'=1+1");
    assert_escaped(sy_csv_string, "\t@x", "' @x");
    assert_escaped(sy_csv_string, "-\"a\",b", "\"'-\"\"a\"\",b\"");
    assert_escaped(sy_csv_string, "a;=b", "\"a;=b\"");
    assert_escaped(sy_terminal_string, "a \r\n\tb\033[2J\xC2\x9B",
                   "a b\xEF\xBF\xBD[2J\xEF\xBF\xBD");
}

static void wrapping_counts_columns_and_keeps_a_word_of_two_styles_whole(void **state) {
    (void)state;
    sy_page page = {.width = 10, .color = true};
    sy_page_begin(&page, 0, 2);
    sy_page_string(&page, SY_STYLE_PLAIN, "渡輪 ");
    sy_page_string(&page, SY_STYLE_BOLD, "sails");
    sy_page_string(&page, SY_STYLE_PLAIN, ": on unpronounceable seas");
    assert_string_equal(page.out.data,
                        "渡輪\n  \033[1msails\033[0m:\n  on\n  unpronounceable\n  seas");
    sy_page_free(&page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_reads_back_into_the_same_record),
        cmocka_unit_test(the_sheet_groups_statements_under_their_sources),
        cmocka_unit_test(the_timeline_says_who_vouches_for_each_date),
        cmocka_unit_test(periods_of_every_length_are_ordered_by_their_first_day),
        cmocka_unit_test(csv_has_a_row_for_each_statement),
        cmocka_unit_test(the_export_without_text_holds_none_of_the_words),
        cmocka_unit_test(a_record_that_contradicts_itself_is_refused),
        cmocka_unit_test(any_failed_allocation_is_reported),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(wrapping_counts_columns_and_keeps_a_word_of_two_styles_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
