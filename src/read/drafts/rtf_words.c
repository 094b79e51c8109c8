#include "read/drafts/rtf_words.h"

#include <stdlib.h>

#include "read/drafts/styles.h"

enum { LONGEST_WORD = 32 };

typedef struct {
    const char *name;
    sy_rtf_word word;
} entry;

/* In the order of strcmp. */
static const entry words[] = {{"\n", {SY_RTF_PARAGRAPH, 0}},
                              {"\r", {SY_RTF_PARAGRAPH, 0}},
                              {"*", {SY_RTF_STAR, 0}},
                              {"\\", {SY_RTF_CHARACTER, '\\'}},
                              {"_", {SY_RTF_CHARACTER, '-'}},
                              {"annotation", {SY_RTF_COMMENT, 0}},
                              {"ansicpg", {SY_RTF_CODE_PAGE, 0}},
                              {"atrfstart", {SY_RTF_COMMENT_START, 0}},
                              {"b", {SY_RTF_BOLD, 0}},
                              {"background", {SY_RTF_PAPER, 0}},
                              {"bin", {SY_RTF_BINARY, 0}},
                              {"blue", {SY_RTF_CHANNEL, 0}},
                              {"bullet", {SY_RTF_CHARACTER, 0x2022}},
                              {"cb", {SY_RTF_SHADING, 0}},
                              {"cbpat", {SY_RTF_PARAGRAPH_SHADING, 0}},
                              {"cell", {SY_RTF_CELL, 0}},
                              {"cellx", {SY_RTF_CELL_FORMAT, 0}},
                              {"cf", {SY_RTF_TEXT_COLOR, 0}},
                              {"chcbpat", {SY_RTF_SHADING, 0}},
                              {"clcbpat", {SY_RTF_CELL_SHADING, 0}},
                              {"clmrg", {SY_RTF_MERGED, 0}},
                              {"clshdng", {SY_RTF_CELL_SHADING, 1}},
                              {"clvmrg", {SY_RTF_MERGED, 0}},
                              {"cname", {SY_RTF_SYSTEM_COLOR, 0}},
                              {"cocoartf", {SY_RTF_FROM_MAC, 0}},
                              {"colortbl", {SY_RTF_COLORS, 0}},
                              {"column", {SY_RTF_PARAGRAPH, 0}},
                              {"comment", {SY_RTF_NOTE, 0}},
                              {"cpg", {SY_RTF_FONT_PAGE, 0}},
                              {"cs", {SY_RTF_STYLE, SY_RTF_CHARACTER_STYLE}},
                              {"deff", {SY_RTF_DEFAULT_FONT, 0}},
                              {"deleted", {SY_RTF_DELETED, 0}},
                              {"do", {SY_RTF_SHAPE, SY_COLOR_OTHER}},
                              {"dptxbxtext", {SY_RTF_BOX, 0}},
                              {"ds", {SY_RTF_STYLE, SY_RTF_SECTION_STYLE}},
                              {"emdash", {SY_RTF_CHARACTER, 0x2014}},
                              {"emspace", {SY_RTF_CHARACTER, ' '}},
                              {"endash", {SY_RTF_CHARACTER, 0x2013}},
                              {"enspace", {SY_RTF_CHARACTER, ' '}},
                              {"expandedcolortbl", {SY_RTF_MAC_COLORS, 0}},
                              {"f", {SY_RTF_FONT, 0}},
                              {"fcharset", {SY_RTF_FONT_CHARSET, 0}},
                              {"fldinst", {SY_RTF_FIELD, 0}},
                              {"fldrslt", {SY_RTF_FIELD_RESULT, 0}},
                              {"fonttbl", {SY_RTF_FONTS, 0}},
                              {"footnote", {SY_RTF_NOTE, 0}},
                              {"fs", {SY_RTF_FONT_SIZE, 0}},
                              {"green", {SY_RTF_CHANNEL, 8}},
                              {"highlight", {SY_RTF_HIGHLIGHT, 0}},
                              {"intbl", {SY_RTF_IN_TABLE, 0}},
                              {"itap", {SY_RTF_IN_TABLE, 0}},
                              {"ldblquote", {SY_RTF_CHARACTER, 0x201C}},
                              {"line", {SY_RTF_CHARACTER, '\n'}},
                              {"lquote", {SY_RTF_CHARACTER, 0x2018}},
                              {"mac", {SY_RTF_CODE_PAGE, SY_RTF_MAC_ROMAN}},
                              {"mden", {SY_RTF_CHARACTER, '/'}},
                              {"moMath", {SY_RTF_KEEP, 0}},
                              {"moMathPara", {SY_RTF_KEEP, 0}},
                              {"mrad", {SY_RTF_CHARACTER, 0x221A}},
                              {"msub", {SY_RTF_SCRIPT, SY_SCRIPT_LOWERED}},
                              {"msup", {SY_RTF_SCRIPT, SY_SCRIPT_RAISED}},
                              {"mvf", {SY_RTF_DELETED, 0}},
                              {"nestcell", {SY_RTF_CHARACTER, '\t'}},
                              {"nestrow", {SY_RTF_PARAGRAPH, 0}},
                              {"nosupersub", {SY_RTF_SCRIPT, SY_SCRIPT_LEVEL}},
                              {"outlinelevel", {SY_RTF_OUTLINE, 0}},
                              {"page", {SY_RTF_PARAGRAPH, 0}},
                              {"par", {SY_RTF_PARAGRAPH, 0}},
                              {"pard", {SY_RTF_RESET_PARAGRAPH, 0}},
                              {"pc", {SY_RTF_CODE_PAGE, 437}},
                              {"pca", {SY_RTF_CODE_PAGE, 850}},
                              {"pict", {SY_RTF_PICTURE, 0}},
                              {"plain", {SY_RTF_RESET_CHARACTERS, 0}},
                              {"qmspace", {SY_RTF_CHARACTER, ' '}},
                              {"rdblquote", {SY_RTF_CHARACTER, 0x201D}},
                              {"red", {SY_RTF_CHANNEL, 16}},
                              {"row", {SY_RTF_ROW, 0}},
                              {"rquote", {SY_RTF_CHARACTER, 0x2019}},
                              {"s", {SY_RTF_STYLE, SY_RTF_PARAGRAPH_STYLE}},
                              {"sbasedon", {SY_RTF_BASED_ON, 0}},
                              {"sect", {SY_RTF_PARAGRAPH, 0}},
                              {"shading", {SY_RTF_PATTERN, 0}},
                              {"shpinst", {SY_RTF_SHAPE, 0}},
                              {"shptxt", {SY_RTF_BOX, 0}},
                              {"shpwr", {SY_RTF_WRAP, 0}},
                              {"strike", {SY_RTF_STRUCK, 0}},
                              {"striked", {SY_RTF_STRUCK, 0}},
                              {"stylesheet", {SY_RTF_STYLES, 0}},
                              {"sub", {SY_RTF_SCRIPT, SY_SCRIPT_LOWERED}},
                              {"super", {SY_RTF_SCRIPT, SY_SCRIPT_RAISED}},
                              {"tab", {SY_RTF_CHARACTER, '\t'}},
                              {"trowd", {SY_RTF_ROW_FORMAT, 0}},
                              {"ts", {SY_RTF_STYLE, SY_RTF_TABLE_STYLE}},
                              {"u", {SY_RTF_UNIT, 0}},
                              {"uc", {SY_RTF_FALLBACK, 0}},
                              {"ud", {SY_RTF_UNICODE_WAY, 0}},
                              {"up", {SY_RTF_RAISE, 0}},
                              {"upr", {SY_RTF_TWO_WAYS, 0}},
                              {"v", {SY_RTF_HIDDEN, 0}},
                              {"yts", {SY_RTF_STYLE, SY_RTF_TABLE_STYLE}},
                              {"{", {SY_RTF_CHARACTER, '{'}},
                              {"}", {SY_RTF_CHARACTER, '}'}},
                              {"~", {SY_RTF_CHARACTER, 0xA0}}};

