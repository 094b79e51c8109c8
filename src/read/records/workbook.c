#include "read/records/workbook.h"

#include <jansson.h>
#include <math.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/map.h"

enum {
    MOST_SHEETS = 1000,
    SHOWN_DIGITS = 15,
    SECONDS_IN_A_DAY = 86400,
    LAST_DAY = 2900000, /* about the year 9840 */
    FALSE_LEAP_DAY = 60 /* 29 February 1900, which spreadsheets count */
};

static void read_sheets(sy_xml *xml, void *context) {
    sy_workbook *book = context;
    for (const sy_xml_event *event; !book->damage.status && (event = sy_xml_next(xml));) {
        if (event->kind == SY_XML_START && sy_xml_is(event, "workbookPr"))
            book->from_1904 |= sy_slice_among(sy_xml_value(event, "date1904"), "1|true");
        if (event->kind != SY_XML_START || !sy_xml_is(event, "sheet"))
            continue;
        sy_slice name = sy_xml_value(event, "name");
        sy_sheet sheet = {
            sy_arena_text(&book->arena, name.data, SY_MIN(name.size, SY_MAX_FIELD_BYTES)), "",
            sy_slice_among(sy_xml_value(event, "state"), "hidden|veryHidden")};
        for (uint32_t i = 0; i < book->parts.count; i++)
            if (!strcmp(book->parts.items[i].id, sy_xml_value(event, "id").data))
                sheet.path = book->parts.items[i].path;
        if (book->sheets.count == MOST_SHEETS)
            sy_error_set(&book->damage, SAYSO_ERROR_LIMIT,
                         "the workbook has more sheets than the limit of %d", MOST_SHEETS);
        (void)SY_PUSH(&book->arena, book->sheets, sheet);
    }
}

/* A control character is written _x000D_. */
static void add_unescaped(sy_slice text, sy_buffer *out) {
    for (const char *found; (found = sy_slice_find(text, "_x"));) {
        sy_buffer_add(out, text.data, (size_t)(found - text.data));
        text = sy_slice_from(text, (size_t)(found - text.data));
        sy_slice rest = sy_slice_from(text, strlen("_x"));
        uint32_t code_point = sy_slice_take_hex(&rest, strlen("000D"));
        bool escape = text.size - rest.size == strlen("_x000D") && sy_slice_take(&rest, "_");
        sy_buffer_add_code_point(out, escape ? code_point : '_');
        text = escape ? rest : sy_slice_from(text, 1);
    }
    sy_buffer_add(out, text.data, text.size);
}

bool sy_workbook_read_text(sy_xml *xml, uint32_t depth, sy_buffer *text) {
    sy_buffer written = {0};
    bool in_text = false;
    for (const sy_xml_event *event; written.size <= SY_MAX_ARTICLE_BYTES &&
                                    (event = sy_xml_next(xml)) &&
                                    (event->kind != SY_XML_END || event->depth > depth);) {
        if (event->kind == SY_XML_START && sy_xml_is(event, "rPh"))
            sy_xml_read_text(xml, NULL);
        else if (event->kind != SY_XML_TEXT)
            in_text = event->kind == SY_XML_START && sy_xml_is(event, "t|v");
        else if (in_text)
            sy_buffer_add(&written, event->text.data, event->text.size);
    }
    bool fits = written.size <= SY_MAX_ARTICLE_BYTES;
    if (fits)
        add_unescaped(sy_slice_of_buffer(&written), text);
    text->failed |= written.failed;
    sy_buffer_free(&written);
    return fits;
}

static void read_strings(sy_xml *xml, void *context) {
    sy_workbook *book = context;
    sy_xml_next(xml);
    for (const sy_xml_event *event; !book->damage.status && (event = sy_xml_child(xml, 1));) {
        if (!sy_workbook_read_text(xml, event->depth, &book->strings))
            sy_error_set(&book->damage, SAYSO_ERROR_LIMIT, SY_TOO_LONG_MESSAGE);
        (void)SY_PUSH(&book->arena, book->string_ends, (uint32_t)book->strings.size);
        if (book->strings.size + book->string_ends.count * sizeof(uint32_t) > SY_MAX_DOCUMENT_BYTES)
            sy_error_set(&book->damage, SAYSO_ERROR_LIMIT,
                         "the workbook has more text than the limit of %d MiB; save it as CSV",
                         SY_MAX_DOCUMENT_BYTES / SY_MIB);
    }
}

/* The built-in formats of ECMA-376, 18.8.30. */
static sy_number_format built_in_format(uint64_t id) {
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47)
        return SY_SHOWS_TIME;
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)
               ? SY_SHOWS_DATE
               : SY_SHOWS_NUMBER;
}

/* "d mmm yy" or "h:mm". Letters in quotation marks or brackets, or after an escape, mean nothing.
 */
