#include "read/common/fonts.h"

#include <uchar.h>

#include "base/arena.h"
#include "base/utf8.h"

sy_font sy_font_named(const char *name) {
    sy_slice text = sy_slice_trim(sy_slice_of(name));
    if (sy_slice_among(text, "Symbol|Symbol1|SymbolMT|Symbol MT|Standard Symbols PS"))
        return SY_FONT_SYMBOL;
    if (sy_slice_starts(text, "Wingdings") || sy_slice_starts(text, "Webdings"))
        return SY_FONT_DINGBATS;
    return name ? SY_FONT_TEXT : SY_FONT_INHERITED;
}

uint32_t sy_font_sign(sy_font font, uint32_t code_point) {
    static const char16_t from_space[] =
        u" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        u"‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
    static const char16_t from_a0[] =
        u"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";
    /* What Word's AutoCorrect and bullets use, each code before its sign. */
    static const char16_t dingbats[] = u"J☺L☹l●n■§▪ß←à→ç←è→û✗ü✓";
    uint32_t code = sy_in_symbol_area(code_point) ? code_point & 0xFF : code_point;
    if (code <= ' ' || code > 0xFF)
        return code;
    if (font == SY_FONT_SYMBOL && code - ' ' < SY_COUNT(from_space) - 1)
        return from_space[code - ' '];
    if (font == SY_FONT_SYMBOL && code >= 0xA0 && code - 0xA0 < SY_COUNT(from_a0) - 1)
        return from_a0[code - 0xA0];
    for (size_t i = 0; font == SY_FONT_DINGBATS && dingbats[i]; i += 2)
        if (dingbats[i] == code)
            return dingbats[i + 1];
    return SY_REPLACEMENT_CHARACTER;
}

void sy_add_font_signs(sy_buffer *out, sy_font font, sy_slice text) {
    for (size_t at = 0; at < text.size;)
        sy_buffer_add_code_point(out, sy_font_sign(font, sy_utf8_next(text.data, text.size, &at)));
}

uint32_t sy_read_symbol_field(sy_slice code, sy_font *font) {
    uint64_t number;
    code = sy_slice_trim(code);
    if (!sy_slice_take(&code, "SYMBOL ") || !sy_slice_number(&code, &number))
        return 0;
    *font = sy_slice_find(code, "dings")    ? SY_FONT_DINGBATS
            : sy_slice_find(code, "Symbol") ? SY_FONT_SYMBOL
                                            : *font;
    return (uint32_t)SY_MIN(number, UINT32_MAX);
}
