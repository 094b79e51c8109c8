#include "archive/answer.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    sy_arena arena;
    sy_json_writer *writer;
    char *json;
    alignas(max_align_t) unsigned char answer[];
} holder;

static holder *holder_of(const void *answer) {
    return (holder *)((const unsigned char *)answer - offsetof(holder, answer));
}

void *sy_answer_new(size_t size, sy_json_writer *writer) {
    holder *self = calloc(1, sizeof *self + size);
    if (!self)
        return NULL;
    self->writer = writer;
    return self->answer;
}

sy_arena *sy_answer_arena(void *answer) { return &holder_of(answer)->arena; }

sayso_status sy_answer_end(sayso_archive *archive, void *answer, void *result_address,
                           sayso_error *error) {
    if (!answer || sy_answer_arena(answer)->failed)
        sy_stop_out_of_memory(archive);
    sayso_status status = sy_end(archive, error);
    if (status || !result_address) {
        sayso_answer_free(answer);
        answer = NULL;
    }
    if (result_address)
        memcpy(result_address, (const void *)&answer, sizeof answer);
    return status;
}

void sayso_answer_free(const void *answer) {
    if (!answer)
        return;
    holder *self = holder_of(answer);
    sy_arena_free(&self->arena);
    free(self->json);
    free(self);
}

const char *sayso_answer_json(const void *answer) {
    holder *self = holder_of(answer);
    if (!self->json) {
        sy_buffer out = {0};
        self->writer(&out, answer);
        if (out.failed)
            sy_buffer_free(&out);
        else
            self->json = out.data;
    }
    return self->json;
}

sayso_status sy_ask(sayso_archive *archive, const sy_question *question, const sayso_query *query,
                    void *result_address, sayso_error *error) {
    void *answer = sy_answer_new(question->size, question->writer);
    sy_query checked = sy_check_query(archive, query, question->default_limit);
    sy_begin_read(archive);
    if (answer)
        question->fill(archive, &checked, answer);
    return sy_answer_end(archive, answer, result_address, error);
}
