/* Excel workbooks. */
#include "reading.h"

/* clang-format off */
#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define ONE_SHEET "<sheet name='A' r:id='1'/>"

static const char LINKS[] =
    "<R><R Id='1' Type='x/worksheet' Target='a.xml'/><R Id='2' Type='x/worksheet' Target='/xl/b.xml'/>"
    "<R Type='x/styles' Target='styles.xml'/><R Type='x/sharedStrings' Target='strings.xml'/></R>";

static const char STYLES[] =
    "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-409]d\\ mmm\\ yy'/>"
    "<numFmt numFmtId='165' formatCode='[Red]0 \"days\"'/></numFmts>"
    "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
    "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='20'/>"
    "</cellXfs></styleSheet>";

static const char STRINGS[] =
    "<sst><si><t>Body</t></si><si><r><t>\"No,\"_x000D_\n</t></r><r><t>she_x005F_x0041_</t></r>"
    "<rPh><t>SECRET</t></rPh></si></sst>";

static const char STORIES[] = SHEET(
    "<row r='1'>" TEXT("Ferry stories, March") "</row>"
    "<row r='3'><c r='B3' t='inlineStr'><is><t>ID</t></is></c>" TEXT("Date") TEXT("n")
    "<c t='s'><v>0</v></c></row>"
    "<row><c r='B4'><v>7.0</v></c><c s='1'><v>45365</v></c><c><v>2.2999999999999998</v></c>"
    "<c t='s'><v>1</v></c>" TEXT("a note") "<c r='XFD4' s='1'/></row>"
    "<row r='9'><c r='B9'><v>8</v></c></row>"
    "<row><c r='B10'><v>1.2345678901234501E+17</v></c><c r='D10' s='2'><v>45365.75</v></c>"
    "<c t='str'><f>SECRET</f><v>b</v></c></row>");

static const char VALUES[] = SHEET(
    "<row>" TEXT("text") TEXT("n") "</row>"
    "<row>" TEXT("a") "<c s='1'><v>43903</v></c></row><row>" TEXT("b") "<c s='3'><v>3</v></c></row>"
    "<row>" TEXT("c") "<c s='4'><v>0.5</v></c></row><row>" TEXT("d") "<c t='b'><v>1</v></c></row>");

static const char SUMS[] = SHEET("<row>" TEXT("outlet") TEXT("count") "</row>");
/* clang-format on */

static sy_buffer workbook(const char *listing, const char *first, const char *second) {
    sy_buffer book = repeated("<workbook>", listing, 1, "</workbook>");
    sy_buffer file = bundled("zip", (member[]){{"xl/workbook.xml", sy_slice_of_buffer(&book)},
                                               {"xl/_rels/workbook.xml.rels", BYTES(LINKS)},
                                               {"xl/styles.xml", BYTES(STYLES)},
                                               {"xl/strings.xml", BYTES(STRINGS)},
                                               {"xl/a.xml", sy_slice_of(first)},
                                               {"xl/b.xml", sy_slice_of(second)},
                                               {0}});
    sy_buffer_free(&book);
    return file;
}

static void assert_keeps(sy_buffer file, const char *expected) {
    const char *names[] = {"n"};
    assert_reads_with(sy_slice_of_buffer(&file),
                      (sayso_read_options){.keep = names, .keep_count = 1}, expected);
    sy_buffer_free(&file);
}

static void a_sheet_is_a_table(void **state) {
    (void)state;
    assert_keeps(workbook(ONE_SHEET, STORIES, NULL),
                 "[id=7 date=2024-03-14 +n=2.3 |\"No,\"\nshe_x0041_]\n!in:9: the row has no text*\n"
                 "?in:10: ids such as * were rounded*\n[+n=2024-03-14 18:00:00 |b]");
    assert_keeps(workbook("<workbookPr date1904='1'/>" ONE_SHEET, VALUES, NULL),
                 "[+n=2024-03-14 |a]\n[+n=3 |b]\n[+n=12:00:00 |c]\n[+n=TRUE |d]");
}

static void every_sheet_is_accounted_for(void **state) {
    (void)state;
    const char *two = ONE_SHEET "<sheet name='B' r:id='2'/>", *four = "[|a]\n[|b]\n[|c]\n[|d]";
    assert_file_reads(workbook(two, SHEET(""), VALUES), four);
    assert_file_reads(workbook(two, SUMS, VALUES),
                      "?in/A: left out this sheet*\n[|a]\n[|b]\n[|c]\n[|d]");
    assert_file_reads(workbook(ONE_SHEET "<sheet state='hidden' r:id='2'/>", SUMS, VALUES),
                      "?in: left out a hidden sheet\n!in:1: no column*\"outlet\", \"count\"");
    assert_keeps(workbook(two, SHEET("<row>" TEXT("text") "</row>"), VALUES),
                 "!in/A:1: the table has no column \"n\" for --keep*\n[*a]\n[*b]\n[*c]\n[*d]");
}

static void damage_and_limits_are_told(void **state) {
    (void)state;
    assert_file_reads(workbook(ONE_SHEET, SHEET("<row><c t='s'><v>2</v></c></row>"), NULL),
                      "!in: the workbook is damaged: a cell's text is missing");
    assert_file_reads(workbook(ONE_SHEET, SHEET("<row><c r='FAO1'><v>2</v></c></row>"), NULL),
                      "!in: a row is past the limit of 4096 columns*");
    assert_file_reads(
        workbook(ONE_SHEET,
                 "<w><s><row>" TEXT("text") "</row><row>" TEXT("a") "</row><row>" TEXT("b"), NULL),
        "[|a]\n!in: the file is cut short*");
    assert_file_reads(workbook("", NULL, NULL), "!in: the workbook is damaged: it lists no sheet");
}

static void allocations_may_fail(void **state) {
    (void)state;
    assert_survives_failures(workbook(ONE_SHEET "<sheet name='B' r:id='2'/>", STORIES, VALUES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_is_a_table), cmocka_unit_test(every_sheet_is_accounted_for),
        cmocka_unit_test(damage_and_limits_are_told), cmocka_unit_test(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
