/* Opening the archive for a command, reading its filters, and writing statements. */
#include "cli/archive.h"

#include <stdlib.h>
#include <string.h>

#include "archive/search/selection.h"
#include "archive/store/open.h"
#include "archive/store/remove.h"

enum { WRITE_BYTES = 64 * 1024 };

bool cli_succeeded(cli_call *call, sayso_status status, const sayso_error *error) {
    if (status)
        cli_fail(call, "%s", error->message);
    return !status;
}

static void note_outdated(cli_call *call, sayso_archive *archive) {
    int64_t count = sy_count_outdated(archive);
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

bool cli_read_query(cli_call *call, int first_operand, sy_buffer *text, sayso_query *query) {
    enum { LISTS = 4 }; /* the first fields, which may be repeated */
    static const char *const fields[] = {"kind",    "stance",  "sector", "anonymity", "outlet",
                                         "section", "author",  "date",   "since",     "until",
                                         "id",      "speaker", "source", "tag",       "by",
                                         "group",   "offset",  "limit",  "seed"};
    for (int i = first_operand; i < call->operand_count; i++)
        sy_buffer_format(text, "%s%s", i > first_operand ? " " : "", call->operands[i]);
    *query = (sayso_query){.text = text->data,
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
    if (text->failed)
        cli_fail(call, "out of memory");
    return !call->failed;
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

void cli_show_place(sy_page *page, const sayso_row *row) {
    sy_page_string(page, SY_STYLE_CYAN, row->date ? row->date : "date unknown");
    if (row->outlet)
        sy_page_format(page, SY_STYLE_PLAIN, " · %s", row->outlet);
    if (row->title || row->id)
        sy_page_format(page, SY_STYLE_DIM, " · %s", row->title ? row->title : row->id);
    sy_page_format(page, SY_STYLE_DIM, " · #%lld", (long long)row->article);
    if (row->copy_of)
        sy_page_format(page, SY_STYLE_DIM, ", a copy of #%lld", (long long)row->copy_of);
}

void cli_show_speaker(sy_page *page, const sayso_row *row) {
    static const char *const stances[] = {NULL, " confirms", " denies", " declines to comment",
                                          " was not reached"};
    static const sy_style styles[] = {SY_STYLE_PLAIN, SY_STYLE_GREEN, SY_STYLE_RED, SY_STYLE_YELLOW,
                                      SY_STYLE_YELLOW};
    sy_page_string(page, row->speaker ? SY_STYLE_BOLD : SY_STYLE_DIM,
                   row->speaker ? row->speaker : "(nobody is credited)");
    if (row->kind == SAYSO_KIND_ANONYMOUS)
        sy_page_string(page, SY_STYLE_MAGENTA, " (anonymous)");
    else if (row->role)
        sy_page_format(page, SY_STYLE_DIM, " (%s)", row->role);
    for (uint32_t i = 0; i < row->co_speaker_count; i++) {
        sy_page_string(page, SY_STYLE_PLAIN, i + 1 < row->co_speaker_count ? ", " : " and ");
        sy_page_string(page, SY_STYLE_BOLD, row->co_speakers[i]);
    }
    if (row->within != SAYSO_NONE)
        sy_page_format(page, SY_STYLE_YELLOW, ", according to %s%s",
                       row->via ? row->via : "an uncredited source", row->stance ? "," : "");
    else if (row->via)
        sy_page_format(page, SY_STYLE_PLAIN, " via %s", row->via);
    sy_page_string(page, styles[row->stance], stances[row->stance]);
    sy_page_string(page, SY_STYLE_PLAIN, row->mode == SAYSO_MODE_THOUGHT ? " (a thought): " : ": ");
}

static void show_row(sy_page *page, const sayso_row *row) {
    sy_page_begin(page, 0, 4);
    cli_show_place(page, row);
    sy_page_end(page);
    sy_page_begin(page, 2, 2);
    if (row->statement != SAYSO_NONE)
        cli_show_speaker(page, row);
    sy_page_string(page, SY_STYLE_PLAIN, row->text);
    sy_page_end(page);
}

void cli_write_rows(cli_call *call, const sayso_rows *rows) {
    sy_page page = cli_page(call);
    if (cli_format_is(call, "csv"))
        sy_buffer_add_string(&page.out, SY_CSV_ROW_COLUMNS "\n");
    for (uint32_t i = 0; i < rows->row_count; i++) {
        if (cli_format_is(call, "jsonl")) {
            sy_row_json(&page.out, &rows->rows[i]);
            sy_buffer_add_byte(&page.out, '\n');
        } else if (cli_format_is(call, "csv")) {
            sy_csv_row_cells(&page.out, &rows->rows[i]);
            sy_csv_end_line(&page.out);
        } else {
            sy_buffer_add_string(&page.out, i ? "\n" : "");
            show_row(&page, &rows->rows[i]);
        }
        if (page.out.size > WRITE_BYTES && !cli_write_buffer(call, &page.out))
            break;
    }
    cli_end_page(call, &page);
    if (rows->more)
        cli_note(call, "there are more: use --offset, or --limit 0 for all");
}

void cli_end_page(cli_call *call, sy_page *page) {
    if (cli_write_buffer(call, &page->out))
        cli_flush(call);
    sy_page_free(page);
}
