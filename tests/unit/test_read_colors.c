/* Text in the colour of what is behind it is hidden; white text on anything darker is story. */
#include <stdio.h>

#include "reading.h"

#define TOLD "\n?in: left out * of comments, notes*"

#define RUN(properties, text) "<w:r><w:rPr>" properties "</w:rPr><w:t>" text "</w:t></w:r>"
#define PARAGRAPH(properties, runs) "<w:p><w:pPr>" properties "</w:pPr>" runs "</w:p>"
#define WHITE "<w:color w:val='FFFFFF'/>"
#define NAVY "<w:shd w:val='clear' w:fill='1F3864'/>"
#define BLACKED_OUT "<w:highlight w:val='black'/>"

#define ROW(properties, runs)                                                                      \
    "<w:tr><w:tc><w:tcPr>" properties                                                              \
    "</w:tcPr>" PARAGRAPH("<w:shd w:fill='auto'/>", runs) "</w:tc></w:tr>"
#define TABLE(properties, rows) "<w:tbl><w:tblPr>" properties "</w:tblPr>" rows "</w:tbl>"
#define BOX(shape, runs)                                                                           \
    "<w:p><w:r>" shape "<w:txbxContent>" PARAGRAPH("", runs) "</w:txbxContent></w:r></w:p>"
#define FILLED(color)                                                                              \
    "<wps:spPr><a:solidFill><a:schemeClr val='" color "'/></a:solidFill></wps:spPr>"
#define PICTURE(behind) "<w:p><wp:anchor behindDoc='" behind "'><a:blip/></wp:anchor></w:p>"

static const char WORD_STYLES[] =
    "<w:style w:styleId='Ghost'><w:rPr>" WHITE "</w:rPr></w:style>"
    "<w:style w:styleId='Band'><w:basedOn w:val='Ghost'/><w:pPr>" NAVY "</w:pPr></w:style>"
    "<w:style w:styleId='Grid'><w:tblStylePr w:type='firstRow'><w:tcPr>" NAVY
    "</w:tcPr></w:tblStylePr>"
    "<w:tblStylePr w:type='lastRow'><w:tcPr>" NAVY "</w:tcPr></w:tblStylePr></w:style>";

static void assert_word_reads(const char *body, const char *expected) {
    assert_file_reads(word_file(body, WORD_STYLES, NULL), expected);
}

static void word_text_that_cannot_be_seen(void **state) {
    (void)state;
    static const char *const hidden[] = {
        PARAGRAPH("", RUN(WHITE, "SECRET") RUN("", "One.")),
        PARAGRAPH("",
                  RUN("<w:color w:val='fdfdfd'/><w:shd w:fill='auto'/>", "SECRET") RUN("", "One.")),
        PARAGRAPH("", RUN(BLACKED_OUT, "SECRET") RUN("", "One.")),
        PARAGRAPH("", RUN("<w:color w:val='222222'/>" BLACKED_OUT, "SECRET") RUN("", "One.")),
        PARAGRAPH(NAVY, RUN("<w:color w:val='1F3864'/>", "SECRET") RUN("", "One.")),
        TABLE("", ROW("", RUN(WHITE, "SECRET") RUN("", "One."))),
        TABLE(NAVY, ROW("<w:shd w:val='solid'/>",
                        RUN("<w:color w:val='000000'/>", "SECRET") RUN("", "One."))),
        TABLE("<w:tblStyle w:val='Grid'/><w:tblLook w:val='04A0'/>",
              ROW("", RUN(WHITE, "One.")) ROW("", RUN(WHITE, "SECRET"))),
        BOX(FILLED("lt1"), RUN(WHITE, "SECRET") RUN("", "One.")),
        BOX("<v:shape filled='f' fillcolor='black'/>", RUN(WHITE, "SECRET") RUN("", "One.")),
        BOX(FILLED("tx1"), RUN(WHITE, "One."))
            BOX("<wps:spPr><a:noFill/></wps:spPr>", RUN(WHITE, "SECRET")),
        PICTURE("0") PARAGRAPH("", RUN(WHITE, "SECRET") RUN("", "One.")),
        PARAGRAPH("<w:pStyle w:val='Ghost'/>",
                  RUN("", "SECRET") RUN("<w:color w:val='auto'/>", "One."))};
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        assert_word_reads(hidden[i], "[|One.]" TOLD);
}

