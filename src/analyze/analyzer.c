/* Runs an article through the stages. */
#include "analyze/stages.h"
#include "analyze/statements.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/limit.h"
#include "base/utf8.h"
#include "syntax/parse.h"

struct sayso_analyzer {
    sy_arena arena;
    const sayso_model *model;
    sy_tagger *tagger;
};

sayso_status sayso_analyzer_new(const sayso_model *model, sayso_analyzer **analyzer,
                                sayso_error *error) {
    *analyzer = NULL;
    if (!model)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "an analyzer needs a model");
    sy_arena arena = {0};
    sayso_analyzer *made = SY_NEW(&arena, sayso_analyzer, 1);
    sy_tagger *tagger = sy_tagger_new(&arena, model);
    if (!made || !tagger) {
        sy_arena_free(&arena);
        return sy_out_of_memory(error);
    }
    *made = (sayso_analyzer){arena, model, tagger};
    *analyzer = made;
    return SAYSO_OK;
}

void sayso_analyzer_free(sayso_analyzer *analyzer) {
    if (!analyzer)
        return;
    sy_arena arena = analyzer->arena;
    sy_arena_free(&arena);
}

static sayso_status check_article(const sayso_article *article, sayso_error *error) {
    if (!article || (!article->text && article->text_size))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the article has no text");
    if (article->text_size > SY_MAX_ARTICLE_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "the text is longer than the limit of %d MiB",
                       SY_MAX_ARTICLE_BYTES >> 20);
    size_t valid = sy_utf8_valid_size(article->text, article->text_size);
    if (valid < article->text_size)
        return sy_fail(error, SAYSO_ERROR_INPUT, "the text is not valid UTF-8 at byte %zu", valid);
    sy_day day;
    if (article->date && !sy_day_parse(article->date, &day))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the date \"%.40s\" is not a real YYYY-MM-DD",
                       article->date);
    return SAYSO_OK;
}

static void run_stages(sayso_analyzer *analyzer, sy_document *document) {
    void (*const stages[])(sy_document *) = {
        sy_find_turns,          sy_find_entities,         sy_add_refusals,
        sy_complete_statements, sy_add_relayed_responses, sy_add_reports,
        sy_judge_modes,         sy_resolve_speakers,      sy_rate_credits,
        sy_classify_sources,    sy_judge_statements,      sy_resolve_dates};
    sy_find_statements(analyzer->tagger, document);
    if (!document->arena.failed)
        sy_parse(&analyzer->tagger->parser, document->word_rows, document->states, &document->tree);
    for (size_t i = 0; i < SY_COUNT(stages) && !document->arena.failed; i++)
        stages[i](document);
}

sayso_status sayso_analyze(sayso_analyzer *analyzer, const sayso_article *article,
                           sayso_result **result, sayso_error *error) {
    *result = NULL;
    sayso_status status = check_article(article, error);
    if (status)
        return status;
    sy_document *document = sy_document_new(article);
    if (!document)
        return sy_out_of_memory(error);
    document->result.model = sy_arena_string(&document->arena, analyzer->model->hash);
    document->result.release = SAYSO_VERSION;
    if (sy_text_parse(&document->arena, document->result.article.text, (uint32_t)article->text_size,
                      &document->text))
        document->result.english = sy_looks_english(document);
    if (document->result.english && !document->arena.failed)
        run_stages(analyzer, document);
    if (!document->arena.failed)
        sy_document_publish(document);
    if (document->arena.failed) {
        sayso_result_free(&document->result);
        return sy_out_of_memory(error);
    }
    *result = &document->result;
    return SAYSO_OK;
}
