/* The public reader: it walks files, peels each down to its inputs, and steps their formats. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/utf8.h"
#include "read/common/input.h"
#include "read/io/folder.h"
#include "read/layers.h"
#include "read/records/fields.h"

struct sayso_reader {
    sy_arena arena; /* copies of the name and the options */
    const char *name;
    sayso_read_options options;
    const char *field_names[SY_FIELD_COUNT];
    sayso_read_counts counts;
    uint64_t bytes_before; /* of the files that are done */
    uint64_t clutter;      /* files that cannot be articles */
    bool in_folder, ended;
    sy_folder folder;
    sy_layers layers;

    sy_input input;
    const sy_format *format; /* NULL between inputs */
    void *state;
    uint64_t ordinal;
    sy_record record;
    sayso_article article;
};

static sayso_status choose_field(sayso_reader *reader, const char *setting, sayso_error *error) {
    const char *equals = setting ? strchr(setting, '=') : NULL;
    for (int field = 0; equals && equals[1] && field < SY_FIELD_COUNT; field++) {
        sy_slice name = {setting, (size_t)(equals - setting)};
        if (sy_slice_is(name, sy_field_name((sy_field)field)) ||
            (field == SY_FIELD_AUTHORS && sy_slice_is(name, "author"))) {
            reader->field_names[field] = sy_arena_string(&reader->arena, equals + 1);
            return SAYSO_OK;
        }
    }
    return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                   "the field setting \"%s\" is not FIELD=NAME, where FIELD is text, id, title, "
                   "date, outlet, url, authors or section",
                   setting ? setting : "");
}

static sayso_status refuse_format(const char *name, sayso_error *error) {
    sy_error_set(error, SAYSO_ERROR_ARGUMENT, "\"%.60s\" is not an input format; they are", name);
    for (uint32_t i = 0; error && sayso_input_format_name(i); i++)
        sy_error_set(error, SAYSO_ERROR_ARGUMENT, "%s%s %s", error->message, i ? "," : "",
                     sayso_input_format_name(i));
    return SAYSO_ERROR_ARGUMENT;
}

/* Copies the names to keep, each once. */
static sayso_status take_keep(sayso_reader *reader, const sayso_read_options *options,
                              sayso_error *error) {
    if (options->keep_count > SY_MAX_COLUMNS)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "at most %d columns can be kept",
                       SY_MAX_COLUMNS);
    const char **names = SY_NEW(&reader->arena, const char *, options->keep_count);
    uint32_t count = 0;
    for (uint32_t i = 0; names && i < options->keep_count; i++) {
        sy_slice name = sy_slice_of(options->keep ? options->keep[i] : NULL);
        if (!name.size || sy_utf8_valid_size(name.data, name.size) < name.size)
            return sy_fail(error, SAYSO_ERROR_ARGUMENT, "a column to keep needs a name in UTF-8");
        uint32_t same = 0;
        while (same < count && strcmp(names[same], name.data))
            same++;
        if (same == count && (names[count] = sy_arena_string(&reader->arena, name.data)))
            count++;
    }
    reader->options.keep = names;
    reader->options.keep_count = count;
    return SAYSO_OK;
}

static sayso_status take_options(sayso_reader *reader, const sayso_read_options *options,
                                 sayso_error *error) {
    sy_day day;
    bool named = options->format && !sy_slice_is(sy_slice_of(options->format), "auto");
    if (named && !sy_format_named(options->format))
        return refuse_format(options->format, error);
    if (options->date && !sy_day_parse(options->date, &day))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the date \"%s\" is not a real YYYY-MM-DD",
                       options->date);
    if (options->encoding && !sy_charset_known(options->encoding))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the encoding \"%s\" is not known",
                       options->encoding);
    if ((unsigned)options->date_order > SAYSO_DATE_ORDER_MONTH_FIRST)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "the date order is not a sayso_date_order");
    for (uint32_t i = 0; i < options->field_count; i++)
        if (choose_field(reader, options->fields ? options->fields[i] : NULL, error))
            return SAYSO_ERROR_ARGUMENT;
    reader->options =
        (sayso_read_options){.format = named ? sy_format_named(options->format)->name : NULL,
                             .date = sy_arena_string(&reader->arena, options->date),
                             .date_order = options->date_order,
                             .on_notice = options->on_notice,
                             .context = options->context,
                             .skip_file = options->skip_file,
                             .encoding = sy_arena_string(&reader->arena, options->encoding)};
    return take_keep(reader, options, error);
}

