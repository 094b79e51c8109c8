/* Lists who said what in files of any format. Build it against the installed library with
 *
 *     cc speakers.c $(pkg-config --cflags --libs sayso) -o speakers
 *
 * or with the CMakeLists.txt beside it. */
#include <stdio.h>

#include <sayso.h>

static void print_statements(const sayso_result *result) {
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->mode != SAYSO_MODE_SAID || statement->speaker == SAYSO_NONE)
            continue;
        printf("%s %s:", result->sources[statement->speaker].name,
               sayso_stance_name(statement->stance));
        for (uint32_t k = 0; k < statement->content.count; k++) {
            sayso_span span = statement->content.items[k];
            printf(" %.*s", (int)(span.byte_end - span.byte_start),
                   result->article.text + span.byte_start);
        }
        putchar('\n');
    }
}

static sayso_status print_file(sayso_analyzer *analyzer, const char *path, sayso_error *error) {
    sayso_reader *reader = NULL;
    sayso_status status = sayso_reader_open(path, NULL, &reader, error);
    while (!status) {
        const sayso_article *article;
        sayso_result *result;
        status = sayso_reader_next(reader, &article, error);
        if (status || !article)
            break;
        status = sayso_analyze(analyzer, article, &result, error);
        if (status)
            break;
        print_statements(result);
        sayso_result_free(result);
    }
    sayso_reader_free(reader);
    return status;
}

int main(int count, char **arguments) {
    sayso_error error;
    sayso_model *model = NULL;
    sayso_analyzer *analyzer = NULL;
    bool failed = sayso_model_builtin(&model, &error) ||
                  sayso_analyzer_new(model, &analyzer, &error) ||
                  print_file(analyzer, count > 1 ? arguments[1] : "-", &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    return failed;
}
