/* A house style: its JSON, its severities and its word lists. */
#include "check/style.h"

#include <jansson.h>
#include <string.h>

#include "base/error.h"
#include "read/io/charset.h"

enum { ADDED = 1, REMOVED = 2, GOES_ON = 4 };

static const char *const lists[SY_WORD_LISTS] = {
    [SY_WORDS_LOADED_VERBS] = "loaded-verbs",
    [SY_WORDS_VAGUE_PHRASES] = "vague-phrases",
    [SY_WORDS_VAGUE_SOURCES] = "vague-sources",
    [SY_WORDS_FORMULAS] = "formulas",
    [SY_WORDS_WRONGDOING] = "wrongdoing",
    [SY_WORDS_OPINIONS] = "opinions",
    [SY_WORDS_OUTLETS] = "outlets",
    [SY_WORDS_OWN_NAMES] = "own-names",
    [SY_WORDS_KNOWN_NAMES] = "known-names",
};

typedef struct {
    sayso_style *style;
    const char *name;
    sayso_error *error;
} parser;

#define REFUSE(p, format, ...)                                                                     \
    sy_fail((p)->error, SAYSO_ERROR_INPUT, "%s: " format, (p)->name, __VA_ARGS__)

static sayso_status read_rules(parser *p, json_t *rules) {
    if (!json_is_object(rules))
        return REFUSE(p, "\"%s\" must be an object, such as {\"loaded-verb\": \"off\"}", "rules");
    const char *key;
    json_t *value;
    json_object_foreach(rules, key, value) {
        const sayso_rule *rule = sayso_rule_named(key);
        if (!rule)
            return REFUSE(p, "unknown rule \"%s\"; `sayso check --list-rules` names them", key);
        const char *given = json_string_value(value);
        if (!given)
            return REFUSE(p, "\"%s\" must be \"error\", \"warning\", \"suggestion\" or \"off\"",
                          key);
        sayso_severity severity = SAYSO_SEVERITY_OFF;
        while (sayso_severity_name(severity) && strcmp(sayso_severity_name(severity), given))
            severity++;
        if (!sayso_severity_name(severity))
            return REFUSE(p,
                          "unknown severity \"%s\" for %s; use error, warning, suggestion or off",
                          given, key);
        p->style->chosen[rule - sayso_rule_at(0)] = true;
        p->style->severities[rule - sayso_rule_at(0)] = severity;
    }
    return SAYSO_OK;
}

static sayso_status add_phrase(parser *p, sy_word_list list, const char *phrase, int32_t mark) {
    sy_arena scratch = {0};
    sy_text text = {0};
    bool parsed = sy_text_parse(&scratch, phrase, (uint32_t)strlen(phrase), &text);
    uint32_t count = text.tokens.count;
    uint64_t key = list;
    for (uint32_t i = 0; parsed && i < count && count <= SY_MAX_PHRASE_TOKENS; i++) {
        key = sy_hash_join(key, text.tokens.items[i].word);
        int32_t known = sy_map_get(&p->style->phrases, key, 0);
        parsed = sy_map_put(&p->style->arena, &p->style->phrases, key,
                            known | (i + 1 == count ? mark : GOES_ON));
    }
    sy_arena_free(&scratch);
    if (!parsed)
        return sy_out_of_memory(p->error);
    if (!count || count > SY_MAX_PHRASE_TOKENS)
        return REFUSE(p, "an entry of \"%s\" must have 1 to %d words: \"%s\"", lists[list],
                      SY_MAX_PHRASE_TOKENS, phrase);
    return SAYSO_OK;
}

static sayso_status read_phrases(parser *p, sy_word_list list, json_t *phrases, int32_t mark) {
    sayso_status status = SAYSO_OK;
    size_t i = 0;
    for (; !status && json_is_string(json_array_get(phrases, i)); i++)
        status = add_phrase(p, list, json_string_value(json_array_get(phrases, i)), mark);
    if (!status && (!json_is_array(phrases) || i < json_array_size(phrases)))
        return REFUSE(p, "\"%s\" takes lists of words, such as {\"add\": [\"one\", \"two\"]}",
                      lists[list]);
    return status;
}

static sayso_status read_list(parser *p, sy_word_list list, json_t *changes) {
    if (!json_is_object(changes))
        return read_phrases(p, list, changes, ADDED);
    const char *key;
    json_t *value;
    json_object_foreach(changes, key, value) {
        int32_t mark = !strcmp(key, "add") ? ADDED : !strcmp(key, "remove") ? REMOVED : 0;
        if (!mark)
            return REFUSE(p, "unknown key \"%s\" in \"%s\"; use \"add\" or \"remove\"", key,
                          lists[list]);
        sayso_status status = read_phrases(p, list, value, mark);
        if (status)
            return status;
    }
    return SAYSO_OK;
}

static sayso_status refuse_list(parser *p, const char *key) {
    sy_buffer names = {0};
    for (size_t i = 0; i < SY_WORD_LISTS; i++)
        sy_buffer_format(&names, "%s%s", i ? ", " : "", lists[i]);
    sayso_status status =
        REFUSE(p, "unknown word list \"%s\"; there are %s", key, sy_buffer_string(&names));
    sy_buffer_free(&names);
    return status;
}

