#include "read/drafts/pdf_letters.h"

#include "base/utf8.h"

bool sy_pdf_is_letter(uint32_t code_point) {
    return code_point < 0xC0 ? sy_is_alphanumeric((char)code_point)
                             : code_point >> 7 != 0x2000 >> 7; /* General Punctuation */
}

/* In tenths of an em, in most fonts. */
static int64_t usual_width(uint32_t code_point) {
    int byte = code_point < 0x80 ? (int)code_point : 'e';
    if (strchr("fijlrtI.,;:!'()-", byte) || code_point == 0x2018 || code_point == 0x2019)
        return 3;
    return strchr("mwMW", byte) ? 8 : sy_is_capital(byte) ? 7 : 5;
}

void sy_pdf_cut_word(sy_slice word, sy_box box, sy_box hidden, sy_buffer *kept) {
    int64_t whole = 0, passed = 0;
    for (size_t at = 0; at < word.size;)
        whole += usual_width(sy_utf8_next(word.data, word.size, &at));
    size_t first_letter = word.size, letters_end = word.size; /* of the whole word */
    size_t before = 0, after = word.size, letters_before = 0, letters_after = 0;
    for (size_t at = 0, start = 0; at < word.size; start = at) {
        uint32_t code_point = sy_utf8_next(word.data, word.size, &at);
        bool letter = sy_pdf_is_letter(code_point);
        int64_t middle = box.left + (box.right - box.left) *
                                        (2 * passed + usual_width(code_point)) / (2 * whole);
        passed += usual_width(code_point);
        first_letter = letter ? SY_MIN(first_letter, start) : first_letter;
        letters_end = letter ? at : letters_end;
        before = middle < hidden.left ? at : before;
        after = middle > hidden.right ? SY_MIN(after, start) : after;
        letters_before += letter && middle < hidden.left;
        letters_after += letter && middle > hidden.right;
    }
    /* One letter is as likely to be an error of the estimate. */
    int32_t slack = (box.bottom - box.top) / 8;
    if (letters_before < 2)
        before = hidden.left - box.left > slack ? first_letter : 0;
    if (letters_after < 2)
        after = box.right - hidden.right > slack ? letters_end : word.size;
    sy_buffer_truncate(kept, 0);
    sy_buffer_add(kept, word.data, before);
    sy_buffer_add(kept, word.data + after, word.size - after);
}
