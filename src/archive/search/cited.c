/* Which of the archive's sources an article cites. */
#include "archive/json.h"
#include "archive/store/identity.h"

static void citation_json(sy_buffer *out, const sayso_citation *citation) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "name_as_given", citation->name_as_given);
    sy_json_add_reference(out, "source", citation->source);
    sy_json_add_string(out, "name", citation->name);
    sy_json_close_object(out);
}

static void citations_json(sy_buffer *out, const void *answer) {
    const sayso_citations *list = answer;
    sy_json_open_object(out, NULL);
    sy_json_add_reference(out, "article", list->article);
    SY_JSON_ARRAY(out, "citations", list->citations, list->citation_count, citation_json);
    sy_json_close_object(out);
}

static void list_citations(sayso_archive *archive, const sayso_article *article,
                           sayso_citations *answer) {
    sy_identity identity = sy_identify(article);
    int64_t number = sy_find_stored(archive, &identity).article;
    if (!number)
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s does not hold the article%s%s", archive->path,
                article->id ? " " : "", article->id ? article->id : "");
    sy_arena *arena = sy_answer_arena(answer);
    SY_LIST(sayso_citation) found = {0};
    sqlite3_stmt *rows = SY_SQL(archive,
                                "SELECT name_as_given, source, name FROM citations "
                                "WHERE article = ? AND source IS NOT NULL ORDER BY citation",
                                sy_int(number));
    while (sy_next(archive, rows)) {
        sayso_citation citation = {sy_column_copy(arena, rows, 0), sy_column(rows, 1),
                                   sy_column_copy(arena, rows, 2)};
        SY_PUSH(arena, found, citation);
    }
    *answer = (sayso_citations){number, found.items, found.count};
}

sayso_status sayso_archive_citations(sayso_archive *archive, const sayso_article *article,
                                     sayso_citations **citations, sayso_error *error) {
    sayso_citations *answer = sy_answer_new(sizeof *answer, citations_json);
    sy_begin_read(archive);
    if (answer)
        list_citations(archive, article, answer);
    return sy_answer_end(archive, answer, citations, error);
}
