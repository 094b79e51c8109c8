/* Peeling compression and archives off a file, down to each input in it. */
#ifndef SY_LAYERS_H
#define SY_LAYERS_H

#include "read/common/package.h"

typedef struct {
    sy_stream stream;  /* the inflated bytes, or the bundle's current file */
    sy_bundle *bundle; /* NULL for compression */
    sy_buffer held;    /* a zip that could not be read in place */
    sy_file zip;
    size_t name_size; /* of the name outside this layer */
} sy_layer;

typedef struct {
    sy_file file;
    sy_buffer name; /* of the current input, such as "export.zip/story.docx" */
    sy_layer layers[SY_MAX_CONTAINER_DEPTH + 2];
    uint32_t count;
    bool fresh; /* the top layer's stream has not been looked at */
    sy_budget budget;
    sy_package package;
} sy_layers;

typedef enum {
    SY_LAYERS_END,
    SY_LAYERS_INPUT,   /* in the top layer's stream, or in `package` if that has a kind */
    SY_LAYERS_CLUTTER, /* a file that cannot be an article */
    SY_LAYERS_ERROR
} sy_layers_step;

/* Takes over `file`. `layers` is zeroed or closed. */
void sy_layers_open(sy_layers *layers, sy_file file, const char *name);
/* Leaves the current input for the next one. `error` names no file; `layers->name` does. */
sy_layers_step sy_layers_next(sy_layers *layers, sayso_error *error);
void sy_layers_close(sy_layers *layers);

#endif
