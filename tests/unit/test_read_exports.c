/* Nexis, Factiva and ProQuest exports. */
#include "reading.h"

#define NEXIS_COVER(count)                                                                         \
    "Job Number: 1\nDocuments (" count ")\n1. March 3, 2020 vote\nSearch Terms: ferry\nNews\n"
#define NEXIS_FIRST                                                                                \
    "March 3, 2020 vote\nAnsel Courier\nJuly 1, 2019 Monday 9:20 AM GMT\nCopyright 2019 Courier\n" \
    "Section:\u00a0NEWS; Pg. 3\nLength:\u00a01,355 words\nByline:\u00a0Lia O&#39;Dell in Ansel "   \
    "Highlight: x\nBody\n"                                                                         \
    "One &amp; all.\nLanguage: a barrier.\nGraphic\nA caption\nLoad-Date:\u00a0July 9, 2019\nEnd " \
    "of Document\n"
#define NEXIS_SECOND                                                                               \
    "Copyright row\nSkerry Post\nJuly 2, 2019\nLength: 3 words\nTwo.\nEnd of Document\n"
#define NEXIS_FIRST_READ                                                                           \
    "[title=March 3, 2020 vote date=2019-07-01 outlet=Ansel Courier section=NEWS by=Lia O'Dell "   \
    "|One & all.\n\nLanguage: a barrier.]\n"
#define NEXIS_SECOND_READ "[title=Copyright row date=2019-07-02 outlet=Skerry Post |Two.]\n"

/* Each line becomes a paragraph of a text file, an RTF and a DOCX. */
static void assert_export_reads(const char *text, const char *expected) {
    sy_buffer rtf = repeated("{\\rtf1 ", "", 0, ""), body = {0};
    for (sy_slice rest = sy_slice_of(text), line; sy_slice_line(&rest, &line);) {
        for (sy_slice text_left = line; text_left.size;) {
            bool space = sy_slice_take(&text_left, "\u00a0");
            sy_buffer_add(&rtf, space ? "\\~" : text_left.data, space ? 2 : 1);
            text_left = sy_slice_from(text_left, !space);
        }
        sy_buffer_add_string(&rtf, "\\par\r\n");
        sy_buffer_format(&body, "<w:p><w:r><w:t><![CDATA[%.*s]]></w:t></w:r></w:p>", (int)line.size,
                         line.data);
    }
    sy_buffer_add_byte(&rtf, '}');
    assert_reads_with(sy_slice_of(text), (sayso_read_options){0}, expected);
    assert_reads_with(sy_slice_of_buffer(&rtf), (sayso_read_options){.format = "nexis"}, expected);
    assert_file_reads(rtf, expected);
    assert_file_reads(word_file(body.data, NULL, NULL), expected);
    sy_buffer_free(&body);
}

static void nexis_in_any_file(void **state) {
    (void)state;
    assert_export_reads(NEXIS_COVER("2") NEXIS_FIRST NEXIS_SECOND,
                        NEXIS_FIRST_READ NEXIS_SECOND_READ);
    assert_export_reads(NEXIS_SECOND, NEXIS_SECOND_READ);
    assert_export_reads(NEXIS_COVER("2"), "?in: left out 1 record: a list of search results*");
    assert_export_reads(NEXIS_COVER("3") NEXIS_FIRST, NEXIS_FIRST_READ
                        "?in: the file says that it holds 3 articles, but 1 was found");
    assert_export_reads(NEXIS_SECOND "T\nPost\nJuly 3, 2019\nLength: 9 words\nBody\nThr",
                        NEXIS_SECOND_READ "!in*: the file is cut short*");
    assert_export_reads(NEXIS_SECOND
                        "T\nPost\nJuly 3, 2019\nLength: 9 words\nEnd of Document\n" NEXIS_SECOND,
                        NEXIS_SECOND_READ "!in*text*\n" NEXIS_SECOND_READ);
}

static void a_draft_is_not_an_export(void **state) {
    (void)state;
    assert_reads("{\\rtf1 Slug\\par 850 words\\par Length: 850 words\\par One.}",
                 "[|Slug\n\n850 words\n\nLength: 850 words\n\nOne.]");
    assert_reads("{\\rtf1 One.\\par End of Document\\par Two.}",
                 "[|One.\n\nEnd of Document\n\nTwo.]");
    assert_reads("LENGTH: 850 words\nBody\nOne.", "[|LENGTH: 850 words\nBody\nOne.]");
}

#define OLD_ARTICLE                                                                                \
    "\r\n\r\n        Ansel Courier\r\n\r\n     January 11, 2010 Monday\r\n        Edition "        \
    "1\r\n\r\nFerry stays\r\nin dock\r\n\r\n"                                                      \
    "BYLINE: Ana Ruiz\r\n\r\nLENGTH: 355 words\r\n\r\nShe said it\r\nwas safe.\r\n\r\nUPDATE: It " \
    "was not.\r\n\r\n"
#define OLD_TRAILER                                                                                \
    "LOAD-DATE: January 12, 2010\r\n\r\nGRAPHIC: A caption\r\n\r\n      Copyright 2010 "           \
    "Courier\r\n\r\n"
#define OLD_READ                                                                                   \
    "[title=Ferry stays in dock date=2010-01-11 outlet=Ansel Courier by=Ana Ruiz |She said it "    \
    "was safe.\n\nUPDATE: It was not.]\n"

