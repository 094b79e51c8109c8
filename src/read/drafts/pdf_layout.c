#include "read/drafts/pdf_layout.h"

#include <stdlib.h>

#include "base/hash.h"
#include "read/common/sentence.h"

enum {
    MARGIN_PERCENT = 12,  /* of the page's height, where headers and footers stand */
    HEADER_PERCENT = 8,   /* where no story starts */
    NUMBER_PERCENT = 20,  /* where page numbers stand */
    MARGIN_STEP = 200,    /* left edges this close belong to one column */
    USUAL_LEADING = 120,  /* percent */
    WIDEST_LEADING = 400, /* percent */
    GAP_PERCENT = 122     /* of the leading; more than this parts paragraphs */
};

#define ENDINGS                                                                                    \
    "ing|ings|ed|er|ers|ly|tion|tions|sion|sions|ment|ments|ness|ity|ities|ties|ance|ence|ous|"    \
    "tive|ture|tor|tors|ter|ters|cial|cials|ble|al|ies|ple"
#define COMPOUND_STARTS                                                                            \
    "self|well|long|short|high|low|non|anti|ex|co|half|full|part|so|one|two|three|four|five|year|" \
    "state|vice|cross"

static int32_t height(sy_box box) { return box.bottom - box.top; }

static bool ends_sentence(sy_slice text) {
    return strchr(".?!:", text.data[text.size - 1]) || sy_closes_quotation(text);
}

static bool is_below(const sy_pdf_line *line, const sy_pdf_line *above) {
    return line->page == above->page && line->box.top > above->box.top &&
           line->box.left < above->box.right && line->box.right > above->box.left;
}

static void find_blocks(sy_pdf_layout *layout) {
    sy_pdf_line *lines = layout->lines.items;
    for (uint32_t start = 0, end; start < layout->lines.count; start = end) {
        sy_box block = lines[start].box;
        for (end = start + 1; end < layout->lines.count && is_below(&lines[end], &lines[end - 1]) &&
                              (lines[end].box.top - block.bottom) * 5 < lines[end].font_height * 4;
             end++)
            block = (sy_box){SY_MIN(block.left, lines[end].box.left), block.top,
                             SY_MAX(block.right, lines[end].box.right), lines[end].box.bottom};
        for (uint32_t i = start; i < end; i++)
            lines[i].block = block;
    }
}

/* "3", "- 3 -", "3/12" or "Page 3 of 12". */
static bool is_page_number(sy_slice text) {
    uint64_t number, total;
    if (!sy_slice_take(&text, "Page "))
        sy_slice_take(&text, "- ");
    if (!sy_slice_number(&text, &number))
        return false;
    if (sy_slice_take(&text, " of ") || sy_slice_take(&text, "/") || sy_slice_take(&text, " / "))
        sy_slice_number(&text, &total);
    return !text.size || sy_slice_is(text, " -");
}

bool sy_pdf_stands_in_margin(const sy_pdf_line *line) {
    int32_t margin =
        line->page_height / 100 * (is_page_number(line->text) ? NUMBER_PERCENT : MARGIN_PERCENT);
    return height(line->block) < 3 * height(line->box) &&
           (line->box.bottom < margin || line->box.top > line->page_height - margin);
}

/* The same for a header on every page, whatever its page number. */
static uint64_t furniture_key(const sy_pdf_line *line) {
    uint64_t hash = SY_HASH_START;
    for (size_t i = 0; i < line->text.size; i++)
        if (!sy_ascii_digit(line->text.data[i]))
            hash = sy_hash_step(hash, (unsigned char)line->text.data[i]);
    return sy_hash_join(hash, (uint64_t)(line->box.top / 20));
}

