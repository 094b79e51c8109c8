#include "pipeline/pipeline.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"

sayso_status sy_pipeline_start(sy_pipeline *pipeline, const sayso_model *model, uint32_t jobs,
                               sayso_error *error) {
    return sayso_pool_new(model, jobs, &pipeline->pool, error);
}

void sy_pipeline_skip(sy_pipeline *pipeline, const sayso_error *error) {
    sy_pipeline_counts *counts = &pipeline->counts;
    counts->skipped++;
    if (error->status == SAYSO_ERROR_LIMIT || error->status == SAYSO_ERROR_MEMORY)
        counts->too_large++;
    else if (error->status == SAYSO_ERROR_INPUT)
        counts->damaged++;
    else
        counts->unreadable++;
    if (!pipeline->skip(pipeline->context, error))
        pipeline->stopped = true;
}

static void skip_article(sy_pipeline *pipeline, const char *place, const sayso_error *cause) {
    sayso_error error;
    sy_error_set(&error, cause->status, "%s: %s", place ? place : "an article", cause->message);
    pipeline->counts.read--;
    sy_pipeline_skip(pipeline, &error);
}

/* Each article's tag is its place, in case its analysis fails. */
static void take_next(sy_pipeline *pipeline) {
    sayso_result *result;
    sayso_error error;
    void *place = NULL;
    sayso_status status = sayso_pool_next(pipeline->pool, &result, &place, &error);
    if (pipeline->stopped) {
        sayso_result_free(result);
    } else if (status) {
        skip_article(pipeline, place, &error);
    } else {
        pipeline->counts.taken++;
        pipeline->counts.not_english += !result->english;
        if (!pipeline->take(pipeline->context, result))
            pipeline->stopped = true;
    }
    free(place);
}

void sy_pipeline_offer(sy_pipeline *pipeline, const sayso_article *article) {
    pipeline->counts.read++;
    if (pipeline->stopped || (pipeline->wanted && !pipeline->wanted(pipeline->context, article))) {
        pipeline->counts.passed++;
        return;
    }
    sy_buffer place = {0};
    if (article->file)
        sy_buffer_format(&place, "%s:%" PRIu64, article->file, SY_MAX(article->line, 1));
    else if (article->id)
        sy_buffer_add_string(&place, article->id);
    sayso_error error;
    if (sayso_pool_submit(pipeline->pool, article, place.data, &error)) {
        skip_article(pipeline, place.data, &error);
        sy_buffer_free(&place);
    }
    while (!pipeline->stopped && sayso_pool_full(pipeline->pool))
        take_next(pipeline);
}

void sy_pipeline_read(sy_pipeline *pipeline, sayso_reader *reader) {
    const sayso_read_counts *counts = sayso_reader_counts(reader);
    while (!pipeline->stopped) {
        const sayso_article *article;
        sayso_error error;
        if (sayso_reader_next(reader, &article, &error))
            sy_pipeline_skip(pipeline, &error);
        else if (article)
            sy_pipeline_offer(pipeline, article);
        else
            break;
        if (pipeline->between && !pipeline->between(pipeline->context, counts))
            pipeline->stopped = true;
    }
    pipeline->counts.left_out += counts->left_out;
    pipeline->counts.skipped += counts->left_out;
}

bool sy_pipeline_poll(sy_pipeline *pipeline, uint32_t milliseconds) {
    if (pipeline->stopped || !sayso_pool_pending(pipeline->pool))
        return false;
    if (sayso_pool_wait(pipeline->pool, milliseconds))
        take_next(pipeline);
    return true;
}

void sy_pipeline_drain(sy_pipeline *pipeline) {
    while (sayso_pool_pending(pipeline->pool))
        take_next(pipeline);
}

bool sy_pipeline_finish(sy_pipeline *pipeline) {
    sy_pipeline_drain(pipeline);
    sayso_pool_free(pipeline->pool);
    pipeline->pool = NULL;
    return !pipeline->stopped;
}
