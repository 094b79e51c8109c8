/* ---- Reading ----
 *
 *     sayso_reader *reader;
 *     if (sayso_reader_open("export.zip", NULL, &reader, &error))
 *         return fprintf(stderr, "%s\n", error.message);
 *     for (const sayso_article *article;;) {
 *         if (sayso_reader_next(reader, &article, &error))
 *             fprintf(stderr, "%s\n", error.message);
 *         else if (article)
 *             puts(article->id);
 *         else
 *             break;
 *     }
 *     sayso_reader_free(reader); */

typedef struct sayso_reader sayso_reader;

/* How to read a date such as 03/04/2024. */
typedef enum {
    SAYSO_DATE_ORDER_UNKNOWN, /* as the file's other dates show, or else left out with a notice */
    SAYSO_DATE_ORDER_DAY_FIRST,
    SAYSO_DATE_ORDER_MONTH_FIRST
} sayso_date_order;

typedef enum {
    SAYSO_NOTICE_REPAIRED, /* damaged bytes or markup were read as well as they could be */
    SAYSO_NOTICE_LEFT_OUT, /* records that are not articles, such as a blog's unpublished posts */
    SAYSO_NOTICE_COUNT,    /* the file states another number of articles than it holds */
    SAYSO_NOTICE_FIELD     /* a date or another field was not understood, and stays unknown */
} sayso_notice_kind;

/* Something that the user should be told, but that is no failure. */
typedef struct {
    sayso_notice_kind kind;
    const char *message; /* names the file; good until the handler returns */
} sayso_notice;

typedef struct {
    const char *format; /* a name from sayso_input_format_name; NULL tells it from the content */
    const char *date;   /* YYYY-MM-DD, for articles that state none */
    /* Each is "FIELD=NAME", and says which column or key holds the article's text, id, title,
     * date, outlet, url, authors or section. */
    const char *const *fields;
    uint32_t field_count;
    sayso_date_order date_order;
    /* Called from within sayso_reader_next. May be NULL. */
    void (*on_notice)(void *context, const sayso_notice *notice);
    void *context;
    const char *encoding; /* such as "macintosh"; NULL for the declared one, or UTF-8 */
    /* Asked about each file found in a folder; true passes over it, uncounted. May be NULL. */
    bool (*skip_file)(void *context, const char *path);
    const char *const *keep; /* columns or keys that each article carries as its `extra` */
    uint32_t keep_count;
} sayso_read_options;

typedef struct {
    uint64_t articles;                /* handed out so far */
    uint64_t skipped;                 /* records or whole inputs that gave an error */
    uint64_t left_out;                /* records passed over on purpose; notices give the reasons */
    uint64_t bytes_read, bytes_total; /* as stored; the total is 0 for a pipe or a folder */
} sayso_read_counts;

/* The names of the input formats, such as "text", "jsonl" and "html". NULL past the last. */
SAYSO_API const char *sayso_input_format_name(uint32_t index);

/* `path` is a file, a folder (read in sorted order, with the folders inside it) or "-" for
 * standard input. `options` is copied and may be NULL; a wrong one gives SAYSO_ERROR_ARGUMENT. */
SAYSO_API sayso_status sayso_reader_open(const char *path, const sayso_read_options *options,
                                         sayso_reader **reader, sayso_error *error);

/* `bytes` must outlive the reader. `name` stands for the file in ids and messages; it may be
 * NULL. */
SAYSO_API sayso_status sayso_reader_open_memory(const void *bytes, size_t size, const char *name,
                                                const sayso_read_options *options,
                                                sayso_reader **reader, sayso_error *error);

/* Sets `*article` to the next article, or to NULL at the end. It belongs to the reader and is good
 * until the next call. It always has an id and a file, and all of it is valid UTF-8.
 * An error means that one record or one input was skipped: call again for the rest. */
SAYSO_API sayso_status sayso_reader_next(sayso_reader *reader, const sayso_article **article,
                                         sayso_error *error);

/* Belongs to the reader, and is kept up to date by it. */
SAYSO_API const sayso_read_counts *sayso_reader_counts(const sayso_reader *reader);

SAYSO_API void sayso_reader_free(sayso_reader *reader);
