/* Names and roles reduced to keys. */
#include "archive/sources/names.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "archive/words.h"
#include "base/utf8.h"
#include "lang/archive.h"
#include "lang/sources.h"

enum { MOST_WORDS = 12, MOST_ALIASES = 8, STEM_BYTES = 6 };

const char *sy_key(sayso_archive *archive, char type, const char *text) {
    size_t size = strlen(text);
    char *key = SY_NEW(&archive->scratch, char, size + 2);
    if (!key)
        return "";
    key[0] = type;
    memcpy(key + 1, text, size + 1);
    return key;
}

/* The words of a name. "O'Neil" and "U.S." are one each, and a possessive "'s" is none. */
static sy_strings name_words(sayso_archive *archive, const char *name) {
    sy_buffer folded = {0}, joined = {0};
    sy_add_folded(&folded, name, strlen(name));
    for (const char *text = sy_buffer_string(&folded), *at = text; *at; at++) {
        bool in_abbreviation = *at == '.' && at[1] > ' ' && at[2] == '.';
        if (*at == '\'' && at[1] == 's' && (!at[2] || at[2] == ' '))
            at++;
        else if (*at != '\'' && !in_abbreviation)
            sy_buffer_add_byte(&joined, *at);
    }
    joined.failed |= folded.failed;
    sy_buffer_free(&folded);
    return sy_folded_words(archive, sy_keep_buffer(&archive->scratch, &joined));
}

static const char *join_words(sayso_archive *archive, sy_strings words) {
    sy_buffer text = {0};
    for (uint32_t i = 0; i < words.count; i++) {
        sy_buffer_add_string(&text, i ? " " : "");
        sy_buffer_add_string(&text, words.items[i]);
    }
    return sy_keep_buffer(&archive->scratch, &text);
}

/* Accents go, because outlets differ in them. Case stays: it tells "Al Gore" from "al Qaeda". */
static const char *unaccented(sy_arena *arena, const char *name) {
    utf8proc_uint8_t *plain = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)name, 0, &plain,
                     UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    arena->failed |= size == UTF8PROC_ERROR_NOMEM;
    const char *copy = sy_arena_string(arena, size > 0 ? (const char *)plain : "");
    free(plain);
    return copy ? copy : "";
}

/* `surname` may be NULL. */
static sy_person_name read_person(sayso_archive *archive, const char *name, const char **surname) {
    sy_arena arena = {0};
    name = unaccented(&arena, name ? name : "");
    sy_person_name person = sy_person_name_of(&arena, name);
    if (!person.pronoun && person.count > 1) {
        uint64_t given = sy_fold_hash(sy_arena_text(&arena, name, strcspn(name, " ")));
        int pronoun = sy_lookup(SY_LEX_GIVEN_NAMES, given);
        person.pronoun = pronoun == SY_GIVEN_NAMES_HE    ? SY_HONORIFICS_HE
                         : pronoun == SY_GIVEN_NAMES_SHE ? SY_HONORIFICS_SHE
                                                         : 0;
    }
    for (const char *at = strchr(name, ' ');
         at && (at = strchr(at + 1, '.'));) /* "Tom H.W. Vale" */
        if (person.middle && at[1] >= 'A' && at[1] <= 'Z' && at[2] == '.')
            person.middle |= 1U << (at[1] - 'A');
    sy_text text;
    if (surname && person.count && sy_text_parse(&arena, name, (uint32_t)strlen(name), &text)) {
        const sy_token *last = &text.tokens.items[person.last];
        const char *word =
            sy_arena_text(&arena, name + last->byte_start, last->byte_end - last->byte_start);
        *surname = join_words(archive, name_words(archive, word ? word : ""));
    }
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return person;
}

sy_person_name sy_parse_person(sayso_archive *archive, const char *name) {
    return read_person(archive, name, NULL);
}

/* "Mr. Vale's campaign" and "Tom Vale's campaign" are the Vale campaign. */
static bool only_names_the_owner(const char *word) {
    return sy_in_list(SY_LEX_HONORIFICS, word) >= 0 || sy_in_list(SY_LEX_GIVEN_NAMES, word) >= 0 ||
           sy_in_list(SY_LEX_OCCUPATIONS, word) >= 0;
}

