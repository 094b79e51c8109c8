/* Reading the record that json.c writes back into a result. */
#include <jansson.h>
#include <string.h>

#include "analyze/document.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/limit.h"
#include "base/utf8.h"

/* Reading goes on after a fault, with harmless values, so that one check at the end is enough. */
typedef struct {
    sy_arena *scratch, *arena;
    const uint32_t *bytes; /* each code point's offset, and the text's size */
    uint32_t length;       /* in code points */
    const char *wrong_key; /* the first that was not as it should be */
} loader;

static void reject(loader *self, const char *key) {
    if (!self->wrong_key)
        self->wrong_key = key;
}

/* A missing key and null both give NULL. */
static const json_t *get(loader *self, const json_t *object, const char *key, json_type type) {
    const json_t *value = json_object_get(object, key);
    if (value && json_typeof(value) == type)
        return value;
    if (value && !json_is_null(value))
        reject(self, key);
    return NULL;
}

static const char *get_string(loader *self, const json_t *object, const char *key) {
    return sy_arena_string(self->arena, json_string_value(get(self, object, key, JSON_STRING)));
}

static const char *const *get_strings(loader *self, const json_t *object, const char *key,
                                      uint32_t *count) {
    const json_t *list = get(self, object, key, JSON_ARRAY);
    const char **items = SY_NEW(self->arena, const char *, json_array_size(list));
    *count = 0;
    for (size_t i = 0; items && i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        if (item)
            items[(*count)++] = sy_arena_string(self->arena, item);
        else
            reject(self, key);
    }
    return items;
}

typedef enum { KIND, FORM, MODE, STANCE, SECTOR, ANONYMITY } label;

static const char *label_name(label which, int value) {
    switch (which) {
    case KIND:
        return sayso_kind_name((sayso_kind)value);
    case FORM:
        return sayso_form_name((sayso_form)value);
    case MODE:
        return sayso_mode_name((sayso_mode)value);
    case STANCE:
        return sayso_stance_name((sayso_stance)value);
    case SECTOR:
        return sayso_sector_name((sayso_sector)value);
    default:
        return sayso_anonymity_name((sayso_anonymity)value);
    }
}

/* A label whose value 0 has no name may be null or missing. */
static int get_label(loader *self, const json_t *object, const char *key, label which) {
    const char *name = json_string_value(get(self, object, key, JSON_STRING));
    bool optional = !label_name(which, 0);
    for (int value = optional; name && label_name(which, value); value++)
        if (!strcmp(name, label_name(which, value)))
            return value;
    if (name || !optional)
        reject(self, key);
    return 0;
}

static int32_t to_index(loader *self, const json_t *value, const char *key, size_t count) {
    json_int_t index = json_integer_value(value);
    if (json_is_integer(value) && index >= 0 && (size_t)index < count)
        return (int32_t)index;
    reject(self, key);
    return SAYSO_NONE;
}

static int32_t get_index(loader *self, const json_t *object, const char *key, size_t count) {
    const json_t *value = get(self, object, key, JSON_INTEGER);
    return value ? to_index(self, value, key, count) : SAYSO_NONE;
}

static const int32_t *get_indices(loader *self, const json_t *object, const char *key, size_t bound,
                                  uint32_t *count) {
    const json_t *list = get(self, object, key, JSON_ARRAY);
    int32_t *items = SY_NEW(self->arena, int32_t, json_array_size(list));
    for (*count = 0; items && *count < json_array_size(list); ++*count)
        items[*count] = to_index(self, json_array_get(list, *count), key, bound);
    return items;
}

static sayso_span to_span(loader *self, const json_t *pair, const char *key, uint32_t least_byte) {
    const json_t *first = json_array_get(pair, 0), *second = json_array_get(pair, 1);
    json_int_t start = json_integer_value(first), end = json_integer_value(second);
    if (json_array_size(pair) == 2 && json_is_integer(first) && json_is_integer(second) &&
        start >= 0 && start <= end && end <= self->length && self->bytes[start] >= least_byte)
        return (sayso_span){self->bytes[start], self->bytes[end]};
    reject(self, key);
    return (sayso_span){0};
}

