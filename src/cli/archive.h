/* What the archive's commands share: opening it, their filters, and naming articles. */
#ifndef CLI_ARCHIVE_H
#define CLI_ARCHIVE_H

#include "cli/lists.h"

/* clang-format off */
#define CLI_WAIT_OPTION                                                                            \
    {"wait", CLI_NUMBER, "SECONDS", "how long to wait for another writer (default: 30)", 0, 86400, 0}

#define CLI_ARTICLE_FILTERS                                                                        \
    {"outlet", CLI_TEXT, "NAME", "only this outlet"},                                              \
    {"section", CLI_TEXT, "NAME", "only this section"},                                            \
    {"author", CLI_TEXT, "NAME", "only this author"},                                              \
    {"date", CLI_TEXT, "PERIOD", "only this day, month, quarter or year: 2024-03, 2024-Q1"},       \
    {"since", CLI_TEXT, "PERIOD", "from then on"},                                                 \
    {"until", CLI_TEXT, "PERIOD", "up to and including then"},                                     \
    {"id", CLI_TEXT, "ID", "only the article with this id, URL or file"}

#define CLI_SECTOR_FILTERS                                                                         \
    {"sector", CLI_TEXT, "SECTORS", "government, politics, justice, business, expert, advocacy, "  \
                                    "media, culture or public"},                                   \
    {"anonymity", CLI_TEXT, "KINDS", "granted, insider, spokesperson or incidental"}

#define CLI_STATEMENT_FILTERS                                                                      \
    {"speaker", CLI_TEXT, "NAME", "a name, surname or alias, or words that describe a source"},    \
    {"source", CLI_NUMBER, "N", "a source's number, from sayso sources", 1, 0, 0},                 \
    {"tag", CLI_TEXT, "TAG", "only sources with this tag"},                                        \
    {"kind", CLI_TEXT, "KINDS", "person, organization, document, anonymous or group"},             \
    CLI_SECTOR_FILTERS,                                                                            \
    {"stance", CLI_TEXT, "STANCES", "asserts, confirms, denies, declines or unreachable"},         \
    {"first-hand", CLI_FLAG, NULL, "leave out what one source says that another said"},            \
    {"thoughts", CLI_FLAG, NULL, "also ascribed beliefs and plans"}

#define CLI_PAGE_OPTIONS                                                                           \
    {"limit", CLI_NUMBER, "N", "at most so many; 0 for all (default: 50 as text, otherwise all)"}, \
    {"offset", CLI_NUMBER, "N", "pass over the first N"}
/* clang-format on */

/* NULL once the failure is reported. */
sayso_archive *cli_open_archive(cli_call *call, sayso_archive_mode mode);

/* Reports a failure, and returns whether there was none. */
bool cli_succeeded(cli_call *call, sayso_status status, const sayso_error *error);

/* The call's filters, and as the text its operands from `first_operand` on. */
bool cli_read_query(cli_call *call, int first_operand, sayso_query *query);

/* The whole of a command that puts its operands and filters to the archive. */
int cli_ask_archive(cli_call *call, sayso_archive_mode mode,
                    void (*answer)(cli_call *call, sayso_archive *archive, sayso_query *query));

bool cli_filters_articles(const sayso_query *query);
/* Notes an empty answer, or instead that the filters left no article to look in. */
void cli_note_nothing(cli_call *call, sayso_archive *archive, const sayso_query *query,
                      const char *message);

/* A positive whole number, or 0. */
int64_t cli_parse_number(const char *text);

/* The stored articles that an operand names, by id, URL or file and failing that by number. */
typedef struct {
    sy_arena arena;
    SY_LIST(int64_t) numbers;
    bool removing; /* then one whose removal was cut short may be named again */
} cli_articles;

bool cli_find_articles(cli_call *call, sayso_archive *archive, const char *name,
                       cli_articles *articles);
/* The same for each of the operands. */
bool cli_find_operands(cli_call *call, sayso_archive *archive, cli_articles *articles);

#endif
