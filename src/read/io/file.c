#include "read/io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/error.h"

sayso_status sy_system_error(sayso_error *error, int number) {
    char cause[200];
    if (number == ENOMEM)
        return sy_out_of_memory(error);
    if (strerror_r(number, cause, sizeof cause))
        return sy_fail(error, SAYSO_ERROR_IO, "system error %d", number);
    return sy_fail(error, SAYSO_ERROR_IO, "%s", cause);
}

sayso_status sy_file_open(sy_file *file, const char *path, sayso_error *error) {
    *file = (sy_file){.descriptor = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC)
                                                      : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)};
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status)) {
        sayso_status result = sy_system_error(error, errno);
        sy_file_close(file);
        return result;
    }
    file->seekable = S_ISREG(status.st_mode) && lseek(file->descriptor, 0, SEEK_CUR) == 0;
    file->size = file->seekable ? (uint64_t)status.st_size : 0;
    return SAYSO_OK;
}

sy_file sy_file_of_memory(sy_slice bytes) {
    return (sy_file){.descriptor = -1, .memory = bytes, .seekable = true, .size = bytes.size};
}

void sy_file_close(sy_file *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    *file = sy_file_of_memory(sy_slice_of(NULL));
}

size_t sy_file_read_at(const sy_file *file, uint64_t offset, char *into, size_t room,
                       sayso_error *error) {
    ssize_t size = offset < file->size ? (ssize_t)SY_MIN(room, file->size - offset) : 0;
    if (file->descriptor < 0 && size)
        memcpy(into, file->memory.data + offset, (size_t)size);
    while (file->descriptor >= 0 &&
           (size = file->seekable ? pread(file->descriptor, into, room, (off_t)offset)
                                  : read(file->descriptor, into, room)) < 0) {
        if (errno == EAGAIN) { /* a host program may have made the pipe non-blocking */
            poll(&(struct pollfd){file->descriptor, POLLIN, 0}, 1, -1);
        } else if (errno != EINTR) {
            sy_system_error(error, errno);
            return 0;
        }
    }
    if (file->bytes_read)
        *file->bytes_read += (uint64_t)size;
    return (size_t)size;
}

static size_t pull(sy_stream *stream, char *into, size_t room) {
    sy_file *file = stream->source;
    size_t size = sy_file_read_at(file, file->position, into, room, &stream->failure);
    file->position += size;
    return size;
}

void sy_file_stream(sy_file *file, sy_stream *stream) {
    *stream = (sy_stream){.window = sy_slice_of(NULL), .pull = pull, .source = file};
}
