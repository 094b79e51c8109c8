#include "read/web/class_words.h"

#include "base/asset.h"
#include "base/hash.h"
#include "read/web/words.h"

SY_ASSET(sy_page_class_words);

enum { STATE = 1 << 15, UNLISTED = -1, MIN_AFFIX_BYTES = 3, MAX_WORD_BYTES = 40 };

static int section_marks(sy_slice heading) {
    static const struct {
        const char *heading;
        int marks;
    } sections[] = {{"[comments]", SY_MARK_COMMENTS},
                    {"[clutter]", SY_MARK_CLUTTER},
                    {"[doubtful]", SY_MARK_DOUBTFUL},
                    {"[caption]", SY_MARK_CAPTION},
                    {"[hidden]", SY_MARK_HIDDEN},
                    {"[pull quote]", SY_MARK_PULL_QUOTE},
                    {"[post]", SY_MARK_POST},
                    {"[byline]", SY_MARK_BYLINE},
                    {"[date]", SY_MARK_DATE},
                    {"[body]", SY_MARK_BODY},
                    {"[private]", SY_MARK_PRIVATE},
                    {"[folded]", SY_MARK_FOLDED},
                    {"[state]", STATE}};
    for (size_t i = 0; i < SY_COUNT(sections); i++)
        if (sy_slice_is(heading, sections[i].heading))
            return sections[i].marks;
    return 0;
}

static uint64_t hash_letter(uint64_t hash, char letter) {
    return sy_hash_step(hash, (unsigned char)sy_ascii_lower(letter));
}

static void add_entry(sy_arena *arena, sy_class_words *list, sy_slice entry, int marks) {
    bool start = entry.data[entry.size - 1] == '*', end = entry.data[0] == '*';
    sy_slice word = {entry.data + end, entry.size - start - end};
    sy_map_put(arena, &list->words, sy_slice_hash_folded(SY_HASH_START, word), marks);
    if (start)
        sy_map_put(arena, &list->starts, sy_slice_hash_folded(SY_HASH_START, word), marks);
    uint64_t backwards = SY_HASH_START;
    for (size_t i = word.size; i-- > 0;)
        backwards = hash_letter(backwards, word.data[i]);
    if (end)
        sy_map_put(arena, &list->ends, backwards, marks);
}

static void load_words(sy_arena *arena, sy_class_words *list) {
    sy_slice rest = {sy_page_class_words, sy_page_class_words_size}, line, entry;
    for (int marks = 0; sy_list_line(&rest, &line);) {
        if (line.data[0] == '[')
            marks = section_marks(line);
        else
            while (sy_next_class(&line, &entry))
                add_entry(arena, list, entry, marks);
    }
}

/* "ArticleBody__text2" has the words Article, Body and text. */
static bool next_word(sy_slice *rest, sy_slice *word) {
    size_t start = 0;
    while (start < rest->size && !sy_ascii_letter(rest->data[start]))
        start++;
    size_t end = start + (start < rest->size);
    while (end < rest->size && sy_ascii_letter(rest->data[end]) &&
           (!sy_is_capital(rest->data[end]) || sy_is_capital(rest->data[end - 1])))
        end++;
    *word = (sy_slice){rest->data + start, end - start};
    *rest = sy_slice_from(*rest, end);
    return word->size;
}

static int word_marks(const sy_class_words *list, sy_slice word) {
    int marks = sy_map_get(&list->words, sy_slice_hash_folded(SY_HASH_START, word), UNLISTED);
    if (marks != UNLISTED)
        return marks;
    marks = 0;
    uint64_t forwards = SY_HASH_START, backwards = SY_HASH_START;
    for (size_t i = 0; i < word.size && i < MAX_WORD_BYTES; i++) {
        forwards = hash_letter(forwards, word.data[i]);
        backwards = hash_letter(backwards, word.data[word.size - 1 - i]);
        if (i >= MIN_AFFIX_BYTES)
            marks |= sy_map_get(&list->starts, forwards, 0) | sy_map_get(&list->ends, backwards, 0);
    }
    return marks;
}

static int name_marks(const sy_class_words *list, sy_slice name) {
    /* Utility classes such as "md:ad-0" and "[&_figcaption]:mt-2" describe other things. */
    if (memchr(name.data, ':', name.size) || memchr(name.data, '[', name.size))
        return 0;
    int marks =
        sy_map_get(&list->words, sy_slice_hash_folded(hash_letter(SY_HASH_START, '.'), name), 0);
    uint64_t previous = SY_HASH_START;
    for (sy_slice rest = name, word; next_word(&rest, &word);) {
        /* Generated names such as "css-1ad4x" hold short words by chance. */
        bool beside_digit = (word.data > name.data && sy_ascii_digit(word.data[-1])) ||
                            (rest.size > 1 && sy_ascii_digit(rest.data[0]));
        int own = word.size <= 3 && beside_digit ? 0 : word_marks(list, word);
        if (own == STATE && (word.data == name.data || sy_slice_is(word, "with") ||
                             sy_slice_is(word, "has") || sy_slice_is(word, "no")))
            break;
        marks |= own | sy_map_get(&list->words, sy_slice_hash_folded(previous, word), 0) *
                           (previous != SY_HASH_START);
        previous = sy_slice_hash_folded(SY_HASH_START, word);
    }
    return marks & ~STATE;
}

int sy_class_marks(sy_arena *arena, sy_class_words *list, sy_slice value) {
    if (!list->words.count)
        load_words(arena, list);
    uint64_t key = sy_slice_hash(value);
    int marks = sy_map_get(&list->names, key, UNLISTED);
    if (marks != UNLISTED)
        return marks;
    marks = 0;
    for (sy_slice name; sy_next_class(&value, &name);)
        marks |= name_marks(list, name);
    sy_map_put(arena, &list->names, key, marks);
    return marks;
}

int sy_phrase_marks(sy_arena *arena, sy_class_words *list, sy_slice phrase) {
    if (!list->words.count)
        load_words(arena, list);
    int marks = 0;
    uint64_t opening = SY_HASH_START;
    for (sy_slice word; next_word(&phrase, &word);)
        marks |= sy_map_get(&list->words, opening = sy_slice_hash_folded(opening, word), 0);
    return marks & ~STATE;
}

bool sy_next_class(sy_slice *rest, sy_slice *name) {
    if (!rest->size)
        return false;
    size_t start = 0;
    while (start < rest->size && sy_ascii_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->size && !sy_ascii_space(rest->data[end]))
        end++;
    *name = (sy_slice){rest->data + start, end - start};
    *rest = sy_slice_from(*rest, end);
    return name->size;
}
