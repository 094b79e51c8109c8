#include "read/drafts/pdf_notes.h"

#include <stdlib.h>

#include "base/hash.h"
#include "read/common/cut.h"
#include "read/common/raised.h"
#include "read/common/sentence.h"

enum {
    TALLEST_TYPE = 1000,
    LONGEST_UNIT = 2,
    SIZE_SLACK = 3,     /* tenths of a point by which lines of one size may differ */
    BALLOON_SLACK = 100 /* and by which a balloon's lines may start further left */
};

/* How Word's balloons start. */
#define BALLOONS                                                                                   \
    "Commented [|Comment [|Deleted:|Formatted:|Moved up [|Moved down [|Moved (insertion) ["

/* Of the mark that the text starts with, as in "12 Ruiz", "iiRuiz" or "* Ruiz"; or 0. */
static uint64_t mark_key(sy_slice text) {
    uint64_t raised = SY_HASH_START;
    for (int digit; (digit = sy_take_raised_digit(&text)) >= 0;)
        raised = sy_hash_step(raised, (uint32_t)('0' + digit));
    if (raised != SY_HASH_START)
        return sy_hash_join(raised, 0);
    size_t size = SY_MAX(sy_slice_span(text, "0123456789"), sy_slice_span(text, "*"));
    if (sy_slice_starts(text, "†") || sy_slice_starts(text, "‡"))
        size = strlen("†");
    if (!size && !sy_starts_small(sy_slice_from(text, sy_slice_span(text, "ivx"))))
        size = sy_slice_span(text, "ivx");
    return size ? sy_hash_join(sy_hash_bytes(SY_HASH_START, text.data, size), 0) : 0;
}

/* The largest type that has a fifth of the text, since notes may outweigh the story. */
static int32_t story_size(const sy_pdf_layout *layout) {
    size_t bytes[TALLEST_TYPE] = {0}, all = 0, larger = 0;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const sy_pdf_line *line = &layout->lines.items[i];
        bytes[SY_MIN(line->font_height, TALLEST_TYPE - 1)] += line->text.size;
        all += line->text.size;
    }
    int32_t size = TALLEST_TYPE - 1;
    while (size && 5 * (larger += bytes[size]) < all)
        size--;
    return size;
}

/* For each line, the largest type from there to the foot of its column. */
static int32_t *find_largest_below(sy_pdf_layout *layout) {
    const sy_pdf_line *lines = layout->lines.items;
    int32_t *largest = SY_NEW(&layout->arena, int32_t, layout->lines.count + 1);
    for (uint32_t i = layout->lines.count; largest && i-- > 0;) {
        bool more = i + 1 < layout->lines.count && lines[i + 1].page == lines[i].page &&
                    lines[i + 1].box.bottom > lines[i].box.top && !lines[i + 1].furniture &&
                    !sy_pdf_stands_in_margin(&lines[i + 1]);
        largest[i] = SY_MAX(lines[i].font_height, more ? largest[i + 1] : 0);
    }
    return largest;
}

typedef struct {
    sy_pdf_layout *layout;
    sy_map waiting;     /* from a mark's key to the one that its note would belong to */
    sy_map last_lines;  /* from a key to the last line that starts so */
    uint32_t next_mark; /* the first on a later page */
    int32_t story_size;
    int32_t note_size; /* of the latest note, if that is smaller */
    uint32_t note_page;
} note_finder;

static sy_pdf_mark *waiting_mark(const note_finder *find, sy_slice text) {
    int32_t index =
        mark_key(text) ? sy_map_get(&find->waiting, mark_key(text), SAYSO_NONE) : SAYSO_NONE;
    sy_pdf_mark *mark = index == SAYSO_NONE ? NULL : &find->layout->marks.items[index];
    return mark && !mark->noted ? mark : NULL;
}

static bool is_on_page(const note_finder *find, const sy_pdf_mark *mark, const sy_pdf_line *line) {
    return mark && find->layout->lines.items[mark->line].page == line->page;
}

/* After a figure or a unit. */
static bool may_be_power(const sy_pdf_layout *layout, const sy_pdf_mark *mark) {
    size_t size = SY_MIN(mark->offset, LONGEST_UNIT + 1);
    const char *end = layout->lines.items[mark->line].text.data + mark->offset;
    sy_slice word = sy_slice_last(sy_slice_between(end - size, end), ' ');
    return word.size && (sy_ascii_digit(word.data[word.size - 1]) ||
                         (word.size <= LONGEST_UNIT && sy_ascii_letter(word.data[word.size - 1])));
}

/* Takes in all the marks up to the end of `page`, whose notes may have been drawn first. Of a
 * page's marks that are alike, the first that is no power is taken for the note's. */
static void pass_marks(note_finder *find, uint32_t page) {
    sy_pdf_layout *layout = find->layout;
    for (; find->next_mark < layout->marks.count; find->next_mark++) {
        const sy_pdf_mark *mark = &layout->marks.items[find->next_mark],
                          *earlier = waiting_mark(find, mark->printed);
        const sy_pdf_line *line = &layout->lines.items[mark->line];
        if (line->page > page)
            return;
        bool better = !earlier || (may_be_power(layout, earlier) == may_be_power(layout, mark)
                                       ? !is_on_page(find, earlier, line)
                                       : may_be_power(layout, earlier));
        if (mark_key(mark->printed) && better)
            sy_map_put(&layout->arena, &find->waiting, mark_key(mark->printed),
                       (int32_t)find->next_mark);
    }
}

