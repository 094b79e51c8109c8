"""Search and audit, on a small archive and on the kept one of format version 1."""

import csv
import io
import shutil
from pathlib import Path

import pytest
from archive_records import RUIZ, anonymous, load, newsroom, says, sql, story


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


def test_format_version_1_opens_for_ever(sayso):
    """The fixture holds newsroom(), a second version of "undated", and three corrections.
    It must never be made again."""
    kept = Path(__file__).parents[1] / "fixtures/archive-format-1.db"
    shutil.copy(kept, sayso.folder / "sayso.db")
    sayso("verify")
    assert [row["speaker"] for row in sayso.records("search", "--tag", "labour")] == ["Thomas Vale"]
    assert len(sayso.records("search", "ferry", "--outlet", "herald")) == 1
    assert sayso.records("trace", "the ferry failed two safety inspections")[0]["origins"] == [1, 2]
    assert sayso.records("audit")[0]["statements"] == 9
    assert "bridge needs" in sayso.records("articles", "undated", "--revision", 1)[0]["text"]
    assert "0 articles added, 5 already stored" in load(sayso, *newsroom())
    copy, changed = {**newsroom()[0], "outlet": "Star"}, {**newsroom()[2], "title": "New"}
    assert "1 article added (1 copy), 1 new version" in load(sayso, copy, changed)
    assert len(sayso.records("sources", "ruiz")) == 1
    sayso("sources", "undo")
    sayso("remove", "courier-1")
    sayso("reanalyze")
    sayso("verify")