/* "The U.S. Department of Justice" and "Justice Department" give one key. It has no blanks. */
static const char *organization_key(sayso_archive *archive, const char *name, sy_strings words) {
    const char **word = words.items;
    uint32_t start = 0, end = words.count;
    start += end > 1 && sy_is_name_word(word[0], SY_ORGANIZATION_NAME_WORDS_SMALL);
    start += end - start > 2 && sy_is_name_word(word[start], SY_ORGANIZATION_NAME_WORDS_COUNTRY);
    while (end - start > 1 && sy_is_name_word(word[end - 1], SY_ORGANIZATION_NAME_WORDS_LEGAL))
        end--;
    if (sy_in_list(SY_LEX_COMMON_ORGANIZATIONS, word[end - 1]) >= 0) {
        if (end - start == 1)
            return NULL;
        bool owned = strstr(name, "'") || strstr(name, "’");
        while (owned && end - start > 2 && only_names_the_owner(word[start]))
            start++;
    }
    const char *head = "";
    if (end - start > 2 && sy_is_name_word(word[start], SY_ORGANIZATION_NAME_WORDS_HEAD) &&
        sy_in_list(SY_LEX_CLAIM_FILLERS, word[start + 1]) >= 0) {
        head = word[start];
        start += 2;
    }
    sy_buffer key = {0};
    for (uint32_t i = start; i < end; i++)
        if (!sy_is_name_word(word[i], SY_ORGANIZATION_NAME_WORDS_SMALL))
            sy_buffer_add_string(&key, word[i]);
    sy_buffer_add_string(&key, head);
    const char *text = sy_keep_buffer(&archive->scratch, &key);
    return *text ? text : NULL;
}

sy_name sy_parse_name(sayso_archive *archive, sayso_kind kind, const char *name) {
    sy_name parsed = {0};
    if (!name || kind > SAYSO_KIND_ORGANIZATION || strlen(name) > SY_MOST_NAME_BYTES)
        return parsed;
    sy_strings words = name_words(archive, name);
    if (words.count && kind == SAYSO_KIND_ORGANIZATION) {
        parsed.key = organization_key(archive, name, words);
    } else if (words.count) {
        parsed.key = join_words(archive, words);
        parsed.person = read_person(archive, name, &parsed.surname);
    }
    return parsed;
}

static bool has_capital(const char *text) {
    for (; *text; text++)
        if ((*text >= 'A' && *text <= 'Z') || (*text & 0x80))
            return true;
    return false;
}

bool sy_is_only_described(sayso_archive *archive, sayso_kind kind, const char *name) {
    size_t size = strcspn(name, " ");
    const char *first = sy_arena_text(&archive->scratch, name, size);
    if (!name[size] || !sy_is_name_word(first, SY_ORGANIZATION_NAME_WORDS_OPENER))
        return !has_capital(name);
    return !has_capital(name + size) ||
           (kind == SAYSO_KIND_PERSON && (name[0] >= 'a' || !has_capital(strrchr(name, ' '))));
}

static void add_once(sayso_archive *archive, sy_strings *list, const char *text) {
    for (uint32_t i = 0; i < list->count; i++)
        if (!strcmp(list->items[i], text))
            return;
    SY_PUSH(&archive->scratch, *list, text);
}

static void add_word(sayso_archive *archive, sy_description *self, char type, const char *word) {
    add_once(archive, &self->words, sy_key(archive, type, word));
}

/* What follows "former" is past, and what follows "who" or "of" may be about somebody else. */
static void add_occupations(sayso_archive *archive, sy_description *self, sy_strings words,
                            bool own) {
    for (uint32_t i = 0; i < words.count && i < MOST_WORDS; i++) {
        const char *word = words.items[i];
        own &= !sy_has_feature(SY_LEX_VAGUE_DESCRIPTORS, sy_fold_hash(word),
                               SY_VAGUE_DESCRIPTORS_FORMER);
        own &= !i || sy_in_list(SY_LEX_CLAIM_FILLERS, word) < 0;
        bool possessive = i + 1 < words.count && !words.items[i + 1][1];
        if (sy_in_list(SY_LEX_OCCUPATIONS, word) >= 0)
            add_word(archive, self, own && !possessive ? SY_KEY_OCCUPATION : SY_KEY_BACKGROUND,
                     word);
    }
}

