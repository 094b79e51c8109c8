/* The archive through its public calls: evidence against audits, and memory running out. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "sayso.h"
#include "support.h"

typedef struct {
    char folder[64], path[96];
    sayso_archive *archive;
} place;

static uint32_t draw(uint64_t *seed, uint32_t below) {
    *seed = sy_hash_join(*seed, 1);
    return (uint32_t)(*seed % below);
}

/* Stories of one `number` have one text, and so are copies. */
static sayso_result *make_story(uint64_t number, uint64_t seed) {
    static const char *const names[] = {"Ana Ruiz", "Quayside", "a report", "two aides", "experts"};
    sy_buffer json = {0};
    sy_buffer_format(&json, "{\"schema\":1,\"model\":\"m\",\"id\":\"story-%d\",", (int)seed);
    if (draw(&seed, 4))
        sy_buffer_format(
            &json, "\"outlet\":\"Paper %u\",\"date\":\"2024-0%u-10\",\"authors\":[\"A\",\"B%u\"],",
            draw(&seed, 3), 1 + draw(&seed, 5), draw(&seed, 2));
    sy_buffer_format(
        &json,
        "\"text\":\"The ferry is late %d.\",\"paragraphs\":[[0,19]],\"sentences\":[[0,19]],"
        "\"extra\":{\"desk\":\"city\"},\"sources\":[",
        (int)number);
    for (int kind = 0; kind < SAYSO_KINDS; kind++)
        sy_buffer_format(
            &json, "{\"name\":\"%s\",\"kind\":\"%s\",\"sector\":\"%s\",\"anonymity\":%s},",
            names[kind], sayso_kind_name((sayso_kind)kind), sayso_sector_name(1 + draw(&seed, 3)),
            kind == SAYSO_KIND_ANONYMOUS ? "\"insider\"" : "null");
    sy_buffer_add_string(&json, "{\"name\":\"Tom Vale\",\"kind\":\"person\",\"role\":\"lawyer\","
                                "\"aliases\":[],\"mentions\":[]}],\"dates\":[],\"statements\":[");
    for (uint32_t count = number ? draw(&seed, 6) : 5, left = count; left--;) {
        uint32_t speaker = draw(&seed, 7), stance = draw(&seed, 2) * draw(&seed, SAYSO_STANCES);
        sy_buffer_format(&json, speaker < 6 ? "{\"speaker\":%u," : "{\"speaker\":null,", speaker);
        if (speaker < 6 && !draw(&seed, 4))
            sy_buffer_format(&json, "\"co_speakers\":[%u],", (speaker + 1) % 6);
        if (left + 1 < count && !draw(&seed, 4))
            sy_buffer_add_string(&json, "\"within\":0,\"via\":5,");
        sy_buffer_format(
            &json,
            "\"source\":[],\"cue\":[],\"content\":[[0,17]],\"form\":\"direct\",\"mode\":\"%s\","
            "\"stance\":\"%s\",\"confidence\":0.5}%s",
            draw(&seed, 8) ? "said" : "thought", sayso_stance_name((sayso_stance)stance),
            left ? "," : "");
    }
    sy_buffer_add_string(&json, "]}");
    sayso_result *result = NULL;
    sayso_error error = {0};
    sayso_result_from_json(json.data, json.size, &result, &error);
    assert_string_equal(error.message, "");
    sy_buffer_free(&json);
    return result;
}

static int open_archive(void **state) {
    place *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    snprintf(self->folder, sizeof self->folder, "/tmp/sayso-test-XXXXXX");
    assert_non_null(mkdtemp(self->folder));
    snprintf(self->path, sizeof self->path, "%s/test.db", self->folder);
    return sayso_archive_open(self->path, SAYSO_ARCHIVE_CREATE, &self->archive, NULL);
}

static int remove_archive(void **state) {
    place *self = *state;
    sayso_archive_close(self->archive);
    int failed = unlink(self->path) || rmdir(self->folder);
    free(self);
    return failed;
}

static void fill(sayso_archive *archive, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        sayso_result *story = make_story(i % 31, i);
        assert_int_equal(sayso_archive_add(archive, (const sayso_result *[]){story}, 1, NULL, NULL),
                         0);
        sayso_result_free(story);
    }
}

