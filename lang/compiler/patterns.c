/* Reads files of patterns, and writes the tables of match/program.h and the tests' examples. */
#include <inttypes.h>
#include <string.h>

#include "expressions.h"

static bool starts_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

/* "let NAME = ..." or "pattern NAME" */
static block *open_block(compiler *c, pattern_file *file, char *line) {
    const char *keyword = next_word(&line), *name = next_word(&line);
    bool definition = strcmp(keyword, "let") == 0;
    if (!definition && strcmp(keyword, "pattern") != 0)
        fail(&file->file, "expected \"let\", \"pattern\" or an indented line");
    check_name(&file->file, name);
    if (definition ? *line++ != '=' : *line)
        fail(&file->file, "expected %s after the name", definition ? "\"=\"" : "a new line");
    block made = {file->file, name};
    made.body.rest = line;
    for (uint32_t i = 0; definition && i < file->definitions.count; i++)
        if (strcmp(file->definitions.items[i].name, name) == 0)
            fail(&file->file, "$%s is defined twice", name);
    if (!definition && find_string(&file->names, name) < 0)
        SY_PUSH(&c->arena, file->names, name);
    if (!definition && file->rules.count == SY_MOST_RULES)
        fail(&file->file, "a file has at most %d patterns", SY_MOST_RULES);
    blocks *list = definition ? &file->definitions : &file->rules;
    if (!SY_PUSH(&c->arena, *list, made))
        fail(&file->file, "out of memory");
    return &list->items[list->count - 1];
}

void read_patterns(pattern_set *set, source text) {
    pattern_file file = {text};
    block *open = NULL;
    int last_line = 0;
    for (char *line; (line = next_line(&file.file));) {
        source here = file.file;
        here.rest = line + strspn(line, " ");
        if (here.rest == line || !open) {
            open = open_block(set->c, &file, line);
            last_line = here.line;
        } else if (starts_with(here.rest, "yes:") || starts_with(here.rest, "no:")) {
            SY_PUSH(&set->c->arena, open->examples, here);
        } else {
            for (; last_line < here.line; last_line++) /* so that the parser can count lines */
                open->body.rest = format_string(set->c, "%s\n", open->body.rest);
            open->body.rest = format_string(set->c, "%s%s", open->body.rest, line);
        }
    }
    SY_PUSH(&set->c->arena, set->files, file);
}

/* A sentence, less the marks of "[party: Ruiz]", and the bytes that each such capture must have. */
static void emit_example(compiler *c, const pattern_file *file, source example) {
    const char *at = strchr(example.rest, ':') + 1, *expected = "";
    struct {
        int capture, start;
    } open[SY_MOST_CAPTURES];
    int depth = 0, size = 0;
    emit(c, "examples.h", "%d, %d, \"", example.line, *example.rest == 'y');
    for (at += strspn(at, " "); *at; at++) {
        int name = *at == '[' ? (int)strcspn(at, ": ]") : 0;
        if (name && at[name] == ':' && at[name + 1] == ' ' && depth < SY_MOST_CAPTURES) {
            int capture = find_string(&file->captures, format_string(c, "%.*s", name - 1, at + 1));
            if (capture < 0)
                fail(&example, "there is no capture \"%.*s\"", name - 1, at + 1);
            open[depth].capture = capture;
            open[depth++].start = size;
            at += name + 1;
        } else if (*at == ']' && depth) {
            depth--;
            expected = format_string(c, "%s[%d] = {%d, %d}, ", expected, open[depth].capture,
                                     open[depth].start, size);
        } else {
            emit(c, "examples.h", "%s%c", strchr("\"\\?", *at) ? "\\" : "", *at);
            size++;
        }
    }
    if (depth || !size)
        fail(&example, "expected %s", depth ? "\"]\"" : "a sentence");
    emit(c, "examples.h", "\", {%s}},\n", *expected ? expected : "{0}");
}

static void emit_examples(compiler *c, const pattern_file *file, int pattern, uint32_t index) {
    const block *rule = &file->rules.items[index];
    uint32_t matching = 0;
    for (uint32_t i = 0; i < rule->examples.count; i++) {
        matching += *rule->examples.items[i].rest == 'y';
        emit(c, "examples.h", "{%d, %u, ", pattern, index);
        emit_example(c, file, rule->examples.items[i]);
    }
    if (!matching || matching == rule->examples.count)
        fail(&rule->body, "a pattern needs a \"yes:\" sentence and a \"no:\" sentence");
}

static void emit_anchors(compiler *c, const sy_anchor *items, uint32_t count) {
    emit(c, "patterns.c", "(const sy_anchor[]){");
    for (uint32_t i = 0; i < count; i++)
        emit(c, "patterns.c", "{%#" PRIx64 ", %#" PRIx64 "},", items[i].key, items[i].rules);
    emit(c, "patterns.c", "{0}},\n");
}

