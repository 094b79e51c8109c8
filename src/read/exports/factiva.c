/* The two layouts of a Factiva article outside HTML: with field codes, and without. */
#include "read/common/keep.h"
#include "read/exports/export.h"

#define CODES                                                                                      \
    "CLM|SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|ART|CT|RF|CO|IN|NS|RE|IPC|IPD|"   \
    "PUB|AN"
#define LANGUAGES                                                                                  \
    "English|Anglais|Englisch|Inglés|Inglese|French|Français|German|Deutsch|Spanish|Español|"   \
    "Italian|Italiano"

enum { NUMBER_SIZE = 25, HEADING_LINES_KEPT = 4, MOST_SOURCE_LINES = 12, LONGEST_SECTION = 30 };

sy_slice sy_factiva_number(sy_slice word) {
    for (size_t i = 0; i < word.size; i++)
        if (!sy_is_alphanumeric(word.data[i]))
            return sy_slice_of(NULL);
    return word.size == NUMBER_SIZE ? word : sy_slice_of(NULL);
}

/* The number in "Document WSJO000020240314ek3e001b9", or the empty slice. */
static sy_slice document_number(sy_slice line) {
    if (sy_slice_take(&line, "AN"))
        line = sy_slice_trim(line);
    if (!sy_slice_take(&line, "Documento") && !sy_slice_take(&line, "Document") &&
        !sy_slice_take(&line, "Dokument"))
        return sy_slice_of(NULL);
    return sy_factiva_number(sy_slice_trim(line));
}

bool sy_factiva_is_boundary(sy_slice line) { return document_number(line).size > 0; }

/* Takes a field code off the line. `spaced` allows a plain space after a known code. */
static sy_slice take_code(sy_slice *line, bool spaced) {
    sy_slice code = {line->data, 0};
    while (code.size < line->size && sy_is_capital(line->data[code.size]))
        code.size++;
    sy_slice value = sy_slice_from(*line, code.size);
    const char *text = value.size ? sy_slice_trim(value).data : value.data;
    bool tabbed = memchr(value.data, '\t', (size_t)(text - value.data)) != NULL;
    bool known = sy_slice_among(code, CODES);
    if (code.size < 2 || code.size > 3 ||
        !(tabbed || (known && (!value.size || (spaced && text > value.data)))))
        return sy_slice_of(NULL);
    *line = sy_slice_trim(value);
    return code;
}

bool sy_factiva_has_heading(sy_slice text) {
    for (sy_slice line; sy_export_line(&text, &line);)
        if (sy_slice_is(take_code(&line, true), "PD") || sy_export_is_word_count(line))
            return true;
    return false;
}

sy_field sy_factiva_field(sy_slice code) {
    static const struct {
        const char *code;
        sy_field field;
    } fields[] = {{"HD", SY_FIELD_TITLE},  {"BY", SY_FIELD_AUTHORS}, {"PD", SY_FIELD_DATE},
                  {"SN", SY_FIELD_OUTLET}, {"SE", SY_FIELD_SECTION}, {"AN", SY_FIELD_ID},
                  {"LP|TD", SY_FIELD_TEXT}};
    for (size_t i = 0; i < SY_COUNT(fields); i++)
        if (sy_slice_among(code, fields[i].code))
            return fields[i].field;
    return SY_FIELD_COUNT;
}

/* The byline waits for the outlet's name, which it may hold. */
static void read_field(const sy_input *input, sy_slice code, sy_slice value, sy_slice *byline,
                       sy_record *record) {
    sy_field field = sy_factiva_field(code);
    sy_keep_field(input, record, code, value);
    if (field == SY_FIELD_TEXT)
        sy_export_add_body(record, value, SY_LINES_UNKNOWN);
    else if (field == SY_FIELD_AUTHORS)
        *byline = value;
    else
        sy_export_set(record, field, sy_slice_trim(value));
}

/* Whether the fields have codes, and whether only a space follows them. */
static bool has_codes(sy_slice text, bool *spaced) {
    for (sy_slice line; sy_export_line(&text, &line);) {
        sy_slice strict = line;
        if (sy_slice_is(take_code(&line, true), "PD")) {
            *spaced = !take_code(&strict, false).size;
            return true;
        }
        if (sy_export_is_word_count(strict) && !sy_slice_starts(sy_slice_trim(text), "PD"))
            return false;
    }
    return false;
}

/* Where only a space follows a code, "IN THE END" and "BY NOON" are still the story. */
static bool ends_story(sy_slice code, sy_slice value) {
    return sy_slice_among(code, "TD|ART|CT|RF|IPC|IPD|PUB") ||
           (sy_slice_among(code, "CO|IN|NS|RE") && sy_slice_find(value, " : "));
}

