#include "read/io/load.h"

#include "base/error.h"
#include "read/io/file.h"
#include "read/io/limit.h"

sayso_status sy_file_load(const char *path, sy_buffer *bytes, sayso_error *error) {
    sy_file file;
    sayso_error cause = {0};
    if (!sy_file_open(&file, path, &cause)) {
        sy_stream stream;
        sy_file_stream(&file, &stream);
        if (file.size > SY_MAX_DOCUMENT_BYTES ||
            sy_stream_read(&stream, SY_MAX_DOCUMENT_BYTES + 1, bytes) > SY_MAX_DOCUMENT_BYTES)
            sy_error_set(&cause, SAYSO_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                         SY_MAX_DOCUMENT_BYTES / SY_MIB);
        else
            cause = stream.failure;
        sy_stream_close(&stream);
        sy_file_close(&file);
    }
    if (bytes->failed)
        return sy_out_of_memory(error);
    return cause.status ? sy_fail(error, cause.status, "%s: %s", path, cause.message) : SAYSO_OK;
}
