/* One analysis as rows of citations and statements, with the counts that an audit adds up. */
#include "archive/store.h"

#include <string.h>

#include "archive/join.h"
#include "archive/words.h"
#include "base/hash.h"

enum {
    MOST_CONTEXT_BYTES = 600, /* on either side of a statement, where a sentence never ends */
    LEAST_LEAD_BYTES = 60     /* a shorter first paragraph is a headline or a dateline */
};

static bool is_refusal(const sayso_statement *statement) {
    return statement->stance == SAYSO_STANCE_DECLINES ||
           statement->stance == SAYSO_STANCE_UNREACHABLE;
}

static sayso_span extent_of(const sayso_statement *statement) {
    sayso_span extent = {UINT32_MAX, 0};
    const sayso_spans *parts[] = {&statement->source, &statement->cue, &statement->content};
    for (size_t i = 0; i < SY_COUNT(parts); i++)
        for (uint32_t k = 0; k < parts[i]->count; k++) {
            extent.byte_start = SY_MIN(extent.byte_start, parts[i]->items[k].byte_start);
            extent.byte_end = SY_MAX(extent.byte_end, parts[i]->items[k].byte_end);
        }
    return extent.byte_end ? extent : (sayso_span){0, 0};
}

/* The last span that starts at or before a byte, or NULL. */
static const sayso_span *span_at(sayso_spans spans, uint32_t byte) {
    uint32_t low = 0, high = spans.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (spans.items[middle].byte_start <= byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &spans.items[low - 1] : NULL;
}

static sayso_span context_of(const sayso_result *result, sayso_span extent) {
    const sayso_span *first = span_at(result->sentences, extent.byte_start);
    const sayso_span *last = span_at(result->sentences, SY_MAX(extent.byte_end, 1) - 1);
    if (first && extent.byte_start - first->byte_start <= MOST_CONTEXT_BYTES)
        extent.byte_start = first->byte_start;
    if (last && last->byte_end - extent.byte_end <= MOST_CONTEXT_BYTES)
        extent.byte_end = last->byte_end;
    return extent;
}

/* On one line, however the page was wrapped. */
static void add_words(sy_buffer *out, const char *text, sayso_span span) {
    for (uint32_t at = span.byte_start, start = at; at <= span.byte_end; at++) {
        if (at < span.byte_end && (unsigned char)text[at] >= ' ' &&
            (text[at] != ' ' ||
             (at > start && at + 1 < span.byte_end && (unsigned char)text[at + 1] > ' ')))
            continue;
        if (at > start && out->size)
            sy_buffer_add_byte(out, ' ');
        sy_buffer_add(out, text + start, at - start);
        start = at + 1;
    }
}

/* A refusal has no words of its own, so the reporter's stand for it. */
static void add_statement_text(sy_buffer *out, const sayso_result *result,
                               const sayso_statement *statement) {
    if (is_refusal(statement) || !statement->content.count)
        add_words(out, result->article.text, extent_of(statement));
    else
        for (uint32_t i = 0; i < statement->content.count; i++)
            add_words(out, result->article.text, statement->content.items[i]);
}

static bool is_spokesperson(sayso_archive *archive, const sayso_source *source) {
    const char *descriptions[] = {source->name, source->role};
    for (size_t i = 0; i < SY_COUNT(descriptions); i++) {
        sy_strings words = sy_folded_words(archive, descriptions[i]);
        for (uint32_t k = 0; k < words.count; k++)
            if (!strncmp(words.items[k], "spokes", 6))
                return true;
    }
    return false;
}

/* The first statement of the opening paragraph by an anonymous source, or SAYSO_NONE. */
static int32_t find_anonymous_lead(sayso_archive *archive, const sayso_result *result) {
    uint32_t lead_end = 0;
    for (uint32_t i = 0; i < result->paragraphs.count && i < 3; i++) {
        sayso_span paragraph = result->paragraphs.items[i];
        lead_end = paragraph.byte_end;
        if (lead_end - paragraph.byte_start >= LEAST_LEAD_BYTES ||
            (lead_end && result->article.text[lead_end - 1] == '.'))
            break;
    }
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (extent_of(statement).byte_start >= lead_end)
            break;
        if (statement->speaker == SAYSO_NONE || statement->mode != SAYSO_MODE_SAID ||
            is_refusal(statement))
            continue;
        const sayso_source *speaker = &result->sources[statement->speaker];
        if (speaker->kind == SAYSO_KIND_ANONYMOUS && !is_spokesperson(archive, speaker))
            return (int32_t)i;
    }
    return SAYSO_NONE;
}

