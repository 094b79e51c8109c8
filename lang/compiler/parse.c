/* Parses the notation of docs/patterns.md by recursive descent:
 *
 *     all      = either {"," either}          element = "!" element | NAME ":" element
 *     either   = sequence {"|" sequence}              | atom {"?" | "*" COUNT | "{" all "}"}
 *     sequence = element {element} */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "expressions.h"

enum { DEEPEST_DEFINITION = 16 };

typedef struct {
    pattern_set *set;
    pattern_file *file;       /* whose pattern it is */
    const pattern_file *home; /* where the text stands, which differs for a shared `let` */
    source text;
    int definitions, braces; /* how many are open */
} parser;

static const expression *parse_all(parser *p);

static const expression *make(parser *p, expression e) {
    const expression *made = sy_arena_copy(&p->set->c->arena, &e, 1, sizeof e);
    if (!made)
        fail(&p->text, "out of memory");
    return made;
}

static const expression *token(parser *p, sy_instruction instruction) {
    return make(p, (expression){TOKEN, .instruction = instruction});
}

static const expression *join(parser *p, expression_kind kind, const expression *left,
                              const expression *right) {
    return left ? make(p, (expression){kind, left, right}) : right;
}

static char peek(parser *p) {
    for (; isspace((unsigned char)*p->text.rest); p->text.rest++)
        p->text.line += *p->text.rest == '\n';
    return *p->text.rest;
}

static bool take(parser *p, char mark) {
    bool found = peek(p) == mark;
    p->text.rest += found;
    return found;
}

static const expression *parse_until(parser *p, char closer) {
    const expression *inner = parse_all(p);
    if (peek(p) != closer)
        closer ? fail(&p->text, "expected \"%c\"", closer)
               : fail(&p->text, "unexpected \"%c\"", peek(p));
    p->text.rest++;
    return inner;
}

static size_t word_size(const char *text) { return strcspn(text, " \n(){}|,?*!:\"$@"); }

static char *take_word(parser *p) {
    int size = (int)word_size(p->text.rest);
    if (!size)
        fail(&p->text, "expected a word before \"%.10s\"", p->text.rest);
    p->text.rest += size;
    return format_string(p->set->c, "%.*s", size, p->text.rest - size);
}

static uint32_t read_count(parser *p, const char *digits) {
    char *end;
    long count = strtol(digits, &end, 10);
    if (*end || count < 1 || count > SY_PATTERN_REACH)
        fail(&p->text, "a gap or a repetition needs a count from 1 to %d", SY_PATTERN_REACH);
    return (uint32_t)count;
}

/* "$name": the nearest `let`, in the same file, the same folder or any other. */
static const expression *parse_reference(parser *p) {
    const char *name = take_word(p);
    parser inner = *p;
    block *found = NULL;
    int nearest = 0, as_near = 0;
    for (uint32_t i = 0; i < p->set->files.count; i++) {
        const pattern_file *file = &p->set->files.items[i];
        int nearness = (file == p->home) + (strcmp(file->file.folder, p->home->file.folder) == 0);
        for (uint32_t j = 0; j < file->definitions.count && nearness >= nearest; j++)
            if (strcmp(file->definitions.items[j].name, name) == 0) {
                as_near = nearness == nearest ? as_near + 1 : 1;
                nearest = nearness;
                found = &file->definitions.items[j];
                inner.home = file;
            }
    }
    if (!found || as_near > 1)
        fail(&p->text, "%s \"let %s\"", found ? "several other files have" : "there is no", name);
    if (++inner.definitions > DEEPEST_DEFINITION)
        fail(&p->text, "$%s is defined by itself", name);
    found->used = true;
    inner.text = found->body;
    return parse_until(&inner, '\0');
}

/* "@list" or "@list.feature.feature" */
static const expression *parse_list(parser *p, bool as_written) {
    const compiler *c = p->set->c;
    const char *name = strtok(take_word(p), ".");
    for (uint32_t i = 0; name && i < c->lists.count; i++) {
        if (strcmp(c->lists.items[i].file.name, name) != 0)
            continue;
        sy_instruction list = {SY_OP_LIST, (uint16_t)i, .word = as_written};
        for (const char *feature; (feature = strtok(NULL, "."));) {
            int index = find_string(&c->lists.items[i].features, feature);
            if (index < 0)
                fail(&p->text, "the list %s has no feature \"%s\"", name, feature);
            list.b |= 1U << index;
        }
        return token(p, list);
    }
    fail(&p->text, "there is no list \"%s\"", name ? name : "");
}

/* "subject(...)", "dobj(...)" or "dobj-of(...)" */
static const expression *parse_move(parser *p, const char *name) {
#define SECOND(constant, text) text,
    static const char *axes[] = {SY_EACH_AXIS(SECOND)}, *relations[] = {SY_EACH_RELATION(SECOND)};
    int axis = find_string(&(strings){axes, SY_AXES}, name);
    sy_instruction move = {SY_OP_MOVE, (uint16_t)axis, SY_PATTERN_REACH, UINT64_MAX};
    for (int i = 0; i < SY_RELATIONS && axis < 0; i++) {
        size_t size = strlen(relations[i]);
        if (strncmp(name, relations[i], size) == 0 &&
            (!name[size] || !strcmp(name + size, "-of"))) {
            axis = name[size] ? SY_AXIS_HEAD : SY_AXIS_CHILD;
            move = (sy_instruction){SY_OP_MOVE, (uint16_t)axis, 0, (uint64_t)1 << i};
        }
    }
    if (axis < 0)
        fail(&p->text, "\"%s(\" is no relation or direction; a word needs a blank after it", name);
    if (!p->braces)
        fail(&p->text, "%s(...) belongs in the braces after a word", name);
    parser inner = *p;
    inner.braces = 0;
    const expression *target = parse_until(&inner, ')');
    p->text = inner.text;
    return make(p, (expression){MOVE, target, .instruction = move});
}

