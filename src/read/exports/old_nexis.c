/* The older layout of a Nexis article: wrapped text, with labels in capitals. */
#include "read/exports/nexis_lines.h"

#define OLD_TRAILER_LABELS                                                                         \
    SY_NEXIS_LOAD_LABELS "|Language|Sprache|Langue|Graphic|Grafik|Graphique|URL|Notes|Correction|" \
                         "Correction-Date|Document-Type|Subject"

enum { CENTERED_INDENT = 4, LONGEST_EDITION = 60 };

/* "Download Request: Selected Items: 1-4, 7" asks for five articles. */
static uint64_t count_requested(sy_slice cover) {
    sy_slice line;
    if (!sy_export_line(&cover, &line) || !sy_slice_take(&line, "Download Request:"))
        return 0;
    sy_slice ranges = sy_slice_from(line, sy_slice_before(line, ":").size);
    uint64_t count = 0, first, last;
    while (sy_slice_take(&ranges, ":") || sy_slice_take(&ranges, ",")) {
        ranges = sy_slice_trim(ranges);
        if (!sy_slice_number(&ranges, &first))
            break;
        if (!sy_slice_take(&ranges, "-") || !sy_slice_number(&ranges, &last) || last < first)
            last = first;
        count += last - first + 1;
    }
    return count;
}

/* Takes a run of lines with no blank one among them off `*rest`, with its indent. */
static bool take_paragraph(sy_slice *rest, sy_slice *paragraph) {
    sy_slice line;
    do {
        if (!sy_slice_line(rest, paragraph))
            return false;
    } while (!sy_slice_trim(*paragraph).size);
    while (sy_slice_line(rest, &line) && sy_slice_trim(line).size)
        *paragraph = sy_slice_between(paragraph->data, line.data + line.size);
    return true;
}

static bool is_centered(sy_slice paragraph) {
    return sy_slice_trim(paragraph).data - paragraph.data >= CENTERED_INDENT;
}

static bool has_old_label(sy_slice text, const char *labels) {
    return sy_nexis_has_label(text, labels, NULL) && sy_export_opens_in_capitals(text);
}

static bool is_old_heading_label(sy_slice text) {
    return sy_nexis_is_heading_label(text) && sy_export_opens_in_capitals(text);
}

/* Centred under the date, but flush left in a file that lost its indents. */
static bool is_edition(sy_slice paragraph, sy_slice after) {
    sy_slice text = sy_slice_trim(paragraph), next;
    if (is_centered(paragraph))
        return true;
    return text.size < LONGEST_EDITION && take_paragraph(&after, &next) &&
           !is_old_heading_label(sy_slice_trim(next)) &&
           (sy_slice_find(text, "Edition") || sy_slice_ends(text, "Final") ||
            sy_slice_is(text, "Correction Appended"));
}

/* Whatever stands above the length is heading, be its label known or not. */
static const char *find_length(sy_slice rest) {
    enum { PARAGRAPHS_SEARCHED = 16 };
    sy_slice paragraph;
    for (int i = 0; i < PARAGRAPHS_SEARCHED && take_paragraph(&rest, &paragraph); i++)
        if (has_old_label(sy_slice_trim(paragraph), SY_NEXIS_LENGTH_LABELS))
            return paragraph.data;
    return NULL;
}

/* A label may stand alone, with its value in the next paragraph. */
static sy_slice with_value(sy_slice label, sy_slice *rest) {
    sy_slice ahead = *rest, value;
    if (sy_slice_before(label, ":").size + 1 < label.size || !take_paragraph(&ahead, &value) ||
        is_old_heading_label(sy_slice_trim(value)))
        return label;
    *rest = ahead;
    return sy_slice_between(label.data, value.data + value.size);
}

/* Reads the publication, the date, the edition, the headline and the labels, and returns what
 * follows them. */
static sy_slice read_old_heading(const sy_input *input, sy_slice rest, sy_record *record) {
    enum { MOST_UNLABELLED = 8 };
    sy_slice paragraph, line, body = rest;
    const char *length = find_length(rest);
    bool labelled = false;
    for (int i = 0; take_paragraph(&rest, &paragraph); i++) {
        sy_slice text = sy_slice_trim(paragraph), lines = text;
        if (has_old_label(text, "Body"))
            return sy_slice_between(text.data + strlen("BODY:"), rest.data + rest.size);
        if (is_old_heading_label(text) || (labelled && length && text.data < length)) {
            labelled = true;
            text = with_value(text, &rest);
            sy_nexis_read_label(text, record);
            sy_nexis_keep_labelled(input, text, record);
        } else if (labelled || i >= MOST_UNLABELLED) {
            break;
        } else if (!record->fields[SY_FIELD_DATE] && sy_nexis_is_copyright(text)) {
            i--;
        } else if (!record->fields[SY_FIELD_DATE] && i < 3) {
            while (sy_export_line(&lines, &line))
                sy_export_set(
                    record, sy_nexis_is_date_line(line) || i == 2 ? SY_FIELD_DATE : SY_FIELD_OUTLET,
                    line);
        } else if (!record->fields[SY_FIELD_TITLE] && !is_edition(paragraph, rest)) {
            sy_export_set(record, SY_FIELD_TITLE, text);
        } else {
            continue;
        }
        body = rest;
    }
    return body;
}

sy_step sy_old_nexis_read(sy_input *input, sy_export_block block, sy_export_counts *counts,
                          sy_record *record) {
    sy_slice text = sy_slice_trim(block.text), paragraph, value;
    uint64_t index = 0, total = 0;
    if (block.bounded) {
        sy_slice last = sy_slice_last(text, '\n');
        sy_nexis_read_counter(sy_slice_trim(last), &index, &total);
        text.size -= last.size;
    }
    if (block.bounded && !counts->started) {
        counts->started = true;
        counts->stated = count_requested(text);
        if (!counts->stated && index == 1)
            counts->stated = total;
        return SY_STEP_END;
    }
    sy_slice body = read_old_heading(input, text, record);
    bool closed = false;
    for (sy_slice rest = body; take_paragraph(&rest, &paragraph);) {
        sy_slice line = sy_slice_trim(paragraph);
        bool label =
            sy_nexis_has_label(line, OLD_TRAILER_LABELS, &value) &&
            sy_export_opens_in_capitals(line) &&
            (!sy_slice_starts(line, "UPDATE") || (value.size < 30 && sy_nexis_is_date_line(value)));
        if (!closed &&
            (label || ((is_centered(paragraph) || !rest.size) && sy_nexis_is_copyright(line)))) {
            body = sy_slice_between(body.data, paragraph.data);
            closed = true;
        }
        if (closed)
            sy_nexis_keep_labelled(input, line, record);
        if (label && sy_slice_starts(line, "URL"))
            sy_export_set(record, SY_FIELD_URL, value);
    }
    if (!closed && !block.bounded)
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the file is cut short: its last article has no LOAD-DATE");
    sy_export_add_body(record, body, SY_LINES_WRAPPED);
    return SY_STEP_ARTICLE;
}
