/* Drafts: what is the story, what must never be, and where each word stands in the user's file. */
#include "base/utf8.h"
#include "read/io/limit.h"
#include "reading.h"

#define RUN(text) "<w:r><w:t>" text "</w:t></w:r>"
#define STYLED(properties, text) "<w:r><w:rPr>" properties "</w:rPr><w:t>" text "</w:t></w:r>"
#define PARAGRAPH(content) "<w:p>" content "</w:p>"

#define TOLD "\n?in: left out * of comments, notes*"

static const sayso_read_options as_markdown = {.format = "markdown"};

/* Counts from the last anchor, as `sayso check` does. */
static void assert_place(sy_slice file, const char *format, const char *word, uint32_t line,
                         uint32_t column) {
    sayso_reader *reader;
    const sayso_article *article;
    assert_int_equal(sayso_reader_open_memory(file.data, file.size, NULL,
                                              &(sayso_read_options){.format = format}, &reader,
                                              NULL),
                     SAYSO_OK);
    assert_int_equal(sayso_reader_next(reader, &article, NULL), SAYSO_OK);
    const char *found = strstr(article->text, word);
    assert_non_null(found);
    sayso_anchor place = {0};
    for (uint32_t i = 0;
         i < article->anchor_count && article->text + article->anchors[i].byte_offset <= found; i++)
        place = article->anchors[i];
    for (const char *at = article->text + place.byte_offset; at < found; at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + !sy_utf8_continues(*at);
    }
    sayso_reader_free(reader);
    if (place.line != line || place.column != column)
        fail_msg("%s is at %u:%u, not %u:%u", word, place.line, place.column, line, column);
}

static void text_loses_its_comments_and_no_more(void **state) {
    (void)state;
    assert_reads(
        "One.\r\n\r\n<!-- SECRET\r\n\r\nSECRET -->\r\n\r\nTwo <!-- SECRET --> three<!-- SECRET "
        "-->.\r<!-- SECRET -->\rFour {--SECRET --}{++five++} {~~SECRET~>six~~}{>>SECRET<<} *x*",
        "[|One.\n\nTwo three.\nFour five six *x*]" TOLD);
    assert_reads("One.\n\n<!-- SECRET", "!in:3: a comment*is never closed with -->");
    assert_reads("One[a][b].\r\nTwo[c] "
                 "[sic].\r\n[a]SECRET\r\nSECRET\r\n[b]SECRET\r\n[c]sayso-ignore no-reply",
                 "[no-reply@8 |One.\nTwo [sic].]" TOLD);
    assert_reads("It is [a] boat.\n[a] Or not.", "[|It is [a] boat.\n[a] Or not.]");
    assert_reads("<!-- SECRET -->", "!in: no article text was found");
}

static void a_waiver_keeps_only_its_rules(void **state) {
    (void)state;
    assert_reads(
        "One.\n\n<!-- sayso-ignore no-reply because voss said so -->\nTwo. <!--sayso-ignore a-b, "
        "tense-->\n"
        "<!-- sayso-ignore Voss --><!-- ask about sayso-ignore c-d --><!-- sayso-ignored x -->",
        "[no-reply@6 a-b@10 tense@10 |One.\n\nTwo.\n]" TOLD);
    assert_reads("# T\n\nOne.\n<!-- sayso-ignore a-b -->\n\n[//]: # (sayso-ignore c-d)\n\n*Two.*",
                 "[title=T a-b@7 c-d@9 |T\n\nOne.\n\nTwo.]");
}

