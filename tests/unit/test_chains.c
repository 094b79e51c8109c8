/* Statements within statements, joint speakers and unsaid words, in each output. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "sayso.h"
#include "support.h"

#define SOURCE(name, kind) "{\"name\":\"" name "\",\"kind\":\"" kind "\"}"
#define STATEMENT(source, cue, content, rest)                                                      \
    "{\"source\":[" source "],\"cue\":[" cue "],\"content\":[" content                             \
    "],\"form\":\"indirect\",\"confidence\":1," rest "}"
#define SAID "\"mode\":\"said\",\"stance\":\"asserts\","

/* It lacks all that a record may lack, as those of release 0.1.0 do the newer fields. */
/* clang-format off */
static const char record[] =
    "{\"schema\":1,\"model\":\"m\",\"text\":\""
    "An aide said police said Furness denied it in 2019. Ruiz and Vale said it leaks, but a memo "
    "says not. Finch never said it sank in 2020.\","
    "\"sources\":[" SOURCE("An aide", "anonymous") "," SOURCE("Police", "organization") ","
    SOURCE("Furness", "person") "," SOURCE("Ruiz", "person") "," SOURCE("Vale", "person") ","
    SOURCE("a memo", "document") "," SOURCE("Finch", "person") "],\"statements\":["
    STATEMENT("[0,7]", "[8,12]", "[13,50]", SAID "\"speaker\":0") ","
    STATEMENT("[13,19]", "[20,24]", "[25,50]", SAID "\"speaker\":1,\"via\":0,\"within\":0") ","
    STATEMENT("[25,32]", "[33,39]", "[40,50]",
              "\"mode\":\"said\",\"stance\":\"denies\",\"speaker\":2,\"via\":1,\"within\":1") ","
    STATEMENT("[52,65]", "[66,70]", "[71,79]", SAID "\"speaker\":3,\"co_speakers\":[4]") ","
    STATEMENT("[85,91]", "[92,96]", "[97,100]", SAID "\"speaker\":5") ","
    STATEMENT("[102,107]", "[108,118]", "[119,134]",
              "\"mode\":\"unsaid\",\"stance\":\"asserts\",\"speaker\":6") "],"
    "\"dates\":[{\"span\":[46,50],\"value\":\"2019\"},{\"span\":[130,134],\"value\":\"2020\"}],"
    "\"paragraphs\":[[0,135]],\"sentences\":[[0,51],[52,101],[102,135]]}";
/* clang-format on */

static int load(void **state) {
    return sayso_result_from_json(record, strlen(record), (sayso_result **)state, NULL);
}

static int unload(void **state) {
    sayso_result_free(*state);
    return 0;
}

static char *written(const sayso_result *result, sayso_write_options options) {
    char *bytes;
    size_t size;
    assert_int_equal(sayso_write(result, &options, &bytes, &size, NULL), SAYSO_OK);
    return bytes;
}

/* Frees the output. */
static void assert_holds(char *output, const char *const *parts) {
    for (; *parts; parts++)
        if (!strstr(output, *parts))
            fail_msg("no \"%s\" in\n%s", *parts, output);
    free(output);
}

#define ASSERT_HOLDS(output, ...) assert_holds(output, (const char *[]){__VA_ARGS__, NULL})

static void words_count_once_and_for_the_outermost_speaker(void **state) {
    sayso_shares shares;
    uint32_t words[7];
    assert_int_equal(sayso_result_shares(*state, true, &shares, words, NULL), SAYSO_OK);
    assert_memory_equal(&shares, (&(sayso_shares){28, 10, 10, 0, 8}), sizeof shares);
    assert_memory_equal(words, ((uint32_t[]){10, 0, 0, 3, 3, 4, 0}), sizeof words);
}

static void the_sheet_gives_chains_in_the_writers_own_sentences(void **state) {
    char *sheet =
        written(*state, (sayso_write_options){SAYSO_WRITE_TEXT, .thoughts = true, .width = 200});
    assert_null(strstr(sheet, "Finch"));
    assert_null(strstr(sheet, "Not listed"));
    ASSERT_HOLDS(sheet,
                 "denies       An aide said police said Furness denied it in 2019. [Furness, "
                 "according to police, according to an aide]\n",
                 "Vale · person · 11%\n    ¶1   asserts      Ruiz and Vale said it leaks, but a "
                 "memo says not. "
                 "[Ruiz and Vale]\n",
                 "DOCUMENTS\n\n  a memo · document · 14%\n"
                 "    ¶1   asserts      Ruiz and Vale said it leaks, but a memo says not.\n",
                 "Second-hand: 2 of 5 statements.");
}

static void a_date_is_the_innermost_speakers_and_nobodys_where_unsaid(void **state) {
    ASSERT_HOLDS(written(*state, (sayso_write_options){SAYSO_WRITE_TEXT, .timeline = true}),
                 "— Furness, according to police, according to an aide · denies",
                 "in 2020.\n              — no source given");
}

static void the_record_and_csv_keep_the_links(void **state) {
    ASSERT_HOLDS(written(*state, (sayso_write_options){SAYSO_WRITE_JSON}), "\"release\":\"0.1.0\"",
                 "\"extra\":{}", "\"within\":1,\"co_speakers\":[]",
                 "\"within\":null,\"co_speakers\":[4]", "\"mode\":\"unsaid\"");
    ASSERT_HOLDS(written(*state, (sayso_write_options){SAYSO_WRITE_CSV}), ",40..50,1,,,,\n",
                 ",71..79,,4,,,Vale\n");
}

static void the_report_marks_each_level_in_its_own_voice(void **state) {
    char *html;
    size_t size;
    assert_int_equal(sayso_report_html(*state, NULL, NULL, &html, &size, NULL), SAYSO_OK);
    assert_null(strstr(html, "id='s1-t5'"));
    ASSERT_HOLDS(html, "data-voice='3'>police</span>", "data-voice='4'>Furness</span>",
                 "data-label='Furness, according to police, according to an aide'",
                 "Furness</bdi>, according to police, according to an aide",
                 "data-label='Ruiz and Vale'", "<h3>Documents</h3>", "Second-hand: 2 of 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_count_once_and_for_the_outermost_speaker),
        cmocka_unit_test(the_sheet_gives_chains_in_the_writers_own_sentences),
        cmocka_unit_test(a_date_is_the_innermost_speakers_and_nobodys_where_unsaid),
        cmocka_unit_test(the_record_and_csv_keep_the_links),
        cmocka_unit_test(the_report_marks_each_level_in_its_own_voice)};
    return cmocka_run_group_tests(tests, load, unload);
}
