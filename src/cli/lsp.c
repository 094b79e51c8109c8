/* sayso lsp: the language server's messages, framed on standard input and output. */
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "cli/cli.h"
#include "lsp/server.h"

/* A draft at the limit of 16 MiB fits in a message, even with much of it escaped. */
enum { LARGEST_MESSAGE = 64 * 1024 * 1024, LONGEST_HEADER = 8192, READ_BYTES = 64 * 1024 };

#define LENGTH_FIELD "Content-Length:"

typedef struct {
    cli_call *call;
    sy_lsp *server;
    sy_buffer input;
    uint64_t skipping; /* what is still to come of a message that is too large */
    bool lost;         /* since a bad header, which has been answered */
    bool broken;       /* the output */
} connection;

static void send_framed(void *context, sy_slice message) {
    connection *self = context;
    self->broken |= !cli_print(self->call, LENGTH_FIELD " %zu\r\n\r\n", message.size) ||
                    !cli_write(self->call, message.data, message.size) || !cli_flush(self->call);
}

static void receive_malformed(connection *self) {
    if (!self->lost)
        sy_lsp_receive(self->server, sy_slice_of(NULL));
    self->lost = true;
}

/* The size of the header with its blank line, or 0 until that has come. */
static size_t header_size(sy_slice input) {
    for (size_t at = 1; at < input.size; at++)
        if (input.data[at] == '\n' &&
            (input.data[at - 1] == '\n' || (at > 1 && !memcmp(input.data + at - 2, "\n\r", 2))))
            return at + 1;
    return 0;
}

/* Takes one message off the input, or false until it is whole. The length is sought anywhere in the
 * header, which finds the next message behind whatever a wrong length left over. */
static bool take_message(connection *self, sy_slice *input) {
    size_t skipped = (size_t)SY_MIN(self->skipping, input->size);
    self->skipping -= skipped;
    *input = sy_slice_from(*input, skipped);
    sy_slice header = {input->data,
                       header_size((sy_slice){input->data, SY_MIN(input->size, LONGEST_HEADER)})};
    if (!header.size && input->size < LONGEST_HEADER)
        return false;
    const char *field = sy_slice_find(header, LENGTH_FIELD);
    sy_slice value =
        field ? sy_slice_from(header, (size_t)(field - header.data) + strlen(LENGTH_FIELD))
              : sy_slice_of(NULL);
    uint64_t size = 0;
    value = sy_slice_trim(value);
    if (!sy_slice_number(&value, &size) || size > LARGEST_MESSAGE) {
        receive_malformed(self);
        self->skipping = size;
        *input = sy_slice_from(*input, header.size ? header.size : LONGEST_HEADER / 2);
        return true;
    }
    if (input->size - header.size < size)
        return false;
    self->lost = false;
    sy_lsp_receive(self->server, (sy_slice){input->data + header.size, (size_t)size});
    *input = sy_slice_from(*input, header.size + (size_t)size);
    return true;
}

/* False at the end of the input. */
static bool read_messages(connection *self) {
    char piece[READ_BYTES];
    ssize_t size = read(STDIN_FILENO, piece, sizeof piece);
    if (size <= 0)
        return size < 0 && errno == EINTR;
    sy_buffer_add(&self->input, piece, (size_t)size);
    if (self->input.failed)
        return !cli_fail(self->call, "out of memory");
    sy_slice rest = sy_slice_of_buffer(&self->input);
    while (take_message(self, &rest))
        continue;
    if (rest.size < self->input.size)
        memmove(self->input.data, rest.data, rest.size);
    sy_buffer_truncate(&self->input, rest.size);
    return true;
}

static sy_lsp_state serve(connection *self) {
    sy_lsp_state state = SY_LSP_RUNNING;
    for (bool open = true; open && state < SY_LSP_EXITED && !self->broken;) {
        open = read_messages(self);
        if (!open || poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) <= 0)
            state = sy_lsp_respond(self->server);
    }
    return state;
}

static int run(cli_call *call) {
    const char *config = cli_value(call, "config");
    if (config && cli_flag(call, "no-config"))
        return cli_wrong_call(call, "--config and --no-config contradict each other");
    connection self = {call};
    sy_lsp_options server = {cli_model(call), .style_fixed = config || cli_flag(call, "no-config"),
                             .send = send_framed, .context = &self};
    sayso_style *style = NULL;
    sayso_error error;
    if (!server.model)
        return CLI_TROUBLE;
    if (config && sayso_style_load(config, &style, &error))
        return cli_fail(call, "%s", error.message);
    server.style = style;
    int status = CLI_DONE;
    if (sy_lsp_new(&server, &self.server, &error)) {
        status = cli_fail(call, "%s", error.message);
    } else {
        sy_lsp_state state = serve(&self);
        status = state == SY_LSP_SHUT_DOWN || state == SY_LSP_EXITED ? CLI_DONE : 1;
    }
    sy_lsp_free(self.server);
    sayso_style_free(style);
    sy_buffer_free(&self.input);
    return status;
}

static const cli_option options[] = {
    {"config", CLI_FILE, "FILE", "the house style, instead of each draft's nearest .sayso.json"},
    {"no-config", CLI_FLAG, NULL, "use no house style"},
    {"model", CLI_FILE, "FILE", "other weights than the built-in ones"},
    {"stdio", CLI_FLAG, NULL, "changes nothing; some editors pass it"},
    {0}};

const cli_command cli_lsp_command = {
    .name = "lsp",
    .order = 25,
    .summary = "findings in your text editor, as you type",
    .description =
        "A language server for drafts in text and Markdown, which an editor starts and talks to on "
        "standard input and output. It gives the findings of `sayso check` as diagnostics, a "
        "statement's speaker on hover, the sources as the outline, and a code action that waives a "
        "finding. The exit status is 1 when it ends without having been shut down.\n",
    .examples = "sayso lsp\n"
                "sayso lsp --config house.json\n",
    .options = options,
    .run = run};
