/* Names and roles reduced to keys. */
#include "archive/sources/names.h"

#include <string.h>

#include "archive/words.h"
#include "base/utf8.h"

enum { MOST_NAME_BYTES = 300, MOST_WORDS = 12, MOST_ALIASES = 8, STEM_BYTES = 6, WALKS = 16 };

const char *sy_key(sayso_archive *archive, char type, const char *text) {
    size_t size = strlen(text);
    char *key = SY_NEW(&archive->scratch, char, size + 2);
    if (!key)
        return "";
    key[0] = type;
    memcpy(key + 1, text, size + 1);
    return key;
}

static bool is_word(const char *word, const char *other) { return !strcmp(word, other); }
static bool is_initial(const char *word) { return !word[1]; }

static bool is_generation(const char *word) {
    return is_word(word, "jr") || is_word(word, "sr") || is_word(word, "ii") ||
           is_word(word, "iii") || is_word(word, "iv");
}

static bool is_title(const char *word) {
    return !is_initial(word) && (sy_in_list(SY_LEX_HONORIFICS, word) >= 0 ||
                                 sy_in_list(SY_LEX_WALKS_OF_LIFE, word) >= 0);
}

static sy_name parse_person(sayso_archive *archive, sy_strings words) {
    for (; words.count > 2 && is_title(words.items[0]); words.count--)
        words.items++;
    uint32_t last = words.count - 1;
    if (last && is_generation(words.items[last]))
        last--;
    sy_buffer key = {0}, initials = {0};
    bool past_given_name = false;
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (is_initial(word) && past_given_name && i < last)
            sy_buffer_add_string(&initials, word);
        else
            sy_buffer_format(&key, "%s%s", i ? " " : "", word);
        past_given_name |= !is_initial(word);
    }
    bool has_initials = initials.size;
    const char *middle = sy_keep_buffer(&archive->scratch, &initials);
    return (sy_name){.key = sy_keep_buffer(&archive->scratch, &key),
                     .surname = last && last == words.count - 1 ? words.items[last] : NULL,
                     .initials = has_initials ? middle : NULL};
}

/* "The U.S. Department of Justice" and "Justice Department" give one key. */
static sy_name parse_organization(sayso_archive *archive, sy_strings words) {
    const char **word = words.items;
    uint32_t start = words.count > 1 && is_word(word[0], "the"), end = words.count;
    if (end - start > 3 && is_word(word[start], "u") && is_word(word[start + 1], "s"))
        start += 2;
    else if (end - start > 2 && is_word(word[start], "us"))
        start++;
    while (end - start > 1 && sy_in_list(SY_LEX_LEGAL_FORMS, word[end - 1]) >= 0)
        end--;
    if (end - start == 1 && sy_in_list(SY_LEX_COMMON_BODIES, word[start]) >= 0)
        return (sy_name){0};
    const char *moved = "";
    if (end - start > 2 && is_word(word[start + 1], "of") &&
        (is_word(word[start], "department") || is_word(word[start], "ministry"))) {
        moved = word[start];
        start += 2;
    }
    sy_buffer key = {0}; /* without blanks, so that "F.B.I." is "FBI" */
    for (uint32_t i = start; i < end; i++)
        if (!is_word(word[i], "and") && !is_word(word[i], "the"))
            sy_buffer_add_string(&key, word[i]);
    sy_buffer_add_string(&key, moved);
    const char *text = sy_keep_buffer(&archive->scratch, &key);
    return (sy_name){.key = *text ? text : NULL};
}

/* The words of a name. "O'Neil" is one, and a closing "'s" is none. */
static sy_strings name_words(sayso_archive *archive, const char *name) {
    sy_buffer folded = {0}, joined = {0};
    sy_add_folded(&folded, name, strlen(name));
    for (size_t i = 0; i < folded.size; i++) {
        if (!strcmp(folded.data + i, "'s"))
            break;
        if (folded.data[i] != '\'')
            sy_buffer_add_byte(&joined, folded.data[i]);
    }
    joined.failed |= folded.failed;
    sy_buffer_free(&folded);
    return sy_folded_words(archive, sy_keep_buffer(&archive->scratch, &joined));
}

