/* Compiles word lists to the table of text/lexicon_table.h. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler.h"
#include "text/lexicon_table.h"

typedef enum { FEATURES, NUMBERS, SYNONYMS } value_kind;

void add_key(compiler *c, uint64_t key, int value) {
    if (!sy_map_get(&c->phrases, key, 0))
        SY_PUSH(&c->arena, c->keys, key);
    sy_map_put(&c->arena, &c->phrases, key, value);
}

static void add_entry(compiler *c, word_list *list, value_kind kind, const char *words, int value) {
    sy_text text = tokenize(c, words);
    if (!text.tokens.count)
        fail(&list->file, "an entry has no words");
    uint64_t key = c->lists.count;
    for (uint32_t i = 0; i < text.tokens.count; i++) {
        key = sy_hash_join(key, text.tokens.items[i].word);
        int known = sy_map_get(&c->phrases, key, 0);
        bool last = i + 1 == text.tokens.count;
        if (last && kind != FEATURES && (known & SY_IS_ENTRY))
            fail(&list->file, "\"%s\" is listed twice", words);
        add_key(c, key, known | (last ? SY_IS_ENTRY | value : SY_GOES_ON));
    }
    list->longest = SY_MAX(list->longest, text.tokens.count);
    SY_PUSH(&c->arena, list->entries, (entry){text.tokens.items[0].word, value});
}

static int read_features(const word_list *list, char *names) {
    int features = 0;
    for (const char *name; (name = next_word(&names));) {
        int index = find_string(&list->features, name);
        if (index < 0)
            fail(&list->file, "the feature \"%s\" has no @feature line", name);
        features |= 1 << index;
    }
    return features;
}

static int read_number(const word_list *list, const char *digits) {
    char *end = NULL;
    long number = digits ? strtol(digits, &end, 10) : -1;
    if (number < 0 || number > SY_VALUE_BITS || *end)
        fail(&list->file, "expected \" = \" and a number from 0 to %d", SY_VALUE_BITS);
    return (int)number;
}

static value_kind read_directive(compiler *c, word_list *list, value_kind kind, char *line) {
    const char *directive = next_word(&line), *name = next_word(&line);
    bool feature = strcmp(directive, "@feature") == 0, numbers = strcmp(directive, "@numbers") == 0;
    if (!feature && !numbers && strcmp(directive, "@synonyms") != 0)
        fail(&list->file, "expected @feature, @numbers or @synonyms");
    if (kind != FEATURES || (!feature && (list->features.count || list->entries.count)))
        fail(&list->file, "a list has features, numbers or synonyms, and says which at its top");
    if (!feature)
        return numbers ? NUMBERS : SYNONYMS;
    check_name(&list->file, name);
    if (find_string(&list->features, name) >= 0)
        fail(&list->file, "the feature \"%s\" is declared twice", name);
    if (list->features.count == SY_MOST_FEATURES)
        fail(&list->file, "a list has at most %d features", SY_MOST_FEATURES);
    emit(c, header_of(c, &list->file), "enum { %s = 1 << %u };\n",
         constant(c, "SY", list->file.name, name), list->features.count);
    SY_PUSH(&c->arena, list->features, name);
    return FEATURES;
}

/* Ends a string at a separator, and gives what follows that; NULL where there is none. */
static char *cut(char *string, const char *separator) {
    char *at = strstr(string, separator);
    if (!at)
        return NULL;
    *at = '\0';
    return at + strlen(separator);
}

void read_list(compiler *c, source file) {
    word_list list = {file};
    for (uint32_t i = 0; i < c->lists.count; i++)
        if (strcmp(c->lists.items[i].file.name, file.name) == 0)
            fail(&file, "%s has the same name", c->lists.items[i].file.path);
    value_kind kind = FEATURES;
    int section = 0;
    for (char *line; (line = next_line(&list.file));) {
        if (line[0] == '@' && line[1]) {
            kind = read_directive(c, &list, kind, line);
        } else if (line[0] == '[' && line[1] && line[1] != ' ') {
            const char *after = cut(line, "]");
            if (!after || *after)
                fail(&list.file, "expected \"]\" to end the line");
            section = read_features(&list, line + 1);
        } else if (kind == SYNONYMS) {
            for (char *next; line; line = next) {
                next = cut(line, ", ");
                add_entry(c, &list, kind, line, list.file.line);
            }
        } else {
            char *value = cut(line, " = ");
            add_entry(c, &list, kind, line,
                      kind == NUMBERS ? read_number(&list, value)
                                      : section | (value ? read_features(&list, value) : 0));
        }
    }
    SY_PUSH(&c->arena, c->lists, list);
}

static void emit_array(compiler *c, const char *name, const uint64_t *items, size_t count) {
    emit(c, "lists.c", "const uint64_t %s[] = {\n", name);
    for (size_t i = 0; i < count; i++)
        emit(c, "lists.c", "%#" PRIx64 ",%s", items[i], i % 8 == 7 ? "\n" : "");
    emit(c, "lists.c", "};\n");
}

void emit_lists(compiler *c) {
    emit(c, "lists.h", "typedef enum {\n");
    for (uint32_t i = 0; i < c->lists.count; i++)
        emit(c, "lists.h", "    %s,\n", constant(c, "SY_LEX", c->lists.items[i].file.name, NULL));
    emit(c, "lists.h", "    SY_LEXICONS\n} sy_lexicon_name;\n");

    size_t size = 1;
    while (size <= (size_t)c->keys.count * 3 / 2)
        size *= 2;
    uint64_t *slots = SY_NEW(&c->arena, uint64_t, size), filter[(1 << SY_FILTER_BITS) / 64] = {0};
    if (!slots)
        return;
    for (uint32_t i = 0; i < c->keys.count; i++) {
        uint64_t key = c->keys.items[i], at = key;
        while (slots[at % size])
            at++;
        slots[at % size] = key >> SY_KEY_SHIFT << SY_KEY_SHIFT | sy_map_get(&c->phrases, key, 0);
        filter[sy_filter_bit(key) / 64] |= (uint64_t)1 << sy_filter_bit(key) % 64;
    }
    emit(c, "lists.c", "#include \"text/lexicon_table.h\"\nconst uint64_t sy_lexicon_mask = %zu;\n",
         size - 1);
    emit_array(c, "sy_lexicon_slots", slots, size);
    emit_array(c, "sy_lexicon_filter", filter, SY_COUNT(filter));
}
