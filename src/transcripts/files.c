/* Reads the files of the material: timed ones here, and all others as a draft would be. */
#include <stdio.h>

#include "base/error.h"
#include "read/captions/cues.h"
#include "read/io/charset.h"
#include "read/io/folder.h"
#include "read/io/load.h"
#include "transcripts/material.h"

typedef struct {
    sayso_material *material;
    sy_slice bytes;
    const char *name;
    sayso_read_options options;
    sayso_error *error;
} material_file;

static sayso_status name_failure(const char *name, const sayso_error *cause, sayso_error *error) {
    return cause->status ? sy_fail(error, cause->status, "%s: %s", name, cause->message) : SAYSO_OK;
}

/* Frees the transcript's arena. */
static sayso_status add_transcript(const material_file *file, sy_transcript *transcript,
                                   bool may_be_speech) {
    sayso_error cause = {0};
    sy_material_add_transcript(file->material, transcript, file->name, may_be_speech, &cause);
    sy_arena_free(transcript->arena);
    return name_failure(file->name, &cause, file->error);
}

static sayso_status add_cues(const material_file *file, sy_slice text) {
    sy_cues cues = {0};
    sy_transcript transcript = {&cues.arena};
    cues.arena.failed |= sy_cues_parse(text, &cues) == SAYSO_ERROR_MEMORY;
    if (cues.fault_line) {
        sy_arena_free(&cues.arena);
        return SAYSO_ERROR_NOT_FOUND; /* the reader says what is wrong */
    }
    for (uint32_t i = 0; i < cues.list.count; i++) {
        const sy_cue *cue = &cues.list.items[i];
        SY_PUSH(&cues.arena, transcript.utterances,
                (sy_utterance){sy_slice_of(cue->text), sy_slice_of(cue->speaker),
                               (int32_t)SY_MIN(cue->start_ms / 1000, INT32_MAX),
                               .starts_paragraph = cue->starts_turn});
    }
    return add_transcript(file, &transcript, true);
}

/* The formats whose times a draft's reader would drop. SAYSO_ERROR_NOT_FOUND for any other. */
static sayso_status add_timed(const material_file *file, sy_slice text) {
    sy_arena arena = {0};
    sy_transcript transcript = {&arena};
    if (sy_read_whisper(text, &transcript))
        return add_transcript(file, &transcript, true);
    if (!sy_looks_like_cues(text))
        return SAYSO_ERROR_NOT_FOUND;
    if (!sy_slice_find((sy_slice){text.data, sy_slice_line_size(text)}, "-->"))
        return add_cues(file, text);
    sy_read_labelled_text(text, &transcript); /* Teams puts a name under each time */
    return add_transcript(file, &transcript, true);
}

/* A notice stands beside the findings, so it loses the file's name. */
static void pass_notice(void *context, const sayso_notice *notice) {
    const material_file *file = context;
    sy_slice told = sy_slice_of(notice->message);
    const char *cause = sy_slice_take(&told, file->name) ? strstr(told.data, ": ") : NULL;
    char message[sizeof(sayso_error)];
    snprintf(message, sizeof message, "one file of the material%s",
             cause ? cause : " was not read whole");
    if (file->options.on_notice)
        file->options.on_notice(file->options.context, &(sayso_notice){notice->kind, message});
}

static sayso_status add_articles(material_file *file) {
    bool plain = sy_slice_ends(sy_slice_of(file->name), ".txt");
    sayso_read_options options = file->options;
    options.format = plain ? "text" : NULL; /* "[Ana Ruiz] 14:02:11" is no JSON */
    options.on_notice = pass_notice;
    options.skip_file = NULL;
    options.context = file;
    sayso_reader *reader = NULL;
    const sayso_article *article;
    sayso_status status = sayso_reader_open_memory(file->bytes.data, file->bytes.size, file->name,
                                                   &options, &reader, file->error);
    while (!status && !(status = sayso_reader_next(reader, &article, file->error)) && article) {
        sy_arena arena = {0};
        sy_transcript transcript = {&arena};
        sy_read_labelled_text((sy_slice){article->text, article->text_size}, &transcript);
        status = add_transcript(file, &transcript, plain);
    }
    sayso_reader_free(reader);
    return status;
}

sayso_status sayso_material_add_memory(sayso_material *material, const void *bytes, size_t size,
                                       const char *name, const sayso_read_options *options,
                                       sayso_error *error) {
    if (!material || (!bytes && size))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_material_add_memory was given NULL");
    material_file file = {material,
                          {size ? bytes : "", size},
                          name ? name : "transcript.txt",
                          options ? *options : (sayso_read_options){0},
                          error};
    sy_buffer text = {0};
    bool is_text =
        size <= SY_MAX_RECORD_BYTES && !sy_charset_decode(file.bytes, file.options.encoding, &text);
    sayso_status status = text.failed ? sy_out_of_memory(error)
                          : is_text   ? add_timed(&file, sy_slice_of_buffer(&text))
                                      : SAYSO_ERROR_NOT_FOUND;
    sy_buffer_free(&text);
    return status == SAYSO_ERROR_NOT_FOUND ? add_articles(&file) : status;
}

static sayso_status add_file(sayso_material *material, const char *path,
                             const sayso_read_options *options, sayso_error *error) {
    sy_buffer bytes = {0};
    sayso_status status = sy_file_load(path, &bytes, error);
    if (!status)
        status = sayso_material_add_memory(material, bytes.data, bytes.size, path, options, error);
    sy_buffer_free(&bytes);
    return status;
}

sayso_status sayso_material_add(sayso_material *material, const char *path,
                                const sayso_read_options *options, sayso_error *error) {
    if (!material || !path)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_material_add was given NULL");
    uint32_t words = material->words.count;
    sy_folder folder = {0};
    sayso_error cause;
    sayso_status status = SAYSO_OK;
    sy_buffer_add_string(&folder.path, path);
    for (sy_folder_step step; !status && (step = sy_folder_next(&folder, &cause));) {
        const char *file = sy_buffer_string(&folder.path);
        bool skipped = folder.depth &&
                       (step == SY_FOLDER_OTHER || (options && options->skip_file &&
                                                    options->skip_file(options->context, file)));
        if (step == SY_FOLDER_ERROR)
            status = name_failure(file, &cause, error);
        else if (!skipped)
            status = add_file(material, file, options, error);
    }
    sy_folder_free(&folder);
    if (!status && material->words.count == words)
        return sy_fail(error, SAYSO_ERROR_INPUT, "%s: there is no text in it to check against",
                       path);
    return status;
}