static sayso_spans get_spans(loader *self, const json_t *object, const char *key) {
    const json_t *list = get(self, object, key, JSON_ARRAY);
    uint32_t count = (uint32_t)json_array_size(list);
    sayso_span *items = SY_NEW(self->arena, sayso_span, count);
    for (uint32_t i = 0; items && i < count; i++)
        items[i] = to_span(self, json_array_get(list, i), key, i ? items[i - 1].byte_start : 0);
    return (sayso_spans){items, items ? count : 0};
}

static void load_sources(loader *self, const json_t *list, sayso_result *result) {
    sayso_source *sources = SY_NEW(self->arena, sayso_source, json_array_size(list));
    result->sources = sources;
    for (size_t i = 0; sources && i < json_array_size(list); i++) {
        const json_t *from = json_array_get(list, i);
        sayso_source *to = &sources[result->source_count++];
        to->name = get_string(self, from, "name");
        if (!to->name)
            reject(self, "name");
        to->kind = (sayso_kind)get_label(self, from, "kind", KIND);
        to->aliases = get_strings(self, from, "aliases", &to->alias_count);
        to->role = get_string(self, from, "role");
        to->organization = get_string(self, from, "organization");
        to->anonymity_reason = get_string(self, from, "anonymity_reason");
        to->mentions = get_spans(self, from, "mentions");
        to->sector = (sayso_sector)get_label(self, from, "sector", SECTOR);
        to->anonymity = (sayso_anonymity)get_label(self, from, "anonymity", ANONYMITY);
    }
}

static void load_statements(loader *self, const json_t *list, sayso_result *result) {
    sayso_statement *statements = SY_NEW(self->arena, sayso_statement, json_array_size(list));
    result->statements = statements;
    for (size_t i = 0; statements && i < json_array_size(list); i++) {
        const json_t *from = json_array_get(list, i);
        sayso_statement *to = &statements[result->statement_count++];
        to->source = get_spans(self, from, "source");
        to->cue = get_spans(self, from, "cue");
        to->content = get_spans(self, from, "content");
        if (!to->source.count && !to->cue.count && !to->content.count)
            reject(self, "content");
        to->speaker = get_index(self, from, "speaker", result->source_count);
        to->via = get_index(self, from, "via", result->source_count);
        to->within = get_index(self, from, "within", i);
        to->co_speakers =
            get_indices(self, from, "co_speakers", result->source_count, &to->co_speaker_count);
        to->form = (sayso_form)get_label(self, from, "form", FORM);
        to->mode = (sayso_mode)get_label(self, from, "mode", MODE);
        to->stance = (sayso_stance)get_label(self, from, "stance", STANCE);
        const json_t *confidence = json_object_get(from, "confidence");
        double value = json_number_value(confidence);
        if (json_is_number(confidence) && value >= 0 && value <= 1)
            to->confidence = (float)value;
        else
            reject(self, "confidence");
    }
}

static void load_dates(loader *self, const json_t *list, sayso_result *result) {
    sayso_date *dates = SY_NEW(self->arena, sayso_date, json_array_size(list));
    result->dates = dates;
    for (size_t i = 0; dates && i < json_array_size(list); i++) {
        const json_t *from = json_array_get(list, i);
        sayso_date *to = &dates[result->date_count++];
        to->span = to_span(self, json_object_get(from, "span"), "span",
                           i ? dates[i - 1].span.byte_start : 0);
        const char *value = json_string_value(json_object_get(from, "value"));
        if (value && strlen(value) < sizeof to->value)
            memcpy(to->value, value, strlen(value) + 1);
        else
            reject(self, "value");
    }
}

static void load_analysis(loader *self, const json_t *record, sayso_result *result) {
    const sayso_article *article = &result->article;
    self->length = sayso_result_code_point(result, UINT32_MAX);
    uint32_t *bytes = SY_NEW(self->scratch, uint32_t, self->length + 1);
    if (!bytes)
        return;
    for (uint32_t at = 0, count = 0; at <= article->text_size; at++)
        if (!sy_utf8_continues(article->text[at]))
            bytes[count++] = at;
    self->bytes = bytes;
    result->model = get_string(self, record, "model");
    if (!result->model)
        reject(self, "model");
    const char *release = get_string(self, record, "release");
    result->release = release ? release : "0.1.0"; /* the only one that did not say */
    result->english = !json_is_false(json_object_get(record, "english"));
    result->paragraphs = get_spans(self, record, "paragraphs");
    result->sentences = get_spans(self, record, "sentences");
    load_sources(self, get(self, record, "sources", JSON_ARRAY), result);
    load_statements(self, get(self, record, "statements", JSON_ARRAY), result);
    load_dates(self, get(self, record, "dates", JSON_ARRAY), result);
}

