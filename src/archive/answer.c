/* The life of an answer, and tallies of names. */
#include "archive/answer.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "archive/words.h"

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

void *sy_answer_end(sayso_archive *archive, void *answer, sayso_status *status,
                    sayso_error *error) {
    if (!answer || sy_answer_arena(answer)->failed)
        sy_stop_out_of_memory(archive);
    *status = sy_end(archive, error);
    if (!*status)
        return answer;
    sayso_answer_free(answer);
    return NULL;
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

void *sy_ask(sayso_archive *archive, const sy_question *question, const sayso_query *query,
             sayso_status *status, sayso_error *error) {
    void *answer = sy_answer_new(question->size, question->writer);
    sy_query checked = sy_check_query(archive, query, question->default_limit);
    sy_begin_read(archive);
    if (answer)
        question->fill(archive, &checked, answer);
    return sy_answer_end(archive, answer, status, error);
}

int32_t sy_tally_add(sy_arena *arena, sy_tally *tally, const char *name, int64_t count) {
    uint64_t hash = sy_fold_hash(name);
    if (!hash)
        return SAYSO_NONE;
    int32_t index = sy_map_get(&tally->index, hash, SAYSO_NONE);
    if (index == SAYSO_NONE) {
        sayso_tally item = {.name = sy_arena_string(arena, name)};
        index = (int32_t)tally->items.count;
        if (!item.name || !SY_PUSH(arena, tally->items, item))
            return SAYSO_NONE;
        sy_map_put(arena, &tally->index, hash, index);
    }
    if (tally->items.items)
        tally->items.items[index].count += count;
    return index;
}

static int by_count(const void *left, const void *right) {
    const sayso_tally *a = left, *b = right;
    return a->count != b->count ? SY_COMPARE(b->count, a->count) : strcmp(a->name, b->name);
}

sayso_tallies sy_tally_end(sy_tally *tally) {
    SY_SORT(tally->items, by_count);
    return (sayso_tallies){tally->items.items, tally->items.count};
}

sayso_tallies sy_tally_rows(sayso_archive *archive, sy_arena *arena, sqlite3_stmt *rows) {
    sy_tally tally = {0};
    while (sy_next(archive, rows))
        sy_tally_add(arena, &tally, sy_column_text(rows, 0), sy_column(rows, 1));
    return sy_tally_end(&tally);
}
