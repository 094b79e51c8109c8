/* compile-lang SOURCES FOLDER: turns word lists and patterns into C. SOURCES has a path a line. */
#include <string.h>

#include "expressions.h"

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: compile-lang SOURCES FOLDER\n", stderr);
        return 2;
    }
    compiler c = {0};
    pattern_set patterns = {&c};
    source paths = open_source(&c, arguments[1]);
    for (const char *path; (path = next_line(&paths));) {
        source file = open_source(&c, path);
        emit(&c, header_of(&c, &file), "%s", "");
        if (strcmp(path + strlen(path) - SY_MIN(strlen(path), 4), ".txt") == 0)
            read_list(&c, file);
        else
            read_patterns(&patterns, file);
    }
    emit_patterns(&patterns);
    emit_lists(&c);
    write_outputs(&c, arguments[2]);
    sy_arena_free(&c.arena);
    return 0;
}
