/* One analysis as rows of statements and sentences, with the counts that an audit adds up. */
#include "archive/store/store.h"

#include "archive/words.h"
#include "base/positions.h"

enum {
    MOST_CONTEXT_BYTES = 600, /* on either side of a statement, where a sentence never ends */
    LEAST_LEAD_BYTES = 60     /* a shorter first paragraph is a headline or a dateline */
};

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

static sayso_span context_of(const sayso_result *result, sayso_span extent) {
    sayso_spans sentences = result->sentences;
    if (!sentences.count)
        return extent;
    sayso_span first = sentences.items[sy_span_index(sentences, extent.byte_start)];
    sayso_span last = sentences.items[sy_span_index(sentences, SY_MAX(extent.byte_end, 1) - 1)];
    if (extent.byte_start - first.byte_start <= MOST_CONTEXT_BYTES)
        extent.byte_start = first.byte_start;
    if (last.byte_end - extent.byte_end <= MOST_CONTEXT_BYTES)
        extent.byte_end = last.byte_end;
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
    if (sy_is_refusal(statement) || !statement->content.count)
        add_words(out, result->article.text, extent_of(statement));
    else
        for (uint32_t i = 0; i < statement->content.count; i++)
            add_words(out, result->article.text, statement->content.items[i]);
}

/* A spokesperson, a lawyer or the like. */
static bool is_representative(sayso_archive *archive, const sayso_source *source) {
    const char *descriptions[] = {source->name, source->role};
    for (size_t i = 0; i < SY_COUNT(descriptions); i++) {
        sy_strings words = sy_folded_words(archive, descriptions[i]);
        for (uint32_t k = 0; k < words.count; k++)
            if (sy_in_list(SY_LEX_REPRESENTATIVE_NOUNS, words.items[k]) >= 0)
                return true;
    }
    return source->anonymity == SAYSO_ANONYMITY_SPOKESPERSON;
}

/* Anonymous as a newsroom means it: neither a spokesperson nor a passer-by. Where the result gives
 * no kind of anonymity, the description decides. */
static bool is_confidential(sayso_archive *archive, const sayso_source *source) {
    if (source->anonymity)
        return source->anonymity == SAYSO_ANONYMITY_GRANTED ||
               source->anonymity == SAYSO_ANONYMITY_INSIDER;
    return source->kind == SAYSO_KIND_ANONYMOUS && !is_representative(archive, source);
}

/* "His lawyer said that he denies it" is a reply. "Police said that he denied it" is none. */
static int32_t find_relayed_reply(sayso_archive *archive, const sayso_result *result) {
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->mode == SAYSO_MODE_SAID && statement->within != SAYSO_NONE &&
            statement->stance >= SAYSO_STANCE_DENIES && statement->via != SAYSO_NONE &&
            is_representative(archive, &result->sources[statement->via]))
            return (int32_t)i;
    }
    return SAYSO_NONE;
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
        if (statement->speaker != SAYSO_NONE && sy_is_first_hand(statement) &&
            !sy_is_refusal(statement) &&
            is_confidential(archive, &result->sources[statement->speaker]))
            return (int32_t)i;
    }
    return SAYSO_NONE;
}

static void store_statement(sayso_archive *archive, int64_t article, int64_t id,
                            const sayso_result *result, uint32_t position) {
    const sayso_statement *statement = &result->statements[position];
    sayso_span context = context_of(result, extent_of(statement));
    sy_buffer text = {0};
    add_statement_text(&text, result, statement);
    archive->scratch.failed |= text.failed;
    SY_RUN(archive, "INSERT INTO statement VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           sy_int(id), sy_int(article), sy_int(position),
           sy_int_unless(statement->speaker, SAYSO_NONE), sy_int_unless(statement->via, SAYSO_NONE),
           sy_int(statement->form), sy_int(statement->mode), sy_int(statement->stance),
           sy_int((int64_t)(statement->confidence * 1000 + 0.5F)), sy_int(context.byte_start),
           sy_int(context.byte_end), sy_str(sy_buffer_string(&text)),
           sy_int_unless(statement->within, SAYSO_NONE));
    sy_buffer_free(&text);
    for (uint32_t i = 0; statement->speaker != SAYSO_NONE && i < statement->co_speaker_count; i++)
        SY_RUN(archive, "INSERT OR IGNORE INTO co_speaker VALUES (?, ?)", sy_int(id),
               sy_int(statement->co_speakers[i]));
}