/* Returns the words that tell something. */
static sy_strings add_stems(sayso_archive *archive, sy_description *self, char type,
                            const char *text) {
    sy_strings words = sy_folded_words(archive, text), telling = {0};
    add_occupations(archive, self, words, type == SY_KEY_ROLE);
    char acronym[MOST_WORDS + 1] = {0};
    size_t letters = 0;
    for (uint32_t i = 0; i < words.count && i < MOST_WORDS; i++) {
        const char *word = words.items[i];
        if (!word[1] || sy_in_list(SY_LEX_CLAIM_FILLERS, word) >= 0)
            continue;
        if (!(word[0] & 0x80))
            acronym[letters++] = word[0];
        if (sy_in_list(SY_LEX_VAGUE_DESCRIPTORS, word) >= 0 || !word[strspn(word, "0123456789")])
            continue;
        char stem[STEM_BYTES + 1] = {0};
        memcpy(stem, word, sy_utf8_valid_size(word, strnlen(word, STEM_BYTES)));
        add_word(archive, self, type, stem);
        SY_PUSH(&archive->scratch, telling, word);
    }
    if (type == SY_KEY_ORGANIZATION && letters > 2)
        add_word(archive, self, type, acronym);
    return telling;
}

static void describe_person(sayso_archive *archive, const sayso_source *source,
                            sy_description *self) {
    sy_strings role = add_stems(archive, self, SY_KEY_ROLE, source->role);
    if (role.count)
        add_word(archive, self, SY_KEY_WHOLE_ROLE, join_words(archive, role));
    if (add_stems(archive, self, SY_KEY_ORGANIZATION, source->organization).count)
        add_word(archive, self, SY_KEY_WHOLE_ORGANIZATION, source->organization);
    char initials[27] = {0};
    for (size_t letter = 0, count = 0; letter < 26; letter++)
        if (self->name.person.middle >> letter & 1)
            initials[count++] = (char)('a' + letter);
    bool nickname =
        strstr(source->name, "“") || strstr(source->name, "‘") || strchr(source->name, '"');
    if (*initials && !nickname)
        add_word(archive, self, SY_KEY_MIDDLE_INITIALS, initials);
}

static void add_alias(sayso_archive *archive, sy_description *self, const char *alias) {
    sy_strings words = sy_folded_words(archive, alias);
    bool is_person = self->kind == SAYSO_KIND_PERSON;
    if (is_person && words.count > 1 && sy_in_list(SY_LEX_HONORIFICS, words.items[0]) > 0) {
        add_word(archive, self, SY_KEY_TITLE, words.items[0]);
        return;
    }
    /* One word of a person's name is shared with too many others. */
    if ((is_person && words.count < 2) || sy_is_only_described(archive, self->kind, alias))
        return;
    sy_name name = sy_parse_name(archive, self->kind, alias);
    if (name.key && strcmp(name.key, self->name.key) && (!is_person || name.person.count > 1))
        add_once(archive, &self->aliases, name.key);
}

/* "HSB", "H.S.B.", "DoP" */
static bool is_abbreviation(const char *name) {
    return name[0] && !strchr(name, ' ') && has_capital(name + 1);
}

sy_description sy_describe(sayso_archive *archive, const sayso_source *source) {
    sy_description self = {.kind = source->kind};
    if (source->kind > SAYSO_KIND_ORGANIZATION || !source->name ||
        sy_is_only_described(archive, source->kind, source->name))
        return self;
    self.wording = sy_arena_string(&archive->scratch, source->name);
    self.name = sy_parse_name(archive, source->kind, self.wording);
    for (uint32_t i = 0; self.name.key && i < source->alias_count && i < MOST_ALIASES; i++)
        add_alias(archive, &self, source->aliases[i]);
    self.spells_out = self.aliases.count && source->kind == SAYSO_KIND_ORGANIZATION;
    for (uint32_t i = 0; i < source->alias_count; i++)
        self.spells_out &= is_abbreviation(source->aliases[i]);
    if (self.name.key && source->kind == SAYSO_KIND_PERSON) {
        describe_person(archive, source, &self);
        if (self.name.person.count == 1)
            add_alias(archive, &self, source->name); /* for its title */
    }
    return self;
}
