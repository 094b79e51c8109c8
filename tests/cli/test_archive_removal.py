"""Once a removal reports success, the words are in no file of the archive."""

import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from archive_records import VALE, filler, load, says, source, story

LEAKER = source("Quintus Zebrowski", role="a xenobiologist")
WORDS = [b"ylophon", b"ebrowsk", b"enobio", b"uetzal", b"kumquat"]


@pytest.fixture
def archive(sayso):
    def secret(words):
        return story(
            "a", says(LEAKER, words), title="Quetzal", outlet="X", extra={"tip": "kumquat"}
        )

    others = [story(f"b{i}", says(VALE, filler(i, 9))) for i in range(20)]
    load(sayso, *others[:10], secret("xylophones are contraband"), *others[10:])
    load(sayso, secret("xylophones are legal"))
    sayso("sources", "merge", "Tom Vale", "Quintus Zebrowski")
    assert words_left(sayso) == WORDS
    return sayso


def words_left(sayso):
    # Not read here, since closing a file would drop the locks of this process's readers.
    files = list(sayso.folder.glob("sayso.db*"))
    stored = subprocess.run(["cat", *files], capture_output=True, check=True).stdout.lower()
    return [word for word in WORDS if word in stored]


def reader(sayso):
    return closing(sqlite3.connect(sayso.folder / "sayso.db", isolation_level=None))


def test_removal_leaves_no_word(archive):
    with reader(archive) as idle:
        idle.execute("SELECT * FROM articles").fetchall()
        archive("remove", "a")
        assert words_left(archive) == []
    archive("verify")
    assert [one["name"] for one in archive.records("sources")] == ["Tom Vale"]
    assert len(archive.records("search", "--sentences", "said")) == 20


@pytest.mark.parametrize("chosen", [["a"], ["#11"], ["--outlet", "X"], ["a", "--purge"]])
def test_a_reader_that_keeps_the_words_fails_the_removal_until_it_is_repeated(archive, chosen):
    with reader(archive) as busy:
        busy.execute("BEGIN")
        busy.execute("SELECT * FROM articles").fetchall()
        assert "still in its files" in archive("remove", *chosen, "--wait", 0, status=2).stderr
        busy.execute("COMMIT")
        archive("remove", "mistyped", status=2)
        archive("remove", *chosen)
        assert words_left(archive) == []
    archive("remove", *chosen, status=2)


def test_a_killed_removal_can_be_repeated(archive):
    with reader(archive) as busy:
        busy.execute("BEGIN")
        busy.execute("SELECT * FROM articles").fetchall()
        with subprocess.Popen([archive.path, "remove", "-q", "a"], cwd=archive.folder) as removal:
            while removal.poll() is None and archive.records("articles", "--id", "a"):
                time.sleep(0.01)
            removal.kill()
    archive("remove", "a")
    assert words_left(archive) == []
    archive("verify")


def test_the_history_of_other_sources_stays(archive):
    archive("sources", "split", "1", "b1")
    archive("sources", "undo")
    before = archive.records("sources", "history")[0]
    archive("remove", "b2")
    assert archive.records("sources", "history")[0] == before