static void the_older_nexis_text(void **state) {
    (void)state;
    assert_reads("\xEF\xBB\xBF\r\nDownload Request: Selected Items: 4-5\r\n\r\n    4 of 1,200 "
                 "DOCUMENTS" OLD_ARTICLE OLD_TRAILER
                 "    5 of 1,200 DOCUMENTS" OLD_ARTICLE OLD_TRAILER,
                 OLD_READ OLD_READ);
    assert_reads(OLD_ARTICLE OLD_TRAILER, OLD_READ);
    assert_reads("  Dokument 1 von 3" OLD_ARTICLE OLD_TRAILER "  Dokument 2 von 3" OLD_ARTICLE,
                 OLD_READ "!in:*: the file is cut short*\n?in: the file says that it holds 3 "
                          "articles, but 2 were found");
}

#define NUMBER "ANSC000020240314ek3e001b9"
#define FACTIVA_READ                                                                               \
    "[id=" NUMBER " title=Ferry stays date=2024-03-14 outlet=Ansel Courier section=News by=Ana "   \
    "Ruiz |One.\n\nIN THE END, two.\n\nThree.]\n"
#define CODED(gap)                                                                                 \
    "SE" gap "News\nHD" gap "Ferry stays\nBY" gap "By Ana Ruiz\nWC" gap "1,234 words\nPD" gap      \
    "14 March 2024\nSN" gap "Ansel Courier\n"                                                      \
    "NGC" gap "x\nLP" gap "One.\nIN THE END, two.\nTD" gap "Three.\nCO" gap                        \
    "corv : Corvane\nPUB" gap "Courier Ltd\nAN" gap "Document " NUMBER "\n"
#define PLAIN                                                                                      \
    "News\nFerry stays\nBy Ana Ruiz\n1,234 words\n14 March 2024\n09:20 AM\nAnsel "                 \
    "Courier\nANSC\n3\nEnglish\n(c) 2024 Courier\n"                                                \
    "One.\nIN THE END, two.\nThree.\nDocument " NUMBER "\n"

static void factiva_with_and_without_codes(void **state) {
    (void)state;
    assert_export_reads(CODED("\t") CODED("\n") CODED(" ") PLAIN "Search Summary\nText ferry\n",
                        FACTIVA_READ FACTIVA_READ FACTIVA_READ FACTIVA_READ);
    assert_export_reads(PLAIN "Next\n12 words\n15 March",
                        FACTIVA_READ "!in*: the file is cut short*");
    assert_reads("{\\rtf1{\\b Up}\\par Ana Maria Ruiz\\par 9 words\\par 14 March 2024\\par "
                 "Post\\par P\\par English\\par One.\\par Document " NUMBER "\\par"
                 "\\trowd{\\b HD}\\cell T\\cell\\row PD\\cell 14 March 2024\\cell\\row LP\\cell "
                 "Two.\\par Three.\\cell\\row AN\\cell Document " NUMBER "\\cell\\row}",
                 "[id=" NUMBER
                 " title=Up date=2024-03-14 outlet=Post by=Ana Maria Ruiz |One.]\n[id=" NUMBER
                 " title=T date=2024-03-14 |Two.\n\nThree.]");
}

#define RULE "____________________________________________________________\r\n\r\n"

static void proquest(void **state) {
    (void)state;
    assert_reads(
        RULE "Document 1 of 4\r\n\r\nFerry "
             "stays\r\n\r\nhttps://proxy.example/login?url=https://example.org/1\r\n\r\nAbstract: "
             "no\r\n\r\n"
             "Full text: One.\r\nLocation: unknown, she said.\r\nAna Ruiz is a reporter.\r\nTom "
             "Vale is an editor.\r\nTwitter: @vale\r\n\r\n"
             "CAPTION: A boat\r\nCREDIT: Ana Ruiz Tom Vale\r\n\r\nPublication title: Ansel "
             "Courier; Port Ansel\r\n\r\n"
             "Publication date: Mar 9, 2022\r\n\r\nProQuest document ID: 77\r\n\r\n" RULE
             "Only an abstract\r\n\r\nPublication info: x\r\n\r\n" RULE
             "Vote\r\n\r\nAuthor: Ruiz, Ana\r\n\r\nFull Text: "
             "Two.\r\n\r\nThree.\r\n\r\nPublication title: Ansel\r\n\r\nPublisher: Skerry "
             "Media\r\n\r\nPlace of publication: Ansel\r\n\r\n" RULE "Contact us at: x\r\n",
        "[id=77 title=Ferry stays date=2022-03-09 outlet=Ansel Courier url=https://example.org/1 "
        "by=Ana Ruiz by=Tom Vale |One.\n\nLocation: unknown, she said.]\n"
        "!in:28: the record has no full text\n[title=Vote outlet=Skerry Media by=Ruiz, Ana "
        "|Two.\n\nThree.]\n"
        "?in: the file says that it holds 4 articles, but 3 were found");
    assert_reads(RULE "T\r\n\r\nFull text: One.\r\n\r\n" RULE "U\r\n\r\nFull text: Tw",
                 "[title=T |One.]\n!in:9: the file is cut short*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nexis_in_any_file),
        cmocka_unit_test(a_draft_is_not_an_export),
        cmocka_unit_test(the_older_nexis_text),
        cmocka_unit_test(factiva_with_and_without_codes),
        cmocka_unit_test(proquest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
