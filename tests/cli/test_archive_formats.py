"""Every released format opens whole. The fixtures must never be made again.

Each holds newsroom(), a second version of "undated", and three corrections.
"""

import resource
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from archive_records import as_another_user, load, newsroom, sql, story
from serving import serving

FIXTURES = Path(__file__).parents[1] / "fixtures"
CLAIM = "the ferry failed two safety inspections"
QUESTIONS = [
    ["search", "--tag", "labour"],
    ["search", "--speaker", "ruiz"],
    ["search", "--sentences", "ferry", "--outlet", "herald"],
    ["trace", CLAIM],
    ["audit", "--by", "outlet"],
    ["audit", "--show", "denies"],
    ["sources"],
    ["sources", "history"],
    ["articles"],
    ["articles", "undated", "--revision", "1"],
]


def take(sayso, format):
    shutil.copy(FIXTURES / f"archive-format-{format}.db", sayso.folder / "sayso.db")


def format_of(sayso):
    return sql(sayso, "PRAGMA user_version")[0][0]


def kept_by_the_user(sayso):
    return [
        sql(sayso, f"SELECT * FROM {view}")
        for view in ("versions", "corrections", "tags", "sources")
    ]


@pytest.mark.parametrize("format", [1, 2])
def test_a_format_opens_for_ever(sayso, format):
    take(sayso, format)
    before = kept_by_the_user(sayso)
    assert "`sayso reanalyze` will correct" in sayso("verify").stderr
    assert format_of(sayso) == 2 and kept_by_the_user(sayso) == before
    assert [row["speaker"] for row in sayso.records("search", "--tag", "labour")] == ["Thomas Vale"]
    assert len(sayso.records("search", "--sentences", "ferry", "--outlet", "herald")) == 1
    assert sayso.records("audit")[0]["statements"] == 9
    assert "bridge needs" in sayso.records("articles", "undated", "--revision", 1)[0]["text"]
    assert "0 articles added, 4 already stored" in load(sayso, *newsroom()[:4])
    copy, changed = {**newsroom()[0], "outlet": "Star"}, {**newsroom()[2], "title": "New"}
    assert "1 article added (1 copy), 1 new version" in load(sayso, copy, changed)
    assert len(sayso.records("sources", "ruiz")) == 1
    sayso("sources", "undo")
    sayso("remove", "courier-1")
    sayso("reanalyze")
    assert "reanalyze" not in sayso("verify").stderr


def test_an_upgraded_archive_has_the_schema_of_a_new_one(sayso):
    schema = """SELECT s.name, c.name, c.type, c."notnull", c.dflt_value FROM sqlite_master s
                LEFT JOIN pragma_table_info(s.name) c ORDER BY s.name, c.cid"""
    take(sayso, 1)
    sayso("verify")
    sayso("ingest", "--analyzed", "--db", "new.db")
    assert sql(sayso, schema) == sql(sayso, schema, "new.db")


@pytest.mark.parametrize("format", [1, 2])
def test_a_read_only_archive_answers_the_same_and_can_be_written_later(sayso, format):
    take(sayso, format)
    with as_another_user(sayso) as (other, account):
        path = other.folder / "sayso.db"
        path.chmod(0o444)
        before = path.read_bytes()
        for question in QUESTIONS:
            assert other.records(*question, **account) == sayso.records(*question) != []
        assert "is sound" in other("verify", **account).stderr
        assert "read-only" in other("remove", "undated", status=2, **account).stderr
        assert path.read_bytes() == before and not list(other.folder.glob("sayso.db-*"))
        path.chmod(0o644)
        other("remove", "undated", **account)


def test_a_read_only_server_upgrades_nothing(sayso):
    take(sayso, 1)
    before = (sayso.folder / "sayso.db").read_bytes()
    with serving(sayso.folder, "--read-only") as server:
        assert server.get("overview")["articles"] == len(newsroom())
    assert (sayso.folder / "sayso.db").read_bytes() == before


def test_verify_finds_a_damaged_index_in_a_read_only_archive(sayso):
    take(sayso, 2)
    with closing(sqlite3.connect(sayso.folder / "sayso.db")) as db, db:
        db.execute("UPDATE statement SET text = 'other words'")
    with as_another_user(sayso) as (other, account):
        (other.folder / "sayso.db").chmod(0o444)
        assert "damaged" in other("verify", status=2, **account).stderr


def test_an_upgrade_survives_a_full_disk(sayso):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40 * 1024,) * 2)

    take(sayso, 1)
    before = kept_by_the_user(sayso)
    assert "disk" in sayso("reanalyze", status=2, preexec_fn=limit).stderr
    assert sayso.records("search", "ferry", preexec_fn=limit)
    assert format_of(sayso) == 1
    sayso("verify")
    assert format_of(sayso) == 2 and kept_by_the_user(sayso) == before


def test_an_upgrade_survives_a_kill(sayso):
    take(sayso, 1)
    before, log = kept_by_the_user(sayso), sayso.folder / "sayso.db-wal"
    for pause in range(6):
        take(sayso, 1)
        with subprocess.Popen([sayso.path, "verify", "--quiet"], cwd=sayso.folder) as upgrade:
            while upgrade.poll() is None and not log.exists():
                time.sleep(0.0002)
            time.sleep(pause / 300)
            upgrade.kill()
        sayso("verify")
        assert kept_by_the_user(sayso) == before


def test_a_reader_does_not_wait_to_upgrade(sayso):
    take(sayso, 1)
    with closing(sqlite3.connect(sayso.folder / "sayso.db", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert sayso.records("search", "--sentences", "ferry", timeout=20)
    assert format_of(sayso) == 1


def test_reanalysis_goes_by_the_release_as_well_as_the_model(sayso, examples):
    (record,) = sayso.records("extract", examples / "ferry.txt")
    load(sayso, record)
    assert "reanalyze" not in sayso("audit").stderr
    load(sayso, {**story("old"), "model": record["model"]})
    assert "1 article was analysed by another release" in sayso("audit").stderr
    assert "1 article analysed again" in sayso("reanalyze").stderr