static void word_text_that_can(void **state) {
    (void)state;
    static const char *const shown[] = {
        PARAGRAPH("", RUN("", "One") RUN(WHITE, " ") RUN("<w:color w:val='CCCCCC'/>", "two.")),
        PARAGRAPH("", RUN(WHITE NAVY, "One ") RUN(WHITE BLACKED_OUT, "two.")),
        PARAGRAPH("", RUN("<w:shd w:fill='000000'/>", "One ")
                          RUN("<w:highlight w:val='yellow'/>", "two.")),
        PARAGRAPH("<w:shd w:val='solid' w:color='000000' w:fill='FFFFFF'/>",
                  RUN(WHITE, "One two.")),
        PARAGRAPH(NAVY, RUN(WHITE, "One two.")),
        PARAGRAPH("<w:pStyle w:val='Band'/>", RUN("", "One two.")),
        TABLE("", ROW(NAVY, RUN(WHITE, "One two."))),
        TABLE(NAVY, ROW("", RUN(WHITE, "One two."))),
        BOX(FILLED("accent1"), RUN(WHITE, "One two.")),
        BOX("<wps:spPr/><a:fillRef idx='1'/>", RUN(WHITE, "One two.")),
        BOX("<v:shape fillcolor='black [3213]'/>", RUN(WHITE, "One two.")),
        PICTURE("0") BOX("<wps:spPr><a:noFill/></wps:spPr>", RUN(WHITE, "One two.")),
        PICTURE("1") PARAGRAPH("", RUN(WHITE, "One two."))};
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++)
        assert_word_reads(shown[i], "[|One two.]");
    sy_slice dark_page = BYTES("<w:document><w:background w:color='000000'/><w:body>" PARAGRAPH(
        "",
        RUN(WHITE, "One.") RUN("<w:color w:val='000000'/>", "SECRET")) "</w:body></w:document>");
    assert_file_reads(bundled("zip", (member[]){{"word/document.xml", dark_page}, {0}}),
                      "[|One.]" TOLD);
}

static void open_document_colors(void **state) {
    (void)state;
    sy_slice content = BYTES(
        "<d><style family='text' name='white'><text-properties color='#ffffff'/></style>"
        "<style family='text' name='out'><text-properties color='#000000' "
        "background-color='#000000'/></style>"
        "<style family='paragraph' name='band'><paragraph-properties "
        "background-color='#1f3864'/></style>"
        "<p>One<span style-name='white'> </span>two<span style-name='out'> SECRET "
        "SECRET</span>.</p>"
        "<p><span style-name='white'>Pale.</span></p>"
        "<p style-name='band'><span style-name='white'>Three.</span></p>"
        "<style family='section' name='dark'><section-properties "
        "background-color='#1f3864'/></style>"
        "<section style-name='dark'><p><span style-name='white'>Four.</span></p></section></d>");
    sy_slice dark_page = BYTES("<s><page-layout-properties background-color='#111111'/></s>");
    assert_file_reads(bundled("zip", (member[]){{"content.xml", content}, {0}}),
                      "[|One two.\n\nThree.\n\nFour.]" TOLD);
    assert_file_reads(
        bundled("zip", (member[]){{"content.xml", content}, {"styles.xml", dark_page}, {0}}),
        "[|One two.\n\nPale.\n\nThree.\n\nFour.]" TOLD);
}

#define RTF "{\\rtf1{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue0;}"

#define SHAPE(fill, box) "{\\shp{\\*\\shpinst{\\sp{\\sn fillColor}{\\sv " fill "}}" box "}}"