static const expression *parse_word(parser *p, const char *word) {
#define NAME_OF(name) #name,
    static const char *classes[] = {SY_EACH_TOKEN_CLASS(NAME_OF)};
    if (isupper((unsigned char)*word) || strcmp(word, "_") == 0) {
        int class =
            *word == '_' ? SY_CLASS_ANY : find_string(&(strings){classes, SY_TOKEN_CLASSES}, word);
        if (class < 0)
            fail(&p->text, "\"%s\" is no class; words are written in small letters", word);
        return token(p, (sy_instruction){SY_OP_CLASS, (uint16_t) class});
    }
    if (strncmp(word, "...", 3) == 0)
        return make(p, (expression){GAP, .count = read_count(p, word + 3)});
    char *end;
    unsigned long least = strtoul(word, &end, 10);
    if (end > word && strncmp(end, "..", 2) == 0) {
        unsigned long most = strtoul(end + 2, &end, 10);
        if (!most || most < least || most > UINT16_MAX)
            fail(&p->text, "\"%s\" is no range of numbers up to %d", word, UINT16_MAX);
        return token(p, (sy_instruction){SY_OP_NUMBER, (uint16_t)least, (uint32_t)most,
                                         sy_word(end, strlen(end))});
    }
    if (*word == '\'') /* alone, "'s" would be cut in two */
        return token(p, (sy_instruction){SY_OP_WORD, .word = sy_word(word, strlen(word))});
    sy_text text = tokenize(p->set->c, word);
    const expression *words = NULL;
    for (uint32_t i = 0; i < text.tokens.count; i++)
        words = join(p, SEQUENCE, words,
                     token(p, (sy_instruction){SY_OP_WORD, .word = text.tokens.items[i].word}));
    if (!words)
        fail(&p->text, "a stray invisible character");
    return words;
}

static const expression *parse_atom(parser *p) {
    if (take(p, '('))
        return parse_until(p, ')');
    if (take(p, '$'))
        return parse_reference(p);
    if (take(p, '@'))
        return parse_list(p, false);
    if (strncmp(p->text.rest, "\"@", 2) == 0 && p->text.rest[2] != '"') {
        p->text.rest += 2;
        const expression *list = parse_list(p, true);
        if (*p->text.rest++ != '"')
            fail(&p->text, "expected a quotation mark after the list");
        return list;
    }
    if (take(p, '"')) {
        const char *word = p->text.rest;
        size_t size = strcspn(word, "\" \n");
        if (!size || word[size] != '"')
            fail(&p->text, "quotation marks hold one token");
        p->text.rest += size + 1;
        return token(p, (sy_instruction){SY_OP_EXACT, .word = sy_word(word, size)});
    }
    const char *word = take_word(p);
    return *p->text.rest == '(' && take(p, '(') ? parse_move(p, word) : parse_word(p, word);
}

static uint32_t capture_index(parser *p, const char *name) {
    strings *captures = &p->file->captures;
    check_name(&p->text, name);
    if (find_string(&p->file->names, name) >= 0)
        fail(&p->text, "\"%s\" names both a pattern and a capture", name);
    if (find_string(captures, name) < 0)
        SY_PUSH(&p->set->c->arena, *captures, name);
    if (captures->count > SY_MOST_CAPTURES)
        fail(&p->text, "a file has at most %d captures", SY_MOST_CAPTURES);
    return (uint32_t)find_string(captures, name);
}

static const expression *parse_element(parser *p) {
    if (take(p, '!')) {
        const expression *negated = parse_element(p);
        if (negated->kind == REPEAT || negated->kind == GAP)
            fail(&p->text, "\"!\" takes one element, and this one always matches: add brackets");
        return make(p, (expression){FAILS, negated});
    }
    if (p->text.rest[word_size(p->text.rest)] == ':') {
        uint32_t index = capture_index(p, take_word(p));
        p->text.rest++;
        return make(p, (expression){CAPTURE, parse_element(p), .count = index});
    }
    for (const expression *e = parse_atom(p);;) {
        if (take(p, '?')) {
            e = make(p, (expression){REPEAT, e, .count = 1});
        } else if (take(p, '*')) {
            e = make(p, (expression){REPEAT, e, .count = read_count(p, take_word(p))});
        } else if (take(p, '{')) {
            p->braces++;
            e = join(p, PROVIDED, e, parse_until(p, '}'));
            p->braces--;
        } else {
            return e;
        }
    }
}

static const expression *parse_either(parser *p) {
    const expression *sequence = NULL;
    do
        sequence = join(p, SEQUENCE, sequence, parse_element(p));
    while (!strchr("|,)}", peek(p)));
    return take(p, '|') ? join(p, EITHER, sequence, parse_either(p)) : sequence;
}

static const expression *parse_all(parser *p) {
    const expression *first = parse_either(p);
    if (!take(p, ','))
        return first;
    if (!p->braces)
        fail(&p->text, "a comma joins conditions in braces; write \",\" for the token");
    const expression *held = first->kind >= HOLDS ? first : make(p, (expression){HOLDS, first});
    return join(p, SEQUENCE, held, parse_all(p));
}

const expression *parse_pattern(pattern_set *set, pattern_file *file, source body) {
    return parse_until(&(parser){set, file, file, body}, '\0');
}
