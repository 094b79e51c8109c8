/* Limits on what the readers accept. docs/inputs.md lists them for users. */
#ifndef SY_READ_LIMIT_H
#define SY_READ_LIMIT_H

#include "base/limit.h"

enum {
    SY_MIB = 1024 * 1024,
    SY_SNIFF_BYTES = 64 * 1024,           /* how much of an input is looked at to tell its format */
    SY_DATE_PROBE_BYTES = 4 * SY_MIB,     /* and to tell whether day or month comes first */
    SY_VERSION_PROBE_BYTES = 16 * SY_MIB, /* and for a later version of a ninjs item */
    SY_MAX_RECORD_BYTES = 64 * SY_MIB,    /* one JSON record, table row or web page, as written */
    SY_MAX_DOCUMENT_BYTES = 256 * SY_MIB, /* a file that must be held whole: a piped zip, a PDF */
    SY_MAX_FIELD_BYTES = 4096,            /* a title, a name or a URL; the rest is cut off */
    SY_MAX_AUTHORS = 256,
    SY_MAX_COLUMNS = 4096,
    SY_MAX_STYLES = 1000000,
    SY_MAX_EMPTY_ELEMENTS = 4000000, /* XML elements in a row with no text between them */
    SY_MAX_NESTING = 256,       /* JSON values, XML elements and RTF groups inside one another */
    SY_MAX_CONTAINER_DEPTH = 8, /* gzip, zstd, zip and tar inside one another */
    SY_MAX_FOLDER_DEPTH = 64,
    /* Inflated data may be SY_MAX_INFLATION times the stored size, and then this much more: */
    SY_MAX_INFLATION = 100,
    SY_MAX_BARREN_MIB = 128,    /* since the last article */
    SY_MAX_INFLATED_MIB = 2048, /* in one file */
    SY_MAX_MARKDOWN_TREE_BYTES = 256 * SY_MIB,
    SY_MAX_PDF_OBJECTS_MIB = 32, /* qpdf needs many times that */
    SY_MAX_PDF_PAGES = 5000,
    SY_MAX_PDF_SECONDS = 60 /* and about one more for each page */
};

#define SY_TOO_LONG_MESSAGE                                                                        \
    "the article is longer than the limit of %d MiB", SY_MAX_ARTICLE_BYTES / SY_MIB

#endif
