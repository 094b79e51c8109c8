/* sayso sources: the named people and organizations, and corrections to them. */
#include <string.h>

#include "cli/archive.h"

enum { SHOWN_IN_A_LIST = 10, FACT_COLUMN = 17 };

static void show_profile(sy_page *page, const sayso_profile *profile) {
    sy_page_string(page, SY_STYLE_BOLD, profile->name);
    const char *role = profile->role, *organization = profile->organization;
    if (role)
        sy_page_format(page, SY_STYLE_PLAIN, ", %s", role);
    if (organization && !(role && strstr(role, organization)) &&
        strcmp(organization, profile->name))
        sy_page_format(page, SY_STYLE_PLAIN, " (%s)", organization);
    for (uint32_t i = 0; i < profile->tag_count; i++)
        sy_page_format(page, SY_STYLE_CYAN, " [%s]", profile->tags[i]);
    sy_page_format(page, SY_STYLE_DIM, " · %lld %s in %lld %s",
                   CLI_COUNTED(profile->statements, "statement", "statements"),
                   CLI_COUNTED(profile->articles, "article", "articles"));
    sy_page_end(page);
}

static void show_numbered_profile(sy_page *page, const void *item) {
    const sayso_profile *profile = item;
    sy_page_begin(page, 0, 9);
    sy_page_format(page, SY_STYLE_DIM, "%lld", (long long)profile->source);
    sy_page_tab(page, 7);
    show_profile(page, profile);
}

static void list(cli_call *call, sayso_archive *archive, int first_operand) {
    static const cli_item_type type = {sizeof(sayso_profile), SY_CSV_PROFILE_COLUMNS,
                                       sy_csv_profile_cells, sy_profile_json,
                                       show_numbered_profile};
    sayso_query query;
    sayso_profiles *found;
    sayso_error error;
    if (!cli_read_query(call, first_operand, &query) ||
        !cli_succeeded(call, sayso_archive_sources(archive, &query, &found, &error), &error))
        return;
    cli_write_list(call, &type, found->sources, found->source_count);
    if (!found->total)
        cli_note_nothing(call, archive, &query, "no named source matches");
    else if (found->total > (int64_t)query.offset + found->source_count)
        cli_note(call, "%u of %lld sources: use --offset, or --limit 0 for all",
                 found->source_count, (long long)found->total);
    sayso_answer_free(found);
}

/* A number, or a name that only one source has. 0 once the failure is reported. */
static int64_t find_source(cli_call *call, sayso_archive *archive, const char *name) {
    int64_t source = cli_parse_number(name);
    sayso_profiles *found = NULL;
    sayso_error error;
    if (source ||
        !cli_succeeded(
            call,
            sayso_archive_sources(
                archive, &(sayso_query){.speaker = name, .limit = SHOWN_IN_A_LIST}, &found, &error),
            &error))
        return source;
    sy_buffer choices = {0};
    uint32_t exact = 0;
    for (uint32_t i = 0; i < found->source_count; i++) {
        const sayso_profile *profile = &found->sources[i];
        sy_buffer_format(&choices, "%s%lld is %s%s%s", i ? "; " : "", (long long)profile->source,
                         profile->name, profile->role ? ", " : "",
                         profile->role ? profile->role : "");
        exact += !strcmp(profile->name, name);
        source = !strcmp(profile->name, name) || found->total == 1 ? profile->source : source;
    }
    if (!found->total || !name[strspn(name, " \t\r\n")])
        cli_fail(call, "no named source is called \"%s\"; unnamed ones are never joined or named",
                 name);
    else if (found->total > 1 && exact != 1)
        cli_fail(call, "%lld sources are called \"%s\", so give a number: %s",
                 (long long)found->total, name, sy_buffer_string(&choices));
    sy_buffer_free(&choices);
    sayso_answer_free(found);
    return call->failed ? 0 : source;
}

static void begin_fact(sy_page *page, const char *title) {
    sy_page_begin(page, 2, FACT_COLUMN);
    sy_page_string(page, SY_STYLE_DIM, title);
    sy_page_tab(page, FACT_COLUMN);
}