static sayso_status reader_new(const char *name, const sayso_read_options *options,
                               sayso_reader **result, sayso_error *error) {
    sayso_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return sy_out_of_memory(error);
    reader->name = sy_arena_string(&reader->arena, name);
    sayso_status status = options ? take_options(reader, options, error) : SAYSO_OK;
    if (!status && reader->arena.failed)
        status = sy_out_of_memory(error);
    if (status)
        sayso_reader_free(reader);
    else
        *result = reader;
    return status;
}

/* Readies `reader->input` to word messages about `name`. */
static sy_input *speak_of(sayso_reader *reader, const char *name) {
    reader->input = (sy_input){.name = name[0] ? name : reader->name,
                               .field_names = reader->field_names,
                               .date_order = reader->options.date_order,
                               .options = &reader->options,
                               .counts = &reader->counts};
    return &reader->input;
}

static sayso_status report(sayso_reader *reader, const char *name, const sayso_error *cause,
                           sayso_error *error) {
    sy_input_error(speak_of(reader, name), cause->status, 0, "%s", cause->message);
    reader->counts.skipped++;
    return sy_fail(error, cause->status, "%s", reader->input.error.message);
}

sayso_status sayso_reader_open(const char *path, const sayso_read_options *options,
                               sayso_reader **result, sayso_error *error) {
    if (!path || !result)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "a reader needs a path and a place to go");
    *result = NULL;
    sayso_reader *reader;
    bool piped = !strcmp(path, "-");
    sayso_status status = reader_new(piped ? "stdin" : path, options, &reader, error);
    if (status)
        return status;
    struct stat about;
    sy_file file;
    sayso_error cause;
    if (!piped && !stat(path, &about) && S_ISDIR(about.st_mode)) {
        reader->in_folder = true;
        sy_buffer_add_string(&reader->folder.path, path);
    } else if (!sy_file_open(&file, path, &cause)) {
        reader->counts.bytes_total = file.size;
        sy_layers_open(&reader->layers, file, reader->name);
    } else {
        status = report(reader, reader->name, &cause, error);
        sayso_reader_free(reader);
        return status;
    }
    *result = reader;
    return SAYSO_OK;
}

sayso_status sayso_reader_open_memory(const void *bytes, size_t size, const char *name,
                                      const sayso_read_options *options, sayso_reader **result,
                                      sayso_error *error) {
    if ((!bytes && size) || !result)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "a reader needs bytes and a place to go");
    *result = NULL;
    sayso_status status = reader_new(name && name[0] ? name : "input", options, result, error);
    if (status)
        return status;
    (*result)->counts.bytes_total = size;
    sy_layers_open(&(*result)->layers, sy_file_of_memory((sy_slice){bytes, size}), (*result)->name);
    return SAYSO_OK;
}

static void close_input(sayso_reader *reader, bool quietly) {
    if (reader->format && reader->format->close && reader->state)
        reader->format->close(reader->state);
    free(reader->state);
    reader->state = NULL;
    reader->format = NULL;
    sy_input_close(&reader->input, quietly);
}

/* Ends the input. If its bytes ran out early, that is the cause of whatever the format saw. */
static sayso_status end_input(sayso_reader *reader, bool failed, sayso_error *error) {
    sy_input *input = &reader->input;
    const sayso_error *failure = &input->stream->failure;
    if (failure->status)
        sy_input_error(input, failure->status, 0, "%s", failure->message);
    else if (failed && input->fault_line && reader->format && reader->format->raw)
        sy_input_encoding_error(input, input->fault_line); /* XML stops at such bytes */
    sayso_status status = failed || failure->status ? input->error.status : SAYSO_OK;
    if (status) {
        sy_error_set(error, status, "%s", input->error.message);
        reader->counts.skipped++;
    } else if (!reader->ordinal && !input->left_out[0].count) {
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0,
                        reader->format ? "the file holds no articles" : "the file is empty");
    }
    close_input(reader, false);
    return status;
}

