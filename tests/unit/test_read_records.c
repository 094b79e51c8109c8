/* JSON and tables, and the dates and bylines in them. */
#include <jansson.h>

#include "read/common/date.h"
#include "read/io/limit.h"
#include "read/records/json_scan.h"
#include "reading.h"

static void json_text_is_exactly_as_given(void **state) {
    (void)state;
    assert_reads("{\"text\":\" a\\u0000b\\t<p>c</p> <!-- d --> \"}",
                 "[| a<NUL>b\t<p>c</p> <!-- d --> ]");
    assert_reads("{\"text\":\"\\ud83d\\ude00 \\ud83d \\ude00\\ud83d\\u0041\"}", "[|😀 � ��A]");
    assert_reads("{\"text\":\"\",\"score\":NaN,\"low\":-Infinity}", "[|]");
    assert_reads("{\"id\":123456789012345678901234,\"text\":\"a\",}",
                 "[id=123456789012345678901234 |a]");
}

static void one_bad_line_costs_no_other(void **state) {
    (void)state;
    assert_reads(
        "not json\n{\"text\":\"a\"}\n{\"text\":\"b\n\n{\"id\":1}\n[1]\n{\"text\":7}\n"
        "{\"text\":null}\n{\"text\":\n{\"text\":\"c\"}\n{\"text\":\"d",
        "!in:1: invalid JSON: a value was expected\n[|a]\n"
        "!in:3: invalid JSON: a string is not closed on its line\n"
        "!in:5: the record has no \"text\" (its keys: id); --field text=KEY names another\n"
        "!in:6: the record is not a JSON object\n"
        "!in:7: the record's \"text\" is not a string\n"
        "!in:8: the record's \"text\" is null\n!in:9: invalid JSON: *\n[|c]\n"
        "!in:11: invalid JSON: the file is cut short in the middle of a record");
    assert_reads("[{\"text\":\"a\"},\n{\"text\":\"b\" \"c\"},\n7,null,{\"text\":\"d\"}]",
                 "[|a]\n!in:2: invalid JSON: a comma*\n!in:3: *not a JSON object\n!in:3: *not a "
                 "JSON object\n[|d]");
    assert_reads("{\n \"text\": oops,\n \"x\": {\"text\":\"no\"}\n}\n{\n \"text\": \"a\"\n}",
                 "!in:1: invalid JSON: a value was expected on line 2\n[|a]");
}