static void show_tallies(sy_page *page, const char *title, sayso_tallies tallies) {
    if (!tallies.count)
        return;
    begin_fact(page, title);
    for (uint32_t i = 0; i < tallies.count && i < SHOWN_IN_A_LIST; i++)
        sy_page_format(page, SY_STYLE_PLAIN, "%s%s (%lld)", i ? "; " : "", tallies.items[i].name,
                       (long long)tallies.items[i].count);
    if (tallies.count > SHOWN_IN_A_LIST)
        sy_page_format(page, SY_STYLE_DIM, "; %u more", tallies.count - SHOWN_IN_A_LIST);
    sy_page_end(page);
}

static void show_source_page(sy_page *page, const void *item) {
    const sayso_source_page *found = item;
    sy_page_begin(page, 0, 2);
    sy_page_format(page, SY_STYLE_DIM, "Source %lld: ", (long long)found->profile.source);
    show_profile(page, &found->profile);
    if (found->first_date) {
        begin_fact(page, "quoted");
        sy_page_format(page, SY_STYLE_PLAIN, "%s to %s", found->first_date, found->last_date);
        sy_page_end(page);
    }
    show_tallies(page, "names", found->names);
    show_tallies(page, "roles", found->roles);
    show_tallies(page, "organizations", found->organizations);
    show_tallies(page, "outlets", found->outlets);
}

static void source_page_cells(sy_buffer *out, const void *item) {
    sy_csv_profile_cells(out, &((const sayso_source_page *)item)->profile);
}

static void show(cli_call *call, sayso_archive *archive) {
    static const cli_item_type type = {sizeof(sayso_source_page), SY_CSV_PROFILE_COLUMNS,
                                       source_page_cells, sy_source_page_json, show_source_page};
    int64_t source = find_source(call, archive, call->operands[1]);
    sayso_source_page *found;
    sayso_error error;
    if (!source ||
        !cli_succeeded(call, sayso_archive_source(archive, source, &found, &error), &error))
        return;
    cli_write_list(call, &type, found, 1);
    sayso_answer_free(found);
}

static void show_correction(sy_page *page, const void *item) {
    const sayso_correction *correction = item;
    sy_page_begin(page, 0, 2);
    sy_page_format(page, SY_STYLE_DIM, "Correction %lld", (long long)correction->correction);
    sy_page_string(page, SY_STYLE_YELLOW, correction->undone ? ", undone" : NULL);
    sy_page_format(page, SY_STYLE_PLAIN, ": %s", correction->summary);
    sy_page_end(page);
}

static void write_corrections(cli_call *call, sayso_status status, sayso_corrections *log,
                              const sayso_error *error) {
    static const cli_item_type type = {sizeof(sayso_correction), SY_CSV_CORRECTION_COLUMNS,
                                       sy_csv_correction_cells, sy_correction_json,
                                       show_correction};
    if (cli_succeeded(call, status, error))
        cli_write_list(call, &type, log->corrections, log->correction_count);
    sayso_answer_free(log);
}

static void correct(cli_call *call, sayso_archive *archive, sayso_action action) {
    sayso_correction correction = {.action = action,
                                   .source = find_source(call, archive, call->operands[1])};
    cli_articles articles = {0};
    if (action == SAYSO_ACTION_MERGE && !call->failed)
        correction.target = find_source(call, archive, call->operands[2]);
    correction.text = action == SAYSO_ACTION_SPLIT ? cli_value(call, "as") : call->operands[2];
    for (int i = 2; action == SAYSO_ACTION_SPLIT && i < call->operand_count && !call->failed; i++)
        cli_find_articles(call, archive, call->operands[i], &articles);
    correction.articles = articles.numbers.items;
    correction.article_count = articles.numbers.count;
    if (!call->failed) {
        sayso_corrections *made;
        sayso_error error;
        sayso_status status = sayso_archive_correct(archive, &correction, &made, &error);
        write_corrections(call, status, made, &error);
    }
    sy_arena_free(&articles.arena);
}

typedef enum { LIST, SHOW, HISTORY, UNDO, CORRECT } task;

