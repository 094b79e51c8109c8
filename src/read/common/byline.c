/* Splitting a byline into the names of its authors. */
#include "read/common/record.h"
#include "read/io/limit.h"

/* Words that end a job title, which is not an author once a name has gone before. */
#define JOBS                                                                                       \
    "writer|writers|reporter|reporters|correspondent|correspondents|editor|editors|columnist|"     \
    "contributor|critic|producer|bureau|staff|analyst|press|news|reuters"
#define JOB_PREFIXES                                                                               \
    "staff|senior|chief|special|political|contributing|deputy|associate|assistant|foreign|"        \
    "business|health|science|crime|education|economics|environment|defence|sports"

static sy_slice last_word(sy_slice text) {
    size_t start = text.size;
    while (start && text.data[start - 1] != ' ')
        start--;
    return sy_slice_from(text, start);
}

static sy_slice before(sy_slice text, const char *mark) {
    const char *found = sy_slice_find(text, mark);
    return found ? sy_slice_trim((sy_slice){text.data, (size_t)(found - text.data)}) : text;
}

static sy_slice without_last_word(sy_slice text) {
    return sy_slice_trim((sy_slice){text.data, text.size - last_word(text).size});
}

static bool is_one_word(sy_slice text) { return last_word(text).size == text.size; }

/* "Ana Ruiz in Lisbon", "Ana Ruiz for the Courier", "Ana Ruiz (now)", "Ana Ruiz Staff Writer". */
static void add_name(sy_record *record, sy_slice name) {
    name = sy_slice_trim(name);
    sy_slice_take(&name, "and ");
    name = before(before(name, " ("), " <");
    static const char *const extras[] = {" in ", " for ", " at "};
    for (size_t i = 0; i < SY_COUNT(extras); i++) {
        const char *found = sy_slice_find(name, extras[i]);
        if (found && found[1] >= 'a' && !is_one_word(before(name, extras[i])))
            name = before(name, extras[i]);
    }
    if (sy_slice_among(last_word(name), JOBS)) {
        sy_slice person = without_last_word(name);
        while (sy_slice_among(last_word(person), JOB_PREFIXES))
            person = without_last_word(person);
        if (person.size < without_last_word(name).size && !is_one_word(person))
            name = person;
        else if (record->authors.count)
            return;
    }
    if (!record->authors.count || !memchr(name.data, '@', name.size))
        sy_record_add_author(record, name);
}

/* The size of a separator at the start of `rest`. `name` is what stands before it. */
static size_t separator_size(sy_slice name, sy_slice rest) {
    if (sy_slice_starts(rest, " and "))
        return strlen(" and ");
    if (sy_slice_starts(rest, " & ") || sy_slice_starts(rest, " / "))
        return strlen(" & ");
    if (rest.data[0] != ',')
        return rest.data[0] && strchr(";|\n\r", rest.data[0]);
    sy_slice next = sy_slice_trim(sy_slice_from(rest, 1));
    sy_slice word =
        before(before(before((sy_slice){next.data, SY_MIN(next.size, 8)}, " "), ","), ";");
    if (sy_slice_among(word, "jr|jr.|sr|sr.|ii|iii|iv"))
        return 0;
    /* "Ruiz, Ana" is one person. */
    name = sy_slice_trim(name);
    return !name.size || !is_one_word(name) || sy_slice_among(name, JOBS);
}

static size_t copy_with_plain_spaces(sy_slice text, char copy[SY_MAX_FIELD_BYTES]) {
    size_t size = 0;
    while (text.size && size < SY_MAX_FIELD_BYTES) {
        size_t space = text.data[0] == '\n' ? 0 : sy_slice_space(text);
        if (!space || !size || copy[size - 1] != ' ')
            copy[size++] = space ? ' ' : text.data[0];
        text = sy_slice_from(text, SY_MAX(space, 1));
    }
    return size;
}

void sy_record_add_byline(sy_record *record, sy_slice byline) {
    char plain[SY_MAX_FIELD_BYTES];
    byline = sy_slice_trim((sy_slice){plain, copy_with_plain_spaces(byline, plain)});
    if (sy_slice_starts(byline, "by") && byline.size > 2 &&
        (byline.data[2] == ':' || sy_slice_space(sy_slice_from(byline, 2)))) {
        byline = sy_slice_from(byline, 2);
        sy_slice_take(&byline, ":");
    }
    size_t start = 0;
    for (size_t at = 0; at < byline.size;) {
        sy_slice name = {byline.data + start, at - start};
        size_t size = separator_size(name, sy_slice_from(byline, at));
        if (size) {
            add_name(record, name);
            start = at + size;
        }
        at += SY_MAX(size, 1);
    }
    add_name(record, sy_slice_from(byline, start));
}
