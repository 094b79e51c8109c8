/* The body of an exported article: its lines joined into paragraphs, without captions and labels.
 */
#include "read/common/sentence.h"
#include "read/exports/export.h"
#include "read/io/entity.h"

#define CAPTION_LABELS                                                                             \
    "PHOTO|PHOTOS|PHOTOGRAPH|PHOTOGRAPHS|PICTURE|PICTURES|CAPTION|CAPTIONS|PHOTO CAPTION|GRAPHIC|" \
    "GRAPHICS|DRAWING|DRAWINGS|CHART|CHARTS|MAP|MAPS|ILLUSTRATION|CREDIT"
#define LINK_HEADINGS                                                                              \
    "Related|Related Articles|Related Stories|Related Coverage|Related Content|Related Links|"     \
    "More Stories"
#define LABEL_LINES                                                                                \
    "ABSTRACT|FULL TEXT|Link to Image|License this article|(END)|(MORE TO FOLLOW)|-0-"

enum {
    NARROWEST_WRAPPED_LINE = 40,
    WIDTH_SLACK = 8, /* wire copy is wrapped unevenly, and a curly quote is three bytes */
    LINES_PER_BROKEN = 8,
    LONGEST_LABEL = 30,
    LONGEST_ABBREVIATION = 5
};

typedef struct {
    sy_slice text;
    size_t indent;
    bool after_blank;
} body_line;

typedef struct {
    size_t width;  /* of the lines that break off in mid-sentence; 0 when none does */
    size_t indent; /* of the lines that go on from those */
    bool has_blanks;
} wrapping;

static bool next_line(sy_slice *rest, body_line *line) {
    sy_slice whole;
    for (line->after_blank = false; sy_slice_line(rest, &whole); line->after_blank = true)
        if ((line->text = sy_slice_trim(whole)).size) {
            line->indent = (size_t)(line->text.data - whole.data);
            return true;
        }
    return false;
}

static bool are_short(body_line above, body_line below) {
    return above.text.size && SY_MAX(above.text.size, below.text.size) <= SY_WIDEST_WRAPPED_LINE;
}

/* Wrapped text is mostly short lines, and a fair share of them break off in mid-sentence. */
static wrapping find_wrapping(sy_slice body) {
    wrapping found = {0};
    size_t short_lines = 0, broken_lines = 0, long_bytes = 0, bytes = body.size;
    for (body_line above = {0}, line; next_line(&body, &line); above = line) {
        found.has_blanks |= above.text.size && line.after_blank;
        long_bytes += line.text.size > SY_WIDEST_WRAPPED_LINE ? line.text.size : 0;
        short_lines += are_short(above, line);
        bool whole = above.text.size < NARROWEST_WRAPPED_LINE || sy_ends_sentence(above.text);
        if (!are_short(above, line) || !sy_starts_small(line.text) || (line.after_blank && whole))
            continue;
        broken_lines++;
        found.width = SY_MAX(found.width, above.text.size);
        found.indent = line.indent;
    }
    return 2 * long_bytes < bytes && LINES_PER_BROKEN * broken_lines >= short_lines ? found
                                                                                    : (wrapping){0};
}

/* "Mr.", "Corp." and "U.S." end no sentence. */
static bool ends_in_abbreviation(sy_slice text) {
    sy_slice word = sy_slice_last(text, ' ');
    return word.size <= LONGEST_ABBREVIATION && sy_is_capital(word.data[0]) &&
           sy_slice_ends(word, ".");
}

static bool is_in_quotation(sy_slice text, bool was) {
    for (; text.size; text = sy_slice_from(text, 1))
        was = text.data[0] == '"'
                  ? !was
                  : (was || sy_slice_starts(text, "“")) && !sy_slice_starts(text, "”");
    return was;
}

/* In RTF each wrapped line is a paragraph, and only the words tell where the real ones end. */
static bool continues(wrapping wraps, body_line above, body_line line, bool in_quotation) {
    if (!wraps.width || !are_short(above, line) || line.indent > wraps.indent + 1)
        return false;
    if (!line.after_blank && (wraps.has_blanks || sy_starts_small(line.text)))
        return true;
    size_t word = sy_slice_before(line.text, " ").size;
    bool full = above.text.size + 1 + word + WIDTH_SLACK > wraps.width;
    if (sy_starts_small(line.text))
        return 2 * above.text.size > wraps.width;
    bool quotes = sy_opens_quotation(line.text);
    return full && (!sy_ends_sentence(above.text) ||
                    (!quotes && (in_quotation || ends_in_abbreviation(above.text))));
}

/* "PHOTO (COLOR): ..." and "(END) Dow Jones Newswires". A story's own "Photo:" has small letters.
 */
static bool is_label(sy_slice paragraph) {
    size_t size = 0;
    while (size < SY_MIN(paragraph.size, LONGEST_LABEL) && !strchr(":(", paragraph.data[size]))
        size++;
    sy_slice label = sy_slice_trim((sy_slice){paragraph.data, size});
    bool capitals = sy_export_opens_in_capitals(label);
    return (size < paragraph.size && capitals && sy_slice_among(label, CAPTION_LABELS)) ||
           (sy_slice_among(paragraph, LABEL_LINES) && (capitals || paragraph.data[0] == 'L')) ||
           sy_slice_starts(paragraph, "(END) ") || sy_slice_starts(paragraph, "Credit: By ");
}

/* Without an abstract before the story, or a list of other headlines after it. */
static sy_slice story_of(sy_slice body) {
    const char *start = body.data, *end = NULL;
    sy_slice line, rest = body;
    bool abstract = sy_export_line(&rest, &line) && sy_slice_is(line, "Abstract");
    while (sy_export_line(&rest, &line)) {
        if (abstract && sy_slice_is(line, "Full Text")) {
            start = rest.data;
            abstract = false;
        }
        sy_slice heading = {line.data, line.size - sy_slice_ends(line, ":")};
        if (!end && sy_slice_among(heading, LINK_HEADINGS))
            end = line.data;
        else if (sy_ends_sentence(line) && !sy_slice_ends(line, "?") && !is_label(line))
            end = NULL;
    }
    return sy_slice_between(start, end && end > start ? end : body.data + body.size);
}

static void drop_if_label(sy_buffer *text, size_t start) {
    if (is_label(sy_slice_trim(sy_slice_from(sy_slice_of_buffer(text), start))))
        sy_buffer_truncate(text, start);
}

void sy_export_add_body(sy_record *record, sy_slice body, sy_export_lines lines) {
    sy_buffer *text = &record->text;
    body = story_of(body);
    wrapping wraps = lines == SY_LINES_UNKNOWN ? find_wrapping(body) : (wrapping){0};
    size_t start = text->size;
    bool in_quotation = false;
    for (body_line above = {0}, line; next_line(&body, &line); above = line) {
        bool joined = lines == SY_LINES_WRAPPED ? above.text.size && !line.after_blank
                                                : continues(wraps, above, line, in_quotation);
        if (!joined) {
            drop_if_label(text, start);
            start = text->size;
        }
        if (text->size)
            sy_buffer_add_string(text, joined ? " " : "\n\n");
        sy_entities_decode(line.text, text);
        in_quotation = wraps.width && is_in_quotation(line.text, joined && in_quotation);
    }
    drop_if_label(text, start);
}
