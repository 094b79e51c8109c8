/* Arenas, buffers, maps, UTF-8 and the calendar. */
#include <string.h>

#include "base/buffer.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/map.h"
#include "base/utf8.h"
#include "support.h"

static void lists_and_maps_keep_what_is_put_in(void **state) {
    (void)state;
    sy_arena arena = {0};
    SY_LIST(int) list = {0};
    sy_map map = {0};
    for (int i = 0; i < 50000; i++)
        assert_true(SY_PUSH(&arena, list, i) && sy_map_put(&arena, &map, (uint64_t)i << 20, i));
    for (int i = 0; i < 50000; i++)
        assert_int_equal(sy_map_get(&map, (uint64_t)list.items[i] << 20, -1), i);
    assert_int_equal(sy_map_get(&map, 1, -7), -7);
    assert_null(sy_arena_alloc(&arena, SIZE_MAX, 2));
    assert_true(arena.failed);
    sy_arena_free(&arena);
}

static void a_failed_buffer_stays_as_it_was(void **state) {
    (void)state;
    sy_buffer buffer = {0};
    sy_buffer_format(&buffer, "%s ", "ferry");
    sy_buffer_add_number(&buffer, 120);
    fail_allocation_after(0);
    assert_false(sy_buffer_reserve(&buffer, 1000));
    assert_true(allocation_failed());
    sy_buffer_add_string(&buffer, "more");
    assert_string_equal(sy_buffer_string(&buffer), "ferry 120");
    sy_buffer_free(&buffer);
}

static void utf8_round_trips_and_refuses_bad_forms(void **state) {
    (void)state;
    for (uint32_t code_point = 0; code_point <= 0x10FFFF; code_point += 17) {
        char bytes[4];
        size_t size = sy_utf8_encode(code_point, bytes), at = 0;
        bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
        assert_int_equal(sy_utf8_next(bytes, size, &at), surrogate ? 0xFFFD : code_point);
        assert_int_equal(sy_utf8_valid_size(bytes, size), size);
    }
    const char *bad[] = {"ok\xC0\x80", "ok\xED\xA0\x80", "ok\xF4\x90\x80\x80", "ok\xE2\x80"};
    for (size_t i = 0; i < SY_COUNT(bad); i++)
        assert_int_equal(sy_utf8_valid_size(bad[i], strlen(bad[i])), 2);
    sayso_error error;
    sy_error_set(&error, SAYSO_ERROR_IO, "caf%s.txt", "\xE9");
    assert_string_equal(error.message, "caf?.txt");
}

static void the_calendar_knows_leap_days_and_weekdays(void **state) {
    (void)state;
    sy_day day;
    assert_true(sy_day_parse("2000-02-29", &day));
    assert_int_equal(sy_day_weekday(day), 1);
    assert_int_equal(sy_day_from_number(sy_day_number(day) + 1).month, 3);
    assert_false(sy_day_parse("1900-02-29", &day));
    assert_false(sy_day_parse("2024-04-31", &day));
    assert_false(sy_day_parse("2024-4-3", &day));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_and_maps_keep_what_is_put_in),
        cmocka_unit_test(a_failed_buffer_stays_as_it_was),
        cmocka_unit_test(utf8_round_trips_and_refuses_bad_forms),
        cmocka_unit_test(the_calendar_knows_leap_days_and_weekdays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