static void expect_rows(sayso_archive *archive, sayso_query query, const char *measure,
                        int64_t count) {
    sayso_rows *all, *page;
    query.measure = measure;
    query.limit = UINT32_MAX;
    assert_int_equal(sayso_archive_evidence(archive, &query, &all, NULL), SAYSO_OK);
    assert_int_equal(all->total, count);
    assert_int_equal(all->row_count, count);
    for (uint32_t i = 0;
         i < all->row_count && strcmp(measure, "articles") && strcmp(measure, "copies"); i++)
        assert_int_not_equal(all->rows[i].statement, SAYSO_NONE);
    if (count > 3) {
        query.offset = 2;
        query.limit = 1;
        assert_int_equal(sayso_archive_evidence(archive, &query, &page, NULL), SAYSO_OK);
        assert_true(page->more && page->row_count == 1);
        assert_int_equal(page->rows[0].article, all->rows[2].article);
        assert_int_equal(page->rows[0].statement, all->rows[2].statement);
        sayso_answer_free(page);
    }
    sayso_answer_free(all);
}

static void expect_evidence(sayso_archive *archive, sayso_query query,
                            const sayso_audit_group *group) {
    query.group = group->group;
    expect_rows(archive, query, "articles", group->articles);
    expect_rows(archive, query, "copies", group->copies);
    expect_rows(archive, query, "statements", group->statements);
    expect_rows(archive, query, "sources", group->sources);
    expect_rows(archive, query, "citations", group->citations);
    expect_rows(archive, query, "unattributed", group->unattributed);
    expect_rows(archive, query, "single_source", group->single_source);
    expect_rows(archive, query, "anonymous_lead", group->anonymous_lead);
    expect_rows(archive, query, "replies_sought", group->replies_sought);
    expect_rows(archive, query, "second_hand", group->second_hand);
    expect_rows(archive, query, "no_sector", group->sectors[SAYSO_SECTOR_NONE]);
    expect_rows(archive, query, "politics", group->sectors[SAYSO_SECTOR_POLITICS]);
    expect_rows(archive, query, "insider", group->anonymities[SAYSO_ANONYMITY_INSIDER]);
    for (int i = 0; i < SAYSO_KINDS; i++)
        expect_rows(archive, query, sayso_kind_name((sayso_kind)i), group->kinds[i]);
    for (int i = 0; i < SAYSO_STANCES; i++)
        expect_rows(archive, query, sayso_stance_name((sayso_stance)i), group->stances[i]);
    for (uint32_t i = 0; i < group->most_quoted_count; i++) {
        query.source = group->most_quoted[i].source;
        expect_rows(archive, query, "statements", group->most_quoted[i].statements);
        expect_rows(archive, query, "articles", group->most_quoted[i].articles);
    }
}

static void every_number_has_as_many_rows(void **state) {
    sayso_archive *archive = ((place *)*state)->archive;
    fill(archive, 40);
    sayso_correction corrections[] = {{.action = SAYSO_ACTION_MERGE, .source = 3, .target = 1},
                                      {.action = SAYSO_ACTION_TAG, .source = 1, .text = "port"}};
    for (size_t i = 0; i < SY_COUNT(corrections); i++)
        assert_int_equal(sayso_archive_correct(archive, &corrections[i], NULL, NULL), SAYSO_OK);
    for (sayso_grouping by = SAYSO_BY_NOTHING; by <= SAYSO_BY_EXTRA; by++) {
        sayso_query query = {
            .by = by, .tag = by == SAYSO_BY_QUARTER ? "port" : NULL, .column = "desk"};
        sayso_audit *audit;
        assert_int_equal(sayso_archive_audit(archive, &query, &audit, NULL), SAYSO_OK);
        if (!by) {
            assert_true(audit->whole.copies && audit->whole.single_source &&
                        audit->whole.anonymous_lead && audit->whole.second_hand);
            expect_evidence(archive, query, &audit->whole);
        }
        for (uint32_t i = 0; i < audit->group_count; i++)
            expect_evidence(archive, query, &audit->groups[i]);
        sayso_answer_free(audit);
    }
}

enum { CALLS = 17 };