static int count_people(sayso_archive *archive, const sayso_source *source) {
    if (source->kind != SAYSO_KIND_ANONYMOUS)
        return 1;
    sy_strings words = sy_folded_words(archive, source->name);
    uint32_t first = words.count > 1 && !strcmp(words.items[0], "the");
    if (words.count > 2 && !strcmp(words.items[0], "at")) /* "at least two" */
        first = 2;
    return words.count ? SY_MAX(sy_in_list(archive, SY_LEX_HEAD_COUNTS, words.items[first]), 1) : 1;
}

static uint64_t name_hash(const sy_description *described, const char *name) {
    return sy_hash_bytes(SY_HASH_START + described->kind, name, strlen(name));
}

/* From each name, and each surname that only one source had, to its index in `before`. */
static sy_map index_names(sayso_archive *archive, sy_citations before) {
    enum { UNSEEN = -2 };
    sy_map names = {0};
    for (uint32_t i = 0; i < before.count; i++) {
        const sy_description *described = &before.items[i].described;
        const char *forms[] = {described->name.key, described->name.surname};
        for (size_t k = 0; k < SY_COUNT(forms) && forms[k]; k++) {
            uint64_t hash = name_hash(described, forms[k]);
            int32_t other = sy_map_get(&names, hash, UNSEEN);
            bool alone = other == UNSEEN ||
                         (other >= 0 && before.items[other].source == before.items[i].source);
            sy_map_put(&archive->scratch, &names, hash, alone ? (int32_t)i : SAYSO_NONE);
        }
    }
    return names;
}

static int64_t source_before(sy_citations before, const sy_map *names, const sy_description *now) {
    int32_t index = sy_map_get(names, name_hash(now, now->name.key), SAYSO_NONE);
    if (index == SAYSO_NONE && now->name.surname) { /* the name was only a surname before */
        index = sy_map_get(names, name_hash(now, now->name.surname), SAYSO_NONE);
        if (index != SAYSO_NONE && before.items && before.items[index].described.name.surname)
            index = SAYSO_NONE;
    }
    return index != SAYSO_NONE && before.items ? before.items[index].source : 0;
}

static const char *alias_lines(sayso_archive *archive, const sayso_source *source) {
    sy_buffer lines = {0};
    for (uint32_t i = 0; i < source->alias_count; i++)
        sy_buffer_format(&lines, "%s%s", i ? "\n" : "", source->aliases[i]);
    return source->alias_count ? sy_keep_buffer(&archive->scratch, &lines) : NULL;
}

static void store_citations(sayso_archive *archive, int64_t article, const sayso_result *result,
                            sy_citations before) {
    typedef struct {
        uint32_t said, stances[SAYSO_STANCES];
        bool told;
    } share;
    share *shares = SY_NEW(&archive->scratch, share, result->source_count);
    for (uint32_t i = 0; shares && i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->speaker != SAYSO_NONE && statement->mode == SAYSO_MODE_SAID) {
            shares[statement->speaker].said++;
            shares[statement->speaker].stances[statement->stance]++;
            shares[statement->speaker].told |= !is_refusal(statement);
        }
    }
    sy_map names = index_names(archive, before);
    for (uint32_t i = 0; shares && i < result->source_count && sy_ok(archive); i++) {
        const sayso_source *source = &result->sources[i];
        sy_description described = sy_describe(archive, source);
        int64_t joined = described.name.key ? source_before(before, &names, &described) : 0;
        if (described.name.key && !joined)
            joined = sy_join(archive, source, &described, &result->article);
        sy_count_description(archive, joined, &described, 1);
        const uint32_t *stances = shares[i].stances;
        SY_RUN(archive, "INSERT INTO citation VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               sy_int(article), sy_int(i), sy_int_unless(joined, 0), sy_int(source->kind),
               sy_int(shares[i].told ? count_people(archive, source) : 0), sy_int(shares[i].said),
               sy_int(stances[1]), sy_int(stances[2]), sy_int(stances[3]), sy_int(stances[4]),
               sy_str(source->name ? source->name : ""), sy_str(source->role),
               sy_str(source->organization), sy_str(source->anonymity_reason),
               sy_str(alias_lines(archive, source)));
    }
}