void sy_pdf_find_furniture(sy_pdf_layout *layout) {
    sy_map seen = {0};
    find_blocks(layout);
    sy_pdf_line *lines = layout->lines.items;
    for (uint32_t i = 0; i < layout->lines.count; i++)
        if (sy_pdf_stands_in_margin(&lines[i]))
            sy_map_put(&layout->arena, &seen, furniture_key(&lines[i]),
                       sy_map_get(&seen, furniture_key(&lines[i]), 0) + 1);
    uint32_t numbered_page = 0;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        /* Beside a page number at the top, a header may change from page to page. */
        bool above_text = lines[i].box.bottom < lines[i].page_height / 100 * HEADER_PERCENT;
        if (above_text && is_page_number(lines[i].text))
            numbered_page = lines[i].page;

        int32_t count = sy_map_get(&seen, furniture_key(&lines[i]), 0);
        bool repeated = count > 2 || (count == 2 && layout->page_count <= 4);
        lines[i].furniture =
            (above_text && numbered_page == lines[i].page) ||
            (sy_pdf_stands_in_margin(&lines[i]) && (repeated || is_page_number(lines[i].text)));
    }
}

static sy_slice first_word(sy_slice text) {
    size_t size = 0;
    while (size < text.size && sy_ascii_letter(text.data[size]))
        size++;
    return (sy_slice){text.data, size};
}

static uint64_t word_key(sy_slice start, const char *between, sy_slice end) {
    return sy_hash_join(
        sy_slice_hash_folded(
            sy_slice_hash_folded(sy_slice_hash_folded(SY_HASH_START, start), sy_slice_of(between)),
            end),
        0);
}

/* Notes each word and each hyphenated pair, but not the halves of one that a line ending splits. */
static void note_words(sy_pdf_layout *layout, sy_slice text, bool after_hyphen) {
    sy_slice none = sy_slice_of(NULL);
    for (bool first = true; text.size; first = false) {
        sy_slice word = first_word(text);
        text = sy_slice_from(text, word.size);
        if (word.size && !sy_slice_is(text, "-") && !(first && after_hyphen))
            sy_map_put(&layout->arena, &layout->words, word_key(word, "", none), 1);
        if (word.size && text.size > 1 && text.data[0] == '-')
            sy_map_put(&layout->arena, &layout->words,
                       word_key(word, "-", first_word(sy_slice_from(text, 1))), 1);
        text = sy_slice_from(text, text.size > 0);
    }
}

static int32_t leading_percent(const sy_pdf_line *line, const sy_pdf_line *above) {
    return (int32_t)((int64_t)(line->box.bottom - above->box.bottom) * 100 / line->font_height);
}

static uint64_t margin_key(int32_t left) { return sy_hash_join((uint64_t)(left / MARGIN_STEP), 0); }

/* The leading is measured where a line surely goes on: the next starts with a small letter. */
void sy_pdf_measure(sy_pdf_layout *layout) {
    uint32_t leadings[WIDEST_LEADING] = {0}, joins = 0, flush = 0;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const sy_pdf_line *line = &layout->lines.items[i], *above = i ? line - 1 : NULL;
        note_words(layout, line->text, above && sy_slice_ends(above->text, "-"));
        uint64_t key = margin_key(line->block.left);
        if (line->box.right > sy_map_get(&layout->margins, key, 0))
            sy_map_put(&layout->arena, &layout->margins, key, line->box.right);
        if (!above || !is_below(line, above) || !sy_starts_small(line->text))
            continue;
        int32_t leading = leading_percent(line, above);
        leadings[SY_MIN(SY_MAX(leading, 0), WIDEST_LEADING - 1)]++;
        joins++;
        flush += above->block.right - above->box.right < 10;
    }
    layout->justified = joins >= 8 && flush * 10 >= joins * 9;
    layout->leading_percent = USUAL_LEADING;
    for (uint32_t percent = 0, seen = 0; joins && seen * 2 < joins; seen += leadings[percent++])
        layout->leading_percent = (int32_t)percent;
}

/* Whether the next line's first word would have fitted on this one. */
static bool ends_early(const sy_pdf_layout *layout, const sy_pdf_line *line,
                       const sy_pdf_line *next) {
    int32_t edge = line->block.right;
    if (height(line->block) < 4 * height(line->box))
        edge = SY_MAX(edge, sy_map_get(&layout->margins, margin_key(line->block.left), 0));
    return line->box.right + next->first_word_width + line->font_height / 2 < edge;
}

