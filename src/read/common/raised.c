#include "read/common/raised.h"

#include "base/utf8.h"

/* 0 for a character that has no such form. */
static uint32_t raised_form(uint32_t code_point, bool lowered) {
    static const uint16_t raised_digits[] = {0x2070, 0xB9, 0xB2, 0xB3};
    uint32_t zero = lowered ? 0x2080 : 0x2070, digit = code_point - '0';
    if (digit <= 9)
        return digit < 4 && !lowered ? raised_digits[digit] : zero + digit;
    if (code_point == '-' || code_point == 0x2212 || code_point == 0x2013)
        return zero + 0xB;
    return code_point == '+' ? zero + 0xA : code_point == ' ' ? ' ' : 0;
}

int sy_take_raised_digit(sy_slice *rest) {
    size_t size = 0;
    uint32_t code_point = rest->size ? sy_utf8_next(rest->data, rest->size, &size) : 0;
    int digit = 9;
    while (digit >= 0 && raised_form((uint32_t)('0' + digit), false) != code_point)
        digit--;
    *rest = sy_slice_from(*rest, digit < 0 ? 0 : size);
    return digit;
}

void sy_add_raised(sy_buffer *out, sy_slice text, bool lowered) {
    bool after_digit = out->size && sy_ascii_digit(out->data[out->size - 1]);
    bool has_forms = !lowered || after_digit || sy_slice_ends(sy_slice_of_buffer(out), "/");
    for (size_t at = 0; has_forms && at < text.size;)
        has_forms = raised_form(sy_utf8_next(text.data, text.size, &at), lowered);
    for (size_t at = 0; has_forms && at < text.size;)
        sy_buffer_add_code_point(out,
                                 raised_form(sy_utf8_next(text.data, text.size, &at), lowered));
    if (has_forms || !text.size)
        return;
    bool figure = raised_form(sy_utf8_next(text.data, text.size, &(size_t){0}), lowered) > ' ';
    if (after_digit && (figure || sy_slice_among(text, "n|x")))
        sy_buffer_add_byte(out, lowered ? '_' : '^');
    sy_buffer_add(out, text.data, text.size);
}
