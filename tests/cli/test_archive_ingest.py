"""Ingest: what counts as the same article, as a new version and as a copy; removal."""

import gzip
import json

import pytest
from archive_records import RUIZ, VALE, filler, lines, load, says, sql, story

SAFE = '"The ferry is safe," Ana Ruiz said on Monday. The harbour was calm all day.'
LATE = '"The ferry is late," Ana Ruiz said on Monday. The harbour was calm all day.'
OTHER = '"Our bridge needs paint," Tom Vale said. Nobody has touched it for years.'


def versions(sayso):
    return [row[0] for row in sql(sayso, "SELECT version FROM articles ORDER BY article")]


def write(sayso, name, text):
    path = sayso.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return name


def test_a_second_run_adds_and_analyses_nothing(sayso):
    write(sayso, "in/a.txt", SAFE)
    write(sayso, "in/b.jsonl", lines([{"text": OTHER}, {"text": LATE, "id": "x"}]))
    assert "3 articles added" in sayso("ingest", "in").stderr
    again = sayso("ingest", sayso.folder / "in").stderr
    assert "3 not analysed again" in again and "0 articles added, 3 already stored" in again
    assert sayso.records("search", "bridge")[0]["speaker"] == "Tom Vale"


def test_a_changed_article_is_a_new_version_and_the_old_one_stays(sayso):
    for text in (SAFE, LATE, LATE):
        sayso("ingest", stdin=lines([{"id": "ferry", "text": text}]))
    assert versions(sayso) == [2]
    assert not sayso.records("search", "safe") and sayso.records("search", "late")
    assert sayso.records("articles", "ferry", "--revision", 1)[0]["text"] == SAFE
    assert "no version 3" in sayso("articles", "ferry", "--revision", 3, status=2).stderr


def feed(*texts):
    return lines({"id": "ferry", "text": text} for text in texts)


def shown(sayso):
    return sayso.records("articles", "ferry")[0]["text"], *versions(sayso)


def test_a_story_that_reverts_shows_the_earlier_text(sayso):
    for text in (SAFE, LATE, SAFE):
        report = sayso("ingest", write(sayso, "feed.jsonl", feed(text))).stderr
    assert "1 new version" in report and shown(sayso) == (SAFE, 3)
    assert sayso.records("search", "safe") and not sayso.records("search", "--sentences", "late")
    sayso("verify")


@pytest.mark.parametrize("texts", [(SAFE, LATE), (SAFE, LATE, SAFE)])
def test_repeating_an_ingest_of_several_versions_changes_nothing(sayso, texts):
    for _ in range(2):
        sayso("ingest", "--batch", 1, stdin=feed(*texts))
        assert shown(sayso) == (texts[-1], len(texts))


def test_an_old_export_undoes_no_correction(sayso):
    names = [write(sayso, f"day{i}.jsonl", feed(text)) for i, text in enumerate((SAFE, LATE, SAFE))]
    for name in (*names, names[1], names[0], "."):
        sayso("ingest", name, status=None)
    assert shown(sayso) == (SAFE, 3)


def test_rows_of_two_exports_with_one_name_are_two_articles(sayso):
    for text in (SAFE, OTHER):
        sayso("ingest", write(sayso, "export.jsonl", lines([{"id": "1", "text": text}])))
    assert versions(sayso) == [1, 1]


URL = "https://courier.example/ferry"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"id": "ferry", "text": SAFE}, {"id": "ferry", "text": OTHER}, [1, 1]),
        (
            {"id": "doc1", "title": "A", "text": SAFE},
            {"id": "doc1", "title": "A", "text": OTHER},
            [2],
        ),
        (
            {"id": "1.23457E+17", "title": "Briefs", "text": SAFE},
            {"id": "1.23457E+17", "title": "Briefs", "text": OTHER},
            [1, 1],
        ),
        (
            {"url": URL + "?utm_a=b&p=1", "text": SAFE},
            {"url": URL + "?utm_a=b&p=2", "text": OTHER},
            [1, 1],
        ),
        ({"url": URL + "?utm_a=b&p=1", "text": SAFE}, {"url": URL + "?p=1", "text": OTHER}, [2]),
        ({"url": URL + "#post-1", "text": SAFE}, {"url": URL + "#post-2", "text": OTHER}, [1, 1]),
        ({"url": "N/A", "text": SAFE}, {"url": "N/A", "text": OTHER}, [1, 1]),
        ({"url": "http://a.example/", "text": SAFE}, {"url": "a.example", "text": OTHER}, [1, 1]),
        ({"url": "http://a.example/", "text": SAFE}, {"url": "a.example", "text": LATE}, [2]),
        ({"url": "/ferry", "text": SAFE}, {"url": "/ferry", "text": OTHER}, [2]),
        ({"id": "ferry", "text": SAFE}, {"id": "boat", "text": SAFE}, [1, 1]),
        (
            {"id": "a", "outlet": "X", "text": SAFE},
            {"id": "a", "outlet": "Y", "text": LATE},
            [1, 1],
        ),
        ({"id": "1", "text": SAFE}, {"id": "1", "text": OTHER}, [1, 1]),
        ({"id": "1", "text": SAFE}, {"id": "1", "text": LATE}, [2]),
        ({"text": SAFE}, {"text": LATE}, [1, 1]),
        ({"url": URL, "text": SAFE}, {"url": URL + "/?utm_source=x", "text": OTHER}, [2]),
        ({"title": "Ferry", "text": SAFE}, {"title": "Ferry", "text": LATE}, [2]),
        ({"title": "Briefs", "text": SAFE}, {"title": "Briefs", "text": OTHER}, [1, 1]),
        (
            {"id": "lead", "title": "Ferry", "date": "2024-03-14", "text": SAFE},
            {"id": "lead", "title": "Bridge", "date": "2024-03-15", "text": OTHER},
            [1, 1],
        ),
    ],
)
def test_records_of_two_files(sayso, first, second, expected):
    sayso(
        "ingest", write(sayso, "a.jsonl", lines([first])), write(sayso, "b.jsonl", lines([second]))
    )
    assert versions(sayso) == expected