/* A note in the story's own type needs more than its number to tell it from an item of a list. */
static bool starts_large_note(const note_finder *find, const sy_pdf_mark *mark, uint32_t index) {
    const sy_pdf_line *line = &find->layout->lines.items[index];
    if (line->block.top != line->box.top || index < mark->line)
        return false;
    return line->starts_raised
               ? is_on_page(find, mark, line) || !may_be_power(find->layout, mark)
               : !may_be_power(find->layout, mark) &&
                     sy_map_get(&find->last_lines, mark_key(line->text), 0) == (int32_t)index;
}

/* Notes start with a mark that is raised in the story, and fill the rest of their column. Those
 * that end one page may go on at the foot of the next. */
static void find_notes(sy_pdf_layout *layout) {
    note_finder find = {.layout = layout, .story_size = story_size(layout)};
    const int32_t *largest = find_largest_below(layout);
    for (uint32_t i = 0; i < layout->lines.count; i++)
        if (!layout->lines.items[i].furniture && !sy_pdf_stands_in_margin(&layout->lines.items[i]))
            sy_map_put(&layout->arena, &find.last_lines, mark_key(layout->lines.items[i].text),
                       (int32_t)i);
    for (uint32_t i = 0; largest && i < layout->lines.count; i++) {
        sy_pdf_line *line = &layout->lines.items[i];
        pass_marks(&find, line->page);
        sy_pdf_mark *mark = line->furniture ? NULL : waiting_mark(&find, line->text);
        bool smaller = largest[i] < find.story_size - SIZE_SLACK;
        bool starts = mark && (smaller || (largest[i] <= find.story_size + SIZE_SLACK &&
                                           starts_large_note(&find, mark, i)));
        bool follows = i && line[-1].note && line[-1].page == line->page &&
                       line->box.bottom > line[-1].box.top;
        bool runs_over = find.note_size && !line->furniture && line->page <= find.note_page + 1 &&
                         abs(largest[i] - find.note_size) <= SIZE_SLACK &&
                         abs(line->font_height - find.note_size) <= SIZE_SLACK;
        line->note = starts || follows || runs_over;
        if (starts)
            find.note_size = smaller ? largest[i] : 0;
        if (line->note && mark)
            mark->noted = true;
        find.note_page = line->note ? line->page : find.note_page;
    }
}

static bool starts_balloon(const sy_pdf_line *line) {
    sy_slice label = {line->text.data, strcspn(line->text.data, "[:") + 1};
    return label.size <= line->text.size && 2 * line->box.left > line->page_width &&
           sy_slice_among(label, BALLOONS);
}

/* Word prints them in a pane of their own, to the right of the page. */
static void find_balloons(sy_pdf_layout *layout) {
    sy_pdf_line *lines = layout->lines.items;
    for (uint32_t start = 0, end; start < layout->lines.count; start = end) {
        int32_t pane = INT32_MAX;
        for (end = start; end < layout->lines.count && lines[end].page == lines[start].page; end++)
            pane = starts_balloon(&lines[end]) ? SY_MIN(pane, lines[end].box.left) : pane;
        for (uint32_t i = start; i < end; i++)
            lines[i].note |= lines[i].box.left + BALLOON_SLACK >= pane;
    }
}

/* Copies the line without the marks of notes. `*next` is the first mark that is not yet passed. */
static sy_slice without_marks(sy_pdf_layout *layout, uint32_t index, uint32_t *next) {
    sy_slice text = layout->lines.items[index].text;
    char *kept = sy_arena_text(&layout->arena, text.data, text.size);
    size_t size = 0, at = 0;
    for (; kept && *next < layout->marks.count && layout->marks.items[*next].line == index;
         ++*next) {
        const sy_pdf_mark *mark = &layout->marks.items[*next];
        if (!mark->noted)
            continue;
        memcpy(kept + size, text.data + at, mark->offset - at);
        size += mark->offset - at;
        at = mark->offset + mark->size;
    }
    if (kept)
        memcpy(kept + size, text.data + at, text.size - at + 1);
    return sy_slice_of(kept);
}

void sy_pdf_drop_notes(sy_input *input, sy_pdf_layout *layout) {
    find_notes(layout);
    find_balloons(layout);
    uint32_t kept = 0;
    for (uint32_t i = 0, next = 0; i < layout->lines.count; i++) {
        sy_pdf_line line = layout->lines.items[i];
        if (next < layout->marks.count && layout->marks.items[next].line == i)
            line.text = without_marks(layout, i, &next);
        if (line.note && !line.furniture)
            sy_input_count_note(input, line.text);
        else if (line.text.size && !line.furniture)
            layout->lines.items[kept++] = line;
    }
    layout->lines.count = kept;
}