/* The calls that change the archive come last, each fit to follow the one before. */
static sayso_status make_call(const place *self, int call, const sayso_result *story) {
    sayso_archive *archive = self->archive, *other = NULL;
    sayso_query query = {
        .text = "\"ferry is\" late", .by = SAYSO_BY_AUTHOR, .group = "A", .limit = 2};
    sayso_correction split = {SAYSO_ACTION_SPLIT, 1, .articles = (int64_t[]){1},
                              .article_count = 1};
    union {
        void *any;
        sayso_rows *rows;
        sayso_trace *trace;
        sayso_audit *audit;
        sayso_entries *entries;
        sayso_overview *overview;
        sayso_profiles *profiles;
        sayso_source_page *page;
        sayso_corrections *log;
    } answer = {0};
    sayso_result *result = NULL;
    sayso_status status =
        call == 0    ? sayso_archive_open(self->path, SAYSO_ARCHIVE_READ, &other, NULL)
        : call == 1  ? sayso_archive_search(archive, &query, &answer.rows, NULL)
        : call == 2  ? sayso_archive_search(archive, &(sayso_query){.speaker = "Ana", .kinds = 1},
                                            &answer.rows, NULL)
        : call == 3  ? sayso_archive_trace(archive, &query, &answer.trace, NULL)
        : call == 4  ? sayso_archive_audit(archive, &query, &answer.audit, NULL)
        : call == 5  ? sayso_archive_evidence(archive, &query, &answer.rows, NULL)
        : call == 6  ? sayso_archive_list(archive, NULL, &answer.entries, NULL)
        : call == 7  ? sayso_archive_overview(archive, &answer.overview, NULL)
        : call == 8  ? sayso_archive_sources(archive, NULL, &answer.profiles, NULL)
        : call == 9  ? sayso_archive_source(archive, 1, &answer.page, NULL)
        : call == 10 ? sayso_archive_article(archive, 1, 0, &result, NULL)
        : call == 11 ? sayso_archive_add(archive, &story, 1, NULL, NULL)
        : call == 12 ? sayso_archive_correct(archive, &split, NULL, NULL)
        : call == 13 ? sayso_archive_undo(archive, 0, NULL, NULL)
        : call == 14 ? sayso_archive_sample(archive, &query, &answer.rows, NULL)
        : call == 15
            ? sayso_archive_search(archive, &(sayso_query){.text = query.text, .sentences = true},
                                   &answer.rows, NULL)
            : sayso_archive_remove(archive, (int64_t[]){1}, 1, NULL);
    assert_true(!status || !answer.any);
    if (answer.any && !sayso_answer_json(answer.any))
        status = SAYSO_ERROR_MEMORY;
    sayso_answer_free(answer.any);
    sayso_result_free(result);
    sayso_archive_close(other);
    return status;
}

static void memory_may_run_out_anywhere(void **state) {
    const place *self = *state;
    fill(self->archive, 3);
    sayso_result *story = make_story(0, 99);
    for (int call = 0; call < CALLS; call++)
        for (long count = 0;; count++) {
            fail_allocation_after(count);
            sayso_status status = make_call(self, call, story);
            bool failed = allocation_failed();
            assert_int_equal(status, failed ? SAYSO_ERROR_MEMORY : SAYSO_OK);
            if (!failed)
                break;
        }
    sayso_result_free(story);
    assert_int_equal(sayso_archive_verify(self->archive, NULL), SAYSO_OK);
    sayso_overview *overview;
    assert_int_equal(sayso_archive_overview(self->archive, &overview, NULL), SAYSO_OK);
    assert_int_equal(overview->articles, 3);
    sayso_answer_free(overview);
}

static void a_reader_cannot_write(void **state) {
    const place *self = *state;
    sayso_result *story = make_story(0, 0);
    const sayso_result *twice[] = {story, story};
    sayso_stored outcomes[2];
    sayso_archive *reader;
    bool stored = true;
    assert_int_equal(sayso_archive_open(self->path, SAYSO_ARCHIVE_READ, &reader, NULL), SAYSO_OK);
    assert_int_equal(sayso_archive_add(reader, twice, 2, outcomes, NULL), SAYSO_ERROR_ARGUMENT);
    assert_true(!sayso_archive_has(reader, &story->article, &stored, NULL) && !stored);
    assert_int_equal(sayso_archive_add(self->archive, twice, 2, outcomes, NULL), SAYSO_OK);
    assert_true(outcomes[0].added && !outcomes[1].added && outcomes[1].article == 1);
    assert_true(!sayso_archive_has(reader, &story->article, &stored, NULL) && stored);
    sayso_archive_close(reader);
    sayso_result_free(story);
}

static bool file_holds(const char *path, const char *ending, const char *word) {
    char name[128];
    snprintf(name, sizeof name, "%s%s", path, ending);
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    size_t matched = 0;
    for (int byte; word[matched] && (byte = getc(file)) != EOF;)
        matched = byte == word[matched] ? matched + 1 : byte == word[0];
    fclose(file);
    return !word[matched];
}

static void removal_leaves_no_word_while_the_archive_is_open(void **state) {
    const place *self = *state;
    fill(self->archive, 1);
    assert_true(file_holds(self->path, "-wal", "ferr"));
    assert_int_equal(sayso_archive_remove(self->archive, (int64_t[]){1}, 1, NULL), SAYSO_OK);
    assert_false(file_holds(self->path, "", "ferr") || file_holds(self->path, "-wal", "ferr"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_number_has_as_many_rows, open_archive,
                                        remove_archive),
        cmocka_unit_test_setup_teardown(memory_may_run_out_anywhere, open_archive, remove_archive),
        cmocka_unit_test_setup_teardown(removal_leaves_no_word_while_the_archive_is_open,
                                        open_archive, remove_archive),
        cmocka_unit_test_setup_teardown(a_reader_cannot_write, open_archive, remove_archive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
