/* WebVTT and SRT. */
#include "read/captions/cues.h"
#include "reading.h"

#define VTT "WEBVTT\n\n"
#define AT "00:01.000 --> 00:02.000\n"
#define SRT(number) "\n" #number "\r\n00:00:0" #number ",000 --> 00:00:0" #number ",900\r\n"
#define NAMELESS "?in: the captions name no speaker*\n"

static void voices_make_turns(void **state) {
    (void)state;
    assert_reads(VTT "NOTE SECRET\nSECRET\n\nSTYLE\n::cue {}\n\nintro\n" AT
                     "<v.loud Ana Ruiz>The <i>ferry</i> is\nsafe &amp; sound\n\n" AT
                     "<v Ana Ruiz>Note: today.</v> <v Tom Vale>It is <00:01.500>not.\n \n"
                     "NOTE SECRET\n\n" AT "Not at all.",
                 "[|Ana Ruiz: The ferry is safe & sound Note: today.\n\n"
                 "Tom Vale: It is not. Not at all.]");
}

static void labels_and_chevrons_make_turns(void **state) {
    (void)state;
    assert_reads(SRT(1) "[MUSIC]\n" SRT(2) ">> HOST: WHAT\nHE SAID: IT IS\n" SRT(
                     3) "{\\an8}SAFE. "
                        ">> NO.\n" SRT(4) "RUIZ:\nYES, 5 < 6 > 4\n\n1984\n",
                 "[|HOST: WHAT HE SAID: IT IS SAFE.\n\nUNIDENTIFIED SPEAKER: NO.\n\n"
                 "RUIZ: YES, 5 < 6 > 4 1984]");
    assert_reads(VTT AT "ana ruiz: so we\n\n" AT "ana ruiz: went\n\n" AT "[SPEAKER_01]: Why?",
                 "[|ana ruiz: so we went\n\nSPEAKER_01: Why?]");
    assert_reads(SRT(1) "- Is it safe?\n-She said: no,\n(inaudible)\n-4 degrees.\n" SRT(9) "Later.",
                 NAMELESS "[|Is it safe?\n\nShe said: no, (inaudible) -4 degrees.\n\nLater.]");
}

static void rolling_lines_count_once(void **state) {
    (void)state;
    assert_reads(VTT AT " \nthe<c> ferry</c>\n\n00:02.000 --> 00:02.010\nthe ferry\n \n\n" AT
                        "the ferry\nis safe\n\n" AT "the ferry\nis safe\nno\n\n" AT "no",
                 NAMELESS "[|the ferry is safe no no]");
}

static void faults_are_told(void **state) {
    (void)state;
    assert_reads(VTT AT "One.\n\n00:0x.000 --> 00:03.000\nTwo.", "!in:6: the cue's times*");
    assert_reads(VTT, "!in: no article text*");
    assert_reads(VTT AT "\xE9", "!in:4: *--encoding windows-1252*");
}

static void cues_have_times(void **state) {
    (void)state;
    sy_cues cues = {0};
    assert_int_equal(
        sy_cues_parse(BYTES(VTT "01:02:03.45 --> 01:02:04.000 align:start\n<v A>b"), &cues),
        SAYSO_OK);
    const sy_cue *cue = cues.list.items;
    assert_true(cue->start_ms == 3723450 && cue->end_ms == 3724000 && cue->line == 4);
    assert_string_equal(cue->speaker, "A");
    sy_arena_free(&cues.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voices_make_turns), cmocka_unit_test(labels_and_chevrons_make_turns),
        cmocka_unit_test(rolling_lines_count_once), cmocka_unit_test(faults_are_told),
        cmocka_unit_test(cues_have_times)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
