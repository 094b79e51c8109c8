/* Prints what the network makes of standard input, to the last bit, on the kernel named. It needs
 * no library but C's own, so that it can be built for another processor. */
#include <inttypes.h>
#include <stdio.h>

#include "analyze/statements.h"
#include "syntax/parse.h"

static char bytes[1 << 16];

int main(int count, char **arguments) {
    sayso_model *model;
    if (count != 2 || sayso_model_builtin(&model, NULL) ||
        sayso_model_use_kernel(model, arguments[1], NULL))
        return 2;
    sayso_article article = {.text = bytes, .text_size = fread(bytes, 1, sizeof bytes, stdin)};
    sy_document *document = sy_document_new(&article);
    sy_tagger *tagger = document ? sy_tagger_new(&document->arena, model) : NULL;
    if (!tagger ||
        !sy_text_parse(&document->arena, bytes, (uint32_t)article.text_size, &document->text))
        return 2;
    sy_find_statements(tagger, document);
    printf("states %016" PRIx64 "\n", sy_hash_bytes(0, document->states.values,
                                                    (size_t)document->states.count * model->width));
    sy_parse(&tagger->parser, document->word_rows, document->states, &document->tree);
    printf("arcs %016" PRIx64 " %016" PRIx64 "\n",
           sy_hash_bytes(0, tagger->parser.chart->scores, sizeof tagger->parser.chart->scores),
           sy_hash_bytes(0, document->tree.nodes, document->tree.count * sizeof(sy_node)));
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        printf("%s | %s | %a\n",
               sy_range_string(&document->arena, &document->text, statement->source),
               sy_range_string(&document->arena, &document->text, sy_statement_extent(statement)),
               (double)statement->confidence);
    }
    sayso_result_free(&document->result);
    sayso_model_free(model);
    return 0;
}