static void load_extra(loader *self, const json_t *record, sayso_article *article) {
    json_t *object = (json_t *)get(self, record, "extra", JSON_OBJECT), *value;
    sayso_extra *extra = SY_NEW(self->arena, sayso_extra, json_object_size(object));
    article->extra = extra;
    const char *name;
    json_object_foreach(object, name, value) {
        if (!json_is_string(value) && !json_is_null(value))
            reject(self, "extra");
        if (extra)
            extra[article->extra_count++] = (sayso_extra){name, json_string_value(value)};
    }
}

static sy_document *load_article(loader *self, const json_t *record) {
    const json_t *text = json_object_get(record, "text");
    sayso_article article = {.text = json_string_value(text),
                             .text_size = json_string_length(text),
                             .id = get_string(self, record, "id"),
                             .title = get_string(self, record, "title"),
                             .outlet = get_string(self, record, "outlet"),
                             .url = get_string(self, record, "url"),
                             .section = get_string(self, record, "section"),
                             .date = get_string(self, record, "date"),
                             .teaser = json_is_true(json_object_get(record, "teaser"))};
    article.authors = get_strings(self, record, "authors", &article.author_count);
    load_extra(self, record, &article);
    sy_day day;
    if (article.date && !sy_day_parse(article.date, &day))
        reject(self, "date");
    return self->scratch->failed ? NULL : sy_document_new(&article);
}

static sayso_status check_record(const json_t *record, sayso_error *error) {
    json_int_t schema = json_integer_value(json_object_get(record, "schema"));
    const json_t *text = json_object_get(record, "text");
    if (schema > SAYSO_SCHEMA)
        return sy_fail(error, SAYSO_ERROR_INPUT, "the record has schema %lld, from a newer sayso",
                       (long long)schema);
    if (schema < 1 || !json_is_array(json_object_get(record, "statements")))
        return sy_fail(error, SAYSO_ERROR_INPUT, "not a record that sayso extract wrote");
    if (!json_is_string(text))
        return sy_fail(error, SAYSO_ERROR_INPUT, "the record was written without its text");
    if (json_string_length(text) > SY_MAX_ARTICLE_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "the text is past the limit of %d MiB",
                       SY_MAX_ARTICLE_BYTES >> 20);
    return SAYSO_OK;
}

static sayso_status load(const json_t *record, sayso_result **result, sayso_error *error) {
    sy_arena scratch = {0};
    loader self = {.scratch = &scratch, .arena = &scratch};
    sy_document *document = load_article(&self, record);
    if (document) {
        self.arena = &document->arena;
        load_analysis(&self, record, &document->result);
    }
    sayso_status status = SAYSO_OK;
    if (!document || scratch.failed || document->arena.failed)
        status = sy_out_of_memory(error);
    else if (self.wrong_key)
        status = sy_fail(error, SAYSO_ERROR_INPUT, "the record has a wrong or missing \"%s\"",
                         self.wrong_key);
    if (!status)
        *result = &document->result;
    else if (document)
        sayso_result_free(&document->result);
    sy_arena_free(&scratch);
    return status;
}

sayso_status sayso_result_from_json(const char *json, size_t size, sayso_result **result,
                                    sayso_error *error) {
    *result = NULL;
    json_error_t fault;
    json_t *record = json_loadb(json, size, JSON_ALLOW_NUL, &fault);
    if (!record)
        return json_error_code(&fault) == json_error_out_of_memory
                   ? sy_out_of_memory(error)
                   : sy_fail(error, SAYSO_ERROR_INPUT, "broken JSON at byte %d", fault.position);
    sayso_status status = check_record(record, error);
    if (!status)
        status = load(record, result, error);
    json_decref(record);
    return status;
}
