/* sayso diff: how the sourcing changed between two versions. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/url.h"
#include "cli/check.h"

typedef struct {
    sy_arena *arena;
    SY_LIST(sayso_result *) results;
} shelf;

static bool shelve(void *context, sayso_result *result) {
    shelf *self = context;
    if (SY_PUSH(self->arena, self->results, result))
        return true;
    sayso_result_free(result);
    return false;
}

static bool read_version(cli_call *call, int operand, shelf *into) {
    cli_loop loop = {.inputs = &call->operands[operand],
                     .input_count = 1,
                     .take = shelve,
                     .context = into,
                     .keeps_results = true,
                     .no_summary = true};
    bool finished = cli_each_result(call, &loop);
    if (!into->results.count && !call->failed && !into->arena->failed)
        cli_fail(call, "%s: there is no article in it", call->operands[operand]);
    return finished && into->results.count;
}

/* ---- For a terminal ---- */

/* The whole words that two texts share at their starts, and at their ends, in bytes. */
static void shared_ends(const char *text, const char *other, size_t *head, size_t *tail) {
    size_t size = strlen(text), other_size = strlen(other);
    *head = *tail = 0;
    for (size_t at = 0; text[at] && text[at] == other[at]; at++)
        *head = text[at] == ' ' ? at + 1 : *head;
    for (size_t back = 1;
         back + *head <= SY_MIN(size, other_size) && text[size - back] == other[other_size - back];
         back++)
        *tail = text[size - back] == ' ' ? back : *tail;
}

static void add_side(sy_page *page, const sayso_result *result, const sayso_change_side *side,
                     const sayso_change_side *other, bool is_new) {
    if (!side->text)
        return;
    sy_style style = is_new ? SY_STYLE_GREEN : SY_STYLE_RED;
    size_t head = 0, tail = 0, size = strlen(side->text);
    if (other->text)
        shared_ends(side->text, other->text, &head, &tail);
    sy_buffer place = {0};
    check_add_place(&place, &result->article, side->place);
    page->out.failed |= place.failed;
    sy_page_begin(page, 2, 4);
    sy_page_string(page, style, is_new ? "+ " : "- ");
    sy_page_string(page, SY_STYLE_DIM, sy_buffer_string(&place));
    if (side->speaker) {
        sy_page_string(page, SY_STYLE_DIM, ": ");
        sy_page_string(page, SY_STYLE_BOLD, side->speaker);
    }
    sy_page_end(page);
    sy_page_begin(page, 4, 4);
    sy_page_text(page, SY_STYLE_PLAIN, side->text, head);
    sy_page_text(page, style, side->text + head, size - head - tail);
    sy_page_text(page, SY_STYLE_PLAIN, side->text + size - tail, tail);
    sy_page_end(page);
    sy_buffer_free(&place);
}

static bool print_changes(cli_call *call, const sayso_result *before, const sayso_result *after,
                          const sayso_changes *changes, bool first) {
    sy_page page = cli_page(call);
    for (uint32_t i = 0; i < changes->count; i++) {
        const sayso_change *change = &changes->items[i];
        if (i || !first)
            sy_page_end(&page);
        sy_page_begin(&page, 0, 4);
        sy_page_format(&page, SY_STYLE_BOLD, "%s:", sayso_change_name(change->kind));
        sy_page_format(&page, SY_STYLE_PLAIN, " %s", change->message);
        sy_page_end(&page);
        add_side(&page, before, &change->before, &change->after, false);
        add_side(&page, after, &change->after, &change->before, true);
        if (change->before.text || change->after.text)
            continue;
        sy_page_begin(&page, 4, 4);
        sy_page_format(&page, SY_STYLE_DIM,
                       "%s: not shown, as beside the changes to named sources it could suggest "
                       "who this is.",
                       after->article.id);
        sy_page_end(&page);
    }
    bool written = cli_write_buffer(call, &page.out);
    sy_page_free(&page);
    return written;
}

/* ---- The comparison ---- */

static bool compare(cli_call *call, const sayso_result *before, const sayso_result *after,
                    uint64_t *count) {
    sayso_changes *changes = NULL;
    sayso_error error;
    char *lines = NULL;
    size_t size = 0;
    bool written = false, json = cli_format_is(call, "jsonl");
    if (sayso_diff(before, after, &changes, &error) ||
        (json && sayso_changes_json(before, after, changes, &lines, &size, &error))) {
        cli_fail(call, "%s: %s", after->article.file, error.message);
    } else {
        written = json ? cli_write(call, lines, size)
                       : print_changes(call, before, after, changes, !*count);
        *count += changes->count;
    }
    free(lines);
    sayso_changes_free(changes);
    return written;
}

/* ---- Pairing articles ---- */

/* In the order in which they are tried. */
typedef enum { BY_ID, BY_URL, BY_POSITION, WAYS } pairing;

/* What the id has after the file's name, if it was made from that: "" or "#12". Or else NULL. */
static const char *made_up_part(const sayso_article *article) {
    size_t size = strlen(article->file);
    const char *rest = strncmp(article->id, article->file, size) ? NULL : article->id + size;
    return rest && (!*rest || *rest == '#') ? rest : NULL;
}

