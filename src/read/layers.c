#include "read/layers.h"

#include "base/error.h"
#include "base/utf8.h"
#include "read/io/folder.h"
#include "read/io/inflate.h"

enum { MAGIC_BYTES = 512 };

/* The name ends up in ids and messages, so it must be valid UTF-8, and unlike any other's. */
static void add_to_name(sy_layers *layers, sy_slice part) {
    part.size = SY_MIN(part.size, SY_MAX_FIELD_BYTES);
    while (part.size) {
        size_t valid = sy_utf8_valid_size(part.data, part.size);
        sy_buffer_add(&layers->name, part.data, valid);
        if (valid < part.size)
            sy_buffer_format(&layers->name, "%%%02X", (unsigned char)part.data[valid++]);
        part = sy_slice_from(part, valid);
    }
}

void sy_layers_open(sy_layers *layers, sy_file file, const char *name) {
    *layers = (sy_layers){.file = file, .count = 1, .fresh = true};
    layers->file.bytes_read = &layers->budget.stored;
    sy_file_stream(&layers->file, &layers->layers[0].stream);
    add_to_name(layers, sy_slice_of(name));
    layers->layers[0].name_size = layers->name.size;
}

static sy_layer *push(sy_layers *layers) {
    sy_layer *layer = &layers->layers[layers->count++];
    *layer = (sy_layer){.name_size = layers->name.size};
    return layer;
}

static void pop(sy_layers *layers) {
    sy_layer *layer = &layers->layers[--layers->count];
    sy_package_close_part(&layers->package);
    layers->package.kind = SY_PACKAGE_NONE;
    sy_stream_close(&layer->stream);
    sy_bundle_free(layer->bundle);
    sy_buffer_free(&layer->held);
    if (!layers->count)
        sy_file_close(&layers->file);
}

/* A zip has its index at the end, so one that cannot be read in place is held in memory. */
static sayso_status open_zip(sy_layers *layers, sy_stream *source, sayso_error *error) {
    bool in_place = layers->count == 1 && layers->file.seekable;
    sy_layer *layer = push(layers);
    layer->zip = layers->file;
    if (!in_place) {
        if (sy_stream_read(source, SY_MAX_DOCUMENT_BYTES + 1, &layer->held) > SY_MAX_DOCUMENT_BYTES)
            return sy_fail(error, SAYSO_ERROR_LIMIT,
                           "a zip in a pipe or in another archive is larger than the limit of %d "
                           "MiB; give it as a file of its own",
                           SY_MAX_DOCUMENT_BYTES / SY_MIB);
        if (source->failure.status)
            return sy_fail(error, source->failure.status, "%s", source->failure.message);
        layer->zip = sy_file_of_memory(sy_slice_of_buffer(&layer->held));
    }
    if (layer->held.failed ||
        !sy_package_identify(&layer->zip, &layers->package.kind, &layer->stream.failure))
        return sy_out_of_memory(error);
    if (layers->package.kind)
        layers->package = (sy_package){
            .kind = layers->package.kind, .file = &layer->zip, .budget = &layers->budget};
    else if (!(layer->bundle = sy_bundle_open_zip(&layer->zip, &layers->budget)))
        return sy_out_of_memory(error);
    return SAYSO_OK;
}

/* Looks at the top stream. `*found` says that it is an input, and no container. */
static sayso_status peel(sy_layers *layers, bool *found, sayso_error *error) {
    sy_stream *stream = &layers->layers[layers->count - 1].stream;
    sy_slice head = sy_stream_peek(stream, 2);
    if (!sy_slice_starts(head, "{\"")) /* a record on a pipe is not kept waiting for more */
        head = sy_stream_peek(stream, MAGIC_BYTES);
    layers->fresh = false;
    *found = !sy_is_compressed(head) && !sy_is_zip(head) && !sy_is_tar(head);
    if (*found)
        return SAYSO_OK;
    if (layers->count > SY_MAX_CONTAINER_DEPTH)
        return sy_fail(error, SAYSO_ERROR_LIMIT,
                       "archives and compression are nested deeper than the limit of %d",
                       SY_MAX_CONTAINER_DEPTH);
    if (sy_is_zip(head)) {
        sayso_status status = open_zip(layers, stream, error);
        *found = layers->package.kind != SY_PACKAGE_NONE;
        return status;
    }
    sy_layer *layer = push(layers);
    if (sy_is_compressed(head))
        layers->fresh = sy_inflate_open(&layer->stream, stream, &layers->budget);
    else
        layer->bundle = sy_bundle_open_tar(stream, &layers->budget);
    return layers->fresh || layer->bundle ? SAYSO_OK : sy_out_of_memory(error);
}

/* Steps to the next file of the innermost bundle. False when that bundle has no more. */
static bool next_member(sy_layers *layers, sayso_error *error) {
    sy_layer *layer = &layers->layers[layers->count - 1];
    sy_stream_close(&layer->stream);
    sy_buffer_truncate(&layers->name, layer->name_size);
    if (sy_budget_exhausted(&layers->budget)) {
        sy_buffer_truncate(&layers->name, layers->layers[0].name_size);
        sy_error_set(error, SAYSO_ERROR_LIMIT,
                     "the rest is not read, as so much of it inflates past the limit");
        while (layers->count > 1)
            pop(layers);
        return false;
    }
    const char *found = sy_bundle_next(layer->bundle, &layer->stream, error);
    if (!found) {
        if (!error->status)
            pop(layers);
        return false;
    }
    sy_slice path = sy_slice_of(found);
    sy_slice_take(&path, "./");
    sy_buffer_add_byte(&layers->name, '/');
    add_to_name(layers, path);
    layers->fresh = !sy_name_is_clutter(path);
    return true;
}

sy_layers_step sy_layers_next(sy_layers *layers, sayso_error *error) {
    error->status = SAYSO_OK;
    while (layers->count && !error->status) {
        bool found = false;
        if (layers->name.failed) {
            while (layers->count)
                pop(layers);
            sy_error_set(error, SAYSO_ERROR_MEMORY, "out of memory");
        } else if (layers->fresh) {
            if (!peel(layers, &found, error) && found)
                return SY_LAYERS_INPUT;
        } else if (!layers->layers[layers->count - 1].bundle) {
            pop(layers);
        } else if (next_member(layers, error) && !layers->fresh) {
            return SY_LAYERS_CLUTTER;
        }
    }
    return error->status ? SY_LAYERS_ERROR : SY_LAYERS_END;
}

void sy_layers_close(sy_layers *layers) {
    while (layers->count)
        pop(layers);
    sy_buffer_free(&layers->name);
}
