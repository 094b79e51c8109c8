/* Notes in text and Markdown: none reaches the story, and none takes story with it. */
#include "base/arena.h"
#include "reading.h"

#define TOLD "\n?in: left out * of comments, notes*"

static const sayso_read_options markdown = {.format = "markdown"};

static void assert_all_read(const char *const *drafts, size_t count, const char *expected) {
    for (size_t i = 0; i < count; i++)
        assert_reads_with(sy_slice_of(drafts[i]), markdown, expected);
}

static void footnotes_in_any_spelling(void **state) {
    (void)state;
    static const char *const drafts[] = {
        "One.[^1]\n\n[^1]: SECRET\n\nTwo.",
        "One.[^1]\n[^1]:SECRET\nSECRET\n\nTwo.",
        "One.[^1]\n\n[^1]:\tSECRET\n## Two.",
        "One.[^1]\n\n[^1]:\n    SECRET\n\n    SECRET\n\nTwo.",
        "One.[^1]\n\n  [^1]: SECRET\n\nTwo.",
        "One.[^1]\n\n    [^1]: SECRET\n\nTwo.",
        "One.[^1]\n\n[^1]: SECRET\n\n  SECRET\n \n    SECRET\n\n  - SECRET\n\nTwo.",
        "> One.[^1]\n>\n> [^1]: SECRET\n>\n>     SECRET\n\nTwo.",
        "- One.[^1]\n\n  [^1]: SECRET\n- Two.",
        "One.\n\n- [^1]: SECRET\n\nTwo.",
        "One.\n\n1. [^1]: SECRET\n\nTwo.",
        "One.[^my note]\n\n[^my note]: SECRET is here\n\nTwo.",
        "One.[^my note]\n\n[^my note]: SECRET\n\n    SECRET\n\nTwo.",
        "One.[^my note]\n[^my note]: SECRET\nSECRET\n\nTwo.",
        "One.[^1]\n\n[^1]:\nSECRET\n\nTwo.",
        "One.[^1]\n\n[^1] SECRET\n\nTwo.",
        "\n---\nsource: SECRET\n---\nOne.^[a]\n\nTwo.",
        "One.[^1]\n\n<hr>\n[^1]: SECRET\n\nTwo.",
        "[^unused]: SECRET\n\nOne.\n\nTwo.",
        "One.^[SECRET [by phone](u) \\] SECRET\nSECRET]\n\nTwo.",
        "One.[^SECRET, by phone]\n\nTwo."};
    assert_all_read(drafts, SY_COUNT(drafts), "[|One.\n\nTwo.]" TOLD);
}

static void struck_and_hidden_text(void **state) {
    (void)state;
    static const char *const drafts[] = {
        "One ~~SECRET *SECRET*\nSECRET~~ two.",
        "One ~SECRET~ two.",
        "One ~~~SECRET~~~ two.",
        "One ~~SECRET.\n\nSECRET~~ two.",
        "<div>\nOne ~~SECRET~~ two.\n</div>",
        "One [SECRET [sic]]{.deletion author=\"SECRET\"} [two]{.insertion author=\"SECRET\"}.",
        "One [SECRET]{.comment-start id=\"0\"}two[]{.comment-end id=\"0\"}.",
        "One <span class=\"deletion\">SECRET</span> two.",
        "One <span title=it's hidden>SECRET</span> two.",
        "One <!-- SECRET <!-- SECRET --> SECRET <!-- SECRET --> SECRET --> two.",
        "One {# SECRET #} two.",
        "One ~~SECRET ~~two.",
        "One~~, SECRET,~~ two.",
        "One two ~~[SECRET](u)~~.",
        "One <S class='a>b'>SECRET <s>SECRET</s> SECRET</S> two.",
        "One <del\ndatetime=1>SECRET\n\nSECRET</del > two.",
        "One <span hidden><span>SECRET</span>SECRET</span> two.",
        "One <b style=\"display : none\">SECRET</b> two.",
        "One <i style='text-decoration:line-through'>SECRET</i> two.",
        "One <script>SECRET</script> two.",
        "One {/* SECRET */} {% comment %}SECRET{% endcomment %} two.",
        "One {::comment}SECRET{:/comment} <!— SECRET —> two.",
        "One two.\n[//]: # (SECRET (a)\n\nSECRET)",
        "One two.\n[note]: <> \"SECRET\nSECRET\"",
        "One two.\n> [SECRET]: #"};
    assert_all_read(drafts, SY_COUNT(drafts), "[|One two.]" TOLD);
}