static const struct {
    const char *name, *operands;
    task is;
    sayso_action action;
    int least, most;
} verbs[] = {
    {"list", "[TEXT...]", LIST, 0, 0, INT32_MAX},
    {"show", "SOURCE", SHOW, 0, 1, 1},
    {"history", "nothing more", HISTORY, 0, 0, 0},
    {"undo", "[CORRECTION]", UNDO, 0, 0, 1},
    {"merge", "SOURCE INTO", CORRECT, SAYSO_ACTION_MERGE, 2, 2},
    {"split", "SOURCE, and ARTICLE... or --as TEXT", CORRECT, SAYSO_ACTION_SPLIT, 1, INT32_MAX},
    {"rename", "SOURCE NAME", CORRECT, SAYSO_ACTION_RENAME, 2, 2},
    {"tag", "SOURCE TAG", CORRECT, SAYSO_ACTION_TAG, 2, 2},
    {"untag", "SOURCE TAG", CORRECT, SAYSO_ACTION_UNTAG, 2, 2}};

static int run(cli_call *call) {
    size_t verb = SY_COUNT(verbs) - 1;
    while (verb && (!call->operand_count || strcmp(call->operands[0], verbs[verb].name)))
        verb--;
    int named = call->operand_count && !strcmp(call->operands[0], verbs[verb].name);
    int count = call->operand_count - named;
    task is = verbs[verb].is;
    int64_t number = is == UNDO && count ? cli_parse_number(call->operands[1]) : 0;
    if (count < verbs[verb].least || count > verbs[verb].most || (is == UNDO && count && !number) ||
        (verbs[verb].action == SAYSO_ACTION_SPLIT && count == 1 && !cli_flag(call, "as")))
        return cli_wrong_call(call, "sources %s takes %s", verbs[verb].name, verbs[verb].operands);
    sayso_archive *archive =
        cli_open_archive(call, is >= UNDO ? SAYSO_ARCHIVE_WRITE : SAYSO_ARCHIVE_READ);
    if (!archive)
        return CLI_TROUBLE;
    if (is == LIST) {
        list(call, archive, named);
    } else if (is == SHOW) {
        show(call, archive);
    } else if (is == CORRECT) {
        correct(call, archive, verbs[verb].action);
    } else {
        sayso_corrections *log;
        sayso_error error;
        sayso_status status = is == UNDO ? sayso_archive_undo(archive, number, &log, &error)
                                         : sayso_archive_corrections(archive, &log, &error);
        write_corrections(call, status, log, &error);
    }
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"kind", CLI_CHOICE, "person|organization", "list only these"},
    {"sector", CLI_TEXT, "SECTORS", "list only sources that most often speak in these"},
    {"tag", CLI_TEXT, "TAG", "list only sources with this tag"},
    CLI_ARTICLE_FILTERS,
    CLI_PAGE_OPTIONS,
    {"as", CLI_TEXT, "TEXT", "split: the articles that give this name, role or organization"},
    CLI_WAIT_OPTION,
    {0}};

const cli_command cli_sources_command = {
    .name = "sources",
    .order = 75,
    .operands = "[ACTION] [OPERAND...]",
    .summary = "list the archive's named sources, and correct them",
    .description =
        "Lists the named people and organizations, the most quoted first; given some text, those "
        "whose names hold it. The other actions are: show SOURCE; merge SOURCE INTO; split SOURCE "
        "ARTICLE...; rename SOURCE NAME; tag SOURCE TAG; untag SOURCE TAG; history; and undo "
        "[CORRECTION].\n"
        "A SOURCE is its number, or a name that only one source has. Corrections survive "
        "re-analysis. Anonymous sources are never joined, so they cannot be merged or named.\n",
    .examples = "sayso sources --date 2024-Q1\n"
                "sayso sources ruiz\n"
                "sayso sources merge 'Annie Ruiz' 'Ana Ruiz'\n"
                "sayso sources split 'Tom Vale' --as 'a plumber'\n"
                "sayso sources tag 'Ana Ruiz' official\n"
                "sayso sources undo\n",
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|csv",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