/* Groups with nothing in them for the story, in the same order. */
static const char skipped[][LONGEST_WORD] = {"NeXTGraphic", "aftncn",    "aftnsep",
                                             "aftnsepc",    "atnauthor", "atndate",
                                             "atnicn",      "atnid",     "atnparent",
                                             "atnref",      "atntime",   "atrfend",
                                             "author",      "bkmkend",   "bkmkstart",
                                             "category",    "company",   "datafield",
                                             "doccomm",     "docvar",    "falt",
                                             "filetbl",     "fname",     "footer",
                                             "footerf",     "footerl",   "footerr",
                                             "formfield",   "ftncn",     "ftnsep",
                                             "ftnsepc",     "generator", "header",
                                             "headerf",     "headerl",   "headerr",
                                             "info",        "keywords",  "listoverridetable",
                                             "listtable",   "listtext",  "manager",
                                             "mctrlPr",     "mdPr",      "mfPr",
                                             "mmathPict",   "mnaryPr",   "moMathParaPr",
                                             "mradPr",      "nextfile",  "nonesttables",
                                             "nonshppict",  "objalias",  "objclass",
                                             "objdata",     "objname",   "objsect",
                                             "operator",    "panose",    "pn",
                                             "pntext",      "private",   "revtbl",
                                             "rxe",         "shprslt",   "subject",
                                             "tc",          "tcn",       "template",
                                             "title",       "txe",       "userprops",
                                             "xe"};

static int compare(const void *name, const void *item) {
    return strcmp(name, ((const entry *)item)->name);
}

static int compare_skipped(const void *name, const void *item) { return strcmp(name, item); }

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
    if (found)
        return found->word;
    bool skip = bsearch(name, skipped, SY_COUNT(skipped), sizeof *skipped, compare_skipped);
    return (sy_rtf_word){skip ? SY_RTF_SKIP : SY_RTF_IGNORE, 0};
}

uint32_t sy_rtf_code_page(int32_t charset) {
    static const uint16_t pages[][2] = {{0, SY_RTF_WESTERN}, {77, SY_RTF_MAC_ROMAN},
                                        {128, 932},          {129, 949},
                                        {130, 1361},         {134, 936},
                                        {136, 950},          {161, 1253},
                                        {162, 1254},         {163, 1258},
                                        {177, 1255},         {178, 1256},
                                        {186, 1257},         {204, 1251},
                                        {222, 874},          {238, 1250},
                                        {254, 437},          {255, 850}};
    for (size_t i = 0; i < SY_COUNT(pages); i++)
        if (pages[i][0] == charset)
            return pages[i][1];
    return 0;
}