static void json_comes_in_many_shapes(void **state) {
    (void)state;
    static const char *const shapes[] = {
        "[{\"text\":\"a\"},{\"text\":\"b\"}]",
        "{\"text\":\"a\"}{\"text\":\"b\"}",
        "\xEF\xBB\xBF{\"TEXT\":\"a\"}\r\xEF\xBB\xBF{\"Body\":\"b\"}\r",
        "```json\n[\n {\"text\":\"a\"},\n {\"text\":\"b\"},\n]\n```",
        "{\"count\":2,\"articles\":[{\"content\":\"a\"},{\"content\":\"b\"}],\"more\":{\"x\":[]}}",
        "{\"response\":{\"results\":[{\"fields\":{\"bodyText\":\"a\"}},{\"text\":\"b\"}]}}",
        "[{\"content\":{\"rendered\":\"<p>a</p>\"}},{\"paragraphs\":0,\"body\":[\"b\"]}]",
        "{\"text\":\"a\",\"comments\":[{\"text\":\"no\"}]}\n{\"maintext\":\"b\",\"text\":null}"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        assert_reads_with(sy_slice_of(shapes[i]), (sayso_read_options){0}, "[|a]\n[|b]");
    assert_reads("{\"title\":\"t\",\"comments\":[{\"text\":\"a reader's\"}]}",
                 "!in:1: the record has no \"text\"*");
    assert_reads("[]", "?in: the file holds no articles");
    assert_reads("{\"items\":[{\"text\":\"a\"},{\"te", "[|a]\n!in:1: *cut short*");
    assert_reads("[{\"text\":\"a\"},",
                 "[|a]\n!in:1: the file is cut short: its JSON list does not end");
}

static void news_please_and_ninjs(void **state) {
    (void)state;
    assert_reads(
        "{\"authors\":[\"Ana "
        "Ruiz\"],\"date_download\":\"2020-01-01\",\"date_publish\":\"2017-07-17 17:03:00\","
        "\"description\":\"d\",\"maintext\":\"a\",\"source_domain\":\"example.org\",\"title\":"
        "\"T\",\"title_page\":\"P\"}"
        "{\"date_publish\":\"None\",\"maintext\":\"b\"}{\"maintext\":null}",
        "[title=T date=2017-07-17 outlet=example.org by=Ana Ruiz |a]\n[|b]\n!in:1: the record's "
        "\"maintext\" is null");
    assert_reads("{\"uri\":\"u:1\",\"byline\":\"Ana Ruiz and Tom Vale\",\"body_text\":\"a "
                 "b\",\"body_xhtml\":\"<p>a</p><p>b</p>\"}"
                 "{\"uri\":\"u:2\",\"versionCreated\":\"2013-07-09T10:37:00Z\",\"headlines\":[{"
                 "\"role\":\"main\",\"value\":\"H\"}],"
                 "\"bodies\":[{\"contentType\":\"text/plain\",\"value\":\"c\"}]}"
                 "{\"uri\":\"u:3\",\"type\":\"picture\"}{\"uri\":\"u:4\",\"pubstatus\":"
                 "\"canceled\",\"body_text\":\"x\"}",
                 "[id=u:1 by=Ana Ruiz by=Tom Vale |a\n\nb]\n[id=u:2 title=H date=2013-07-09 |c]\n"
                 "?in: left out 1 record: a picture*\n?in: left out 1 record: withheld*");
}

static void every_list_in_an_object_is_read(void **state) {
    (void)state;
    static const char *const shapes[] = {
        "{\"politics\":[{\"text\":\"a\"}],\"n\":[1,\"]\"],\"sport\":[{\"text\":\"b\"}],\"end\":0}",
        "{\"2023\":{\"items\":[{\"text\":\"a\"}]},\"2024\":{\"s\":\"}\",\"items\":[{\"text\":\"b\"}"
        "]}}",
        "[{\"page\":1,\"results\":[{\"text\":\"a\"}]},{\"page\":2,\"results\":[{\"text\":\"b\"}]}]",
        "[[{\"text\":\"a\"}],[{\"text\":\"b\"}]]"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        assert_reads_with(sy_slice_of(shapes[i]), (sayso_read_options){0}, "[|a]\n[|b]");
    assert_reads(
        "{\"lead\":{\"text\":\"x\"},\"more\":[{\"text\":\"a\"}],\"comments\":[{\"text\":\"y\"}]}",
        "[|a]\n?in: left out 2 records: comments or other text*");
}

static void a_second_text_is_told(void **state) {
    (void)state;
    assert_reads("{\"content\":\"b\",\"text\":\"a\"}\n{\"text\":\"c\",\"content\":\"d\"}",
                 "?in:1: the text is read from \"text\", and \"content\" is left out*\n[|a]\n[|c]");
    assert_reads("{\"text\":\"a\",\"content\":\"a\",\"body\":\"\"}", "[|a]");
    assert_reads("story,text\nb,a\n", "?in:1: *from \"text\", and \"story\" is left out*\n[|a]");
}

#define ITEM(uri, version, rest) "{\"uri\":\"" uri "\",\"version\":\"" version "\"," rest "}\n"

static void ninjs_roles_and_versions(void **state) {
    (void)state;
    assert_reads(
        "{\"headlines\":[{\"role\":\"sub\",\"value\":\"S\"},{\"role\":\"main\",\"value\":\"H\"}],"
        "\"bodies\":[{\"role\":\"teaser\",\"contenttype\":\"text/html\",\"value\":\"t\"},"
        "{\"value\":\"a\"}]}{\"headline_main\":\"H\",\"body_main\":\"b\"}",
        "[title=H |a]\n[title=H |b]");
    static const char *const items[] = {
        ITEM("u", "1", "\"body_text\":\"x\""),        ITEM("v", "10", "\"body_text\":\"a\""),
        ITEM("u", "2", "\"pubstatus\":\"canceled\""), ITEM("v", "9", "\"body_text\":\"x\""),
        ITEM("w", "1", "\"pubstatus\":\"withheld\""), ITEM("w", "1", "\"body_text\":\"b\"")};
    sy_buffer file = {0};
    for (size_t i = 0; i < sizeof items / sizeof *items; i++)
        sy_buffer_add_string(&file, items[i]);
    assert_file_reads(file, "[id=v |a]\n[id=w |b]\n?in: left out 3 records: withheld*\n"
                            "?in: left out 1 record: replaced by a later version");
}

static void a_rounded_id_is_no_id(void **state) {
    (void)state;
    assert_reads("id;text\n1.23457E+17;a\n1,23457E+17;b\n1e+17;c\n1e17;d\n1.5;e\n",
                 "?in:2: ids such as 1.23457E+17 were rounded*\n[|a]\n[|b]\n[|c]\n[id=1e17 "
                 "|d]\n[id=1.5 |e]");
}

static void a_field_cannot_reorder_its_neighbours(void **state) {
    (void)state;
    assert_reads("{\"title\":\"a\\u202eb\\u2066c\",\"text\":\"d\"}", "[title=abc |d]");
}

static void columns_and_keys_are_kept(void **state) {
    (void)state;
    const char *names[] = {"Word count", "bias.side", "Word count"};
    const sayso_read_options keep = {.keep = names, .keep_count = 3};
    assert_reads_with(
        BYTES("text,word_count,bias.side\na,007,NA\nb,,\"x \"\"y\"\"\"\n"), keep,
        "[+Word count=007 +bias.side=NA |a]\n[+Word count=NULL +bias.side=x \"y\" |b]");
    assert_reads_with(
        BYTES("{\"text\":\"a\",\"wordCount\":1.50,\"bias\":{\"side\":true}}\n"
              "{\"text\":\"b\",\"meta\":{\"Word count\":[1]},\"bias\":{\"side\":null}}"),
        keep, "[+Word count=1.50 +bias.side=true |a]\n[+Word count=[1] +bias.side=NULL |b]");
    assert_reads_with(BYTES("---\nword count: '3' # SECRET\n---\na"), keep,
                      "[+Word count=3 +bias.side=NULL |a]");
    assert_reads_with(
        BYTES("id,text,word count\n1,a,2\n"), keep,
        "!in:1: the table has no column \"bias.side\" for --keep; its columns are \"id\"*");
    assert_reads_with(BYTES("text,word_count,wordcount\na,1,2\n"), keep,
                      "!in:1: *more than one column*");
    assert_reads_with(BYTES("{\"text\":\"a\"}"), keep,
                      "[*|a]\n!in: no record has the key \"Word count\" for --keep");
}

static void the_user_names_fields(void **state) {
    (void)state;
    const char *fields[] = {"text=story.words", "title=Slug"};
    sayso_read_options options = {.fields = fields, .field_count = 2, .date = "2024-01-31"};
    assert_reads_with(BYTES("{\"text\":\"no\",\"slug\":\"S\",\"story\":{\"words\":\"a\"}}"),
                      options, "[title=S date=2024-01-31 |a]");
    assert_reads_with(BYTES("slug,text,story.words\nS,no,a\n"), options,
                      "[title=S date=2024-01-31 |a]");
    assert_reads_with(
        BYTES("id,text\n1,a\n"), options,
        "!in:1: the table has no column \"story.words\" for --field text; its columns are "
        "\"id\", \"text\"");
    options.field_count = 1;
    assert_reads_with(BYTES("Stories\nref;story.words\n1;a\n"), options, "[date=2024-01-31 |a]");
    fields[0] = "body";
    assert_reads_with(BYTES("a"), options, "!the field setting \"body\" is not FIELD=NAME*");
    assert_reads_with(BYTES("a"), (sayso_read_options){.date = "2024-02-30"},
                      "!the date * is not a real*");
    assert_reads_with(BYTES("a"), (sayso_read_options){.format = "doc"},
                      "!\"doc\" is not an input format; they are *jsonl*text");
    assert_reads_with(BYTES("a"), (sayso_read_options){.encoding = "none"},
                      "!the encoding * is not known");
}

static uint32_t next_random(uint32_t *seed) { return (*seed = *seed * 1664525 + 1013904223) >> 8; }

/* Both take the same records and give the same text, lone surrogates aside. */
static void the_scanner_agrees_with_jansson(void **state) {
    (void)state;
    static const char *const pieces[] = {"\"",
                                         "\\",
                                         "\\\\",
                                         "\\\"",
                                         "\\n",
                                         "\\u00e9",
                                         "\\ud83d\\ude00",
                                         "é",
                                         "abcdefgh",
                                         " ",
                                         ",",
                                         ":",
                                         "{",
                                         "}",
                                         "[",
                                         "]",
                                         "\",\"k\":\"",
                                         "\",\"n\":[1,-2.5e+3,{\"z\":null}],\"s\":\"",
                                         "\\/"};
    uint32_t seed = 4, valid = 0;
    for (int round = 0; round < 5000; round++) {
        sy_buffer json = repeated("{\"text\":\"", "", 0, ""), text = {0};
        for (uint32_t count = next_random(&seed) % 8; count; count--)
            sy_buffer_add_string(&json,
                                 pieces[next_random(&seed) % (sizeof pieces / sizeof *pieces)]);
        sy_buffer_add_string(&json, "\"}");
        json_t *tree = json_loadb(json.data, json.size, 0, NULL);
        sy_json_check check = sy_json_validate(sy_slice_of_buffer(&json));
        bool lone_surrogate = strstr(json.data, "\\\\ud83d") != NULL;
        if (tree || !lone_surrogate)
            assert_int_equal(check.status == SY_JSON_VALID && check.size == json.size,
                             tree != NULL);
        if (tree) {
            valid++;
            assert_true(sy_json_unescape(
                sy_json_member(sy_slice_of_buffer(&json), sy_slice_of("text")), &text));
            assert_string_equal(sy_buffer_string(&text),
                                json_string_value(json_object_get(tree, "text")));
        }
        json_decref(tree);
        sy_buffer_free(&json);
        sy_buffer_free(&text);
    }
    assert_in_range(valid, 1000, 4900);
}

static void tables_as_people_save_them(void **state) {
    (void)state;
    static const char *const tables[] = {
        "title,date,text\nT,2024-03-14,\"\"\"No,\"\" she said.\n\nb\"\nU,,c\n",
        "\xEF\xBB\xBFHeadline;Publication Date;BODY\r\nT;14.03.2024;\"\"\"No,\"\" she "
        "said.\r\n\r\nb\"\r\n;;\r\n\r\nU;NA;c",
        "Ferry stories, March\t\t\n\t\t\nTitle\tPub_Date\tFull text\nT\tMar 14, "
        "2024\t\"\"\"No,\"\" she said.\n\nb\"\nU\t\tc\n",
        "sep=|\rtitle|date|content\rT|45365|\"\"\"No,\"\" she "
        "said.\r\rb\"\rtitle|date|content\rU||c\r",
        ", title, date, text,\n0, T, 3/14/24, \"\"\"No,\"\" she said.\n\nb\" ,\n1, U, , c\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        assert_reads_with(sy_slice_of(tables[i]), (sayso_read_options){0},
                          "[title=T date=2024-03-14 |\"No,\" she said.\n\nb]\n[title=U |c]");
    assert_reads("text\n\"a, b\"\nc, d\n", "[|a, b]\n[|c, d]");
    assert_reads("id\ttext\n1\t\"No,\" she said.\n2\t\"Open\n",
                 "[id=1 |\"No,\" she said.]\n[id=2 |\"Open]");
    assert_reads("authors,text\n\"['Ana Ruiz', \"\"Tom O'Vale\"\"]\",<p>a</p><p>b</p>\n",
                 "[by=Ana Ruiz by=Tom O'Vale |a\n\nb]");
}

static void an_ambiguous_table_lists_its_columns(void **state) {
    (void)state;
    assert_reads("id,body,content\n1,a,b\n", "!in:1: the table is ambiguous*--field text=NAME. The "
                                             "columns are \"id\", \"body\", \"content\"");
    assert_reads("ref,words,when\n1,a,b\n2,c,d\n",
                 "!in:1: no column *The columns are \"ref\", \"words\", \"when\"");
    assert_reads("id,media_name,publish_date,title,url\n1,a,b,c,d\n",
                 "!in:1: the table is a Media Cloud list*");
}

static void prose_is_not_a_table(void **state) {
    (void)state;
    assert_reads("Yes, she said.\nNo, he said.\nMaybe, they said.",
                 "[|Yes, she said.\nNo, he said.\nMaybe, they said.]");
    assert_reads("Title, date, and more\n\nShe spoke.", "[|Title, date, and more\n\nShe spoke.]");
    assert_reads("Story\n\"No,\" she said.", "[|Story\n\"No,\" she said.]");
    assert_reads("[Updated] {sic} she said.", "[|[Updated] {sic} she said.]");
}

static void one_bad_row_costs_no_other(void **state) {
    (void)state;
    assert_reads(
        "id,text,url\n1,\"open,u\n2,\"b\",u\n3,c,d,u\n4,,u\n5,\"He said \"no\", "
        "twice\",u\n6,e\n7,f",
        "!in:2: a quoted cell is not closed*\n[id=2 url=u |b]\n!in:4: the row has 4 cells and the "
        "header 3*\n"
        "!in:5: the row has no text in the column \"text\"\n?in:6: quotation marks * not doubled*\n"
        "[id=5 url=u |He said \"no\", twice]\n[id=6 |e]\n!in:8: the file is cut short: its last "
        "row has 2 of 3 cells");
    assert_reads("id,text\n1,\"open\n2,b\n3,c\n",
                 "!in:2: a quoted cell is not closed*\n[id=2 |b]\n[id=3 |c]");
    assert_reads("id,text\n1,a\n2,\"One.\n\nYes, she said.\n\nNo, he",
                 "[id=1 |a]\n!in:3: the file is cut short inside a quoted cell*");
}

static void day_and_month_are_never_guessed(void **state) {
    (void)state;
    const sy_slice table = BYTES("date,text\n03/04/2024,a\n");
    assert_reads_with(table, (sayso_read_options){.date = "2020-01-01"},
                      "?in:2: the date \"03/04/2024\" is ambiguous*--date-order*\n[|a]");
    assert_reads_with(table, (sayso_read_options){.date_order = SAYSO_DATE_ORDER_DAY_FIRST},
                      "[date=2024-04-03 |a]");
    assert_reads_with(table, (sayso_read_options){.date_order = SAYSO_DATE_ORDER_MONTH_FIRST},
                      "[date=2024-03-04 |a]");
    assert_reads(
        "date,text\n03/04/2024,a\n25/04/2024,b\n",
        "?in:2: dates are read with the day first*\n[date=2024-04-03 |a]\n[date=2024-04-25 |b]");
    assert_reads("{\"date\":\"3/4/2024\",\"text\":\"a\"}\n{\"date\":\"4/25/2024\",\"text\":\"b\"}",
                 "?in:1: *month first*\n[date=2024-03-04 |a]\n[date=2024-04-25 |b]");
    assert_reads("date,text\n03/04/2024,a\n25/04/2024,b\n04/25/2024,c\n",
                 "?*ambiguous*\n[|a]\n[date=2024-04-25 |b]\n[date=2024-04-25 |c]");
    assert_reads("date,text\nMarch 2024,a\n",
                 "?in:2: the date \"March 2024\" cannot be read*\n[|a]");
}

static void dates_in_any_spelling(void **state) {
    (void)state;
    static const char *const spellings[] = {"2024-03-14",
                                            "2024/3/14 23:59",
                                            "2024-03-14T23:30:00-08:00",
                                            "20240314",
                                            "20240314T093000Z",
                                            "20240314093000",
                                            "Thu, 14 Mar 2024 20:53:18 +0000",
                                            "Thu Mar 14 20:53:18 +0000 2024",
                                            "March 14th, 2024 Thursday 9:20 AM GMT",
                                            "9:20 AM, 14 March 2024",
                                            "14-Mar-24",
                                            "14. März 2024",
                                            "14 de marzo de 2024",
                                            "14\u00a0mars\u00a02024",
                                            "14.03.2024",
                                            "3/14/24",
                                            "1710408600",
                                            "1710408600000",
                                            "45365",
                                            "45365.4",
                                            "2024年3月14日"};
    sy_day day;
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        if (sy_date_read(sy_slice_of(spellings[i]), NULL, &day) != SY_DATE_READ ||
            day.year != 2024 || day.month != 3 || day.day != 14)
            fail_msg("%s", spellings[i]);
    }
    static const char *const others[] = {"2024",
                                         "2024-03",
                                         "2024-02-30",
                                         "13/13/2024",
                                         "yesterday",
                                         "May 14",
                                         "99999999999999999999999"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_int_equal(sy_date_read(sy_slice_of(others[i]), NULL, &day), SY_DATE_UNREADABLE);
}

static void bylines_are_split_into_names(void **state) {
    (void)state;
    assert_reads("byline|text\nBy Ana Ruiz, Tom Vale\u00a0and\u00a0Li Wen, Staff Writers|a\nRuiz, "
                 "Ana; Vale, Tom|b\n"
                 "Ana Ruiz in Lisbon (now) & Tom Vale, Jr.|c\nAna Ruiz Political "
                 "Editor|d\nAssociated Press|e\n",
                 "[by=Ana Ruiz by=Tom Vale by=Li Wen |a]\n[by=Ruiz, Ana by=Vale, Tom |b]\n"
                 "[by=Ana Ruiz by=Tom Vale, Jr. |c]\n[by=Ana Ruiz |d]\n[by=Associated Press |e]");
}

static sy_buffer nested_json(size_t depth) {
    sy_buffer opening = repeated("{\"text\":\"a\",\"x\":", "[", depth - 1, "");
    sy_buffer file = repeated(opening.data, "]", depth - 1, "}\n{\"text\":\"b\"}");
    sy_buffer_free(&opening);
    return file;
}

static void limits_on_depth_and_width(void **state) {
    (void)state;
    assert_file_reads(nested_json(SY_MAX_NESTING), "[|a]\n[|b]");
    assert_file_reads(nested_json(SY_MAX_NESTING + 1),
                      "!in:1: JSON is nested deeper than the limit of 256\n[|b]");
    assert_file_reads(repeated("id,text\n1,a", ",", SY_MAX_COLUMNS - 2, "\n2,b\n"),
                      "[id=1 |a]\n[id=2 |b]");
    assert_file_reads(repeated("id,text\n1,a", ",", SY_MAX_COLUMNS - 1, "\n2,b\n"),
                      "!in:2: *more cells than the limit of 4096\n[id=2 |b]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_text_is_exactly_as_given),
        cmocka_unit_test(one_bad_line_costs_no_other),
        cmocka_unit_test(json_comes_in_many_shapes),
        cmocka_unit_test(news_please_and_ninjs),
        cmocka_unit_test(every_list_in_an_object_is_read),
        cmocka_unit_test(a_second_text_is_told),
        cmocka_unit_test(ninjs_roles_and_versions),
        cmocka_unit_test(a_rounded_id_is_no_id),
        cmocka_unit_test(a_field_cannot_reorder_its_neighbours),
        cmocka_unit_test(columns_and_keys_are_kept),
        cmocka_unit_test(the_user_names_fields),
        cmocka_unit_test(the_scanner_agrees_with_jansson),
        cmocka_unit_test(tables_as_people_save_them),
        cmocka_unit_test(an_ambiguous_table_lists_its_columns),
        cmocka_unit_test(prose_is_not_a_table),
        cmocka_unit_test(one_bad_row_costs_no_other),
        cmocka_unit_test(day_and_month_are_never_guessed),
        cmocka_unit_test(dates_in_any_spelling),
        cmocka_unit_test(bylines_are_split_into_names),
        cmocka_unit_test(limits_on_depth_and_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
