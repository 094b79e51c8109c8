/* A language server for drafts in text and Markdown. It takes and gives whole JSON-RPC messages,
 * and leaves their framing to the caller.
 *
 * Messages are queued as they come, and answered when the caller finds no more waiting. So a burst
 * of edits costs one analysis, and a request can be cancelled until then. */
#ifndef SY_LSP_SERVER_H
#define SY_LSP_SERVER_H

#include "base/slice.h"
#include "sayso.h"

typedef struct sy_lsp sy_lsp;

typedef struct {
    const sayso_model *model;
    const sayso_style *style; /* for every draft, if `style_fixed` */
    bool style_fixed;         /* or else each draft has the nearest to its file */
    void (*send)(void *context, sy_slice message);
    void *context;
} sy_lsp_options;

typedef enum {
    SY_LSP_RUNNING,
    SY_LSP_SHUT_DOWN,
    SY_LSP_EXITED,   /* after a shutdown, as it should be */
    SY_LSP_ABANDONED /* told to exit without one */
} sy_lsp_state;

/* What the options point to must outlive the server. */
sayso_status sy_lsp_new(const sy_lsp_options *options, sy_lsp **server, sayso_error *error);
void sy_lsp_free(sy_lsp *server);

/* Anything that is no message gets an error in its turn. */
void sy_lsp_receive(sy_lsp *server, sy_slice message);
/* Answers what is queued, then publishes the diagnostics of each draft that changed. */
sy_lsp_state sy_lsp_respond(sy_lsp *server);

#endif