def test_a_file_is_one_article_while_it_tells_one_story(sayso):
    for name, text in (("a/x.txt", SAFE), ("a/x.txt", LATE), ("b/x.txt", LATE + " More.")):
        sayso("ingest", write(sayso, name, text))
    sayso("ingest", write(sayso, "a/x.txt", OTHER))
    assert versions(sayso) == [2, 1, 1]


def test_copies_stay_and_point_at_the_earliest(sayso):
    words = filler("wire", 400).split()
    edited = ["changed" if i % 40 == 0 else word for i, word in enumerate(words)]
    texts = [words, ["(Wire)", *edited], words[:240], words[:100] + filler("own", 300).split()]
    load(
        sayso,
        *(
            story(f"s{i}", body=" ".join(text), outlet=f"Paper {i}", date=f"2024-03-{20 - i}")
            for i, text in enumerate(texts)
        ),
    )
    assert sql(sayso, "SELECT copy_of FROM articles ORDER BY article") == [
        (3,),
        (3,),
        (None,),
        (None,),
    ]
    sayso("remove", "s2")
    assert sql(sayso, "SELECT copy_of FROM articles ORDER BY article") == [(2,), (None,), (None,)]


def test_a_rewritten_article_leaves_its_copies(sayso):
    copies = [story(name, body=filler(0), title=name) for name in "abc"]
    load(sayso, *copies, story("a", body=filler(1), title="a"))
    assert sql(sayso, "SELECT copy_of FROM articles ORDER BY article") == [(None,), (None,), (2,)]


def test_loading_results_equals_analysing(sayso, examples):
    results = sayso("extract", "--format", "jsonl", examples / "ferry.txt").stdout
    (sayso.folder / "spark").mkdir()
    (sayso.folder / "spark/_SUCCESS").touch()
    (sayso.folder / "spark/part-0.gz").write_bytes(gzip.compress(results.encode()))
    sayso("ingest", "--analyzed", "spark", "--db", "loaded.db")
    sayso("ingest", examples / "ferry.txt")
    query = "SELECT * FROM statements"
    assert sql(sayso, query) == sql(sayso, query, "loaded.db") != []
    assert sayso.records("articles", "#1") == [json.loads(results)]
    assert "1 already stored" in sayso("ingest", "--db", "loaded.db", examples / "ferry.txt").stderr


@pytest.mark.parametrize("options", [[], ["--analyzed"]])
def test_a_bad_record_costs_no_other(sayso, options):
    write(sayso, "in.jsonl", lines([story("a")]) + '{"text": \n' + lines([story("b")]))
    assert "in.jsonl:2" in sayso("ingest", *options, "in.jsonl", status=2).stderr
    assert versions(sayso) == [1, 1]


def test_removal_is_all_or_nothing_and_a_purge_leaves_no_word(sayso):
    secret = story("a", says(RUIZ, "xylophones are contraband"), outlet="X")
    load(sayso, secret, story("b", says(VALE, "the bridge is open")))
    assert "nothing" in sayso("remove", "a", "nothing", status=2).stderr
    sayso("remove", status=2)
    sayso("remove", "--outlet", " ", "--purge", status=2)
    assert versions(sayso) == [1, 1]
    sayso("remove", "--outlet", "x", "--purge")
    sayso("verify")
    stored = (sayso.folder / "sayso.db").read_bytes().lower()
    assert b"ylophon" not in stored and b"ruiz" not in stored
    assert [row["id"] for row in sayso.records("search")] == ["b"]
    assert "1 article added" in load(sayso, secret)


def test_an_id_that_two_outlets_use_is_not_guessed(sayso):
    load(sayso, story("a", outlet="X"), story("a", outlet="Y"))
    assert "2 articles have the id" in sayso("remove", "a", status=2).stderr
    sayso("remove", "#2")
    assert sql(sayso, "SELECT outlet FROM articles") == [("X",)]