static void markdown_is_read_for_its_words(void **state) {
    (void)state;
    assert_reads("---\ntitle: \"T: t\" # SECRET\nauthor:\n  - Ana Ruiz\n  - Tom Vale\ndate: "
                 "2024-03-14\nsource: SECRET\n---\n\n"
                 "A *b* [c](u \"SECRET\") ![SECRET](p.png)d\\* &amp;\ne ~~SECRET~~ f %%SECRET%% "
                 "<del>SECRET</del> <b>g</b>\n\n"
                 "> h\n> i\n\n- j\n- k\n\n    l\n\n<div><p>m</p></div>\n\n[n]: SECRET\n",
                 "[title=T: t date=2024-03-14 by=Ana Ruiz by=Tom Vale |A b c d* & e f g\n\nh "
                 "i\n\nj\n\nk\n\nl\n\nm]" TOLD);
    assert_reads("T\n====\n\nBy Ana Ruiz\n\nBy Monday, it was over.",
                 "[title=T by=Ana Ruiz |T\n\nBy Ana Ruiz\n\nBy Monday, it was over.]");
    assert_reads("#\u00a0T\n\nOne.", "[title=T |T\n\nOne.]");
    assert_reads("One.\n\n# Later", "[|One.\n\nLater]");
    assert_reads_with(BYTES("One.[^a] Two.\n\n[^a]: SECRET\n    SECRET\n\nThree."), as_markdown,
                      "[|One. Two.\n\nThree.]" TOLD);
    assert_file_reads(repeated("# T\n\nNo.\n", "She spoke on. ", 10, "\nEnd."),
                      "[title=T |T\n\nNo.\nShe spoke*on.\nEnd.]");
}

