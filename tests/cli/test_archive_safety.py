"""Nothing is lost: kills, a full disk, other readers and writers, and files that are no archive."""

import random
import resource
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from archive_records import RUIZ, lines, load, says, sql, story

TABLES = "article version byline band source source_name source_word citation statement sentence"
INGEST = ["ingest", "--quiet", "--batch", "2", "news.jsonl"]


def articles():
    """Thirty, with copies and changed versions among them."""
    chance = random.Random(1)
    for number in range(30):
        name = chance.choice(["Ana Ruiz", "Tom Vale", "A senior official", "Ida Moss, a pilot,"])
        text = f'{name} said that pier {number % 20} is closed. "We are sorry," he said.'
        yield {"id": f"n{number % 25}", "date": f"2024-03-{chance.randint(10, 20)}", "text": text}


def contents(sayso, name):
    with closing(sqlite3.connect(sayso.folder / name)) as db:
        tables = [*TABLES.split(), "statement_word", "sentence_word"]
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.fixture
def clean(sayso):
    (sayso.folder / "news.jsonl").write_text(lines(articles()))
    sayso(*INGEST, "--db", "clean.db")
    return contents(sayso, "clean.db")


def check_and_resume(sayso, name, clean):
    """Returns how many versions had been stored."""
    stored = 0
    done = sayso("verify", "--db", name, status=None)
    if done.returncode:  # stopped before there was an archive
        assert sql(sayso, "SELECT count(*) FROM sqlite_master", name) == [(0,)], done.stderr
    else:
        stored = len(sql(sayso, "SELECT 1 FROM version", name))
    resumed = sayso("ingest", "--db", name, "news.jsonl").stderr
    assert not stored or f"{stored} not analysed again" in resumed
    assert contents(sayso, name) == clean
    return stored


def stored_so_far(path):
    try:
        with closing(sqlite3.connect(f"file:{path}?mode=rw", uri=True)) as db:
            return db.execute("SELECT count(*) FROM version").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def test_killed_at_fifty_moments(sayso, clean):
    """A moment is a seeded number of commits and then a seeded pause, so that a busy machine
    spreads the kills as a quiet one does."""
    chance, stored = random.Random(50), set()
    for moment in range(50):
        name, wanted = f"killed-{moment}.db", chance.randrange(0, 30, 2)
        ingest = subprocess.Popen([sayso.path, *INGEST, "--db", name], cwd=sayso.folder)
        path = sayso.folder / name
        while ingest.poll() is None and not (path.exists() and stored_so_far(path) >= wanted):
            time.sleep(0.0005)
        time.sleep(chance.random() / 500)
        ingest.kill()
        ingest.wait()
        stored.add(check_and_resume(sayso, name, clean))
    assert stored - {0, 30}, "no kill came in the middle of the work"


@pytest.mark.parametrize("kibibytes", [1, 60, 150, 300, 600, 900])
def test_the_disk_fills(sayso, clean, kibibytes):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (kibibytes * 1024,) * 2)

    message = sayso(*INGEST, status=2, preexec_fn=limit).stderr
    assert "sayso.db" in message and "disk" in message
    assert check_and_resume(sayso, "sayso.db", clean) < 30


def test_a_waiting_ingest_has_stored_its_work_and_blocks_nobody(sayso):
    load(sayso)
    command = [sayso.path, "ingest", "--quiet", "--analyzed", "--batch", "1"]
    with subprocess.Popen(command, cwd=sayso.folder, stdin=subprocess.PIPE, text=True) as ingest:
        ingest.stdin.write(lines([story("first", says(RUIZ, "the pier is open"))]) + "\n")
        ingest.stdin.flush()
        deadline = time.monotonic() + 60
        while not sayso.records("search", "pier"):
            assert time.monotonic() < deadline
        load(sayso, story("second"))
        assert ingest.poll() is None
    assert ingest.returncode == 0 and len(sayso.records("articles")) == 2


def test_during_a_write_readers_go_on_and_a_writer_waits_or_says_why_not(sayso):
    load(sayso, story("first", says(RUIZ, "the pier is open")))
    (sayso.folder / "more.jsonl").write_text(lines([story("second")]))
    more = ["ingest", "--analyzed", "--quiet", "more.jsonl"]
    with closing(sqlite3.connect(sayso.folder / "sayso.db", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("DELETE FROM statement")
        waiting = subprocess.Popen([sayso.path, *more], cwd=sayso.folder)
        assert len(sayso.records("search", "pier")) == 1
        assert "another program is writing" in sayso(*more, "--wait", 0, status=2).stderr
        assert waiting.poll() is None
        writer.execute("ROLLBACK")
    assert waiting.wait() == 0 and len(sayso.records("articles")) == 2


def test_ingests_that_start_together_store_each_article_once(sayso, clean):
    ingests = [subprocess.Popen([sayso.path, *INGEST], cwd=sayso.folder) for _ in range(3)]
    assert [ingest.wait() for ingest in ingests] == [0, 0, 0]
    assert contents(sayso, "sayso.db") == clean


def make_newer(sayso):
    load(sayso, story("a"))
    sql(sayso, "PRAGMA user_version = 3")


def make_foreign(sayso):
    sql(sayso, "PRAGMA journal_mode = WAL")
    sql(sayso, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (make_newer, "format version 3"),
        (make_foreign, "not a sayso archive"),
        (lambda sayso: (sayso.folder / "sayso.db").write_text("notes " * 99), "not a sayso"),
        (lambda sayso: (sayso.folder / "sayso.db").write_text("x"), "not a sayso archive"),
    ],
)
def test_another_file_is_refused_untouched(sayso, make, message):
    def snapshot():
        return {
            path: (path.read_bytes(), path.stat().st_mtime_ns) for path in sayso.folder.iterdir()
        }

    make(sayso)
    before = snapshot()
    for call in (["ingest"], ["search", "x"], ["remove", "a"], ["sources", "undo"]):
        assert message in sayso(*call, stdin="Some text.", status=2).stderr
    assert snapshot() == before


def test_only_ingest_makes_an_archive(sayso):
    for call in (
        ["search", "x"],
        ["trace", "x"],
        ["audit"],
        ["sources"],
        ["reanalyze"],
        ["verify"],
    ):
        assert "sayso.db: no such archive" in sayso(*call, status=2).stderr
    assert "no/such.db: cannot open" in sayso("ingest", "--db", "no/such.db", status=2).stderr
    assert not list(sayso.folder.iterdir())
    sayso("ingest", "--db", "file:a?b%.db", stdin="Some text.")
    sayso("search", "--db", "file:a?b%.db")
    assert [path.name for path in sayso.folder.iterdir()] == ["file:a?b%.db"]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM statement",
        "UPDATE statement SET text = 'other words'",
        "UPDATE version SET text = upper(text)",
        "DELETE FROM source",
    ],
)
def test_verify_finds_damage(sayso, damage):
    load(sayso, story("a", says(RUIZ, "the pier is open")))
    with closing(sqlite3.connect(sayso.folder / "sayso.db")) as db, db:
        db.execute(damage)
    assert "the archive is damaged" in sayso("verify", status=2).stderr
