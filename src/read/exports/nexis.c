/* The two layouts of a Nexis article: Nexis Uni's, and the older one with labels in capitals. */
#include "read/common/keep.h"
#include "read/common/sentence.h"
#include "read/exports/export.h"

/* In English, German, French, Spanish and Dutch. */
#define END_MARKS                                                                                  \
    "End of Document|Ende des Dokuments|Fin du document|Fin del documento|Einde van document"
#define BODY_MARKS "Body|Text|Textkörper|Corps|Texte|Cuerpo|Hoofdtekst"
#define LENGTH_LABELS "Length|Länge|LÄNGE|Longueur|Longitud|Lengte"
#define SECTION_LABELS "Section|Rubrik|Rubrique|Sección|SECCIÓN|Sectie"
#define BYLINE_LABELS "Byline|Author|Autor|Auteur"
#define OTHER_HEADING_LABELS                                                                       \
    "Dateline|Highlight|Anchors|Guests|Source|Distribution|Series|Name|Headline"
#define LOAD_LABELS                                                                                \
    "Load-Date|Update|Date-Chargement|Publication-Type|Type-Publication|Journal-Code|Journal Code"
#define OLD_TRAILER_LABELS                                                                         \
    LOAD_LABELS "|Language|Sprache|Langue|Graphic|Grafik|Graphique|URL|Notes|Correction|"          \
                "Correction-Date|Document-Type|Subject"
#define TRAILER_MARKS "Graphic|Classification|Notes|Correction|Grafik|Klassifizierung|Graphique"

enum {
    LONGEST_LABEL = 20,
    LONGEST_DATE_LINE = 100,
    HEADING_LINES_KEPT = 8,
    CENTERED_INDENT = 4,
    LONGEST_EDITION = 60
};

/* "Label: value" */
static bool has_label(sy_slice line, const char *labels, sy_slice *value) {
    const char *colon = memchr(line.data, ':', SY_MIN(line.size, LONGEST_LABEL));
    if (!colon || !sy_slice_among(sy_slice_trim(sy_slice_between(line.data, colon)), labels))
        return false;
    if (value)
        *value = sy_slice_trim(sy_slice_between(colon + 1, line.data + line.size));
    return true;
}

static bool is_heading_label(sy_slice line) {
    return has_label(
        line, LENGTH_LABELS "|" SECTION_LABELS "|" BYLINE_LABELS "|" OTHER_HEADING_LABELS, NULL);
}

static bool is_copyright(sy_slice line) {
    if (!sy_slice_take(&line, "Copyright"))
        return sy_slice_starts(line, "©");
    line = sy_slice_trim(line);
    return line.size &&
           (sy_ascii_digit(line.data[0]) || line.data[0] == '(' || line.data[0] == '\xC2');
}

