/* Choosing a writer, and the positions that all of them give. */
#include "write/write.h"

#include "base/arena.h"
#include "base/hand_over.h"

enum { DEFAULT_WIDTH = 80 };

sayso_span sy_statement_span(const sayso_statement *statement) {
    const sayso_spans parts[] = {statement->source, statement->cue, statement->content};
    sayso_span whole = {UINT32_MAX, 0};
    for (size_t i = 0; i < SY_COUNT(parts); i++) {
        if (!parts[i].count)
            continue;
        whole.byte_start = SY_MIN(whole.byte_start, parts[i].items[0].byte_start);
        whole.byte_end = SY_MAX(whole.byte_end, parts[i].items[parts[i].count - 1].byte_end);
    }
    whole.byte_start = SY_MIN(whole.byte_start, whole.byte_end);
    return whole;
}

uint32_t sy_statement_paragraph(const sayso_result *result, const sayso_statement *statement) {
    sayso_span first =
        statement->content.count ? statement->content.items[0] : sy_statement_span(statement);
    return sy_span_index(result->paragraphs, first.byte_start) + 1;
}

const char *sayso_write_header(const sayso_write_options *options) {
    return options && options->format == SAYSO_WRITE_CSV ? sy_csv_header(options) : "";
}

sayso_status sayso_write(const sayso_result *result, const sayso_write_options *options,
                         char **bytes, size_t *size, sayso_error *error) {
    static const sayso_write_options defaults = {0};
    options = options ? options : &defaults;
    *bytes = NULL;
    *size = 0;
    sy_page page = {.width = options->width ? options->width : DEFAULT_WIDTH,
                    .color = options->color};
    if (options->format == SAYSO_WRITE_JSON)
        sy_write_json(&page.out, result, options);
    else if (options->format == SAYSO_WRITE_CSV)
        sy_write_csv(&page.out, result, options);
    else if (options->without_text)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "only JSON and CSV can leave the text out");
    else if (options->format == SAYSO_WRITE_TEXT)
        sy_write_sheet(&page, result, options);
    else if (options->format == SAYSO_WRITE_CONLLU)
        sy_write_conllu(&page.out, result);
    else
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "there is no such format");
    sayso_status status = sy_buffer_hand_over(&page.out, bytes, size, error);
    sy_page_free(&page);
    return status;
}