static void emit_index(compiler *c, const uint64_t *named, anchors words, anchors classes) {
    uint32_t size = 1;
    while (size <= words.count * 3)
        size *= 2;
    uint64_t filter[SY_ANCHOR_FILTER / 64] = {0};
    sy_anchor *slots = SY_NEW(&c->arena, sy_anchor, size);
    for (uint32_t i = 0; slots && i < words.count; i++) {
        uint32_t at = sy_anchor_slot(words.items[i].key);
        for (uint32_t name = 0; name <= SY_MOST_RULES; name++) {
            uint32_t bit = sy_anchor_bit(words.items[i].key, name);
            filter[bit / 64] |= (uint64_t) !!(named[name] & words.items[i].rules) << bit % 64;
        }
        while (slots[at % size].rules)
            at++;
        slots[at % size] = words.items[i];
    }
    emit_anchors(c, slots, slots ? size : 0);
    emit(c, "patterns.c", "%u, (const uint64_t[]){", size - 1);
    for (size_t i = 0; i < SY_COUNT(filter); i++)
        emit(c, "patterns.c", "%#" PRIx64 ",", filter[i]);
    emit(c, "patterns.c", "},\n");
    emit_anchors(c, classes.items, classes.count);
    uint64_t class_rules = 0;
    for (uint32_t i = 0; i < classes.count; i++)
        class_rules |= classes.items[i].rules;
    emit(c, "patterns.c", "%#" PRIx64 ",\n", class_rules);
}

static void emit_file(pattern_set *set, pattern_file *file, int whole) {
    compiler *c = set->c;
    const char *header = header_of(c, &file->file), *stem = file->file.name;
    uint64_t named[SY_MOST_RULES + 1] = {0};
    anchors words = {0}, classes = {0};
    emit(c, "patterns.c", "{\"%s/%s.patterns\", (const sy_rule[]){\n", file->file.folder, stem);
    for (uint32_t i = 0; i < file->rules.count; i++) {
        const block *rule = &file->rules.items[i];
        int name = find_string(&file->names, rule->name) + 1;
        emit(c, "patterns.c", "{\"%s\", %d, %d, %u},\n", rule->name, whole + name, rule->body.line,
             set->code.count);
        const expression *pattern = parse_pattern(set, file, rule->body);
        if (find_anchors(c, pattern, (uint64_t)1 << i, &words, &classes))
            fail(&rule->body, "the pattern can match no words at all");
        generate(set, &rule->body, pattern);
        emit_examples(c, file, whole + name, i);
        named[0] |= (uint64_t)1 << i;
        named[name] |= (uint64_t)1 << i;
    }
    emit(c, "patterns.c", "{0}}, (const uint64_t[]){");
    for (uint32_t i = 0; i <= file->names.count; i++) {
        emit(c, "patterns.c", "%#" PRIx64 ",", named[i]);
        emit(c, header, "enum { %s = %u };\n",
             constant(c, "SY", stem, i ? file->names.items[i - 1] : NULL), whole + i);
    }
    emit(c, "patterns.c", "},\n(const char *const[]){");
    for (uint32_t i = 0; i < file->captures.count; i++) {
        emit(c, "patterns.c", "\"%s\",", file->captures.items[i]);
        emit(c, header, "enum { %s = %u };\n", constant(c, "SY", stem, file->captures.items[i]), i);
    }
    emit(c, "patterns.c", "NULL},\n");
    emit_index(c, named, words, classes);
    emit(c, "patterns.c", "},\n");
}

void emit_patterns(pattern_set *set) {
    compiler *c = set->c;
    emit(c, "examples.h", "%s", "");
    emit(c, "patterns.c",
         "#include \"match/program.h\"\nconst sy_pattern_file sy_pattern_files[] = {\n");
    for (uint32_t i = 0; i < set->files.count; i++)
        emit_file(set, &set->files.items[i], (int)i << SY_NAME_BITS);
    for (uint32_t i = 0; i < set->files.count; i++)
        for (uint32_t j = 0; j < set->files.items[i].definitions.count; j++) {
            const block *definition = &set->files.items[i].definitions.items[j];
            if (!definition->used || definition->examples.count)
                fail(&definition->body, "$%s %s", definition->name,
                     definition->used ? "cannot have sentences" : "is never used");
        }
    emit(c, "patterns.c", "{0}};\nconst sy_instruction sy_pattern_code[] = {\n");
    for (uint32_t i = 0; i < set->code.count; i++) {
        const sy_instruction *in = &set->code.items[i];
        emit(c, "patterns.c", "{%u,%u,%u,%#" PRIx64 ",%#" PRIx64 "},\n", in->operation, in->a,
             in->b, in->word, in->openers);
    }
    emit(c, "patterns.c", "{0}};\n");
}