static void anchors_point_into_the_users_file(void **state) {
    (void)state;
    const sy_slice text =
        BYTES("\xEF\xBB\xBFé one\r\n<!-- a\r\né --> two <!-- b --> three\r\nfour");
    assert_place(text, "text", "one", 1, 3);
    assert_place(text, "text", "two", 3, 7);
    assert_place(text, "text", "three", 3, 22);
    assert_place(text, "text", "four", 4, 1);
    assert_place(BYTES("\xFF\xFE"
                       "a\0\r\0\n\0\x3D\xD8\x00\xDE \0z\0"),
                 NULL, "z", 2, 3);
    const sy_slice markdown = BYTES(
        "---\ntitle: t\n---\n## é *one*\n\n[r]: /two\ntwo \\* &amp; &hearts; three\n\n"
        "> 1. [four](five \"f)ive\") five `six` <!-- c --> seven\\\n   eight ![nine](n) nine\n\n"
        "[ten][r] <http://e.org> eleven <i title=\"twelve\">twelve</i>\n\n```x\nxylophone\n```");
    static const struct {
        const char *word;
        uint32_t line, column;
    } places[] = {{"one", 4, 7},       {"two", 7, 1},  {"three", 7, 23},   {"four", 9, 7},
                  {"five", 9, 27},     {"six", 9, 33}, {"seven", 9, 49},   {"eight", 10, 4},
                  {"nine", 10, 21},    {"ten", 12, 2}, {"eleven", 12, 25}, {"twelve", 12, 50},
                  {"xylophone", 15, 1}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        assert_place(markdown, NULL, places[i].word, places[i].line, places[i].column);
}

/* The formatter takes these runs of macros and strings for one expression, and shreds them. */
/* clang-format off */
static const char TRACKED_CHANGES[] =
    PARAGRAPH(RUN("O") "<w:ins>" RUN("ne") "<w:del>" RUN("SECRET") "</w:del></w:ins>"
              "<w:moveFrom>" RUN("SECRET") "</w:moveFrom><w:moveTo>" RUN(".") "</w:moveTo>")
    PARAGRAPH("<w:pPr><w:tabs><w:tab/></w:tabs><w:rPr><w:del/></w:rPr></w:pPr>"
              RUN("Two ") "<w:r><w:delText>SECRET</w:delText></w:r>")
    PARAGRAPH(STYLED("<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>", "joined")
              "<w:r><w:br/></w:r>" RUN("on."))
    "<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>" PARAGRAPH(RUN("SECRET")) "</w:tc></w:tr>"
    "<w:tr><w:tc>" PARAGRAPH(RUN("Cell.")) "</w:tc></w:tr></w:tbl>"
    PARAGRAPH("<w:r><w:fldChar w:fldCharType='begin'/><w:instrText>SECRET</w:instrText></w:r>"
              RUN("SECRET") "<w:r><w:fldChar w:fldCharType='separate'/></w:r>"
              RUN("Link.") "<w:r><w:fldChar w:fldCharType='end'/></w:r>");

static const char HIDDEN_TEXT[] =
    PARAGRAPH("<w:pPr><w:pStyle w:val='Titel'/></w:pPr>" RUN("T"))
    PARAGRAPH(STYLED("<w:vanish/>", "SECRET") STYLED("<w:vanish w:val='0'/>", "One.")
              STYLED("<w:strike/>", "SECRET") STYLED("<w:rStyle w:val='child'/>", "SECRET"))
    PARAGRAPH("<w:pPr><w:pStyle w:val='note'/></w:pPr>" RUN("SECRET"))
    PARAGRAPH("<w:commentRangeStart w:id='1'/>" RUN("Two.")
              "<w:r><w:commentReference w:id='1'/><w:commentReference w:id='2'/></w:r>");

static const char HIDING_STYLES[] =
    "<w:style w:styleId='Titel'><w:name w:val='Title'/></w:style>"
    "<w:style w:styleId='child'><w:basedOn w:val='note'/></w:style>"
    "<w:style w:styleId='note'><w:basedOn w:val='child'/><w:rPr><w:vanish/></w:rPr></w:style>";

static const char COMMENTS[] =
    "<w:comment w:id='1'>" PARAGRAPH(RUN("SECRET"))
    PARAGRAPH(RUN("sayso-") RUN("ignore no-reply SECRET")) "</w:comment>"
    "<w:comment w:id='2'>" PARAGRAPH(RUN("SECRET")) "</w:comment>";

#define TABLE(style, cell, text)                                                                   \
    "<w:tbl><w:tblPr><w:tblStyle w:val='" style "'/></w:tblPr><w:tr><w:tc><w:tcPr>" cell           \
    "</w:tcPr>" PARAGRAPH(RUN(text)) "</w:tc></w:tr></w:tbl>"
#define FIELD(type) "<w:r><w:fldChar w:fldCharType='" type "'/></w:r>"

static const char MORE_HIDDEN_TEXT[] =
    TABLE("note", "", "SECRET") TABLE("head", "", "SECRET") TABLE("", "<w:vMerge/>", "SECRET")
    TABLE("", "<w:vMerge w:val='restart'/>", "One.")
    PARAGRAPH("<w:pPr><w:pStyle w:val='note'/></w:pPr>"
              STYLED("<w:rStyle w:val='shown'/>", "SECRET") STYLED("<w:vanish w:val='0'/>", "Two "))
    PARAGRAPH(FIELD("begin") RUN("SECRET")) PARAGRAPH(RUN("SECRET") FIELD("end") RUN("more."))
    PARAGRAPH("<w:r><wp:docPr hidden='1'/><w:txbxContent>" PARAGRAPH(RUN("SECRET"))
              "</w:txbxContent></w:r>");

static const char MORE_HIDING_STYLES[] =
    "<w:style w:styleId='note'><w:rPr><w:vanish/></w:rPr></w:style>"
    "<w:style w:styleId='shown'><w:rPr><w:vanish w:val='0'/></w:rPr></w:style>"
    "<w:style w:styleId='head'><w:tblStylePr><w:rPr><w:strike/></w:rPr></w:tblStylePr></w:style>";

static const char HIDDEN_BY_DEFAULT[] =
    PARAGRAPH(RUN("SECRET") STYLED("<w:vanish w:val='0'/>", "One."));

static const char FIGURES[] =
    PARAGRAPH(RUN("5 ") "<w:r><w:sym w:font='Symbol' w:char='F06D'/></w:r>" RUN("g ")
              STYLED("<w:rFonts w:ascii='Symbol'/>", "\uF0B3 W") RUN(" 10")
              STYLED("<w:vertAlign w:val='superscript'/>", "-6") RUN(" 14")
              STYLED("<w:vertAlign w:val='superscript'/>", "th") RUN(" 2")
              "<m:oMath><m:f><m:num>" RUN("1") "</m:num><m:den>" RUN("3") "</m:den></m:f>"
              "<m:sSup><m:e>" RUN(" 4") "</m:e><m:sup>" RUN("2") "</m:sup></m:sSup></m:oMath>"
              "<w:r><mc:AlternateContent><mc:Choice><w16se:symEx/></mc:Choice>"
              "<mc:Fallback><w:t>🙄</w:t></mc:Fallback></mc:AlternateContent></w:r>");

static const char OPEN_DOCUMENT_CHANGES[] =
    "<d><styles><style name='up' family='text'><text-properties text-position='super 58%'/></style>"
    "<style name='greek' family='text'><text-properties font-name='Symbol'/></style>"
    "<style name='cut' family='text'><text-properties text-line-through-type='single'/></style>"
    "<style name='off' family='table'><table-properties display='false'/></style></styles>"
    "<body><text><tracked-changes><changed-region id='d'><deletion/></changed-region>"
    "<changed-region id='i'><insertion/></changed-region></tracked-changes>"
    "<p>One <change-start change-id='d'/>SECRET</p><p>SECRET<change-end change-id='d'/>"
    "<change-start change-id='i'/><hidden-text condition='ooow:0' string-value='is '/><change-end change-id='i'/>"
    "<hidden-text is-hidden='false'>not </hidden-text><span style-name='cut'>SECRET</span>10"
    "<span style-name='up'>6</span> <span style-name='greek'>m</span>g."
    "<rect><p>SECRET<hidden-paragraph/></p><p>Box.</p></rect></p>"
    "<table style-name='off'><p>SECRET</p></table>"
    "<table><covered-table-cell><p>SECRET</p></covered-table-cell></table></text></body></d>";

static const char TEXT_BOX[] =
    PARAGRAPH(STYLED("<w:b/>", "T"))
    PARAGRAPH(RUN("It is ") "<w:r><mc:Choice><w:txbxContent>"
              PARAGRAPH(RUN("“It is safe”")) PARAGRAPH(RUN("Box.")) "</w:txbxContent></mc:Choice>"
              "<mc:Fallback>" PARAGRAPH(RUN("Box.")) "</mc:Fallback></w:r>" RUN("safe."));

static const char BROKEN_LINES[] =
    PARAGRAPH(RUN("She said it")) PARAGRAPH(RUN("was safe.")) "<w:p/>" PARAGRAPH(RUN("Two."));
/* clang-format on */

static void word_changes_are_read_as_accepted(void **state) {
    (void)state;
    assert_file_reads(word_file(TRACKED_CHANGES, NULL, NULL),
                      "[|One.\n\nTwo joined\non.\n\nCell.\n\nLink.]" TOLD);
}

static void word_text_is_hidden_by_any_route(void **state) {
    (void)state;
    assert_file_reads(word_file(HIDDEN_TEXT, HIDING_STYLES, COMMENTS),
                      "[title=T no-reply@9 |T\n\nOne.\n\nTwo.]" TOLD);
    assert_file_reads(word_file(PARAGRAPH(RUN("One.")), "<w:style>", NULL),
                      "!in: the XML is damaged*");
}

static void word_styles_of_every_kind_hide_text(void **state) {
    (void)state;
    assert_file_reads(word_file(MORE_HIDDEN_TEXT, MORE_HIDING_STYLES, NULL),
                      "[|One.\n\nTwo\n\nmore.]" TOLD);
    assert_file_reads(word_file(HIDDEN_BY_DEFAULT,
                                "<w:docDefaults><w:rPrDefault><w:rPr><w:vanish/></w:rPr>"
                                "</w:rPrDefault></w:docDefaults>",
                                NULL),
                      "[|One.]" TOLD);
    assert_file_reads(word_file(HIDDEN_BY_DEFAULT,
                                "<w:style w:type='paragraph' w:default='1' w:styleId='n'><w:rPr>"
                                "<w:vanish/></w:rPr></w:style>",
                                NULL),
                      "[|One.]" TOLD);
    assert_file_reads(word_file(PARAGRAPH(FIELD("begin")), NULL, NULL),
                      "!in: a field's code is never closed*");
}

static void figures_keep_their_value(void **state) {
    (void)state;
    assert_file_reads(word_file(FIGURES, NULL, NULL),
                      "[|5 μg ≥ Ω 10⁻⁶ 14th 2 1/3 4²🙄]");
    assert_reads("{\\rtf1{\\fonttbl{\\f1\\fcharset2{\\*\\panose 05}Symbol;}\\f2 Wingdings;}"
                 "5 {\\f1 m\\u-3917\\'b3}g {\\field{\\*\\fldinst SYMBOL 109 \\\\f \"Symbol\"}"
                 "{\\fldrslt m}}g{\\f2 J} 10\\super 6\\nosupersub  {\\mmath{\\*\\moMath{\\mf"
                 "{\\mfPr{\\mtype lin}}{\\mnum 1}{\\mden 3}}}{\\mmathPict x}}}",
                 "[|5 μ≥g μg☺ 10⁶ 1/3]");
}

static void open_document_changes_and_styles(void **state) {
    (void)state;
    assert_file_reads(
        bundled("zip", (member[]){{"content.xml", BYTES(OPEN_DOCUMENT_CHANGES)}, {0}}),
        "[|One is not 10⁶ μg.\n\nBox.]" TOLD);
    sy_slice open = BYTES("<d><changed-region id='d'><deletion/></changed-region>"
                          "<p>a<change-start change-id='d'/>b</p></d>");
    assert_file_reads(bundled("zip", (member[]){{"content.xml", open}, {0}}),
                      "!in: a tracked deletion is never closed*");
}

static void rtf_fonts_name_their_code_page(void **state) {
    (void)state;
    assert_reads(
        "{\\rtf1\\ansicpg1250\\deff1{\\fonttbl{\\f1\\fcharset0 A;}{\\f2\\cpg1251\\fcharset0 B;}"
        "{\\f3\\fcharset1 C;}}Pe\\'f1a {\\f2\\'c6}{\\f3\\'f1\\plain\\'f1}"
        "{\\upr{??}{\\*\\ud{\\u322?}}}\\column b}",
        "[|Peña Жńñł\n\nb]");
    assert_reads("{\\rtf1\\ansicpg932 \\'93\\par}", "!in: *not valid in the RTF's code page, 932*");
    assert_reads_with(BYTES("{\\rtf1 \\'e9 ł}"), (sayso_read_options){.encoding = "utf-8"},
                      "[|é ł]");
}

static void rtf_styles_and_leftovers_hide_text(void **state) {
    (void)state;
    assert_reads(
        "{\\rtf1{\\stylesheet{Normal;}{\\s1\\v Note;}{\\s2\\sbasedon1 Child;}"
        "{\\*\\cs3\\additive\\strike Cut;}{\\*\\ts4\\v Table;}}{\\title SECRET}"
        "\\pard\\s2 SECRET\\par\\pard One{\\cs3 SECRET}{\\comment SECRET}.\\par"
        "\\pard\\yts4 SECRET\\par\\pard\\s1{\\v0 Two.\\par}} SECRET\\par}\n{\\rtf1 Three.}",
        "[|One.\n\nTwo.\n\nThree.]" TOLD);
}

static void rtf_cells_that_are_merged_away(void **state) {
    (void)state;
    assert_reads(
        "{\\rtf1\\trowd\\clmgf\\cellx1\\clmrg\\cellx2\\cellx3 a\\cell SECRET\\cell b\\cell\\row"
        "\\trowd\\clvmrg\\cellx1\\cellx2 SECRET\\cell C\\cell\\trowd\\clvmrg\\cellx1\\cellx2\\row"
        "\\pard Two.}",
        "[|a\tb\n\nC\n\nTwo.]" TOLD);
}

static void a_figure_that_is_moved_up_is_a_superscript(void **state) {
    (void)state;
    assert_reads("{\\rtf1 10{\\up6 6} 10\\up8 7\\up0  20{\\up1 24} 10{\\super\\up0 8}}",
                 "[|10⁶ 10⁷ 2024 10⁸]");
    assert_file_reads(
        word_file(PARAGRAPH("<w:r><w:t>10</w:t></w:r><w:r><w:rPr><w:position "
                            "w:val='8'/></w:rPr><w:t>6</w:t></w:r>"
                            "<w:r><w:rPr><w:position w:val='2'/></w:rPr><w:t> in 2024</w:t></w:r>"),
                  NULL, NULL),
        "[|10⁶ in 2024]");
}

static void a_symbol_field_gives_its_sign(void **state) {
    (void)state;
    assert_file_reads(
        word_file(PARAGRAPH("<w:r><w:t>5 </w:t><w:fldChar "
                            "w:fldCharType='begin'/><w:instrText>SYMBOL 1</w:instrText></w:r>"
                            "<w:r><w:instrText>09 \\f \"Symbol\"</w:instrText><w:fldChar "
                            "w:fldCharType='end'/><w:t>g</w:t></w:r>"),
                  NULL, NULL),
        "[|5 μg]");
    assert_reads("{\\rtf1 2{\\super 1}/{\\sub 2}}", "[|2¹/₂]");
}

static void word_layouts(void **state) {
    (void)state;
    assert_file_reads(word_file(TEXT_BOX, NULL, NULL), "[title=T |T\n\nIt is safe.\n\nBox.]");
    assert_file_reads(word_file(BROKEN_LINES, NULL, NULL), "[|She said it \nwas safe.\n\nTwo.]");
    assert_file_reads(word_file(PARAGRAPH("<w:r><w:drawing/></w:r>"), NULL, NULL),
                      "!in: no article text was found");
    assert_file_reads(
        bundled("zip", (member[]){{"word/document.xml",
                                   BYTES("<!DOCTYPE d [<!ENTITY e 'x'>]><document>&e;</document>")},
                                  {0}}),
        "!in: the XML declares entities, which are never expanded");
    assert_file_reads(
        bundled("zip",
                (member[]){{"META-INF/manifest.xml", BYTES("<m><encryption-data/></m>")}, {0}}),
        "!in: the document is encrypted*");
    assert_reads("\xD0\xCF\x11\xE0\xA1\xB1", "!in: *encrypted one, which is unreadable*");
    assert_reads("<?xml version='1.0'?><w:comments>SECRET</w:comments>",
                 "!in: the file is XML of a kind that is not read (its root is <comments>)");
}

static void open_document_text(void **state) {
    (void)state;
    sy_slice content = BYTES("<d><body><text><h outline-level='1'>T</h><p>One\n <span> "
                             "two</span><s c='2'/>three<line-break/>four"
                             "<frame><text-box><p>Box.</p></text-box><desc>SECRET</desc></"
                             "frame><hidden-text>SECRET</hidden-text>.</p>"
                             "<p>SECRET<hidden-paragraph is-hidden='true'/>SECRET</p><section "
                             "display='none'><p>SECRET</p></section></text></body></d>");
    assert_file_reads(bundled("zip", (member[]){{"content.xml", content}, {0}}),
                      "[title=T |T\n\nOne two  three\nfour.\n\nBox.]" TOLD);
    assert_file_reads(
        bundled("zip",
                (member[]){{"content.xml", BYTES("<d><body><spreadsheet/></body></d>")}, {0}}),
        "!in: the file is a spreadsheet*");
}

static void rtf_characters(void **state) {
    (void)state;
    assert_reads(
        "{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}{\\f1\\fcharset238 Times CE;}{\\f2\\fcharset128 "
        "M;}}\r\n\\'93a\\u8221\\'94 \\u8217?s \\uc2\\u233 xyb\\uc0\\u-10179\\u-8704 "
        "{\\f1\\'b3}\\'b3{\\f2\\'83A}\\par\r\n\\ldblquote\\{\\\\\\}\\emdash{\\pict\\bin2 "
        "}}}c\\line d\\\nE}",
        "[|“a” ’s éb😀ł³ア\n\n“{\\}—c\nd\n\nE]");
}

static void rtf_hides_what_word_hides(void **state) {
    (void)state;
    assert_reads(
        "{\\rtf1{\\info{\\title SECRET}}{\\header SECRET\\par}{\\fs40 T\\par}One{\\deleted "
        "SECRET{\\plain SECRET}\\par}{\\v SECRET}\\v SECRET\\v0 {\\strike SECRET}{\\mvf SECRET}"
        "{\\field{\\*\\fldinst SECRET}{\\fldrslt  link}}{\\footnote SECRET}{\\*\\unknown "
        "SECRET}.{\\*\\annotation SECRET}\\par "
        "{\\*\\atrfstart 1}Two.{\\v\\chatn{\\*\\annotation{\\*\\atnref "
        "1}\\plain{\\chatn}sayso-ignore no-reply}}"
        "{\\shp{\\*\\shpinst{\\sp SECRET}{\\shptxt Box.}}{\\shprslt Box.}}}",
        "[title=T no-reply@14 |T\n\nOne link.\n\nTwo.\n\nBox.]" TOLD);
    assert_reads("{\\rtf1 One.\\par Tw", "!in: the file is cut short: its RTF does not end");
}

static sy_buffer nested(const char *before, const char *open, size_t depth, const char *middle,
                        const char *close) {
    sy_buffer opening = repeated(before, open, depth, middle),
              text = repeated(opening.data, close, depth, "");
    sy_buffer_free(&opening);
    return text;
}

static void limits_on_depth(void **state) {
    (void)state;
    for (size_t extra = 0; extra < 2; extra++) {
        sy_buffer rtf = nested("{\\rtf1", "{", SY_MAX_NESTING - 1 + extra, "a", "}");
        sy_buffer_add_byte(&rtf, '}');
        assert_file_reads(rtf, extra ? "!in: RTF groups are nested deeper than the limit of 256"
                                     : "[|a]");
        assert_file_reads(repeated("# a\n", "[", SY_MAX_NESTING + extra, ""),
                          extra ? "!in: the markup is past the limit*" : "[title=a |a\n\n[*]");
        sy_buffer body =
            nested("", "<w:sdt>", SY_MAX_NESTING - 5 + extra, PARAGRAPH(RUN("a")), "</w:sdt>");
        assert_file_reads(word_file(body.data, NULL, NULL),
                          extra ? "!in: XML is nested deeper than the limit of 256" : "[|a]");
        sy_buffer_free(&body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_loses_its_comments_and_no_more),
        cmocka_unit_test(a_waiver_keeps_only_its_rules),
        cmocka_unit_test(markdown_is_read_for_its_words),
        cmocka_unit_test(anchors_point_into_the_users_file),
        cmocka_unit_test(word_changes_are_read_as_accepted),
        cmocka_unit_test(word_text_is_hidden_by_any_route),
        cmocka_unit_test(word_styles_of_every_kind_hide_text),
        cmocka_unit_test(figures_keep_their_value),
        cmocka_unit_test(open_document_changes_and_styles),
        cmocka_unit_test(rtf_fonts_name_their_code_page),
        cmocka_unit_test(rtf_styles_and_leftovers_hide_text),
        cmocka_unit_test(rtf_cells_that_are_merged_away),
        cmocka_unit_test(a_figure_that_is_moved_up_is_a_superscript),
        cmocka_unit_test(a_symbol_field_gives_its_sign),
        cmocka_unit_test(word_layouts),
        cmocka_unit_test(open_document_text),
        cmocka_unit_test(rtf_characters),
        cmocka_unit_test(rtf_hides_what_word_hides),
        cmocka_unit_test(limits_on_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