static void rtf_colors(void **state) {
    (void)state;
    assert_reads(
        RTF "One\\cf1  \\cf0 two{\\cf1 SECRET}{\\highlight2 SECRET}{\\cf2\\chcbpat2 SECRET}.\\par"
            "\\cbpat2\\cf1 Three.\\par\\pard SECRET\\par"
            "\\trowd\\clcbpat2\\cellx1\\cellx2\\intbl Four.\\cell SECRET\\cell\\row"
            "\\pard\\shading10000\\cbpat1 Five.\\par\\pard\\plain Six.}",
        "[|One two.\n\nThree.\n\nFour.\n\nFive.\n\nSix.]" TOLD);
    assert_reads(RTF "{\\*\\background" SHAPE("0", "") "}\\cf1 One.}", "[|One.]");
    assert_reads(RTF "\\cf1" SHAPE("128", "{\\shptxt One.}")
                     SHAPE("16777215", "{\\shptxt SECRET}") "}",
                 "[|One.]" TOLD);
    assert_reads(RTF "\\cocoartf2761{\\cf1 SECRET}One.}", "[|One.]" TOLD);
    assert_reads(
        RTF "\\cocoartf2761{\\*\\expandedcolortbl;\\csgray\\c100000\\cname textColor;;}\\cf1 One.}",
        "[|One.]");
}

#define STORY "The ferry stays in dock for a week, the harbour master said."
#define LINKED "<link rel=stylesheet href=site.css>"

static void page_colors(void **state) {
    (void)state;
    static const char *const hidden[][2] = {
        {"", "<span style='color: #FFF'>SECRET</span>"},
        {"", "<font color=white><b>SECRET</b></font>"},
        {"", "<span style='background:black'>SECRET</span>"},
        {"<style>a:hover{color:red} .c1{color:rgb(255, 255, 255)}</style>",
         "<i class=c1>SECRET</i>"},
        {"<style>.night{background:#111;color:#eee}</style><body class=night>",
         "<i style='color:#111'>SECRET</i>"},
        {LINKED, "<span style='color:white'>SECRET</span>"}};
    static const char *const shown[][2] = {
        {"", "style='color:#fff;background:navy'"},
        {"<body bgcolor=#000000 text=#ffffff>", ""},
        {"<div style='background:url(quay.jpg)'>", "style='color:white'"},
        {"<style>p:first-child{background:#000} p{color:#fff}</style>", ""},
        {LINKED "<div class=night>", "style='color:white'"}};
    char page[400];
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++) {
        snprintf(page, sizeof page, "<html>%s<p>" STORY "%s</p></html>", hidden[i][0],
                 hidden[i][1]);
        assert_reads_with(sy_slice_of(page), (sayso_read_options){0}, "[|" STORY "]" TOLD);
    }
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++) {
        snprintf(page, sizeof page, "<html>%s<p %s>" STORY "</p></html>", shown[i][0], shown[i][1]);
        assert_reads_with(sy_slice_of(page), (sayso_read_options){0}, "[|" STORY "]");
    }
}

static void markdown_colors(void **state) {
    (void)state;
    assert_survives_failures(
        repeated("<style>b{color:#fff}</style>\n\n", "One <b>two</b>.", 1, ""));
    assert_reads(
        "One <span style='color:white'>SECRET *SECRET*</span> two [SECRET]{style='color: "
        "#fff'}.\n\n"
        "<div style='background:#000'>\n\nSECRET <font color=white>Three.</font>\n\n</div>\n\n"
        "<p style='color:white'>SECRET</p>\n\n<style>p .ghost {color: white}</style>\n\n"
        "<p>Four.<b class=ghost>SECRET</b></p>\n\nFive.<span style='color:white'>SECRET\n\nSix.",
        "[|One two.\n\nThree.\n\nFour.\n\nFive.\n\nSix.]" TOLD);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(word_text_that_cannot_be_seen),
                                       cmocka_unit_test(word_text_that_can),
                                       cmocka_unit_test(open_document_colors),
                                       cmocka_unit_test(rtf_colors),
                                       cmocka_unit_test(page_colors),
                                       cmocka_unit_test(markdown_colors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
