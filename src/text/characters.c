#include "text/characters.h"

#include "base/arena.h"

static bool within(uint32_t code_point, uint32_t first, uint32_t last) {
    return code_point - first <= last - first;
}

/* The small form of a Latin, Greek or Cyrillic capital; anything else comes back as it is. */
static uint32_t small_form(uint32_t c) {
    if ((within(c, 0xC0, 0xDE) && c != 0xD7) || within(c, 0x391, 0x3A9) || within(c, 0x410, 0x42F))
        return c + 0x20;
    if (within(c, 0x400, 0x40F))
        return c + 0x50;
    if (within(c, 0x100, 0x137) || within(c, 0x14A, 0x177) || within(c, 0x1A0, 0x1A5) ||
        within(c, 0x1F8, 0x233) || within(c, 0x1E00, 0x1EFF))
        return c | 1;
    if (within(c, 0x139, 0x148) || within(c, 0x179, 0x17E) || within(c, 0x1CD, 0x1DC))
        return c + (c & 1);
    return c;
}

static sy_char_class ascii_class(uint32_t c) {
    if (within(c, 'a', 'z'))
        return SY_CHAR_SMALL;
    if (c <= ' ' || c == 0x7F)
        return within(c, '\n', '\r') ? SY_CHAR_NEWLINE : SY_CHAR_SPACE;
    if (within(c, 'A', 'Z'))
        return SY_CHAR_CAPITAL;
    if (within(c, '0', '9'))
        return SY_CHAR_DIGIT;
    if (c == '"')
        return SY_CHAR_DOUBLE_MARK;
    if (c == '\'' || c == '`')
        return SY_CHAR_SINGLE_MARK;
    return __builtin_strchr(".,;:!?()[]{}-/", (int)c) ? SY_CHAR_PUNCTUATION : SY_CHAR_SYMBOL;
}

sy_char_class sy_class_of(uint32_t c) {
    /* The first range that holds a character decides. */
    static const struct {
        uint32_t first, last;
        sy_char_class class;
    } ranges[] = {
        {0x2018, 0x201B, SY_CHAR_SINGLE_MARK}, {0x201C, 0x201F, SY_CHAR_DOUBLE_MARK},
        {0x2010, 0x2015, SY_CHAR_PUNCTUATION}, {0x2026, 0x2026, SY_CHAR_PUNCTUATION},
        {0x85, 0x85, SY_CHAR_NEWLINE},         {0x80, 0xA0, SY_CHAR_SPACE},
        {0xAB, 0xAB, SY_CHAR_DOUBLE_MARK},     {0xBB, 0xBB, SY_CHAR_DOUBLE_MARK},
        {0xB4, 0xB4, SY_CHAR_SINGLE_MARK},     {0x2BC, 0x2BC, SY_CHAR_SINGLE_MARK},
        {0xAD, 0xAD, SY_CHAR_SILENT},          {0xA1, 0xBF, SY_CHAR_SYMBOL},
        {0xD7, 0xD7, SY_CHAR_SYMBOL},          {0xF7, 0xF7, SY_CHAR_SYMBOL},
        {0x300, 0x36F, SY_CHAR_SILENT},        {0x2000, 0x200A, SY_CHAR_SPACE},
        {0x200B, 0x200F, SY_CHAR_SILENT},      {0x2028, 0x2029, SY_CHAR_NEWLINE},
        {0x202A, 0x202E, SY_CHAR_SILENT},      {0x202F, 0x202F, SY_CHAR_SPACE},
        {0x2032, 0x2032, SY_CHAR_SINGLE_MARK}, {0x2033, 0x2033, SY_CHAR_DOUBLE_MARK},
        {0x2039, 0x203A, SY_CHAR_SINGLE_MARK}, {0x205F, 0x205F, SY_CHAR_SPACE},
        {0x2060, 0x206F, SY_CHAR_SILENT},      {0x2000, 0x2BFF, SY_CHAR_SYMBOL},
        {0x3000, 0x3000, SY_CHAR_SPACE},       {0x3001, 0x303F, SY_CHAR_PUNCTUATION},
        {0xE000, 0xF8FF, SY_CHAR_SYMBOL},      {0xFE00, 0xFE0F, SY_CHAR_SILENT},
        {0xFEFF, 0xFEFF, SY_CHAR_SILENT},      {0xFF02, 0xFF02, SY_CHAR_DOUBLE_MARK},
        {0xFF01, 0xFF0F, SY_CHAR_PUNCTUATION}, {0xFFFC, 0xFFFC, SY_CHAR_SPACE},
        {0x1F000, 0x1FBFF, SY_CHAR_SYMBOL},    {0xE0000, 0xE01EF, SY_CHAR_SILENT},
    };
    if (c < 0x80)
        return ascii_class(c);
    for (size_t i = 0; i < SY_COUNT(ranges); i++)
        if (within(c, ranges[i].first, ranges[i].last))
            return ranges[i].class;
    return small_form(c) == c ? SY_CHAR_SMALL : SY_CHAR_CAPITAL;
}

uint32_t sy_fold(uint32_t c) {
    /* U+00C0 to U+017F without their accents; a dot where there is no plain form. */
    static const char plain[] = "aaaaaa.ceeeeiiiidnooooo.ouuuuy..aaaaaa.ceeeeiiiidnooooo.ouuuuy.y"
                                "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkk.llllll."
                                ".llnnnnnn...oooooo..rrrrrrsssssssstttt..uuuuuuuuuuuuwwyyyzzzzzz.";
    if (c < 0x80)
        return within(c, 'A', 'Z') ? c + 0x20 : c == '`' ? '\'' : c;
    if (within(c, 0xC0, 0x17F) && plain[c - 0xC0] != '.')
        return (uint32_t)plain[c - 0xC0];
    if (within(c, 0x2010, 0x2015))
        return c < 0x2012 ? '-' : 0x2014;
    sy_char_class class = sy_class_of(c);
    return class == SY_CHAR_SINGLE_MARK ? '\'' : class == SY_CHAR_DOUBLE_MARK ? '"' : small_form(c);
}