/* The last statement gets the lowest id, so that the newest first is each story from its top. */
static void store_statements(sayso_archive *archive, int64_t article, const sayso_result *result) {
    int64_t first = sy_next_ids(archive, "SELECT id FROM statement WHERE id < ? ORDER BY id DESC",
                                result->article.date, result->statement_count);
    int64_t id = first, stances[SAYSO_STANCES] = {0}, second_hand = 0;
    for (uint32_t i = result->statement_count; i-- && sy_ok(archive);) {
        const sayso_statement *statement = &result->statements[i];
        stances[statement->stance] += sy_is_first_hand(statement);
        second_hand += statement->mode == SAYSO_MODE_SAID && statement->within != SAYSO_NONE;
        store_statement(archive, article, id++, result, i);
    }
    SY_RUN(archive,
           "UPDATE article SET first_statement = ?, last_statement = ?, asserts = ?, confirms = ?, "
           "denies = ?, declines = ?, unreachable = ?, second_hand = ?, anonymous_lead = ?, "
           "relayed_reply = ?, model = ?, release = ?, analyzed = ? WHERE id = ?",
           sy_int(first), sy_int(id - 1), sy_int(stances[0]), sy_int(stances[1]),
           sy_int(stances[2]), sy_int(stances[3]), sy_int(stances[4]), sy_int(second_hand),
           sy_int_unless(find_anonymous_lead(archive, result), SAYSO_NONE),
           sy_int_unless(find_relayed_reply(archive, result), SAYSO_NONE), sy_str(result->model),
           sy_str(result->release), sy_int(result->english), sy_int(article));
}

void sy_store_sentences(sayso_archive *archive, int64_t article, const sayso_result *result) {
    sayso_spans sentences = result->sentences;
    int64_t first = sy_next_ids(archive, "SELECT id FROM sentence WHERE id < ? ORDER BY id DESC",
                                result->article.date, sentences.count);
    int64_t id = first;
    for (uint32_t i = sentences.count; i--;)
        SY_RUN(archive, "INSERT INTO sentence VALUES (?, ?, ?, ?)", sy_int(id++), sy_int(article),
               sy_int(sentences.items[i].byte_start), sy_int(sentences.items[i].byte_end));
    SY_RUN(archive, "INSERT INTO sentence_range VALUES (?, ?, ?)", sy_int(article), sy_int(first),
           sy_int(id - 1));
}

#define STATEMENT_IDS                                                                              \
    "BETWEEN (SELECT first_statement FROM article WHERE id = ?1) "                                 \
    "AND (SELECT last_statement FROM article WHERE id = ?1)"

static sy_citations clear_analysis(sayso_archive *archive, int64_t article) {
    sy_unindex(archive, article);
    sy_citations before = sy_named_citations(archive, article);
    for (uint32_t i = 0; i < before.count; i++)
        sy_count_description(archive, before.items[i].source, &before.items[i].described, -1);
    SY_RUN(archive, "DELETE FROM citation WHERE article_id = ?", sy_int(article));
    SY_RUN(archive, "DELETE FROM statement WHERE id " STATEMENT_IDS, sy_int(article));
    SY_RUN(archive, "DELETE FROM co_speaker WHERE statement_id " STATEMENT_IDS, sy_int(article));
    SY_RUN(archive,
           "DELETE FROM sentence WHERE id IN (SELECT id FROM sentence_range JOIN sentence "
           "ON id BETWEEN first_id AND last_id WHERE sentence_range.article_id = ?)",
           sy_int(article));
    SY_RUN(archive, "DELETE FROM sentence_range WHERE article_id = ?", sy_int(article));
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
    sy_store_citations(archive, article, result, before);
    store_statements(archive, article, result);
    sy_store_sentences(archive, article, result);
    drop_unused(archive, before);
}