static sayso_status read_words(parser *p, json_t *words) {
    if (!json_is_object(words))
        return REFUSE(p, "\"%s\" must be an object, such as {\"known-names\": [\"Pele\"]}",
                      "words");
    const char *key;
    json_t *value;
    json_object_foreach(words, key, value) {
        size_t list = 0;
        while (list < SY_WORD_LISTS && strcmp(lists[list], key))
            list++;
        sayso_status status =
            list < SY_WORD_LISTS ? read_list(p, (sy_word_list)list, value) : refuse_list(p, key);
        if (status)
            return status;
    }
    return SAYSO_OK;
}

static sayso_status read_root(parser *p, json_t *root) {
    if (!json_is_object(root))
        return REFUSE(p, "a house style is a JSON object, such as %s", "{\"rules\": {}}");
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) {
        sayso_status status = SAYSO_OK;
        if (!strcmp(key, "rules"))
            status = read_rules(p, value);
        else if (!strcmp(key, "words"))
            status = read_words(p, value);
        else if (strcmp(key, "comment"))
            status = REFUSE(p, "unknown key \"%s\"; use \"rules\", \"words\" or \"comment\"", key);
        if (status)
            return status;
    }
    return SAYSO_OK;
}

/* Notepad saves with a byte order mark, or in UTF-16. */
static sayso_status read_json(parser *p, const char *json, size_t size) {
    sy_buffer text = {0};
    unsigned long long bad_line = sy_charset_decode((sy_slice){json, size}, NULL, &text);
    sayso_status status = text.failed ? sy_out_of_memory(p->error) : SAYSO_OK;
    if (!status && bad_line)
        status = sy_fail(p->error, SAYSO_ERROR_INPUT,
                         "%s:%llu: the house style is not valid UTF-8; save it as UTF-8", p->name,
                         bad_line);
    if (!status && sy_slice_trim(sy_slice_of_buffer(&text)).size) {
        json_error_t problem;
        json_t *root = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &problem);
        status = root ? read_root(p, root)
                      : sy_fail(p->error, SAYSO_ERROR_INPUT, "%s:%d:%d: not valid JSON: %s",
                                p->name, problem.line, problem.column, problem.text);
        json_decref(root);
    }
    sy_buffer_free(&text);
    return status;
}

sayso_status sayso_style_parse(const char *json, size_t size, const char *name, sayso_style **style,
                               sayso_error *error) {
    if (!style || (!json && size))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_style_parse needs JSON and a style");
    *style = NULL;
    parser p = {.name = name ? name : "house style", .error = error};
    if (size > SY_MAX_STYLE_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "%s: a house style may be at most %d MiB", p.name,
                       SY_MAX_STYLE_BYTES >> 20);
    sy_arena arena = {0};
    p.style = SY_NEW(&arena, sayso_style, 1);
    if (!p.style)
        return sy_out_of_memory(error);
    p.style->path = sy_arena_string(&arena, name);
    p.style->arena = arena;
    sayso_status status = arena.failed ? sy_out_of_memory(error)
                          : size       ? read_json(&p, json, size)
                                       : SAYSO_OK;
    if (status)
        sayso_style_free(p.style);
    else
        *style = p.style;
    return status;
}

void sayso_style_free(sayso_style *style) {
    if (!style)
        return;
    sy_arena arena = style->arena;
    sy_arena_free(&arena);
}

const char *sayso_style_path(const sayso_style *style) { return style ? style->path : NULL; }

sayso_severity sayso_style_severity(const sayso_style *style, const sayso_rule *rule) {
    for (uint32_t i = 0; style && i < SY_RULES; i++)
        if (rule == sayso_rule_at(i) && style->chosen[i])
            return style->severities[i];
    return rule ? rule->severity : SAYSO_SEVERITY_OFF;
}

/* The length of the longest entry with this mark that starts at the token. */
static uint32_t longest_entry(const sayso_style *style, sy_word_list list, const sy_text *text,
                              uint32_t start, int32_t mark) {
    uint64_t key = list;
    uint32_t length = 0;
    for (uint32_t at = start; style && at < text->tokens.count; at++) {
        key = sy_hash_join(key, text->tokens.items[at].word);
        int32_t known = sy_map_get(&style->phrases, key, 0);
        length = known & mark ? at + 1 - start : length;
        if (!(known & GOES_ON))
            break;
    }
    return length;
}

uint32_t sy_style_adds(const sayso_style *style, sy_word_list list, const sy_text *text,
                       uint32_t at) {
    return longest_entry(style, list, text, at, ADDED);
}

bool sy_style_removes(const sayso_style *style, sy_word_list list, const sy_text *text,
                      sy_range words) {
    uint32_t first = words.token_start - SY_MIN(words.token_start, SY_MAX_PHRASE_TOKENS);
    for (uint32_t at = first; style && at < words.token_end; at++)
        if (at + longest_entry(style, list, text, at, REMOVED) > SY_MAX(at, words.token_start))
            return true;
    return false;
}