static void a_note_that_never_closes_is_an_error(void **state) {
    (void)state;
    static const char *const drafts[] = {"a\n<!-- SECRET", "a\n{>> SECRET",       "a\n{-- SECRET",
                                         "a\n%% SECRET",   "a\n<del>SECRET",      "a\nb^[SECRET",
                                         "a\n{~~SECRET",   "a\n[//]: # (SECRET\n"};
    assert_all_read(drafts, SY_COUNT(drafts), "!in:2: a comment, note or deletion * never closed*");
}

static void look_alikes_are_story(void **state) {
    (void)state;
    assert_reads_with(BYTES("It began `<!--` and\n\n```\n{>>\n```\n\nran. <!-- x -->"), markdown,
                      "[|It began <!-- and\n\n{>>\n\nran.]" TOLD);
    assert_reads_with(BYTES("``No'' <!-- SECRET --> ``Yes''"), markdown, "[|No'' Yes'']" TOLD);
    assert_reads_with(BYTES("From ~5 to ~10, 100%% sure, ~~ 5~10~15, CO~2~ 10<sup>-6</sup>"),
                      markdown, "[|From ~5 to ~10, 100%% sure, ~~ 5~10~15, CO~2~ 10⁻⁶]");
    assert_reads_with(BYTES("It <inaudible> <u>was</u> 5*6*7, *so* [he] said."), markdown,
                      "[|It <inaudible> was 5*6*7, so [he] said.]");
    assert_reads("Quite [a] lot.\n[a]nd more.", "[|Quite [a] lot.\n[a]nd more.]");
    assert_reads("One.[1]\n\n[1] A note.\n\nTwo.", "[|One.[1]\n\n[1] A note.\n\nTwo.]");
    assert_reads("She found \"[a] pattern,\" and\n[a]ll boats sank.\n\nTwo.",
                 "[|She found \"[a] pattern,\" and\n[a]ll boats sank.\n\nTwo.]");
    assert_reads("She said [a]ll is well and\n[a]nyone may go.",
                 "[|She said [a]ll is well and\n[a]nyone may go.]");
}

static void google_docs_lists_its_notes_after_the_story(void **state) {
    (void)state;
    assert_reads("One.[a]\n[a](off record) SECRET", "[|One.]" TOLD);
    assert_reads("\"One.\"[a]\n[a] secret\n\nsecret", "[|\"One.\"]" TOLD);
    assert_reads("One [a]two.\n[a]secret", "[|One two.]" TOLD);
    assert_reads("“[a]ll and\n[a]ny.”[a]\n[a]secret", "[|“[a]ll and\n[a]ny.”]" TOLD);
    assert_reads("So [a]ll went.[a]\n[a]SECRET", "[|So [a]ll went.]" TOLD);
    assert_reads("One.[a]\n[a]SECRET wrote\n[a]ll of it", "[|One.]" TOLD);
    assert_reads("One.[1] Two.[2]\n\n[1] SECRET\n\nSECRET\n\n[2] SECRET\n", "[|One. Two.]" TOLD);
    assert_reads("One.[1][a]\n________________\n[1] SECRET\n[a]SECRET", "[|One.]" TOLD);
}

static void the_user_is_told_how_much(void **state) {
    (void)state;
    assert_reads("One. <!-- café --> {--two--} <!-- sayso-ignore a-b -->",
                 "[a-b@4 |One.]\n?in: left out 7 characters of comments*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footnotes_in_any_spelling),
        cmocka_unit_test(struck_and_hidden_text),
        cmocka_unit_test(a_note_that_never_closes_is_an_error),
        cmocka_unit_test(look_alikes_are_story),
        cmocka_unit_test(google_docs_lists_its_notes_after_the_story),
        cmocka_unit_test(the_user_is_told_how_much)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
