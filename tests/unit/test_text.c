/* Tokens, paragraphs, sentences and quotation marks, as texts beside how they are read. */
#include <string.h>

#include "base/buffer.h"
#include "support.h"
#include "text/features.h"

typedef enum { TOKENS, SENTENCES, PARAGRAPHS, QUOTATIONS } unit;

static void add_range(sy_buffer *out, sy_arena *arena, const sy_text *text, sy_range range) {
    sy_buffer_format(out, "%s%s", out->size ? "|" : "", sy_range_string(arena, text, range));
}

/* An unclosed quotation is followed by "<open>", or by "<runs on>". */
static void expect(unit wanted, const char *input, const char *expected) {
    sy_arena arena = {0};
    sy_buffer out = {0};
    sy_text text;
    assert_true(sy_text_parse(&arena, input, (uint32_t)strlen(input), &text));
    const sy_ranges *ranges = wanted == SENTENCES ? &text.sentences : &text.paragraphs;
    for (uint32_t i = 0; wanted == TOKENS && i < text.tokens.count; i++)
        add_range(&out, &arena, &text, (sy_range){i, i + 1});
    for (uint32_t i = 0; (wanted == SENTENCES || wanted == PARAGRAPHS) && i < ranges->count; i++)
        add_range(&out, &arena, &text, ranges->items[i]);
    for (uint32_t i = 0; wanted == QUOTATIONS && i < text.quotations.count; i++) {
        const sy_quotation *quotation = &text.quotations.items[i];
        add_range(&out, &arena, &text, quotation->range);
        if (!quotation->closed)
            sy_buffer_add_string(&out, quotation->runs_on ? "<runs on>" : "<open>");
    }
    assert_string_equal(sy_buffer_string(&out), expected);
    sy_buffer_free(&out);
    sy_arena_free(&arena);
}

static void tokens(void **state) {
    (void)state;
    expect(TOKENS, "Mr. O'Brien didn’t pay $9,000.50 to AT&T's U.S. arm.",
           "Mr.|O'Brien|did|n’t|pay|$|9,000.50|to|AT&T|'s|U.S.|arm|.");
    expect(TOKENS, "Zoë Ñúñez-Bjørnvik, No. 3, said no. See www.example.org/a, @desk...",
           "Zoë|Ñúñez|-|Bjørnvik|,|No.|3|,|said|no|.|See|www.example.org/a|,|@desk|...");
    expect(TOKENS,
           "\xEF\xBB\xBF"
           "At 9 a.m.\xC2\xA0on March 3,2019",
           "At|9|a.m.|on|March|3|,|2019");
    assert_int_equal(sy_word("NÚÑEZ’S", strlen("NÚÑEZ’S")), sy_literal("nunez's"));
    assert_int_equal(sy_word("Zoe\xCC\x88", 5), sy_word("Zoë", 4));
}

static void sentences(void **state) {
    (void)state;
    expect(SENTENCES,
           "Dr. A. J. Lund left the U.S. Navy on Jan. 3. He lives in the U.S. It is cold.",
           "Dr. A. J. Lund left the U.S. Navy on Jan. 3.|He lives in the U.S.|It is cold.");
    expect(SENTENCES,
           "“Who pays?” Ana Ruiz asked. “Not us. Not them.” The vote failed (again.) 12 left.",
           "“Who pays?” Ana Ruiz asked.|“Not us.|Not them.”|The vote failed (again.)|12 left.");
}

static void paragraphs(void **state) {
    (void)state;
    expect(PARAGRAPHS, "One.\n \n\nTwo.\r\n\r\nThree.\r\rFour.", "One.|Two.|Three.|Four.");
    expect(PARAGRAPHS, "By Ana Ruiz\nThe ferry is late.\n“It is safe,” she said.",
           "By Ana Ruiz|The ferry is late.|“It is safe,” she said.");
    expect(
        PARAGRAPHS,
        "The lorries start at five and the whole\r\nstreet shakes, said Bartholomew\r\n"
        "Inglecroft, who lives beside the gate.\r\nHe wants it shut.\r\n\r\nIt opened in 1988.",
        "The lorries start at five and the whole street shakes, said Bartholomew Inglecroft, who "
        "lives beside the gate. He wants it shut.|It opened in 1988.");
    expect(PARAGRAPHS,
           "Quarry row\nThe lorries start at five and the whole\nstreet shakes.\n"
           "The quarry opened in 1988 and it has not\nclosed since.",
           "Quarry row|The lorries start at five and the whole street shakes.|The quarry opened in "
           "1988 and it has not closed since.");
}

