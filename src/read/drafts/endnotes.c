#include "read/drafts/endnotes.h"

#include "base/arena.h"
#include "read/common/cut.h"

enum { LONGEST_LABEL = 3 };

/* The size of "[a]", "[bc]" or "[12]" at the start, or 0. */
static size_t mark_size(sy_slice text) {
    size_t size = 1;
    while (size < text.size && size <= LONGEST_LABEL &&
           (sy_is_small(text.data[size]) || sy_ascii_digit(text.data[size])))
        size++;
    return size > 1 && size < text.size && text.data[0] == '[' && text.data[size] == ']' ? size + 1
                                                                                         : 0;
}

/* An editor's bracket starts a word, as in "[a]ll", and a mark follows one. */
typedef enum { NO_MARK, STARTS_PASSAGE, STARTS_WORD, FOLLOWS_WORD } footing;

static footing footing_after(sy_slice before) {
    if (sy_slice_ends(before, "“") || sy_slice_ends(before, "‘") || sy_slice_ends(before, "(") ||
        sy_slice_ends(before, "\n"))
        return STARTS_PASSAGE;
    bool quoted = sy_slice_ends(before, "\"") || sy_slice_ends(before, "'");
    before.size -= quoted;
    if (before.size && !sy_ascii_space(before.data[before.size - 1]))
        return FOLLOWS_WORD;
    return quoted ? STARTS_PASSAGE : STARTS_WORD;
}

static const char *find_last(sy_slice text, const char *needle) {
    size_t size = strlen(needle);
    for (size_t at = text.size; at >= size; at--)
        if (text.data[at - size] == needle[0] && !memcmp(text.data + at - size, needle, size))
            return text.data + at - size;
    return NULL;
}

static footing best_footing(sy_slice story, const char *mark) {
    footing best = NO_MARK;
    for (const char *found; best != FOLLOWS_WORD && (found = find_last(story, mark));) {
        story.size = (size_t)(found - story.data);
        footing own = footing_after(story);
        bool article = own == STARTS_WORD && found[strlen(mark)] == ' '; /* "quite [a] lot" */
        best = SY_MAX(best, article ? STARTS_PASSAGE : own);
    }
    return best;
}

static bool is_comment_list(sy_slice story, sy_slice list) {
    sy_slice first = sy_slice_from(list, strlen("[a]"));
    char next = first.size ? first.data[0] : ' ';
    if (next == ':' || sy_slice_starts(first, "(http")) /* Markdown's links */
        return false;
    footing mark = best_footing(story, "[a]");
    if (mark == FOLLOWS_WORD || sy_is_capital(next))
        return true;
    if (mark != STARTS_WORD || next == ' ')
        return false;
    /* "[a]ll" goes on from the line above, or has more paragraphs below. */
    bool after_sentence = story.size && strchr(".?!\"\x9D", story.data[story.size - 1]);
    return !sy_is_small(next) || find_last(list, "\n[b]") ||
           (after_sentence && !find_last(sy_slice_trim(list), "\n\n"));
}

sy_slice sy_take_docs_comments(sy_slice *story) {
    const char *start = find_last(*story, "\n[a]");
    if (!start)
        return sy_slice_of(NULL);
    sy_slice before = {story->data, (size_t)(start - story->data)};
    sy_slice list = sy_slice_from(*story, before.size + 1);
    if (!is_comment_list(before, list))
        return sy_slice_of(NULL);
    /* The line that was found may be one of the first comment's own. */
    const char *above = find_last(before, "\n[a]");
    if (above && sy_is_capital(above[strlen("\n[a]")]) && sy_is_small(list.data[strlen("[a]")])) {
        before.size = (size_t)(above - story->data);
        list = sy_slice_from(*story, before.size + 1);
    }
    *story = before;
    return list;
}

/* With no rule above them, notes are known by running to the end. */
static bool ends_in_note(sy_slice list) {
    const char *last = find_last(list, "\n\n");
    return mark_size(sy_slice_trim(sy_slice_from(list, last ? (size_t)(last - list.data) : 0)));
}

sy_slice sy_take_footnotes(sy_slice *story) {
    static const char rule[] = "\n________________\n";
    const char *ruled = find_last(*story, rule);
    const char *start = ruled ? ruled : find_last(*story, "\n\n[1] ");
    if (!start)
        return sy_slice_of(NULL);
    sy_slice before = {story->data, (size_t)(start - story->data)};
    sy_slice list = sy_slice_trim(sy_slice_from(*story, before.size + (ruled ? strlen(rule) : 0)));
    footing mark = best_footing(before, "[1]");
    if (!sy_slice_starts(list, "[1]") ||
        !(ruled ? mark : mark == FOLLOWS_WORD && ends_in_note(list)))
        return sy_slice_of(NULL);
    *story = before;
    return list;
}

/* In "said [a]ll is well.[a]" the first is an editor's bracket. */
static bool has_later_mark(sy_slice before, sy_slice text, size_t size) {
    if (size != strlen("[a]") || footing_after(before) != STARTS_WORD)
        return false;
    for (size_t at = size; at + size <= text.size; at++)
        if (text.data[at] == '[' && !memcmp(text.data + at, text.data, size))
            return footing_after((sy_slice){text.data, at}) == FOLLOWS_WORD;
    return false;
}

size_t sy_take_endnote(sy_slice before, sy_slice text, sy_slice *list, sy_slice *note) {
    size_t size = mark_size(*list);
    if (!size || text.size < size || memcmp(text.data, list->data, size) ||
        footing_after(before) == STARTS_PASSAGE || has_later_mark(before, text, size))
        return 0;
    sy_slice_line(list, note);
    *note = sy_slice_from(*note, size);
    for (sy_slice line; !mark_size(*list) && sy_slice_line(list, &line);)
        continue;
    return size;
}
