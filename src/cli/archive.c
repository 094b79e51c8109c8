#include "cli/archive.h"

#include <stdlib.h>
#include <string.h>

#include "archive/store/open.h"
#include "archive/store/outdated.h"
#include "archive/store/remove.h"

bool cli_succeeded(cli_call *call, sayso_status status, const sayso_error *error) {
    if (status)
        cli_fail(call, "%s", error->message);
    return !status;
}

static void note_outdated(cli_call *call, sayso_archive *archive) {
    int64_t count = sy_count_of_other_releases(archive);
    if (!sy_end(archive, NULL) && count)
        cli_note(call, "%s: %lld %s analysed by another release; `sayso reanalyze` will correct %s",
                 call->db, CLI_COUNTED(count, "article was", "articles were"),
                 count == 1 ? "it" : "them");
}

sayso_archive *cli_open_archive(cli_call *call, sayso_archive_mode mode) {
    sayso_archive *archive;
    sayso_error error;
    bool as_it_is = cli_flag(call, "read-only");
    if (!cli_succeeded(call, sy_archive_open(call->db, mode, as_it_is, &archive, &error), &error))
        return NULL;
    if (cli_flag(call, "wait"))
        sayso_archive_set_wait(archive, (uint32_t)cli_number(call, "wait", 0) * 1000);
    if (strcmp(call->command->name, "reanalyze"))
        note_outdated(call, archive);
    return archive;
}

bool cli_read_query(cli_call *call, int first_operand, sayso_query *query) {
    enum { LISTS = 4 }; /* the first fields, which may be repeated */
    static const char *const fields[] = {"kind",    "stance",  "sector", "anonymity", "outlet",
                                         "section", "author",  "date",   "since",     "until",
                                         "id",      "speaker", "source", "tag",       "by",
                                         "group",   "offset",  "limit",  "seed"};
    sy_buffer text = {0};
    for (int i = first_operand; i < call->operand_count; i++)
        sy_buffer_format(&text, "%s%s", i > first_operand ? " " : "", call->operands[i]);
    *query = (sayso_query){.text = sy_keep_buffer(&call->arena, &text),
                           .thoughts = cli_flag(call, "thoughts"),
                           .first_hand = cli_flag(call, "first-hand"),
                           .sentences = cli_flag(call, "sentences"),
                           .oldest_first = cli_flag(call, "oldest-first")};
    sayso_error error;
    for (size_t i = 0; i < SY_COUNT(fields); i++)
        for (int k = 0; cli_value_at(call, fields[i], k); k++) {
            if (k && i >= LISTS)
                cli_wrong_call(call, "--%s may be given only once", fields[i]);
            else if (sayso_query_set(query, fields[i], cli_value_at(call, fields[i], k), &error))
                cli_wrong_call(call, "--%s: %s", fields[i], error.message);
        }
    if (!query->limit &&
        (cli_flag(call, "limit") || (call->format && !cli_format_is(call, "text"))))
        query->limit = UINT32_MAX;
    if (call->arena.failed)
        cli_fail(call, "out of memory");
    return !call->failed;
}

int cli_ask_archive(cli_call *call, sayso_archive_mode mode,
                    void (*answer)(cli_call *call, sayso_archive *archive, sayso_query *query)) {
    sayso_query query;
    sayso_archive *archive = cli_read_query(call, 0, &query) ? cli_open_archive(call, mode) : NULL;
    if (archive)
        answer(call, archive, &query);
    sayso_archive_close(archive);
    return CLI_DONE;
}

bool cli_filters_articles(const sayso_query *query) {
    return query->outlet || query->section || query->author || query->since || query->until ||
           query->id;
}

void cli_note_nothing(cli_call *call, sayso_archive *archive, const sayso_query *query,
                      const char *message) {
    sayso_query filters = *query;
    sayso_entries *chosen = NULL;
    filters.limit = 1;
    if (cli_filters_articles(query) && cli_format_is(call, "text"))
        sayso_archive_list(archive, &filters, &chosen, NULL);
    cli_note(call, "%s",
             chosen && !chosen->total
                 ? "no article passes those filters; `sayso articles` lists them all"
                 : message);
    sayso_answer_free(chosen);
}

int64_t cli_parse_number(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return text[digits] || digits > 18 ? 0 : strtoll(text, NULL, 10);
}

/* "#7" is always a number, for archives whose own ids are numbers too. */
bool cli_find_articles(cli_call *call, sayso_archive *archive, const char *name,
                       cli_articles *articles) {
    sayso_entries *found = NULL;
    sayso_error error;
    sayso_query query = {.id = name, .limit = UINT32_MAX};
    if (name[strspn(name, " \t\r\n")] &&
        !cli_succeeded(call, sayso_archive_list(archive, &query, &found, &error), &error))
        return false;
    uint32_t count = found ? found->article_count : 0;
    int64_t number = cli_parse_number(name + (*name == '#'));
    bool one_file = true;
    for (uint32_t i = 0; i < count; i++) {
        SY_PUSH(&articles->arena, articles->numbers, found->articles[i].article);
        one_file &= found->articles[i].file && !strcmp(found->articles[i].file, name);
    }
    if (!count && articles->removing && sy_removal_is_unfinished(archive, name))
        cli_note(call, "finishing the removal of \"%s\"", name);
    else if (count > 1 && !one_file)
        cli_fail(call,
                 "%u articles have the id \"%s\"; `sayso articles --id ID` shows their numbers",
                 count, name);
    else if (!count && number)
        SY_PUSH(&articles->arena, articles->numbers, number);
    else if (!count)
        cli_fail(call, "%s: no article has the id, URL or file \"%s\"", call->db, name);
    sayso_answer_free(found);
    if (articles->arena.failed)
        cli_fail(call, "out of memory");
    return !call->failed;
}

bool cli_find_operands(cli_call *call, sayso_archive *archive, cli_articles *articles) {
    for (int i = 0; i < call->operand_count && !call->failed; i++)
        cli_find_articles(call, archive, call->operands[i], articles);
    return !call->failed;
}
