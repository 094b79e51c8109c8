/* Reads articles without analysing them, so that the readers can be measured alone:
 * read_only INPUT prints the articles, the bytes, the CPU seconds and the peak memory in KiB. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sayso.h"

/* getrusage would count the memory of the program that started this one. */
static long peak_kib(void) {
    char line[256];
    long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (!strncmp(line, "VmHWM:", strlen("VmHWM:")))
            peak = strtol(line + strlen("VmHWM:"), NULL, 10);
    if (status)
        fclose(status);
    return peak;
}

int main(int count, char **arguments) {
    sayso_reader *reader = NULL;
    sayso_error error = {.message = "usage: read_only INPUT"};
    if (count != 2 || sayso_reader_open(arguments[1], NULL, &reader, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    for (const sayso_article *article;;) {
        if (sayso_reader_next(reader, &article, &error))
            fprintf(stderr, "%s\n", error.message);
        else if (!article)
            break;
    }
    const sayso_read_counts *counts = sayso_reader_counts(reader);
    printf("%" PRIu64 " %" PRIu64 " %.4f %ld\n", counts->articles, counts->bytes_read,
           (double)clock() / CLOCKS_PER_SEC, peak_kib());
    int status = counts->skipped ? 2 : 0;
    sayso_reader_free(reader);
    return status;
}