/* 0 where the article cannot be paired that way. A path is taken from below the folder given. */
static uint64_t key_of(const sayso_article *article, const char *operand, pairing way) {
    const char *made_up = made_up_part(article), *id = article->id;
    bool numbered = made_up && *made_up;
    if (way == BY_URL)
        return sy_url_key(article->url);
    if (way == BY_ID ? numbered : !numbered || article->url)
        return 0;
    if (made_up && !strncmp(id, operand, strlen(operand)))
        id += strlen(operand);
    id += made_up && *id == '/';
    return sy_hash_bytes(SY_HASH_START, id, strlen(id));
}

/* `partners` has, for each new article, its old one; `taken` marks those. */
static uint32_t pair_by(cli_call *call, const shelf *olds, const shelf *news, pairing way,
                        const sayso_result **partners, bool *taken) {
    sy_map by_key = {0};
    uint32_t pairs = 0;
    for (uint32_t i = olds->results.count; i--;)
        if (!taken[i])
            sy_map_put(olds->arena, &by_key,
                       key_of(&olds->results.items[i]->article, call->operands[0], way),
                       (int32_t)i);
    for (uint32_t i = 0; i < news->results.count; i++) {
        const sayso_article *article = &news->results.items[i]->article;
        uint64_t key = partners[i] ? 0 : key_of(article, call->operands[1], way);
        int32_t old = key ? sy_map_get(&by_key, key, SAYSO_NONE) : SAYSO_NONE;
        if (old == SAYSO_NONE || taken[old] ||
            (way == BY_URL && !made_up_part(article) &&
             !made_up_part(&olds->results.items[old]->article)))
            continue;
        partners[i] = olds->results.items[old];
        taken[old] = true;
        pairs++;
    }
    return pairs;
}

static bool compare_many(cli_call *call, const shelf *olds, const shelf *news, uint64_t *count) {
    static const char *const ways[WAYS] = {"id", "URL", "position"};
    const sayso_result **partners = SY_NEW(olds->arena, const sayso_result *, news->results.count);
    bool *taken = SY_NEW(olds->arena, bool, olds->results.count), going = partners && taken;
    sy_buffer tally = {0};
    uint32_t pairs = 0;
    for (pairing way = BY_ID; going && way < WAYS; way++) {
        uint32_t more = pair_by(call, olds, news, way, partners, taken);
        if (more)
            sy_buffer_format(&tally, "%s%" PRIu32 " paired by %s", pairs ? ", " : "", more,
                             ways[way]);
        pairs += more;
    }
    if (going && !pairs)
        going = !cli_fail(call, "%s and %s hold several articles, and none with the same id or URL",
                          call->operands[0], call->operands[1]);
    for (uint32_t i = 0; going && i < news->results.count; i++)
        going = !partners[i] || compare(call, partners[i], news->results.items[i], count);
    if (going)
        cli_note(call, "%s; %" PRIu32 " only in %s, %" PRIu32 " only in %s",
                 sy_buffer_string(&tally), olds->results.count - pairs, call->operands[0],
                 news->results.count - pairs, call->operands[1]);
    sy_buffer_free(&tally);
    return going;
}

static int run(cli_call *call) {
    if (!strcmp(call->operands[0], "-") && !strcmp(call->operands[1], "-"))
        return cli_wrong_call(call, "only one of the versions can be standard input");
    sy_arena arena = {0};
    shelf olds = {&arena}, news = {&arena};
    uint64_t count = 0;
    if (read_version(call, 0, &olds) && read_version(call, 1, &news)) {
        bool done = olds.results.count == 1 && news.results.count == 1
                        ? compare(call, olds.results.items[0], news.results.items[0], &count)
                        : compare_many(call, &olds, &news, &count);
        if (done && cli_flush(call))
            cli_note(call, "%" PRIu64 " change%s in sourcing", count, count == 1 ? "" : "s");
    }
    if (arena.failed)
        cli_fail(call, "out of memory");
    for (uint32_t i = 0; i < olds.results.count; i++)
        sayso_result_free(olds.results.items[i]);
    for (uint32_t i = 0; i < news.results.count; i++)
        sayso_result_free(news.results.items[i]);
    sy_arena_free(&arena);
    return CLI_DONE;
}

const cli_command cli_diff_command = {
    .name = "diff",
    .order = 30,
    .operands = "OLD NEW",
    .summary = "how the sourcing changed between two versions",
    .description =
        "Compares two versions of a story, in any input formats: sources added or dropped, a "
        "quotation's words changed, a statement moved to another speaker, an attribution or hedge "
        "removed, a denial added, a number, name, date or negation changed. It never pairs an "
        "anonymous source with a named one.\n"
        "Where OLD and NEW hold several articles, those with the same id, or else URL, are "
        "compared. One of them may be - for standard input.\n",
    .examples = "sayso diff monday.html tuesday.html\n"
                "sayso diff --format jsonl first-crawl.jsonl second-crawl.jsonl\n",
    .least_operands = 2,
    .most_operands = 2,
    .formats = "text|jsonl",
    .common = CLI_READS | CLI_ANALYZES | CLI_WRITES,
    .run = run};