static void quotation_styles(void **state) {
    (void)state;
    expect(QUOTATIONS, "“Yes,\" he said. \"No,” she said. ``Both,'' I said. «Why»",
           "“Yes,\"|\"No,”|``Both,''|«Why»");
    expect(QUOTATIONS, "Ana Ruiz:\"It is back.\" ”Wrong way,” he said.",
           "\"It is back.\"|”Wrong way,”");
    expect(QUOTATIONS, "‘We don’t want the miners’ hall shut,’ she said of the owners’ plan.",
           "‘We don’t want the miners’ hall shut,’");
    expect(QUOTATIONS, "\"He said 'go home,'\" she said. \"'Never' is a word.\"",
           "\"He said 'go home,'\"|'go home,'|\"'Never' is a word.\"|'Never'");
    expect(QUOTATIONS, "“He said “no” to us,” she said.", "“He said “no” to us,”|“no”");
}

static void quotations_left_open(void **state) {
    (void)state;
    expect(QUOTATIONS, "She said: “One.\n\n“Two.\n\n“Three.”",
           "“One.<runs on>|“Two.<runs on>|“Three.”");
    expect(QUOTATIONS, "\"It is shut, he said.\n\nBuses run. \"Good,\" she said.",
           "\"It is shut, he said.<open>|\"Good,\"");
    expect(QUOTATIONS, "He said: 'One.\n\n'Two.'", "'One.<runs on>|'Two.'");
}

static void marks_that_quote_nothing(void **state) {
    (void)state;
    expect(QUOTATIONS, "The miners' hall had rock 'n' roll in the '60s, at its owners' cost.", "");
    expect(QUOTATIONS, "A 12\" main, 6' 2\" deep. \"An 18\" pipe is due,\" he said.",
           "\"An 18\" pipe is due,\"");
    expect(QUOTATIONS, "\"It was in 1988\" he said.", "\"It was in 1988\"");
}

static uint64_t features_of(const char *input) {
    sy_arena arena = {0};
    sy_text text;
    assert_true(sy_text_parse(&arena, input, (uint32_t)strlen(input), &text));
    uint16_t *rows = SY_NEW(&arena, uint16_t, text.tokens.count * SY_FEATURES);
    sy_feature_rows(&text, rows);
    uint64_t hash = sy_hash_bytes(0, rows, text.tokens.count * SY_FEATURES * sizeof *rows);
    for (uint32_t i = 0; i < text.tokens.count; i++)
        hash = sy_hash_join(hash, sy_feature_word(&text.tokens.items[i]));
    sy_arena_free(&arena);
    return hash;
}

static void features_ignore_typography(void **state) {
    (void)state;
    uint64_t curly = features_of("“It isn’t safe — or cheap,” Zoë said.");
    assert_int_equal(features_of("\"It isn't safe -- or\ncheap,\" Zoe said."), curly);
    assert_int_equal(features_of("‘It isn’t safe – or cheap,’ Zoë said."), curly);
    assert_int_equal(features_of("``It isn't safe --- or cheap,'' Zoë said."), curly);
    assert_int_not_equal(features_of("It isn’t safe — or cheap, Zoë said."), curly);
}

static void assert_partition(const sy_ranges *ranges, uint32_t token_count) {
    uint32_t end = 0;
    for (uint32_t i = 0; i < ranges->count; i++) {
        assert_int_equal(ranges->items[i].token_start, end);
        assert_true(ranges->items[i].token_end > end);
        end = ranges->items[i].token_end;
    }
    assert_int_equal(end, token_count);
}

static void any_text_is_cut_cleanly(void **state) {
    (void)state;
    static const char *const pieces[] = {"\"", "'",  "“",    "”", "‘",   "’",  "``", " ",
                                         " ",  "\n", "\n\n", ".", ",",   "n",  "t",  "s",
                                         "Mr", "12", "The",  "(", "www", ":/", "🎉",  "\xCC\x88"};
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        sy_buffer input = {0};
        for (int i = 0; i <= round % 40; i++)
            sy_buffer_add_string(&input, pieces[(seed = sy_hash_join(seed, 1)) % SY_COUNT(pieces)]);
        sy_arena arena = {0};
        sy_text text;
        const char *exact = sy_arena_copy(&arena, input.data, input.size, 1);
        assert_true(sy_text_parse(&arena, exact, (uint32_t)input.size, &text));
        assert_partition(&text.paragraphs, text.tokens.count);
        assert_partition(&text.sentences, text.tokens.count);
        for (uint32_t i = 0, end = 0; i < text.tokens.count; end = text.tokens.items[i++].byte_end)
            assert_in_range(text.tokens.items[i].byte_start, end,
                            text.tokens.items[i].byte_end - 1);
        for (uint32_t i = 0; i < text.quotations.count; i++) {
            sy_range range = text.quotations.items[i].range;
            assert_int_equal(text.tokens.items[range.token_start].paragraph,
                             text.tokens.items[range.token_end - 1].paragraph);
        }
        features_of(input.data);
        sy_arena_free(&arena);
        sy_buffer_free(&input);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens),
        cmocka_unit_test(sentences),
        cmocka_unit_test(paragraphs),
        cmocka_unit_test(quotation_styles),
        cmocka_unit_test(quotations_left_open),
        cmocka_unit_test(marks_that_quote_nothing),
        cmocka_unit_test(features_ignore_typography),
        cmocka_unit_test(any_text_is_cut_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