static bool take_count(sy_slice *rest, uint64_t *count) {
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

/* "1 of 10 DOCUMENTS", "Dokument 1 von 10" or "Document 1 de 10". */
static bool read_counter(sy_slice line, uint64_t *index, uint64_t *total) {
    sy_slice_take(&line, "FOCUS - ");
    bool named = sy_slice_take(&line, "Dokument") || sy_slice_take(&line, "Document");
    if (!take_count(&line, index) ||
        !(sy_slice_take(&line, named ? "von" : "of") || sy_slice_take(&line, "de")) ||
        !take_count(&line, total))
        return false;
    return named ? !line.size
                 : sy_slice_among(line, "DOCUMENTS|DOCUMENT") && sy_export_opens_in_capitals(line);
}

sy_export_kind sy_nexis_boundary(sy_slice line) {
    uint64_t index, total;
    if (read_counter(line, &index, &total))
        return SY_EXPORT_OLD_NEXIS;
    return sy_slice_among(line, END_MARKS) ? SY_EXPORT_NEXIS : SY_EXPORT_NONE;
}

/* A reporter's own slug may give a length too, so it takes a second sign. */
sy_export_kind sy_nexis_kind_of(sy_slice text) {
    bool length = false, capitals = false, counter = false, body = false, load = false;
    for (sy_slice line, value; sy_export_line(&text, &line);) {
        if (!length && has_label(line, LENGTH_LABELS, &value) && sy_export_is_word_count(value)) {
            length = true;
            capitals = sy_export_opens_in_capitals(line);
        }
        sy_export_kind boundary = sy_nexis_boundary(line);
        bool marks_body = sy_slice_among(line, BODY_MARKS);
        counter |= boundary == SY_EXPORT_OLD_NEXIS;
        load |= has_label(line, "Load-Date|Date-Chargement|Publication-Type", NULL);
        body |= marks_body;
        if (boundary == SY_EXPORT_NEXIS && (length || body || load))
            return SY_EXPORT_NEXIS;
    }
    if (length && capitals && (counter || load))
        return SY_EXPORT_OLD_NEXIS;
    return length && body && load ? SY_EXPORT_NEXIS : SY_EXPORT_NONE;
}

/* The N of a cover's "Documents (N)", or 0. */
static uint64_t count_on_cover(sy_slice text) {
    enum { LINES_SEARCHED = 12 };
    sy_slice line;
    uint64_t count;
    for (int i = 0; i < LINES_SEARCHED && sy_export_line(&text, &line); i++)
        if ((sy_slice_take(&line, "Documents (") || sy_slice_take(&line, "Document (") ||
             sy_slice_take(&line, "Dokumente (")) &&
            take_count(&line, &count) && sy_slice_is(line, ")"))
            return count;
    return 0;
}

bool sy_export_is_cover(sy_slice text) {
    return count_on_cover(text) && sy_slice_find(text, "Search Terms:") &&
           !sy_slice_find(text, "\nLength:") && !sy_nexis_kind_of(text);
}

static sy_slice before_byte(sy_slice text, char byte) {
    const char *found = memchr(text.data, byte, text.size);
    return found ? sy_slice_between(text.data, found) : text;
}

static void read_label(sy_slice line, sy_record *record) {
    sy_slice value;
    if (has_label(line, SECTION_LABELS, &value) && !sy_slice_starts(value, "Pg."))
        sy_export_set(record, SY_FIELD_SECTION, before_byte(value, ';'));
    if (has_label(line, "Headline", &value) && value.size) {
        record->fields[SY_FIELD_TITLE] = NULL;
        sy_export_set(record, SY_FIELD_TITLE, value);
    }
    if (has_label(line, BYLINE_LABELS, &value)) {
        const char *highlight = sy_slice_find(value, "Highlight:");
        sy_export_set(record, SY_FIELD_AUTHORS,
                      highlight ? sy_slice_between(value.data, highlight) : value);
    }
}

/* A labelled line, or a labelled paragraph of wrapped lines. */
static void keep_labelled(const sy_input *input, sy_slice text, sy_record *record) {
    sy_slice label = before_byte(text, ':');
    if (label.size < text.size)
        sy_keep_field(input, record, sy_slice_trim(label), sy_slice_from(text, label.size + 1));
}

static bool is_date_line(sy_slice line) {
    sy_day day;
    return line.size <= LONGEST_DATE_LINE && sy_date_read(line, NULL, &day) == SY_DATE_READ;
}

/* The index of the line that a cover lists as "1. Headline", or else `usual`. */
static size_t listed_headline(sy_slice cover, const sy_slice *lines, size_t usual) {
    sy_slice listed;
    while (sy_export_line(&cover, &listed))
        if (sy_slice_take(&listed, "1.")) {
            listed = sy_slice_trim(listed);
            for (size_t i = usual + 1; i-- > 0;)
                if (lines[i].size == listed.size &&
                    !memcmp(lines[i].data, listed.data, listed.size))
                    return i;
            break;
        }
    return usual;
}

/* A line after the headline is a part of it where it was wrapped or broken. Otherwise it names the
 * service that carries the publication. */
static sy_slice headline_of(sy_slice text) {
    sy_slice headline, line;
    if (!sy_export_line(&text, &headline))
        return text;
    bool spaced = sy_slice_find(text, "\n\n"); /* a blank line ends each paragraph */
    for (sy_slice above = headline; sy_export_line(&text, &line); above = line) {
        sy_slice gap = sy_slice_between(above.data + above.size, line.data);
        bool wrapped =
            spaced ? sy_slice_count_lines(gap) == 1 : above.size > SY_WIDEST_WRAPPED_LINE / 2;
        if (!wrapped && !sy_starts_small(line) && !sy_slice_ends(above, ";"))
            break;
        headline = sy_slice_between(headline.data, line.data + line.size);
    }
    return headline;
}

/* The headline, the publication and the date are the last lines before the labels. Only the first
 * article can have a cover above them. */
static void read_heading(sy_slice heading, bool covered, sy_record *record) {
    sy_slice lines[HEADING_LINES_KEPT], line;
    size_t count = 0;
    for (sy_slice rest = heading; sy_export_line(&rest, &line); lines[count++] = line)
        if (count == HEADING_LINES_KEPT)
            memmove(lines, lines + 1, --count * sizeof *lines);
    if (count < 3) {
        sy_export_set(record, SY_FIELD_TITLE, count ? lines[0] : heading);
        return;
    }
    size_t date = count - 1;
    while (date >= 2 && !is_date_line(lines[date]))
        date--;
    date = date < 2 ? count - 1 : date;
    sy_record_set(record, SY_FIELD_DATE, lines[date]);
    sy_export_set(record, SY_FIELD_OUTLET, lines[date - 1]);
    sy_export_set(record, SY_FIELD_TITLE,
                  covered ? lines[listed_headline(heading, lines, date - 2)]
                          : headline_of(sy_slice_between(heading.data, lines[date - 1].data)));
}

/* Where the labels and the copyright line end, in a record that has no "Body". */
static const char *find_body(sy_slice rest, sy_record *record) {
    enum { LINES_SEARCHED = 40 };
    const char *unmarked = NULL;
    sy_slice line;
    for (int i = 0; i < LINES_SEARCHED && sy_export_line(&rest, &line); i++) {
        if (sy_slice_among(line, BODY_MARKS))
            return rest.data;
        if (!unmarked && !is_heading_label(line) && !is_copyright(line) &&
            !sy_slice_ends(line, "Rights Reserved"))
            unmarked = line.data;
        if (!unmarked || !record->fields[SY_FIELD_SECTION] || !record->authors.count)
            read_label(line, record);
    }
    return unmarked ? unmarked : rest.data;
}

sy_step sy_nexis_read(sy_input *input, sy_export_block block, sy_export_counts *counts,
                      sy_record *record) {
    sy_slice rest = block.text, line = sy_slice_of(NULL);
    const char *end = rest.data + rest.size;
    uint64_t stated = counts->found ? 0 : count_on_cover(rest);
    counts->stated += stated;
    if (!sy_slice_trim(rest).size)
        return SY_STEP_END;
    if (!block.bounded && !sy_slice_find(rest, "\nLoad-Date:"))
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the file is cut short: its last article has no \"End of Document\"");
    for (int i = 0; sy_export_line(&rest, &line); i++)
        if (sy_slice_among(line, END_MARKS) ||
            (i >= 2 &&
             (is_copyright(line) || is_heading_label(line) || sy_slice_among(line, BODY_MARKS))))
            break;
    const char *labels = line.data;
    read_heading(sy_slice_between(block.text.data, labels), stated > 0, record);
    sy_slice body = sy_slice_between(find_body(sy_slice_between(labels, end), record), end);
    for (rest = body; sy_export_line(&rest, &line);) {
        if (sy_slice_among(line, TRAILER_MARKS "|" END_MARKS) ||
            (has_label(line, LOAD_LABELS, NULL) && !sy_slice_starts(line, "Update"))) {
            body = sy_slice_between(body.data, line.data);
            break;
        }
    }
    sy_slice around[] = {sy_slice_between(labels, body.data),
                         sy_slice_between(body.data + body.size, end)};
    for (size_t i = 0; i < SY_COUNT(around); i++)
        while (sy_export_line(&around[i], &line))
            keep_labelled(input, line, record);
    sy_export_add_body(record, body, SY_LINES_UNKNOWN);
    return SY_STEP_ARTICLE;
}

