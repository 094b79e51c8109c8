"""Search and audit on a small archive."""

import csv
import io
from pathlib import Path

import pytest
from archive_records import RUIZ, VALE, anonymous, load, newsroom, says, source, sql, story


@pytest.fixture(scope="module")
def news(module_sayso):
    load(module_sayso, *newsroom())
    module_sayso("sources", "tag", "Ana Ruiz", "official")
    return module_sayso


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        (["ferry", "inspection"], "beacon-1 beacon-1 herald-1 courier-1"),
        (['"failed two safety"'], "herald-1 courier-1"),
        (["“safety inspection”"], ""),
        (["CAFE"], "courier-2"),
        (["U.S. (maybe) &"], "courier-2"),
        (["beloved"], ""),
        (["beloved", "--thoughts"], "courier-2"),
        (["--speaker", "ruiz", "--stance", "asserts"], "courier-2 courier-2"),
        (["--speaker", "senior official"], "herald-1 courier-1"),
        (["--kind", "group,anonymous", "--stance", "asserts"], "herald-1 courier-1 undated"),
        (["--stance", "confirms", "--stance", "declines"], "beacon-1 herald-1 courier-1"),
        (["ferry", "--outlet", "the courier"], "courier-1"),
        (["ferry", "--section", "NEWS"], "beacon-1 beacon-1 courier-1"),
        (["ferry", "--author", "Lev Okoro", "--limit", "1", "--offset", "1"], "beacon-1"),
        (["ferry", "--date", "2024-Q1"], "herald-1 courier-1"),
        (["ferry", "--since", "2024-03-15", "--until", "2024-03"], "herald-1"),
        (["--until", "2023", "--tag", "Official"], "courier-2 courier-2"),
        (["ferry", "--oldest-first"], "courier-1 herald-1 beacon-1 beacon-1"),
        (["--kind", "group,anonymous", "--oldest-first"], "courier-1 herald-1 undated"),
        (["--id", "undated"], "undated"),
        (["--outlet", "Nowhere"], ""),
    ],
)
def test_search(news, arguments, ids):
    assert [row["id"] for row in news.records("search", *arguments)] == ids.split()


@pytest.mark.parametrize(
    "text", ['"', "ferry OR bridge", "NEAR(a b)", "text:*", "'; DROP TABLE x; --", "^-+", b"\xff"]
)
def test_any_text_is_a_query(news, text):
    text = text.decode(errors="surrogateescape") if isinstance(text, bytes) else text
    assert news.records("search", "--speaker", text, "--", text) == []
    assert news.records("trace", "--", text)[0]["origins"] == [0, 0]


def test_a_row(news):
    row = news.records("search", "--stance", "denies")[0]
    expected = {"id": "herald-1", "outlet": "Herald", "date": "2024-03-15", "speaker": "Ana Ruiz"}
    assert {**expected, "stance": "denies", "text": "the allegations"}.items() <= row.items()
    assert (row["context"], row["copy_of"]) == ("Ana Ruiz denied the allegations.", 2)


def test_wrong_filters_and_long_queries_are_refused(news):
    assert "choose from person" in news("search", "--kind", "robot", status=2).stderr
    assert "no date" in news("audit", "--since", "2024-02-30", status=2).stderr
    assert "no measure" in news("audit", "--show", "truth", status=2).stderr
    news("search", "x" * 16384)
    assert "16384 bytes" in news("search", "x" * 16385, status=2).stderr


def test_article_text_stays_text(news):
    assert "\x1b" not in news("search", "bridge").stdout
    rows = list(csv.DictReader(io.StringIO(news("search", "bridge", "--format", "csv").stdout)))
    assert rows[0]["text"].startswith("'=the bridge")


def test_a_name_never_finds_someone_described_by_it(sayso):
    load(sayso, story("a", says(RUIZ, "yes"), says(anonymous("an aide to Ana Ruiz"), "no")))
    assert [row["text"] for row in sayso.records("search", "--speaker", "Ana Ruiz")] == ["yes"]


def test_audit_counts_copies_once(news):
    (whole,) = news.records("audit")
    counts = {"articles": 4, "copies": 1, "statements": 9, "sources": 5, "citations": 6}
    rates = {"single_source_rate": 0.5, "anonymous_lead_rate": 0.25, "replies_sought": 1}
    assert {**counts, **rates, "sources_per_story": 1.5, "unattributed": 1}.items() <= whole.items()
    assert list(whole["kinds"].values()) == [4, 2, 0, 1, 1]
    assert list(whole["stances"].values()) == [6, 1, 1, 1, 0]
    top = whole["most_quoted"][0]
    assert (top["name"], top["statements"], top["articles"]) == ("Ana Ruiz", 3, 2)


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("outlet", [("The Courier", 2, 6), ("Beacon", 1, 2), ("Herald", 1, 3), (None, 1, 1)]),
        ("section", [("News", 3, 8), (None, 2, 4)]),
        ("author", [("Ida Moss", 3, 8), ("Lev Okoro", 1, 2), (None, 2, 4)]),
        ("month", [("2023-12", 1, 3), ("2024-03", 1, 3), ("2024-04", 1, 2), (None, 1, 1)]),
        ("quarter", [("2023-Q4", 1, 3), ("2024-Q1", 1, 3), ("2024-Q2", 1, 2), (None, 1, 1)]),
        ("tag", [("official", 2, 3), (None, 3, 5)]),
    ],
)
def test_audit_by(news, by, groups):
    rows = news.records("audit", "--by", by)
    assert [(row[by], row["articles"], row["statements"]) for row in rows] == groups
    table = list(csv.DictReader(io.StringIO(news("audit", "--by", by, "--format", "csv").stdout)))
    assert [
        (row[by] or None, int(row["articles"]), int(row["statements"])) for row in table
    ] == groups


