#include "read/drafts/rtf_words.h"

#include <stdlib.h>

#include "base/arena.h"

enum { LONGEST_WORD = 32 };

typedef struct {
    const char *name;
    sy_rtf_word word;
} entry;

/* In the order of strcmp. */
static const entry words[] = {{"\n", {SY_RTF_PARAGRAPH, 0}},
                              {"\r", {SY_RTF_PARAGRAPH, 0}},
                              {"*", {SY_RTF_STAR, 0}},
                              {"NeXTGraphic", {SY_RTF_SKIP, 0}},
                              {"\\", {SY_RTF_CHARACTER, '\\'}},
                              {"_", {SY_RTF_CHARACTER, '-'}},
                              {"aftnsep", {SY_RTF_SKIP, 0}},
                              {"aftnsepc", {SY_RTF_SKIP, 0}},
                              {"annotation", {SY_RTF_COMMENT, 0}},
                              {"ansicpg", {SY_RTF_CODE_PAGE, 0}},
                              {"atnauthor", {SY_RTF_SKIP, 0}},
                              {"atndate", {SY_RTF_SKIP, 0}},
                              {"atnid", {SY_RTF_SKIP, 0}},
                              {"atnref", {SY_RTF_SKIP, 0}},
                              {"atntime", {SY_RTF_SKIP, 0}},
                              {"atrfend", {SY_RTF_SKIP, 0}},
                              {"atrfstart", {SY_RTF_COMMENT_START, 0}},
                              {"b", {SY_RTF_BOLD, 0}},
                              {"bin", {SY_RTF_BINARY, 0}},
                              {"bullet", {SY_RTF_CHARACTER, 0x2022}},
                              {"cell", {SY_RTF_CHARACTER, '\t'}},
                              {"colortbl", {SY_RTF_SKIP, 0}},
                              {"deleted", {SY_RTF_DELETED, 0}},
                              {"emdash", {SY_RTF_CHARACTER, 0x2014}},
                              {"emspace", {SY_RTF_CHARACTER, ' '}},
                              {"endash", {SY_RTF_CHARACTER, 0x2013}},
                              {"enspace", {SY_RTF_CHARACTER, ' '}},
                              {"f", {SY_RTF_FONT, 0}},
                              {"fcharset", {SY_RTF_FONT_CHARSET, 0}},
                              {"fldinst", {SY_RTF_SKIP, 0}},
                              {"fonttbl", {SY_RTF_FONTS, 0}},
                              {"footer", {SY_RTF_SKIP, 0}},
                              {"footerf", {SY_RTF_SKIP, 0}},
                              {"footerl", {SY_RTF_SKIP, 0}},
                              {"footerr", {SY_RTF_SKIP, 0}},
                              {"footnote", {SY_RTF_SKIP, 0}},
                              {"fs", {SY_RTF_FONT_SIZE, 0}},
                              {"ftnsep", {SY_RTF_SKIP, 0}},
                              {"ftnsepc", {SY_RTF_SKIP, 0}},
                              {"header", {SY_RTF_SKIP, 0}},
                              {"headerf", {SY_RTF_SKIP, 0}},
                              {"headerl", {SY_RTF_SKIP, 0}},
                              {"headerr", {SY_RTF_SKIP, 0}},
                              {"info", {SY_RTF_SKIP, 0}},
                              {"ldblquote", {SY_RTF_CHARACTER, 0x201C}},
                              {"line", {SY_RTF_CHARACTER, '\n'}},
                              {"listoverridetable", {SY_RTF_SKIP, 0}},
                              {"listtable", {SY_RTF_SKIP, 0}},
                              {"listtext", {SY_RTF_SKIP, 0}},
                              {"lquote", {SY_RTF_CHARACTER, 0x2018}},
                              {"mac", {SY_RTF_CODE_PAGE, SY_RTF_MAC_ROMAN}},
                              {"mvf", {SY_RTF_DELETED, 0}},
                              {"nestcell", {SY_RTF_CHARACTER, '\t'}},
                              {"nestrow", {SY_RTF_PARAGRAPH, 0}},
                              {"nonesttables", {SY_RTF_SKIP, 0}},
                              {"nonshppict", {SY_RTF_SKIP, 0}},
                              {"objdata", {SY_RTF_SKIP, 0}},
                              {"outlinelevel", {SY_RTF_OUTLINE, 0}},
                              {"page", {SY_RTF_PARAGRAPH, 0}},
                              {"par", {SY_RTF_PARAGRAPH, 0}},
                              {"pard", {SY_RTF_RESET_PARAGRAPH, 0}},
                              {"pc", {SY_RTF_CODE_PAGE, 437}},
                              {"pca", {SY_RTF_CODE_PAGE, 850}},
                              {"pict", {SY_RTF_SKIP, 0}},
                              {"plain", {SY_RTF_RESET_CHARACTERS, 0}},
                              {"pntext", {SY_RTF_SKIP, 0}},
                              {"qmspace", {SY_RTF_CHARACTER, ' '}},
                              {"rdblquote", {SY_RTF_CHARACTER, 0x201D}},
                              {"revtbl", {SY_RTF_SKIP, 0}},
                              {"row", {SY_RTF_PARAGRAPH, 0}},
                              {"rquote", {SY_RTF_CHARACTER, 0x2019}},
                              {"sect", {SY_RTF_PARAGRAPH, 0}},
                              {"shpinst", {SY_RTF_SHAPE, 0}},
                              {"shprslt", {SY_RTF_SKIP, 0}},
                              {"shptxt", {SY_RTF_BOX, 0}},
                              {"strike", {SY_RTF_STRUCK, 0}},
                              {"striked", {SY_RTF_STRUCK, 0}},
                              {"stylesheet", {SY_RTF_SKIP, 0}},
                              {"tab", {SY_RTF_CHARACTER, '\t'}},
                              {"tc", {SY_RTF_SKIP, 0}},
                              {"u", {SY_RTF_UNIT, 0}},
                              {"uc", {SY_RTF_FALLBACK, 0}},
                              {"v", {SY_RTF_HIDDEN, 0}},
                              {"xe", {SY_RTF_SKIP, 0}},
                              {"{", {SY_RTF_CHARACTER, '{'}},
                              {"}", {SY_RTF_CHARACTER, '}'}},
                              {"~", {SY_RTF_CHARACTER, 0xA0}}};

