/* Summing up what an archive holds. */
#include "archive/answer.h"
#include "archive/store/outdated.h"
#include "archive/tally.h"

static void sum_up(sayso_archive *archive, const sy_query *query, void *into) {
    (void)query;
    sayso_overview *answer = into;
    sy_arena *arena = sy_answer_arena(answer);
    sy_tally tallies[3] = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT outlet, section, model, "
                        "asserts + confirms + denies + declines + unreachable FROM article");
    while (sy_next(archive, rows)) {
        for (int i = 0; i < (int)SY_COUNT(tallies); i++)
            sy_tally_add(arena, &tallies[i], sy_column_text(rows, i), 1);
        answer->articles++;
        answer->statements += sy_column(rows, 3);
    }
    answer->outlets = sy_tally_end(&tallies[0]);
    answer->sections = sy_tally_end(&tallies[1]);
    answer->models = sy_tally_end(&tallies[2]);
    answer->tags = sy_tally_rows(archive, arena, SY_SQL(archive, "SELECT tag, 1 FROM source_tag"));
    answer->columns = sy_tally_rows(
        archive, arena, SY_SQL(archive, "SELECT name, count(*) FROM extra GROUP BY name"));
    answer->outdated = sy_count_of_other_releases(archive);
    answer->sources = SY_NUMBER(
        archive, "SELECT count(DISTINCT coalesce(merged_into, id)) FROM source s "
                 "WHERE EXISTS (SELECT 1 FROM citation WHERE source_id = s.id AND said > 0)");
    rows = SY_SQL(archive, "SELECT min(date), max(date) FROM article");
    if (sy_next(archive, rows)) {
        answer->first_date = sy_column_copy(arena, rows, 0);
        answer->last_date = sy_column_copy(arena, rows, 1);
    }
}

sayso_status sayso_archive_overview(sayso_archive *archive, sayso_overview **overview,
                                    sayso_error *error) {
    static const sy_question question = {sizeof **overview, sy_overview_json, 0, sum_up};
    return sy_ask(archive, &question, NULL, overview, error);
}