static sayso_status open_input(sayso_reader *reader, sayso_error *error) {
    sy_layers *layers = &reader->layers;
    sy_input *input = speak_of(reader, sy_buffer_string(&layers->name));
    input->stream = &layers->layers[layers->count - 1].stream;
    input->package = layers->package.kind ? &layers->package : NULL;
    reader->ordinal = 0;
    reader->format = sy_format_choose(input);
    if (!reader->format)
        return end_input(reader, true, error);
    reader->state = calloc(1, reader->format->state_size + 1);
    return reader->state ? SAYSO_OK : end_input(reader, sy_input_out_of_memory(input), error);
}

static sayso_status step_input(sayso_reader *reader, const sayso_article **article,
                               sayso_error *error) {
    sy_input *input = &reader->input;
    sy_record_clear(&reader->record);
    sy_step step = reader->format->next(input, reader->state, &reader->record);
    if (step == SY_STEP_END || step == SY_STEP_FAILED)
        return end_input(reader, step == SY_STEP_FAILED, error);
    reader->ordinal++;
    if (step == SY_STEP_ARTICLE)
        step = sy_input_finish_record(input, &reader->record, reader->ordinal, &reader->article);
    if (step != SY_STEP_ARTICLE) {
        reader->counts.skipped++;
        return sy_fail(error, input->error.status, "%s", input->error.message);
    }
    sy_budget_renew(&reader->layers.budget);
    reader->counts.articles++;
    *article = &reader->article;
    return SAYSO_OK;
}

static void finish(sayso_reader *reader) {
    sy_input *input = speak_of(reader, reader->name);
    const sayso_read_counts *counts = &reader->counts;
    reader->ended = true;
    if (reader->clutter)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0,
                        "left out %" PRIu64 " file%s: hidden, or a picture, script or the like",
                        reader->clutter, reader->clutter == 1 ? "" : "s");
    else if (reader->in_folder && !counts->articles && !counts->skipped && !counts->left_out)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0, "the folder holds no articles");
}

static sayso_status next_file(sayso_reader *reader, sayso_error *error) {
    sayso_error cause;
    sy_file file;
    sy_folder_step step = sy_folder_next(&reader->folder, &cause);
    const char *path = sy_buffer_string(&reader->folder.path);
    if ((step == SY_FOLDER_FILE || step == SY_FOLDER_OTHER) && reader->options.skip_file &&
        reader->options.skip_file(reader->options.context, path))
        return SAYSO_OK;
    if (step == SY_FOLDER_ERROR || (step == SY_FOLDER_FILE && sy_file_open(&file, path, &cause)))
        return report(reader, path, &cause, error);
    if (step == SY_FOLDER_FILE) {
        reader->bytes_before += reader->layers.budget.stored;
        sy_layers_close(&reader->layers);
        sy_layers_open(&reader->layers, file, path);
    }
    reader->clutter += step == SY_FOLDER_OTHER;
    if (step == SY_FOLDER_END)
        finish(reader);
    return SAYSO_OK;
}

static sayso_status next_input(sayso_reader *reader, sayso_error *error) {
    sayso_error cause;
    sy_layers_step step = sy_layers_next(&reader->layers, &cause);
    if (step == SY_LAYERS_INPUT)
        return open_input(reader, error);
    if (step == SY_LAYERS_ERROR)
        return report(reader, sy_buffer_string(&reader->layers.name), &cause, error);
    if (step == SY_LAYERS_CLUTTER)
        reader->clutter++;
    else if (reader->in_folder)
        return next_file(reader, error);
    else
        finish(reader);
    return SAYSO_OK;
}

sayso_status sayso_reader_next(sayso_reader *reader, const sayso_article **article,
                               sayso_error *error) {
    if (!reader || !article)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "there is no reader, or no place for its article");
    sayso_status status = SAYSO_OK;
    *article = NULL;
    while (!status && !*article && !reader->ended)
        status = reader->format ? step_input(reader, article, error) : next_input(reader, error);
    sayso_read_counts *counts = &reader->counts;
    counts->bytes_read = reader->bytes_before + reader->layers.budget.stored;
    if (counts->bytes_total) /* parts of a zip are read twice */
        counts->bytes_read = SY_MIN(counts->bytes_read, counts->bytes_total);
    return status;
}

const sayso_read_counts *sayso_reader_counts(const sayso_reader *reader) { return &reader->counts; }

void sayso_reader_free(sayso_reader *reader) {
    if (!reader)
        return;
    close_input(reader, true);
    sy_layers_close(&reader->layers);
    sy_folder_free(&reader->folder);
    sy_record_free(&reader->record);
    sy_arena_free(&reader->arena);
    free(reader);
}
