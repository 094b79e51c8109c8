#include "read/drafts/poppler.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "read/io/file.h"
#include "read/io/limit.h"

extern char **environ;

enum {
    NOT_FOUND_STATUS = 127,
    BYTES_A_SECOND = 5 * SY_MIB /* about one page's picture */
};

/* One socket is the program's input and output: unlike a pipe, it can be written without the risk
 * of a SIGPIPE in the host program. */
typedef struct {
    pid_t process; /* 0 once it has been waited for */
    int socket;
    sy_slice unsent;
    double seconds_left; /* of waiting for it */
} child;

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static sayso_status report_missing(sayso_error *error) {
    return sy_fail(
        error, SAYSO_ERROR_IO,
        "reading a PDF needs the program pdftotext, and pdftoppm; install poppler-utils");
}

static int wait_for(child *self) {
    int status = 0;
    while (self->process && waitpid(self->process, &status, 0) < 0 && errno == EINTR)
        continue;
    self->process = 0;
    return status;
}

static void send_more(child *self) {
    ssize_t size =
        send(self->socket, self->unsent.data, self->unsent.size, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    self->unsent = sy_slice_from(self->unsent, size < 0 ? self->unsent.size : (size_t)size);
    if (!self->unsent.size)
        shutdown(self->socket, SHUT_WR);
}

static size_t pull(sy_stream *stream, char *into, size_t room) {
    child *self = stream->source;
    for (double deadline = now() + self->seconds_left; now() <= deadline;) {
        struct pollfd watch = {self->socket, POLLIN | (self->unsent.size ? POLLOUT : 0), 0};
        if (poll(&watch, 1, 1000) <= 0)
            continue;
        if (watch.revents & POLLOUT)
            send_more(self);
        ssize_t size = recv(self->socket, into, room, MSG_DONTWAIT);
        if (size > 0) {
            self->seconds_left = deadline - now() + (double)size / BYTES_A_SECOND;
            return (size_t)size;
        }
        if (size < 0 && (errno == EAGAIN || errno == EINTR))
            continue;
        int status = wait_for(self);
        if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND_STATUS)
            report_missing(&stream->failure);
        else if (status)
            sy_error_set(&stream->failure, SAYSO_ERROR_INPUT,
                         "the PDF is unreadable: it is damaged or cut short");
        return 0;
    }
    sy_error_set(&stream->failure, SAYSO_ERROR_LIMIT,
                 "the PDF takes longer to read than the limit of %d seconds and one a page",
                 SY_MAX_PDF_SECONDS);
    return 0;
}

static void release(void *source) {
    child *self = source;
    if (self->process)
        kill(self->process, SIGKILL);
    wait_for(self);
    close(self->socket);
    free(self);
}

/* Returns an errno value. */
static int spawn(sy_poppler_output output, int socket, pid_t *process) {
    /* The order in which words were drawn is the order of the story; a guess from their places
     * mixes columns. */
    char *const words[] = {"pdftotext", "-q",    "-enc", "UTF-8", "-raw",
                           "-cropbox",  "-bbox", "-",    "-",     NULL};
    /* A strike that is not smoothed has one colour from end to end. */
    char *const pictures[] = {"pdftoppm", "-q",   "-r", "144",  "-aaVector", "no", "-cropbox",
                              "-W",       "3000", "-H", "8000", "-",         NULL};
    char *const *arguments = output == SY_POPPLER_WORDS ? words : pictures;
    posix_spawn_file_actions_t actions;
    int result = posix_spawn_file_actions_init(&actions);
    if (result)
        return result;
    if (!(result = posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO)) &&
        !(result = posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO)) &&
        !(result =
              posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)))
        result = posix_spawnp(process, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return result;
}

sayso_status sy_poppler_open(sy_stream *stream, sy_poppler_output output, sy_slice pdf,
                             sayso_error *error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
        return sy_system_error(error, errno);
    child *self = calloc(1, sizeof *self);
    int result = self ? spawn(output, sockets[1], &self->process) : ENOMEM;
    close(sockets[1]);
    if (result) {
        close(sockets[0]);
        free(self);
        return result == ENOENT ? report_missing(error) : sy_system_error(error, result);
    }
    *self = (child){self->process, sockets[0], pdf, SY_MAX_PDF_SECONDS};
    *stream =
        (sy_stream){.window = sy_slice_of(NULL), .pull = pull, .release = release, .source = self};
    return SAYSO_OK;
}