static void read_coded(const sy_input *input, sy_slice text, bool spaced, sy_record *record) {
    sy_slice code = sy_slice_of(NULL), byline = code, line;
    const char *start = text.data;
    for (sy_slice rest = text; sy_export_line(&rest, &line);) {
        sy_slice value = line, strict = line, next = take_code(&value, spaced);
        if (!next.size || (sy_slice_among(code, "LP|TD") && !take_code(&strict, false).size &&
                           !ends_story(next, value)))
            continue;
        read_field(input, code, sy_slice_between(start, line.data), &byline, record);
        code = next;
        start = value.data;
    }
    read_field(input, code, sy_slice_between(start, text.data + text.size), &byline, record);
    sy_export_set(record, SY_FIELD_AUTHORS, byline);
}

static bool is_bold(sy_export_block block, sy_slice line) {
    for (uint32_t i = 0; i < block.bold->count; i++)
        if (block.text.data + block.bold->items[i] == line.data)
            return true;
    return false;
}

/* "By Ana Ruiz", or "Ana Ruiz; Photographs by Tom Vale". */
static bool is_byline(sy_slice line) {
    const char *note = sy_slice_find(line, "; ");
    return sy_slice_starts(line, "By ") ||
           (note && sy_slice_find(sy_slice_between(note, line.data + line.size), " by "));
}

/* Above the word count stand a section, the headline and a byline; only the headline is sure.
 * Returns the byline. */
static sy_slice read_plain_heading(sy_export_block block, const sy_slice *lines, size_t count,
                                   sy_record *record) {
    size_t headline = count;
    for (size_t i = count; i-- > 0;)
        if (is_bold(block, lines[i]) && (headline == count || headline == i + 1))
            headline = i;
    if (headline == count) {
        bool sectioned = count == 2 && lines[0].size < LONGEST_SECTION &&
                         lines[0].size < lines[1].size && !is_byline(lines[1]);
        headline = count == 1 || sectioned ? count - 1 : count - 2;
    }
    sy_export_set(record, SY_FIELD_TITLE, lines[headline]);
    if (headline && lines[headline - 1].size < LONGEST_SECTION)
        sy_export_set(record, SY_FIELD_SECTION, lines[headline - 1]);
    return headline + 1 < count && !is_bold(block, lines[headline + 1]) ? lines[headline + 1]
                                                                        : sy_slice_of(NULL);
}

static bool is_copyright(sy_slice line) {
    return sy_slice_starts(line, "Copyright") || sy_slice_starts(line, "(Copyright") ||
           sy_slice_starts(line, "(c)") || sy_slice_find(line, "©") ||
           sy_slice_find(line, "rights reserved");
}

static void read_plain(sy_export_block block, sy_slice rest, sy_record *record) {
    sy_slice lines[HEADING_LINES_KEPT], line;
    size_t count = 0;
    for (; sy_export_line(&rest, &line) && !sy_export_is_word_count(line); lines[count++] = line)
        if (count == HEADING_LINES_KEPT)
            memmove(lines, lines + 1, --count * sizeof *lines);
    sy_slice byline = count ? read_plain_heading(block, lines, count, record) : sy_slice_of(NULL);
    sy_slice body = rest;
    bool after_language = false;
    for (int i = 0; i < MOST_SOURCE_LINES && sy_export_line(&rest, &line); i++) {
        bool time = i == 1 && sy_ascii_digit(line.data[0]) && memchr(line.data, ':', line.size);
        bool copyright = i > 1 && is_copyright(line);
        if (after_language && !copyright)
            break;
        after_language = sy_slice_among(line, LANGUAGES);
        if (!record->fields[SY_FIELD_OUTLET] || after_language || copyright)
            body = rest;
        if (copyright)
            break;
        if (!time)
            sy_export_set(record, i ? SY_FIELD_OUTLET : SY_FIELD_DATE, line);
    }
    sy_export_set(record, SY_FIELD_AUTHORS, byline);
    sy_export_add_body(record, body, SY_LINES_UNKNOWN);
}

sy_step sy_factiva_read(sy_input *input, sy_export_block block, sy_record *record) {
    sy_slice text = sy_slice_trim(block.text);
    if (!block.bounded) {
        if (!text.size || (sy_slice_find(text, "Search Summary") && !sy_factiva_has_heading(text)))
            return SY_STEP_END;
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the file is cut short: its last article has no \"Document\" line");
    }
    sy_slice last = sy_slice_last(text, '\n');
    sy_record_set(record, SY_FIELD_ID, document_number(sy_slice_trim(last)));
    text.size -= last.size;
    bool spaced = false;
    if (has_codes(text, &spaced))
        read_coded(input, text, spaced, record);
    else
        read_plain(block, text, record);
    return SY_STEP_ARTICLE;
}
