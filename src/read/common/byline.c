/* Splitting a byline into the names of its authors. */
#include "read/common/record.h"
#include "read/common/sentence.h"
#include "read/io/limit.h"

/* Words that end a job title, which is not an author once a name has gone before. */
#define JOBS                                                                                       \
    "writer|writers|reporter|reporters|correspondent|correspondents|editor|editors|columnist|"     \
    "contributor|critic|producer|bureau|staff|analyst|press|news|reuters"
#define JOB_PREFIXES                                                                               \
    "staff|senior|chief|special|political|contributing|deputy|associate|assistant|foreign|"        \
    "business|health|science|crime|education|economics|environment|defence|sports"
#define PAPERS                                                                                     \
    "post|times|tribune|herald|journal|gazette|courier|globe|sun|star|telegraph|news|press"
#define DEGREES                                                                                    \
    "MA|MS|MSc|BA|BS|BSc|MD|PhD|JD|MBA|MPH|MFA|RN|RD|RDN|CFA|CFP|CPA|DVM|Esq|PharmD|OBE|MBE|CBE|"  \
    "KC|QC|MP"
/* Words that make the rest of a byline a sentence about its authors. */
#define NOTE_VERBS                                                                                 \
    "reported|reports|reporting|contributed|is|are|was|were|has|writes|covers|teaches|can|may"
#define REMARK_WORDS "a|an|the|to|of|from|for|in|at|on|with|by"

static sy_slice last_word(sy_slice text) { return sy_slice_last(text, ' '); }

static sy_slice before(sy_slice text, const char *mark) {
    return sy_slice_trim(sy_slice_before(text, mark));
}

static sy_slice without_last_word(sy_slice text) {
    return sy_slice_trim((sy_slice){text.data, text.size - last_word(text).size});
}

static bool is_one_word(sy_slice text) { return last_word(text).size == text.size; }

/* Whether one of `words` stands in the text, in small letters. */
static bool has_small_word(sy_slice text, const char *words) {
    for (; text.size; text = without_last_word(text))
        if (sy_starts_small(last_word(text)) && sy_slice_among(last_word(text), words))
            return true;
    return false;
}

static bool is_degree(sy_slice text) {
    char letters[sizeof "PharmD"];
    size_t size = 0;
    for (size_t i = 0; i < text.size && size < sizeof letters; i++)
        if (text.data[i] != '.')
            letters[size++] = text.data[i];
    bool surname = sy_slice_is(text, "Ma") && text.data[1] == 'a';
    return size < sizeof letters && !surname && sy_slice_among((sy_slice){letters, size}, DEGREES);
}

/* "Ana Ruiz (now)" ends in a remark, but "Annabel (A.J.) Roke" is all name. */
static sy_slice without_remark(sy_slice name) {
    sy_slice first = before(name, " ("), after = sy_slice_from(name, before(name, ") ").size);
    bool inside = is_one_word(first) && sy_slice_take(&after, ") ") && !sy_starts_small(after);
    return inside ? name : first;
}

/* "Ana Ruiz Harbour Courier" and "Harbour Courier" alone, once the outlet is known. */
static sy_slice without_outlet(const sy_record *record, sy_slice name) {
    sy_slice outlet = sy_slice_of(record->fields[SY_FIELD_OUTLET]), own = name;
    sy_slice_take(&outlet, "The ");
    sy_slice_take(&own, "The ");
    outlet = before(outlet, " (");
    if (!outlet.size || outlet.size > name.size)
        return name;
    char wanted[SY_MAX_FIELD_BYTES + 8] = "";
    memcpy(wanted, outlet.data, outlet.size);
    const char *found = sy_slice_find(own, wanted);
    size_t start = found ? (size_t)(found - own.data) : 0, end = start + outlet.size;
    if (!found || (start && found[-1] != ' ') || (end < own.size && own.data[end] != ' '))
        return name;
    sy_slice person = before(own, wanted);
    if (sy_slice_is(last_word(person), "The"))
        person = without_last_word(person);
    return (person.size ? is_one_word(person) : !record->authors.count) ? name : person;
}

/* "Ana Ruiz in Lisbon", "Ana Ruiz for the Courier", "Ana Ruiz (now)", "Ana Ruiz Staff Writer". */
static void add_name(sy_record *record, sy_slice name) {
    name = sy_slice_trim(name);
    sy_slice_take(&name, "and ");
    name = before(without_remark(name), " <");
    static const char *const extras[] = {" in ", " for ", " at "};
    for (size_t i = 0; i < SY_COUNT(extras); i++) {
        const char *found = sy_slice_find(name, extras[i]);
        if (found && found[1] >= 'a' && !is_one_word(before(name, extras[i])))
            name = before(name, extras[i]);
    }
    name = without_outlet(record, name);
    if (sy_slice_among(last_word(name), JOBS)) {
        sy_slice person = without_last_word(name);
        while (sy_slice_among(last_word(person), JOB_PREFIXES))
            person = without_last_word(person);
        bool paper = record->authors.count && sy_slice_among(last_word(person), PAPERS);
        if (person.size < without_last_word(name).size && !is_one_word(person) && !paper)
            name = person;
        else if (record->authors.count)
            return;
    }
    /* After a name: its address, its degree, or a phrase such as "Special to the Courier". */
    bool remark = record->authors.count && (memchr(name.data, '@', name.size) || is_degree(name) ||
                                            has_small_word(name, REMARK_WORDS));
    if (!remark)
        sy_record_add_author(record, name);
}

/* "...; Ana Ruiz reported from Lisbon, and Tom Vale from Porto." */
static bool is_note(const sy_record *record, sy_slice part) {
    return record->authors.count && has_small_word(sy_slice_trim(part), NOTE_VERBS);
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
    return !name.size || !is_one_word(name) || sy_slice_among(name, JOBS) || is_degree(name);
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
        if (size && is_note(record, name))
            return;
        if (size) {
            add_name(record, name);
            start = at + size;
        }
        at += SY_MAX(size, 1);
    }
    if (!is_note(record, sy_slice_from(byline, start)))
        add_name(record, sy_slice_from(byline, start));
}