static sy_number_format own_format(sy_slice code) {
    bool date = false, time = false, month = false;
    char closing = '\0';
    for (size_t at = 0; at < code.size; at++) {
        char letter = sy_ascii_lower(code.data[at]);
        if (closing || letter == '"' || letter == '[') {
            closing = closing ? (letter == closing ? '\0' : closing) : (letter == '[' ? ']' : '"');
            continue;
        }
        at += letter == '\\' || letter == '_' || letter == '*';
        date |= letter == 'd' || letter == 'y';
        time |= letter == 'h' || letter == 's';
        month |= letter == 'm';
    }
    if (sy_slice_find(code, "[h")) /* a duration */
        return SY_SHOWS_NUMBER;
    return date || (month && !time) ? SY_SHOWS_DATE : time ? SY_SHOWS_TIME : SY_SHOWS_NUMBER;
}

static void read_formats(sy_xml *xml, void *context) {
    sy_workbook *book = context;
    sy_map own = {0};
    sy_xml_next(xml);
    for (const sy_xml_event *event; (event = sy_xml_child(xml, 1));) {
        bool defines = sy_xml_is(event, "numFmts"), uses = sy_xml_is(event, "cellXfs");
        while (own.count + book->formats.count < SY_MAX_STYLES && (event = sy_xml_child(xml, 2))) {
            sy_slice digits = sy_xml_value(event, "numFmtId");
            uint64_t id;
            sy_slice_number(&digits, &id);
            if (defines)
                sy_map_put(&book->arena, &own, sy_hash_join(id, 0),
                           own_format(sy_xml_value(event, "formatCode")));
            else if (uses)
                (void)SY_PUSH(
                    &book->arena, book->formats,
                    (sy_number_format)sy_map_get(&own, sy_hash_join(id, 0), built_in_format(id)));
        }
    }
}

sayso_status sy_workbook_read(sy_package *package, sy_workbook *book) {
    sayso_error *damage = &book->damage;
    const char *path =
        sy_relationship_path(sy_package_relationships(package, "", &book->arena, damage),
                             "officeDocument", "xl/workbook.xml");
    if (sy_slice_ends(sy_slice_of(path), ".bin"))
        return sy_fail(damage, SAYSO_ERROR_INPUT,
                       "the file is a binary workbook, which is not read; save it as XLSX");
    book->parts = sy_package_relationships(package, path, &book->arena, damage);
    sy_package_read_part(package, path, read_sheets, book, damage);
    sy_package_read_part(package, sy_relationship_path(book->parts, "styles", NULL), read_formats,
                         book, damage);
    sy_package_read_part(package, sy_relationship_path(book->parts, "sharedStrings", NULL),
                         read_strings, book, damage);
    if (book->arena.failed || book->strings.failed)
        return sy_out_of_memory(damage);
    if (!damage->status && !book->sheets.count)
        return sy_fail(damage, SAYSO_ERROR_INPUT, "the workbook is damaged: it lists no sheet");
    return damage->status;
}

void sy_workbook_free(sy_workbook *book) {
    sy_arena_free(&book->arena);
    sy_buffer_free(&book->strings);
}

bool sy_workbook_string(const sy_workbook *book, sy_slice index, sy_slice *string) {
    uint64_t number;
    index = sy_slice_trim(index);
    if (!sy_slice_number(&index, &number) || number >= book->string_ends.count)
        return false;
    uint32_t start = number ? book->string_ends.items[number - 1] : 0;
    *string = (sy_slice){sy_buffer_string(&book->strings) + start,
                         book->string_ends.items[number] - start};
    return true;
}

static void add_moment(const sy_workbook *book, double days, bool with_date, sy_buffer *out) {
    int64_t moment = llround(days * SECONDS_IN_A_DAY);
    int day = (int)(moment / SECONDS_IN_A_DAY), second = (int)(moment % SECONDS_IN_A_DAY);
    int start = book->from_1904 ? sy_day_number((sy_day){1904, 1, 1})
                                : sy_day_number((sy_day){1899, 12, 30}) + (day < FALSE_LEAP_DAY);
    sy_day date = sy_day_from_number(start + day);
    if (with_date)
        sy_buffer_format(out, "%04d-%02d-%02d%s", date.year, date.month, date.day,
                         second ? " " : "");
    if (second || !with_date)
        sy_buffer_format(out, "%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
}

/* Jansson reads and writes numbers whatever the host program's locale. */
void sy_workbook_add_number(const sy_workbook *book, sy_slice number, uint64_t style,
                            sy_buffer *out) {
    sy_number_format format =
        style < book->formats.count ? book->formats.items[style] : SY_SHOWS_NUMBER;
    json_t *parsed = json_loadb(number.data, number.size, JSON_DECODE_ANY, NULL);
    double value = json_number_value(parsed);
    char digits[32];
    if (format && json_is_number(parsed) && value >= 0 && value < LAST_DAY) {
        add_moment(book, value, format == SY_SHOWS_DATE || value >= 1, out);
    } else if (json_is_real(parsed)) {
        size_t size = json_dumpb(parsed, digits, sizeof digits,
                                 JSON_ENCODE_ANY | JSON_REAL_PRECISION(SHOWN_DIGITS));
        sy_buffer_add(out, digits, size - (sy_slice_ends((sy_slice){digits, size}, ".0") ? 2 : 0));
    } else {
        sy_buffer_add(out, number.data, number.size);
    }
    json_decref(parsed);
}