def test_audit_as_text_and_html(news):
    text = news("audit", "--by", "outlet").stdout
    assert "4 stories (and 1 copy), 9 statements, 5 sources: 1.5 a story" in text
    assert "Beacon" in text and "Ana Ruiz" in news("audit", "--format", "html").stdout
    (lead,) = news.records("audit", "--show", "anonymous_lead")
    assert (lead["id"], lead["speaker"]) == ("courier-1", "a senior official")


def test_two_officials_are_two_sources_and_a_spokesman_is_no_leak(sayso):
    load(
        sayso,
        story("a", says(anonymous("two officials"), "it rained")),
        story(
            "b", says(anonymous("a spokesman"), "it snowed"), says(RUIZ, "to comment", "declines")
        ),
    )
    assert [row["id"] for row in sayso.records("audit", "--show", "single_source")] == ["b"]
    assert [row["id"] for row in sayso.records("audit", "--show", "anonymous_lead")] == ["a"]


def test_the_views_agree_with_the_commands(news):
    columns = "id, speaker, kind, stance, text, context"
    viewed = sql(news, f"SELECT {columns} FROM statements WHERE mode = 'said' ORDER BY key DESC")
    assert viewed == [tuple(row[c] for c in columns.split(", ")) for row in news.records("search")]
    listed = {(s["name"], s["statements"], s["articles"]) for s in news.records("sources")}
    assert set(sql(news, "SELECT name, statements, articles FROM sources")) == listed


def test_the_sql_of_the_manual_runs(news):
    page = (Path(__file__).parents[2] / "docs/archive-schema.md").read_text()
    queries = page.split("```sql")[1].split("```")[0].split(";")[:-1]
    assert len(queries) > 1 and all(sql(news, query) for query in queries[1:])
    assert ("Ana Ruiz", 1) in sql(news, queries[0].replace("Business", "News"))


def test_oldest_first_reads_each_article_from_its_top(news):
    rows = news.records("search", "--id", "courier-1", "--oldest-first", "--offset", 1)
    assert [row["statement"] for row in rows] == [1, 2]


def test_sentences_are_searched_on_request(sayso):
    load(sayso, story("a", says(RUIZ, "the audit is done"), body="Voss shredded the audit."))
    assert not sayso.records("search", "shredding")
    for words, expected in {
        "audits": [
            ("Ana Ruiz", "Ana Ruiz said the audit is done."),
            (None, "Voss shredded the audit."),
        ],
        '"shredded the"': [(None, "Voss shredded the audit.")],
        '"shredding the"': [],
        "Ruiz": [(None, "Ana Ruiz said the audit is done.")],  # the writer's word, not hers
    }.items():
        rows = sayso.records("search", "--sentences", words)
        assert [(row["speaker"], row["text"]) for row in rows] == expected
    assert len(sayso.records("search", "--sentences", "audit", "--speaker", "Ruiz")) == 1
    assert len(sayso.records("search", "--sentences", "audit", "--id", "a")) == 2
    assert not sayso.records("search", "--sentences", "audit", "--outlet", "Herald")


@pytest.mark.parametrize("mark", ["\xad", "\u200b", "\u2060"])
def test_an_invisible_character_hides_no_word(sayso, mark):
    load(
        sayso,
        story("a", says(RUIZ, f"the in{mark}spec{mark}tion failed")),
        story("b", says(RUIZ, "the inspection failed")),
    )
    for words in ("inspections", '"inspection failed"', f"inspec{mark}tion"):
        assert len(sayso.records("search", words)) == 2
    assert len(sayso.records("search", "--sentences", '"the inspection"')) == 2
    sayso("verify")


def test_what_was_not_said_is_never_found_or_counted(sayso):
    load(sayso, story("a", says(RUIZ, "the pier is safe", mode="unsaid")))
    assert sayso.records("search", "--thoughts") == sayso.records("sources") == []
    assert sayso.records("search", "--sentences", "pier")[0]["speaker"] is None
    assert sayso.records("audit")[0]["statements"] == 0
    assert sql(sayso, "SELECT mode FROM statements") == [("unsaid",)]


def test_a_joint_statement_counts_for_each_speaker(sayso):
    load(sayso, story("a", says(RUIZ, "the pier is safe", others=[VALE])))
    (row,) = sayso.records("search", "--speaker", "Tom Vale")
    assert (row["speaker"], row["co_speakers"]) == ("Ana Ruiz", ["Tom Vale"])
    assert "and Tom Vale:" in sayso("search").stdout
    assert [one["statements"] for one in sayso.records("sources")] == [1, 1]
    (audit,) = sayso.records("audit")
    assert (audit["statements"], audit["sources"], audit["shares"]["person"]) == (1, 2, 1)
    assert sql(sayso, "SELECT speaker FROM co_speakers") == [("Tom Vale",)]
    sayso("verify")


@pytest.mark.parametrize(("relayer", "replies"), [("a detective", 0), ("his lawyer", 1)])
def test_a_relayed_statement_is_second_hand(sayso, relayer, replies):
    who = source("Ida Moss", role=relayer)
    load(sayso, story("a", says(who, "Vale denied it"), says(VALE, "it", "denies", who, within=0)))
    assert "according to Ida Moss" in sayso("search", "--speaker", "Vale").stdout
    assert [row["within"] for row in sayso.records("search")] == [None, 0]
    assert len(sayso.records("search", "--first-hand")) == 1
    expected = {"statements": 1, "second_hand": 1, "single_source": 1, "replies_sought": replies}
    assert expected.items() <= sayso.records("audit")[0].items()
    assert [one["name"] for one in sayso.records("sources")] == ["Ida Moss"]