/* Undated statements have the ids below the year 1, which is room for twenty billion. */
static int64_t next_statement_id(sayso_archive *archive, const char *date, uint32_t count) {
    int64_t least = sy_first_statement_of_day(date);
    int64_t end = least > 1 ? least + SY_STATEMENTS_A_DAY : sy_first_statement_of_day("0001-01-01");
    int64_t last =
        SY_NUMBER(archive, "SELECT id FROM statement WHERE id < ? ORDER BY id DESC", sy_int(end));
    int64_t next = SY_MAX(least, last + 1);
    if (next + count > end)
        sy_stop(archive, SAYSO_ERROR_LIMIT, "%s: more than %d statements of one day", archive->path,
                SY_STATEMENTS_A_DAY);
    return next;
}

/* The last statement gets the lowest id, so that the newest first is each story from its top. */
static void store_statements(sayso_archive *archive, int64_t article, const sayso_result *result) {
    int64_t first = next_statement_id(archive, result->article.date, result->statement_count);
    int64_t id = first, stances[SAYSO_STANCES] = {0};
    sy_buffer text = {0};
    for (uint32_t i = result->statement_count; i-- && sy_ok(archive);) {
        const sayso_statement *statement = &result->statements[i];
        sayso_span context = context_of(result, extent_of(statement));
        stances[statement->stance] += statement->mode == SAYSO_MODE_SAID;
        sy_buffer_truncate(&text, 0);
        add_statement_text(&text, result, statement);
        archive->scratch.failed |= text.failed;
        SY_RUN(archive, "INSERT INTO statement VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               sy_int(id++), sy_int(article), sy_int(i),
               sy_int_unless(statement->speaker, SAYSO_NONE),
               sy_int_unless(statement->via, SAYSO_NONE), sy_int(statement->form),
               sy_int(statement->mode), sy_int(statement->stance),
               sy_int((int64_t)(statement->confidence * 1000 + 0.5F)), sy_int(context.byte_start),
               sy_int(context.byte_end), sy_str(sy_buffer_string(&text)));
    }
    sy_buffer_free(&text);
    SY_RUN(archive,
           "UPDATE article SET first_statement = ?, last_statement = ?, asserts = ?, confirms = ?, "
           "denies = ?, declines = ?, unreachable = ?, anonymous_lead = ?, model = ? WHERE id = ?",
           sy_int(first), sy_int(id - 1), sy_int(stances[0]), sy_int(stances[1]),
           sy_int(stances[2]), sy_int(stances[3]), sy_int(stances[4]),
           sy_int_unless(find_anonymous_lead(archive, result), SAYSO_NONE), sy_str(result->model),
           sy_int(article));
}

static sy_citations clear_analysis(sayso_archive *archive, int64_t article) {
    sy_unindex(archive, article);
    sy_citations before = sy_named_citations(archive, article);
    for (uint32_t i = 0; i < before.count; i++)
        sy_count_description(archive, before.items[i].source, &before.items[i].described, -1);
    SY_RUN(archive, "DELETE FROM citation WHERE article_id = ?", sy_int(article));
    SY_RUN(archive,
           "DELETE FROM statement WHERE id BETWEEN (SELECT first_statement FROM article "
           "WHERE id = ?1) AND (SELECT last_statement FROM article WHERE id = ?1)",
           sy_int(article));
    return before;
}

static void drop_unused(sayso_archive *archive, sy_citations before) {
    for (uint32_t i = 0; i < before.count; i++)
        sy_drop_if_unused(archive, before.items[i].source);
}

void sy_delete_analysis(sayso_archive *archive, int64_t article) {
    drop_unused(archive, clear_analysis(archive, article));
}

void sy_store_analysis(sayso_archive *archive, int64_t article, const sayso_result *result) {
    sy_citations before = clear_analysis(archive, article);
    store_citations(archive, article, result, before);
    store_statements(archive, article, result);
    drop_unused(archive, before);
}