static bool starts_paragraph(const sy_pdf_layout *layout, const sy_pdf_line *line,
                             const sy_pdf_line *above) {
    bool sentence = ends_sentence(above->text);
    if (sy_starts_small(line->text) && !sentence)
        return false;
    if (abs(line->font_height - above->font_height) * 7 > line->font_height)
        return true;
    bool below = is_below(line, above);
    if (!below && line->page == above->page && line->box.top > above->box.bottom)
        return true; /* lower and to one side: a new column would start higher up */
    if (below && leading_percent(line, above) * 100 > layout->leading_percent * GAP_PERCENT)
        return true;
    int32_t indent = line->box.left - (below ? above->box.left : line->block.left);
    const sy_pdf_line *next =
        line + 1 < layout->lines.items + layout->lines.count ? line + 1 : line;
    if (is_below(next, line) && !ends_sentence(line->text) &&
        next->font_height == line->font_height &&
        (line->box.left - next->box.left) * 3 > line->font_height * 2 && abs(indent) < 10)
        return true; /* a first line, indented like the one-line paragraph above it */
    bool quotations = !below && sy_closes_quotation(above->text) && sy_opens_quotation(line->text);
    return quotations || (sentence && indent * 3 > line->font_height * 2) ||
           (!sy_starts_small(line->text) && ends_early(layout, above, line));
}

/* A word processor breaks lines at hyphens that belong; a typesetter adds its own. */
static bool hyphen_belongs(const sy_pdf_layout *layout, sy_slice line, const sy_pdf_line *next) {
    sy_slice start = {line.data + line.size - 1, 0}, end = first_word(next->text),
             none = sy_slice_of(NULL);
    while (start.data > line.data && sy_ascii_letter(start.data[-1]))
        start = (sy_slice){start.data - 1, start.size + 1};
    const sy_map *words = &layout->words;
    if (!start.size || !sy_starts_small(next->text) ||
        sy_map_get(words, word_key(start, "-", end), 0))
        return true;
    if (sy_map_get(words, word_key(start, "", end), 0) || sy_slice_among(end, ENDINGS))
        return false;
    return !layout->justified ||
           (sy_slice_among(start, COMPOUND_STARTS) && end.size > 2 && start.size > 2) ||
           (sy_map_get(words, word_key(start, "", none), 0) &&
            sy_map_get(words, word_key(end, "", none), 0));
}

static void write_line(const sy_pdf_layout *layout, sy_slice text, const sy_pdf_line *next,
                       sy_prose *prose) {
    bool hyphen = text.size > 1 && sy_slice_ends(text, "-") && !sy_slice_ends(text, " -") &&
                  !sy_slice_ends(text, " --");
    bool soft = sy_slice_ends(text, "\xC2\xAD");
    bool dash = (sy_slice_ends(text, "—") && !sy_slice_ends(text, " —")) ||
                (sy_slice_ends(text, "–") && !sy_slice_ends(text, " –"));
    if (next && (soft || (hyphen && !hyphen_belongs(layout, text, next))))
        text.size -= soft ? 2 : 1;
    sy_prose_add(prose, text);
    if (next && !hyphen && !soft && !dash)
        sy_prose_add(prose, sy_slice_of(" "));
}

bool sy_pdf_write_paragraph(sy_pdf_layout *layout, sy_prose *prose) {
    if (layout->next == layout->lines.count)
        return false;
    const sy_pdf_line *line = &layout->lines.items[layout->next];
    prose->look = (sy_look){.font_size = (uint32_t)line->font_height / 5};
    for (const sy_pdf_line *next = line; next; line = next) {
        next = ++layout->next < layout->lines.count ? line + 1 : NULL;
        if (next && starts_paragraph(layout, next, line))
            next = NULL;
        write_line(layout, line->text, next, prose);
    }
    sy_prose_end_paragraph(prose, SY_ROLE_BODY);
    return true;
}
