/* ---- Checking quotations against the reporter's material ---- */

/* Transcripts, notes and documents. Once it is filled, threads may share it. */
typedef struct sayso_material sayso_material;

SAYSO_API sayso_status sayso_material_new(sayso_material **material, sayso_error *error);
/* `path` is a file or a folder, and `options` may be NULL. It stops at the first file that cannot
 * be read, since a quotation from that file would be queried wrongly. Notices name no file. */
SAYSO_API sayso_status sayso_material_add(sayso_material *material, const char *path,
                                          const sayso_read_options *options, sayso_error *error);
/* `name` stands for the file, and may be NULL. Neither it nor `bytes` is needed afterwards. */
SAYSO_API sayso_status sayso_material_add_memory(sayso_material *material, const void *bytes,
                                                 size_t size, const char *name,
                                                 const sayso_read_options *options,
                                                 sayso_error *error);
SAYSO_API void sayso_material_free(sayso_material *material);

typedef enum {
    SAYSO_VERDICT_FAITHFUL,
    SAYSO_VERDICT_LISTEN, /* it differs only as a transcriber might have misheard */
    SAYSO_VERDICT_ALTERED,
    SAYSO_VERDICT_OTHER_SPEAKER,
    SAYSO_VERDICT_NOT_FOUND,
    SAYSO_VERDICT_UNCHECKED /* its speaker is not in the material */
} sayso_verdict;

/* "faithful", "listen", "altered", "other-speaker", "not-found" or "unchecked". NULL past those. */
SAYSO_API const char *sayso_verdict_name(sayso_verdict verdict);

typedef enum {
    SAYSO_MARK_SAME,
    SAYSO_MARK_FAIR,    /* a filler, a marked cut, another spelling */
    SAYSO_MARK_ALIKE,   /* words that sound alike */
    SAYSO_MARK_CHANGED, /* words that the other side lacks */
    SAYSO_MARK_CONTEXT  /* the sentences around a passage */
} sayso_mark;

/* "same", "fair", "alike", "changed" or "context". NULL past those. */
SAYSO_API const char *sayso_mark_name(sayso_mark mark);

/* A stretch of words on one line. Put end to end, with nothing between, they give the whole. */
typedef struct {
    const char *text;
    sayso_mark mark;
} sayso_stretch;

/* All of it is fit to show: what could tie an unnamed source to a name was never put in. */
typedef struct sayso_quotation {
    sayso_span span;
    sayso_place place;
    const char *speaker; /* as the draft calls them, or NULL */
    sayso_verdict verdict;
    const sayso_stretch *quoted; /* the draft's words */
    uint32_t quoted_count;
    const sayso_stretch *passage; /* the material's; none where they are not found, or withheld */
    uint32_t passage_count;
    bool withheld;       /* the passage was found, and is kept back to protect a source */
    const char *said_by; /* who speaks in the passage. These three are NULL if unknown or unsafe */
    const char *file;
    const char *time; /* "4:07" or "1:04:07" */
} sayso_quotation;

/* sayso_check, with the three rules that compare quotations, and with the findings' `quotations`
 * filled. With a NULL `material` it is just sayso_check. The findings do not point into it. */
SAYSO_API sayso_status sayso_check_against(const sayso_result *result, const sayso_style *style,
                                           const sayso_material *material,
                                           sayso_findings **findings, sayso_error *error);

/* ---- Findings as comments in a Word document ---- */

typedef struct {
    const sayso_result *result;
    const sayso_findings *findings;
} sayso_checked;

/* `original` is the file that `articles` were read from, in their order. Where it is a DOCX, this
 * gives a copy with a comment for each finding in place of sayso's earlier ones. The copy still
 * holds the draft's notes and deleted text. For any other file, or NULL, it gives a plain new
 * document. The caller frees `*bytes` with free(). */
SAYSO_API sayso_status sayso_findings_docx(const void *original, size_t original_size,
                                           const sayso_checked *articles, uint32_t count,
                                           char **bytes, size_t *size, sayso_error *error);
