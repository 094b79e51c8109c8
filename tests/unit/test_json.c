/* The JSON writer, and positions in a text. */
#include <string.h>

#include "base/json.h"
#include "base/positions.h"
#include "support.h"

static void commas_stand_between_values_and_nowhere_else(void **state) {
    (void)state;
    sy_buffer out = {0};
    for (int line = 0; line < 2; line++) {
        sy_json_open_object(&out, NULL);
        sy_json_add_strings(&out, "a\"", (const char *[]){"{", NULL, ","}, line ? 0 : 3);
        sy_json_open_array(&out, "b");
        sy_json_add_integer(&out, NULL, -line);
        sy_json_add_index(&out, NULL, -line);
        sy_json_add_decimal(&out, NULL, 0.125, 2 * line);
        sy_json_add_bool(&out, NULL, line);
        sy_json_close_array(&out);
        sy_json_close_object(&out);
        sy_buffer_add_byte(&out, '\n');
    }
    assert_string_equal(out.data, "{\"a\\\"\":[\"{\",null,\",\"],\"b\":[0,0,0,false]}\n"
                                  "{\"a\\\"\":[],\"b\":[-1,null,0.13,true]}\n");
    sy_buffer_free(&out);
}

static void text_stays_text(void **state) {
    (void)state;
    sy_buffer out = {0};
    sy_json_add_string(&out, NULL, "a\"\\\n\033\xE2\x80\xA8é\xFF");
    assert_string_equal(out.data, "\"a\\\"\\\\\\n\\u001b\\u2028é\xEF\xBF\xBD\"");
    sy_buffer_free(&out);
}

static void columns_count_in_each_unit_and_lead_back(void **state) {
    (void)state;
    static const char text[] = "a\r\nb\r🚢éx\nlast";
    static const uint32_t columns[] = {
        [SY_UNIT_BYTE] = 6, [SY_UNIT_UTF16] = 3, [SY_UNIT_CODE_POINT] = 2};
    sy_arena arena = {0};
    sy_lines lines = sy_lines_of(&arena, text, strlen(text));
    uint32_t x = (uint32_t)(strchr(text, 'x') - text);
    for (sy_unit unit = SY_UNIT_BYTE; unit <= SY_UNIT_CODE_POINT; unit++) {
        sy_position position = sy_position_at(&lines, x, unit);
        assert_int_equal(position.line, 2);
        assert_int_equal(position.column, columns[unit]);
        assert_int_equal(sy_offset_at(&lines, position, unit), x);
        assert_int_equal(sy_offset_at(&lines, (sy_position){0, 99}, unit), 1);
        assert_int_equal(sy_offset_at(&lines, (sy_position){9, 0}, unit), strlen(text));
    }
    sy_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_stand_between_values_and_nowhere_else),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(columns_count_in_each_unit_and_lead_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