static int compare(const void *name, const void *item) {
    return strcmp(name, ((const entry *)item)->name);
}

sy_rtf_word sy_rtf_take_word(sy_slice *rest, int32_t *number) {
    char name[LONGEST_WORD + 1] = "";
    size_t size = 0;
    *number = 1;
    for (; size < rest->size && size < LONGEST_WORD && sy_ascii_letter(rest->data[size]); size++)
        name[size] = rest->data[size];
    if (size) {
        *rest = sy_slice_from(*rest, size);
        sy_slice digits = *rest;
        bool negative = sy_slice_take(&digits, "-");
        uint64_t value;
        if (sy_slice_number(&digits, &value)) {
            *number = (int32_t)SY_MIN(value, INT32_MAX) * (negative ? -1 : 1);
            *rest = digits;
        }
        sy_slice_take(rest, " ");
    } else if (rest->size) {
        name[0] = rest->data[0];
        *rest = sy_slice_from(*rest, 1);
    }
    const entry *found = bsearch(name, words, SY_COUNT(words), sizeof *words, compare);
    return found ? found->word : (sy_rtf_word){SY_RTF_IGNORE, 0};
}

uint32_t sy_rtf_code_page(int32_t charset) {
    static const uint16_t pages[][2] = {{77, SY_RTF_MAC_ROMAN},
                                        {128, 932},
                                        {129, 949},
                                        {134, 936},
                                        {136, 950},
                                        {161, 1253},
                                        {162, 1254},
                                        {163, 1258},
                                        {177, 1255},
                                        {178, 1256},
                                        {186, 1257},
                                        {204, 1251},
                                        {222, 874},
                                        {238, 1250}};
    for (size_t i = 0; i < SY_COUNT(pages); i++)
        if (pages[i][0] == charset)
            return pages[i][1];
    return 0;
}
