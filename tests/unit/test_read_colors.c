/* Text in the colour of what is behind it is hidden; white text on anything darker is story. */
#include "reading.h"

#define TOLD "\n?in: left out * of comments, notes*"

#define RUN(properties, text) "<w:r><w:rPr>" properties "</w:rPr><w:t>" text "</w:t></w:r>"
#define PARAGRAPH(properties, runs) "<w:p><w:pPr>" properties "</w:pPr>" runs "</w:p>"
#define WHITE "<w:color w:val='FFFFFF'/>"
#define NAVY "<w:shd w:val='clear' w:fill='1F3864'/>"
#define BLACKED_OUT "<w:highlight w:val='black'/>"

static const char WORD_STYLES[] =
    "<w:style w:styleId='Ghost'><w:rPr>" WHITE "</w:rPr></w:style>"
    "<w:style w:styleId='Band'><w:basedOn w:val='Ghost'/><w:pPr>" NAVY "</w:pPr></w:style>";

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
        "<w:tbl><w:tblPr/><w:tr><w:tc>" PARAGRAPH("",
                                                  RUN(WHITE, "One two.")) "</w:tc></w:tr></w:tbl>",
        "<w:p><w:r><w:txbxContent>" PARAGRAPH(
            "", RUN(WHITE, "One two.")) "</w:txbxContent></w:r></w:p>"};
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
    sy_slice content =
        BYTES("<d><style family='text' name='white'><text-properties color='#ffffff'/></style>"
              "<style family='text' name='out'><text-properties color='#000000' "
              "background-color='#000000'/></style>"
              "<style family='paragraph' name='band'><paragraph-properties "
              "background-color='#1f3864'/></style>"
              "<p>One<span style-name='white'> </span>two<span style-name='out'> SECRET "
              "SECRET</span>.</p>"
              "<p><span style-name='white'>Pale.</span></p>"
              "<p style-name='band'><span style-name='white'>Three.</span></p>"
              "<table><p><span style-name='white'>Four.</span></p></table></d>");
    sy_slice dark_page = BYTES("<s><page-layout-properties background-color='#111111'/></s>");
    assert_file_reads(bundled("zip", (member[]){{"content.xml", content}, {0}}),
                      "[|One two.\n\nThree.\n\nFour.]" TOLD);
    assert_file_reads(
        bundled("zip", (member[]){{"content.xml", content}, {"styles.xml", dark_page}, {0}}),
        "[|One two.\n\nPale.\n\nThree.\n\nFour.]" TOLD);
}

#define RTF "{\\rtf1{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue0;}"

static void rtf_colors(void **state) {
    (void)state;
    assert_reads(
        RTF "One\\cf1  \\cf0 two{\\cf1 SECRET}{\\highlight2 SECRET}{\\cf2\\chcbpat2 SECRET}.\\par"
            "\\cbpat2\\cf1 Three.\\par\\pard SECRET\\par\\intbl Four.\\par"
            "\\pard\\shading10000\\cbpat1 Five.\\par\\pard\\plain Six.}",
        "[|One two.\n\nThree.\n\nFour.\n\nFive.\n\nSix.]" TOLD);
    assert_reads(RTF "{\\*\\background{\\shp}}\\cf1 One.}", "[|One.]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(word_text_that_cannot_be_seen), cmocka_unit_test(word_text_that_can),
        cmocka_unit_test(open_document_colors), cmocka_unit_test(rtf_colors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
