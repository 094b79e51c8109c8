/* Telling a Nexis export, and the layout of an article from Nexis Uni. */
#include "read/common/sentence.h"
#include "read/exports/nexis_lines.h"

/* In English, German, French, Spanish and Dutch. */
#define END_MARKS                                                                                  \
    "End of Document|Ende des Dokuments|Fin du document|Fin del documento|Einde van document"
#define BODY_MARKS "Body|Text|Textkörper|Corps|Texte|Cuerpo|Hoofdtekst"
#define TRAILER_MARKS "Graphic|Classification|Notes|Correction|Grafik|Klassifizierung|Graphique"

enum { HEADING_LINES_KEPT = 8 };

sy_export_kind sy_nexis_boundary(sy_slice line) {
    uint64_t index, total;
    if (sy_nexis_read_counter(line, &index, &total))
        return SY_EXPORT_OLD_NEXIS;
    return sy_slice_among(line, END_MARKS) ? SY_EXPORT_NEXIS : SY_EXPORT_NONE;
}

/* A reporter's own slug may give a length too, so it takes a second sign. */
sy_export_kind sy_nexis_kind_of(sy_slice text) {
    bool length = false, capitals = false, counter = false, body = false, load = false;
    for (sy_slice line, value; sy_export_line(&text, &line);) {
        if (!length && sy_nexis_has_label(line, SY_NEXIS_LENGTH_LABELS, &value) &&
            sy_export_is_word_count(value)) {
            length = true;
            capitals = sy_export_opens_in_capitals(line);
        }
        sy_export_kind boundary = sy_nexis_boundary(line);
        bool marks_body = sy_slice_among(line, BODY_MARKS);
        counter |= boundary == SY_EXPORT_OLD_NEXIS;
        load |= sy_nexis_has_label(line, "Load-Date|Date-Chargement|Publication-Type", NULL);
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
            sy_nexis_take_count(&line, &count) && sy_slice_is(line, ")"))
            return count;
    return 0;
}

bool sy_export_is_cover(sy_slice text) {
    return count_on_cover(text) && sy_slice_find(text, "Search Terms:") &&
           !sy_slice_find(text, "\nLength:") && !sy_nexis_kind_of(text);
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
    while (date >= 2 && !sy_nexis_is_date_line(lines[date]))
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
        if (!unmarked && !sy_nexis_is_heading_label(line) && !sy_nexis_is_copyright(line) &&
            !sy_slice_ends(line, "Rights Reserved"))
            unmarked = line.data;
        if (!unmarked || !record->fields[SY_FIELD_SECTION] || !record->authors.count)
            sy_nexis_read_label(line, record);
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
            (i >= 2 && (sy_nexis_is_copyright(line) || sy_nexis_is_heading_label(line) ||
                        sy_slice_among(line, BODY_MARKS))))
            break;
    const char *labels = line.data;
    read_heading(sy_slice_between(block.text.data, labels), stated > 0, record);
    sy_slice body = sy_slice_between(find_body(sy_slice_between(labels, end), record), end);
    for (rest = body; sy_export_line(&rest, &line);) {
        if (sy_slice_among(line, TRAILER_MARKS "|" END_MARKS) ||
            (sy_nexis_has_label(line, SY_NEXIS_LOAD_LABELS, NULL) &&
             !sy_slice_starts(line, "Update"))) {
            body = sy_slice_between(body.data, line.data);
            break;
        }
    }
    sy_slice around[] = {sy_slice_between(labels, body.data),
                         sy_slice_between(body.data + body.size, end)};
    for (size_t i = 0; i < SY_COUNT(around); i++)
        while (sy_export_line(&around[i], &line))
            sy_nexis_keep_labelled(input, line, record);
    sy_export_add_body(record, body, SY_LINES_UNKNOWN);
    return SY_STEP_ARTICLE;
}