/* "Download Request: Selected Items: 1-4, 7" asks for five articles. */
static uint64_t count_requested(sy_slice cover) {
    sy_slice line;
    if (!sy_export_line(&cover, &line) || !sy_slice_take(&line, "Download Request:"))
        return 0;
    sy_slice ranges = sy_slice_from(line, before_byte(line, ':').size);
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
    return has_label(text, labels, NULL) && sy_export_opens_in_capitals(text);
}

static bool is_old_heading_label(sy_slice text) {
    return is_heading_label(text) && sy_export_opens_in_capitals(text);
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
        if (has_old_label(sy_slice_trim(paragraph), LENGTH_LABELS))
            return paragraph.data;
    return NULL;
}

/* A label may stand alone, with its value in the next paragraph. */
static sy_slice with_value(sy_slice label, sy_slice *rest) {
    sy_slice ahead = *rest, value;
    if (before_byte(label, ':').size + 1 < label.size || !take_paragraph(&ahead, &value) ||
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
            read_label(text, record);
            keep_labelled(input, text, record);
        } else if (labelled || i >= MOST_UNLABELLED) {
            break;
        } else if (!record->fields[SY_FIELD_DATE] && is_copyright(text)) {
            i--;
        } else if (!record->fields[SY_FIELD_DATE] && i < 3) {
            while (sy_export_line(&lines, &line))
                sy_export_set(record,
                              is_date_line(line) || i == 2 ? SY_FIELD_DATE : SY_FIELD_OUTLET, line);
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
        const char *last = text.data + text.size;
        while (last > text.data && last[-1] != '\n')
            last--;
        read_counter(sy_slice_trim(sy_slice_between(last, text.data + text.size)), &index, &total);
        text = sy_slice_between(text.data, last);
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
        bool label = has_label(line, OLD_TRAILER_LABELS, &value) &&
                     sy_export_opens_in_capitals(line) &&
                     (!sy_slice_starts(line, "UPDATE") || (value.size < 30 && is_date_line(value)));
        if (!closed && (label || ((is_centered(paragraph) || !rest.size) && is_copyright(line)))) {
            body = sy_slice_between(body.data, paragraph.data);
            closed = true;
        }
        if (closed)
            keep_labelled(input, line, record);
        if (label && sy_slice_starts(line, "URL"))
            sy_export_set(record, SY_FIELD_URL, value);
    }
    if (!closed && !block.bounded)
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the file is cut short: its last article has no LOAD-DATE");
    sy_export_add_body(record, body, SY_LINES_WRAPPED);
    return SY_STEP_ARTICLE;
}