sy_name sy_parse_name(sayso_archive *archive, sayso_kind kind, const char *name) {
    if (!name || kind > SAYSO_KIND_ORGANIZATION || strlen(name) > MOST_NAME_BYTES)
        return (sy_name){0};
    sy_strings words = name_words(archive, name);
    if (!words.count)
        return (sy_name){0};
    return kind == SAYSO_KIND_PERSON ? parse_person(archive, words)
                                     : parse_organization(archive, words);
}

/* "The ferry company" describes an organization, and does not name one. */
static bool is_only_described(const char *name) {
    const char *articles[] = {"The ", "A ", "An ", "Its ", "His ", "Her ", "Their "};
    for (size_t i = 0; i < SY_COUNT(articles); i++)
        if (!strncmp(name, articles[i], strlen(articles[i])))
            name += strlen(articles[i]);
    for (; *name; name++)
        if ((*name >= 'A' && *name <= 'Z') || (*name & 0x80))
            return false;
    return true;
}

static void add_once(sayso_archive *archive, sy_strings *list, const char *text) {
    for (uint32_t i = 0; i < list->count; i++)
        if (!strcmp(list->items[i], text))
            return;
    SY_PUSH(&archive->scratch, *list, text);
}

/* Returns whether any word told something. */
static bool add_words(sayso_archive *archive, sy_description *self, char type, const char *text) {
    sy_strings words = sy_folded_words(archive, text);
    char acronym[MOST_WORDS + 1] = {0};
    size_t letters = 0;
    bool telling = false;
    for (uint32_t i = 0; i < words.count && i < MOST_WORDS; i++) {
        const char *word = words.items[i];
        if (is_initial(word) || sy_in_list(SY_LEX_CLAIM_FILLERS, word) >= 0)
            continue;
        if (!(word[0] & 0x80))
            acronym[letters++] = word[0];
        int walks = sy_in_list(SY_LEX_WALKS_OF_LIFE, word);
        self->walks |= (unsigned)SY_MAX(walks, 0);
        if (sy_in_list(SY_LEX_VAGUE_DESCRIPTORS, word) >= 0 || !word[strspn(word, "0123456789")])
            continue;
        char stem[STEM_BYTES + 1] = {0};
        memcpy(stem, word, sy_utf8_valid_size(word, strnlen(word, STEM_BYTES)));
        add_once(archive, &self->words, sy_key(archive, type, stem));
        telling = true;
    }
    if (type == SY_KEY_ORGANIZATION && letters > 2)
        add_once(archive, &self->words, sy_key(archive, type, acronym));
    return telling;
}

sy_description sy_describe(sayso_archive *archive, const sayso_source *source) {
    sy_description self = {.kind = source->kind};
    if (source->kind == SAYSO_KIND_ORGANIZATION && source->name && is_only_described(source->name))
        return self;
    self.name = sy_parse_name(archive, source->kind, source->name);
    if (!self.name.key)
        return self;
    for (uint32_t i = 0; i < source->alias_count && i < MOST_ALIASES; i++) {
        sy_name alias = sy_parse_name(archive, source->kind, source->aliases[i]);
        /* One word of a person's name is shared with too many others. */
        if (alias.key && strcmp(alias.key, self.name.key) &&
            (source->kind == SAYSO_KIND_PERSON ? strchr(alias.key, ' ') != NULL
                                               : !is_only_described(source->aliases[i])))
            add_once(archive, &self.aliases, alias.key);
    }
    if (source->kind == SAYSO_KIND_PERSON)
        self.has_role = add_words(archive, &self, SY_KEY_ROLE, source->role);
    if (sy_fold_hash(source->organization) != sy_fold_hash(source->name))
        self.has_organization =
            add_words(archive, &self, SY_KEY_ORGANIZATION, source->organization);
    if (self.has_organization)
        add_once(archive, &self.words,
                 sy_key(archive, SY_KEY_WHOLE_ORGANIZATION, source->organization));
    for (int walk = 0; walk < WALKS; walk++)
        if (self.walks >> walk & 1)
            add_once(archive, &self.words, sy_key(archive, SY_KEY_WALK, (char[]){'a' + walk, 0}));
    if (self.name.initials)
        add_once(archive, &self.words, sy_key(archive, SY_KEY_INITIALS, self.name.initials));
    return self;
}
