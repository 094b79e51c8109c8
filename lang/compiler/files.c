/* Reads the sources and writes the generated files. */
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "compiler.h"
#include "text/steps.h"

void fail(const source *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: error: ", file->path, file->line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(1);
}

static char *format_list(compiler *c, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *string = SY_NEW(&c->arena, char, size);
    if (!string)
        fail(&(source){"lang"}, "out of memory");
    vsnprintf(string, size, format, arguments);
    return string;
}

char *format_string(compiler *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = format_list(c, format, arguments);
    va_end(arguments);
    return string;
}

static char *read_file(compiler *c, const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    long size = fseek(stream, 0, SEEK_END) ? -1 : ftell(stream);
    char *bytes = size < 0 ? NULL : SY_NEW(&c->arena, char, (size_t)size + 1);
    if (bytes && (fseek(stream, 0, SEEK_SET) || fread(bytes, 1, size, stream) != (size_t)size))
        bytes = NULL;
    fclose(stream);
    return bytes;
}

source open_source(compiler *c, const char *path) {
    source file = {.path = path, .rest = read_file(c, path)};
    char *folder = format_string(c, "//%s", path), *name = strrchr(folder, '/');
    *name++ = '\0';
    name[strcspn(name, ".")] = '\0';
    file.name = name;
    file.folder = strrchr(folder, '/') + 1;
    if (!file.rest)
        fail(&file, "cannot read the file");
    return file;
}

char *next_line(source *file) {
    while (*file->rest) {
        char *line = file->rest, *end = line + strcspn(line, "\n");
        file->rest = end + (*end != '\0');
        file->line++;
        while (end > line && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        if (*line && line[strspn(line, " ")] != '#')
            return line;
    }
    return NULL;
}

char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, " "), *end = word + strcspn(word, " ");
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word ? word : NULL;
}

void check_name(const source *file, const char *name) {
    if (!name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz-")])
        fail(file, "expected a name of small letters and hyphens");
}

int find_string(const strings *list, const char *string) {
    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return (int)i;
    return -1;
}

sy_text tokenize(compiler *c, const char *words) {
    sy_text text = {.bytes = words, .size = (uint32_t)strlen(words)};
    sy_find_tokens(&c->arena, &text);
    /* In a text, "Rs." and "Ill." keep their full stop by their capital or by what follows. */
    sy_token *last = text.tokens.count > 1 ? &text.tokens.items[text.tokens.count - 2] : NULL;
    if (last && last->kind == SY_TOKEN_WORD && strcmp(words + last->byte_end, ".") == 0) {
        last->word = sy_word(words + last->byte_start, text.size - last->byte_start);
        text.tokens.count--;
    }
    return text;
}

void emit(compiler *c, const char *name, const char *format, ...) {
    uint32_t at = 0;
    while (at < c->outputs.count && strcmp(c->outputs.items[at].name, name) != 0)
        at++;
    if (at == c->outputs.count && !SY_PUSH(&c->arena, c->outputs, (output){name}))
        return;
    va_list arguments;
    va_start(arguments, format);
    for (const char *byte = format_list(c, format, arguments); *byte; byte++)
        SY_PUSH(&c->arena, c->outputs.items[at].bytes, *byte);
    va_end(arguments);
}

const char *constant(compiler *c, const char *prefix, const char *name, const char *part) {
    char *string = format_string(c, "%s_%s%s%s", prefix, name, part ? "_" : "", part ? part : "");
    for (char *at = string; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper(*at));
    return string;
}

const char *header_of(compiler *c, const source *file) {
    return format_string(c, "%s.h", file->folder);
}

void write_outputs(compiler *c, const char *folder) {
    for (uint32_t i = 0; i < c->outputs.count; i++) {
        const output *out = &c->outputs.items[i];
        source file = {format_string(c, "%s/%s", folder, out->name)};
        const char *old = read_file(c, file.path);
        const char *text = format_string(c, "/* Generated from lang/. */\n%s%.*s",
                                         strstr(out->name, ".h") ? "#pragma once\n" : "",
                                         (int)out->bytes.count, out->bytes.items);
        if (c->arena.failed)
            fail(&file, "out of memory");
        if (old && strcmp(old, text) == 0)
            continue;
        FILE *stream = fopen(file.path, "w");
        if (!stream || fputs(text, stream) < 0 || fclose(stream))
            fail(&file, "cannot write the file");
    }
}
