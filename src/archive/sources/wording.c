#include "archive/sources/wording.h"

#include <string.h>

#include "archive/sources/names.h"
#include "archive/words.h"

enum { SHORTEST_KICKER = 6 }; /* letters; "CHEN Yi" is a name */

const char *sy_searchable_text(const sayso_article *article) {
    enum { MOST_BYTES = 64 * 1024 };
    return article->text_size > MOST_BYTES ? "" : article->text;
}

static bool is_listed(sayso_archive *archive, sy_lexicon_name list, const char *word, size_t size) {
    return sy_in_list(list, sy_arena_text(&archive->scratch, word, size)) >= 0;
}

static uint32_t mentions_ending_in(const sayso_source *source, const char *text, const char *words,
                                   size_t size) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->mentions.count; i++) {
        sayso_span mention = source->mentions.items[i];
        count += mention.byte_end - mention.byte_start >= size &&
                 !memcmp(text + mention.byte_end - size, words, size);
    }
    return count;
}

/* "Ana Ruiz Resigns" is Ana Ruiz, if the story calls her so and takes "Ruiz" for her surname. */
static const char *without_tail(sayso_archive *archive, const sayso_source *source,
                                const char *text) {
    const char *name = source->name, *last = strrchr(name, ' ');
    for (const char *word = strchr(name, ' '); word != last; word = strchr(word + 1, ' ')) {
        size_t size = strcspn(word + 1, " "), kept = (size_t)(word + 1 - name) + size;
        uint32_t in_full = mentions_ending_in(source, text, name, kept);
        uint32_t as_surname = mentions_ending_in(source, text, word + 1, size);
        bool only_given = /* "Mary Ann" */
            as_surname == in_full && is_listed(archive, SY_LEX_GIVEN_NAMES, word + 1, size);
        if (!in_full || only_given ||
            as_surname <= mentions_ending_in(source, text, last + 1, strlen(last + 1)))
            continue;
        const char *shorter = sy_arena_text(&archive->scratch, name, kept);
        sy_person_name person = sy_parse_person(archive, shorter);
        if (person.count > 1 && person.generation == sy_parse_person(archive, name).generation)
            return shorter;
    }
    return name;
}

/* "Maria Ana Ruiz" is Ana Ruiz, if the story calls her so as often. */
static const char *without_first_word(sayso_archive *archive, const sayso_source *source,
                                      const char *text) {
    const char *name = source->name, *rest = name + strcspn(name, " ");
    rest += *rest != '\0';
    bool unused = strchr(rest, ' ') &&
                  is_listed(archive, SY_LEX_GIVEN_NAMES, rest, strcspn(rest, " ")) &&
                  mentions_ending_in(source, text, rest, strlen(rest)) >=
                      2 * SY_MAX(mentions_ending_in(source, text, name, strlen(name)), 1U);
    return unused && sy_parse_person(archive, rest).count > 1 ? rest : name;
}

/* "Sens.", "Justices" */
static bool is_plural_title(sayso_archive *archive, const char *word, size_t size) {
    size -= size && word[size - 1] == '.';
    return size > 1 && word[size - 1] == 's' &&
           is_listed(archive, SY_LEX_PERSON_NOUNS, word, size - 1);
}

static bool is_kicker(sayso_archive *archive, const char *word, size_t size) {
    return size > 2 && strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == size &&
           strpbrk(word, "abcdefghijklmnopqrstuvwxyz") &&
           (size >= SHORTEST_KICKER || is_listed(archive, SY_LEX_PAGE_LABELS, word, size));
}

/* Whether the text has the end of a name, from `rest` on, without the words before it. */
static bool stands_apart(const char *text, const char *name, const char *rest) {
    size_t head = (size_t)(rest - name);
    for (const char *at = strstr(text, rest); at; at = strstr(at + 1, rest))
        if ((size_t)(at - text) < head || memcmp(at - head, name, head))
            return true;
    return false;
}

/* "Sens. Ana Ruiz", "BREAKING Ruiz", "Photo Town Council Ruiz" */
static const char *without_head(sayso_archive *archive, const char *name, const char *text) {
    const char *rest = name;
    for (const char *word = name, *end; (end = strchr(word, ' ')); word = end + 1) {
        size_t size = (size_t)(end - word);
        if (is_listed(archive, SY_LEX_GIVEN_NAMES, word, size) || (end[1] >= 'a' && end[1] <= 'z'))
            break;
        bool foreign = is_kicker(archive, word, size) ||
                       (word > name && is_listed(archive, SY_LEX_ORGANIZATION_NOUNS, word, size));
        if (is_plural_title(archive, word, size) || (foreign && stands_apart(text, name, end + 1)))
            rest = end + 1;
    }
    return rest;
}

static bool is_in_title(char byte) {
    return byte == '.' || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

/* "Mr. Vale", where such a title opens a mention or stands before one. The analysis gives names
 * without titles, but a title tells whose a bare surname cannot be. */
static const char *titled_name(sayso_archive *archive, const sayso_source *source,
                               const char *text) {
    enum { TITLE_BYTES = 12 };
    for (uint32_t i = 0; i < source->mentions.count; i++) {
        sayso_span mention = source->mentions.items[i];
        uint32_t start = mention.byte_start - (mention.byte_start > 0);
        while (start && mention.byte_start - start < TITLE_BYTES && is_in_title(text[start - 1]))
            start--;
        const uint32_t starts[] = {mention.byte_start, start};
        for (size_t k = 0; k < SY_COUNT(starts); k++) {
            const char *word = text + starts[k];
            size_t size = 0;
            while (word[size] != '.' && is_in_title(word[size]) && size < TITLE_BYTES)
                size++;
            if (*word < 'a' && starts[k] + size < mention.byte_end &&
                sy_in_list(SY_LEX_HONORIFICS, sy_arena_text(&archive->scratch, word, size)) > 0) {
                sy_buffer name = {0};
                sy_buffer_format(&name, "%.*s %s", (int)size, word, source->name);
                return sy_keep_buffer(&archive->scratch, &name);
            }
        }
    }
    return NULL;
}

static void put_alias_first(sayso_archive *archive, sayso_source *source, const char *alias) {
    const char **aliases =
        alias ? SY_NEW(&archive->scratch, const char *, source->alias_count + 1) : NULL;
    if (!aliases)
        return;
    aliases[0] = alias;
    for (uint32_t i = 0; i < source->alias_count; i++)
        aliases[i + 1] = source->aliases[i];
    source->aliases = aliases;
    source->alias_count++;
}

sayso_source sy_filed_source(sayso_archive *archive, sayso_source source,
                             const sayso_article *article) {
    const char *whole = source.name, *text = article->text;
    if (source.kind != SAYSO_KIND_PERSON || !whole || strlen(whole) > SY_MOST_NAME_BYTES)
        return source;
    if (!sy_is_only_described(archive, source.kind, whole)) {
        source.name = without_head(archive, whole, sy_searchable_text(article));
        source.name = without_first_word(archive, &source, text);
        source.name = without_tail(archive, &source, text);
    }
    put_alias_first(archive, &source, source.name != whole ? whole : NULL);
    put_alias_first(archive, &source, titled_name(archive, &source, text));
    return source;
}
