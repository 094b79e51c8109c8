#include "read/exports/nexis_lines.h"

#include "read/common/keep.h"

#define SECTION_LABELS "Section|Rubrik|Rubrique|Sección|SECCIÓN|Sectie"
#define BYLINE_LABELS "Byline|Author|Autor|Auteur"
#define OTHER_HEADING_LABELS                                                                       \
    "Dateline|Highlight|Anchors|Guests|Source|Distribution|Series|Name|Headline"

enum { LONGEST_LABEL = 20, LONGEST_DATE_LINE = 100 };

bool sy_nexis_has_label(sy_slice line, const char *labels, sy_slice *value) {
    const char *colon = memchr(line.data, ':', SY_MIN(line.size, LONGEST_LABEL));
    if (!colon || !sy_slice_among(sy_slice_trim(sy_slice_between(line.data, colon)), labels))
        return false;
    if (value)
        *value = sy_slice_trim(sy_slice_between(colon + 1, line.data + line.size));
    return true;
}

bool sy_nexis_is_heading_label(sy_slice line) {
    return sy_nexis_has_label(
        line, SY_NEXIS_LENGTH_LABELS "|" SECTION_LABELS "|" BYLINE_LABELS "|" OTHER_HEADING_LABELS,
        NULL);
}

bool sy_nexis_is_copyright(sy_slice line) {
    if (!sy_slice_take(&line, "Copyright"))
        return sy_slice_starts(line, "©");
    line = sy_slice_trim(line);
    return line.size &&
           (sy_ascii_digit(line.data[0]) || line.data[0] == '(' || line.data[0] == '\xC2');
}

bool sy_nexis_take_count(sy_slice *rest, uint64_t *count) {
    *rest = sy_slice_trim(*rest);
    if (!sy_slice_number(rest, count))
        return false;
    sy_slice after = *rest;
    uint64_t thousands;
    if (sy_slice_take(&after, ",") && sy_slice_number(&after, &thousands) &&
        rest->size - after.size == strlen(",000")) {
        *count = *count % 1000000 * 1000 + thousands;
        *rest = after;
    }
    *rest = sy_slice_trim(*rest);
    return true;
}

bool sy_nexis_read_counter(sy_slice line, uint64_t *index, uint64_t *total) {
    sy_slice_take(&line, "FOCUS - ");
    bool named = sy_slice_take(&line, "Dokument") || sy_slice_take(&line, "Document");
    if (!sy_nexis_take_count(&line, index) ||
        !(sy_slice_take(&line, named ? "von" : "of") || sy_slice_take(&line, "de")) ||
        !sy_nexis_take_count(&line, total))
        return false;
    return named ? !line.size
                 : sy_slice_among(line, "DOCUMENTS|DOCUMENT") && sy_export_opens_in_capitals(line);
}

void sy_nexis_read_label(sy_slice line, sy_record *record) {
    sy_slice value;
    if (sy_nexis_has_label(line, SECTION_LABELS, &value) && !sy_slice_starts(value, "Pg."))
        sy_export_set(record, SY_FIELD_SECTION, sy_slice_before(value, ";"));
    if (sy_nexis_has_label(line, "Headline", &value) && value.size) {
        record->fields[SY_FIELD_TITLE] = NULL;
        sy_export_set(record, SY_FIELD_TITLE, value);
    }
    if (sy_nexis_has_label(line, BYLINE_LABELS, &value))
        sy_export_set(record, SY_FIELD_AUTHORS, sy_slice_before(value, "Highlight:"));
}

void sy_nexis_keep_labelled(const sy_input *input, sy_slice text, sy_record *record) {
    sy_slice label = sy_slice_before(text, ":");
    if (label.size < text.size)
        sy_keep_field(input, record, sy_slice_trim(label), sy_slice_from(text, label.size + 1));
}

bool sy_nexis_is_date_line(sy_slice line) {
    sy_day day;
    return line.size <= LONGEST_DATE_LINE && sy_date_read(line, NULL, &day) == SY_DATE_READ;
}
