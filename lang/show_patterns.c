/* show-patterns TEXT [FILE]: prints how a text is parsed, and every pattern that matches in it.
 * With FILE, only the patterns whose path holds those letters. */
#include <stdio.h>
#include <string.h>

#include "analyze/document.h"
#include "match/machine.h"

static void print_range(const sy_text *text, const char *before, sy_range range,
                        const char *after) {
    sayso_span span = sy_range_span(text, range);
    printf("%s%.*s%s", before, (int)(span.byte_end - span.byte_start),
           text->bytes + span.byte_start, after);
}

static void print_token(const sy_tree *tree, uint32_t at) {
#define FIRST(name) #name,
#define SECOND(constant, name) name,
    static const char *const classes[] = {SY_EACH_TOKEN_CLASS(FIRST)}, *const relations[] = {
                                                                           SY_EACH_RELATION(
                                                                               SECOND)};
    print_range(tree->text, "", (sy_range){at, at + 1}, "\t");
    uint32_t head = sy_head(tree, at);
    if (head != SY_NO_TOKEN) {
        printf("%s-of", relations[tree->nodes[at].relation]);
        print_range(tree->text, "(", (sy_range){head, head + 1}, ") ");
    }
    for (int i = SY_CLASS_ANY + 1; i < SY_TOKEN_CLASSES; i++)
        if (i != SY_CLASS_WORD && sy_in_class(tree, at, i))
            printf("%s ", classes[i]);
    putchar('\n');
}

static void print_matches(const sy_tree *tree, const sy_pattern_file *file, uint32_t at) {
    sy_hit hit;
    for (uint32_t i = 0; file->rules[i].name; i++) {
        if (!sy_match_rules(tree, file, (uint64_t)1 << i, at, &hit))
            continue;
        printf("    lang/en/%s:%d: %s", file->path, hit.line, file->rules[i].name);
        print_range(tree->text, " \"", hit.range, "\"");
        for (int capture = 0; file->captures[capture]; capture++)
            if (sy_captured(&hit, capture) != SY_NO_TOKEN) {
                printf(" [%s", file->captures[capture]);
                print_range(tree->text, ": ", hit.captures[capture], "]");
            }
        putchar('\n');
    }
}

int main(int count, char **arguments) {
    if (count < 2 || count > 3) {
        fputs("usage: show-patterns TEXT [FILE]\n", stderr);
        return 2;
    }
    sayso_model *model = NULL;
    sayso_analyzer *analyzer = NULL;
    sayso_result *result = NULL;
    sayso_error error;
    sayso_article article = {.text = arguments[1], .text_size = strlen(arguments[1])};
    bool failed = sayso_model_builtin(&model, &error) ||
                  sayso_analyzer_new(model, &analyzer, &error) ||
                  sayso_analyze(analyzer, &article, &result, &error);
    if (failed)
        fprintf(stderr, "show-patterns: %s\n", error.message);
    for (uint32_t at = 0; !failed && at < sy_document_of(result)->tree.count; at++) {
        print_token(&sy_document_of(result)->tree, at);
        for (const sy_pattern_file *file = sy_pattern_files; file->path; file++)
            if (count == 2 || strstr(file->path, arguments[2]))
                print_matches(&sy_document_of(result)->tree, file, at);
    }
    sayso_result_free(result);
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    return failed;
}
