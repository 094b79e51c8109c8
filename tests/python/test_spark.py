"""Spark on a real cluster of two executor processes, all on loopback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pyspark
import pytest
from pyspark.sql import SparkSession, functions

import sayso
import sayso.parquet
import sayso.spark

SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}
ENVIRONMENT = {
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
    "SPARK_HOME": str(Path(pyspark.__file__).parent),
    "PYSPARK_PYTHON": sys.executable,
}


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ENVIRONMENT.items():
            patch.setenv(name, value)
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=SETTINGS)
        with builder.getOrCreate() as session:
            yield session


def records(rows):
    found = [row.asDict(recursive=True) for row in rows if row.error is None]
    return {row["id"]: {k: v for k, v in row.items() if k != "error"} for row in found}


def by_id(printed):
    assert printed
    return {record["id"]: record for record in printed}


def warc(path, number):
    page = (
        f"<html><head><title>Ferry {number}</title></head><body><article>"
        + f"<p>“The ferry made {number} crossings, and it is safe,” Ana Ruiz said on Monday.</p>"
        + "<p>An official, who asked not to be named, said that the hull had cracked.</p>"
        + "</article></body></html>"
    )
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + page.encode()
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:ferry:{number}>\r\n"
        f"WARC-Target-URI: https://news.example/{number}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    with path.open("ab") as file:
        file.write(head.encode() + block + b"\r\n\r\n")


@pytest.fixture
def crawl(tmp_path):
    """Three files of two pages each; the last page is cut short."""
    (tmp_path / "crawl").mkdir()
    paths = [tmp_path / "crawl" / f"{number}.warc" for number in range(3)]
    for number in range(6):
        warc(paths[number // 2], number)
    os.truncate(paths[2], paths[2].stat().st_size - 200)
    return paths


def test_a_frame_gives_the_command_lines_results(spark, examples, program, tmp_path):
    path = examples / "coverage.jsonl"
    stories = spark.read.json(str(path)).withColumn("date", functions.to_date("date"))
    bad = spark.range(1).select(functions.lit("no-text").alias("id"))
    nameless = spark.range(1).select(functions.lit("🚢 It is safe, Ana Ruiz said.").alias("text"))
    for extra in (bad, nameless):
        stories = stories.unionByName(extra, allowMissingColumns=True)
    results = sayso.spark.extract(
        stories.withColumnRenamed("text", "x"), fields={"text": "x"}, keep="section"
    )

    rows = results.articles.collect()
    [failure] = [row for row in rows if row.error]
    assert failure.id == "no-text" and '"x" is null' in failure.error
    found, expected = records(rows), by_id(program("extract", "--keep", "section", path))
    [made_id] = found.keys() - expected.keys()
    assert {name: found[name] for name in expected} == expected

    statements = results.statements.collect()
    assert len(statements) == sum(len(record["statements"]) for record in found.values())
    [row] = [row for row in statements if row.id == made_id]
    assert (row.speaker, row.cue, row.cue_spans) == ("Ana Ruiz", "said", [[23, 27]])
    assert (row.extra, row.within, row.co_speakers) == ({"section": None}, None, [])
    kept = results.statements.select("extra.section").distinct().collect()
    assert {row.section for row in kept} == {"Local", "Transport", None}

    results.articles.where("error is null").write.json(str(tmp_path / "records"))
    command = [sys.executable, "-m", "sayso", "ingest", "--analyzed", "records"]
    subprocess.run(command, cwd=tmp_path, check=True)
    archive = sayso.Archive(tmp_path / "sayso.db")
    [row] = archive.search("bread")
    assert archive.article(row.article).to_dict() == expected["post-1"]


@pytest.mark.parametrize("spell", [str, Path.as_uri])
def test_warc_files_give_the_command_lines_results(spark, crawl, program, spell):
    rows = sayso.spark.extract([spell(path) for path in crawl]).articles.collect()
    assert records(rows) == by_id(program("extract", *crawl))
    [failure] = [row for row in rows if row.error]
    assert "2.warc" in failure.error


def test_nothing_is_lost_when_an_executor_is_killed(spark, examples, program, tmp_path):
    story = (examples / "ferry.txt").read_text()[:600]
    path, mark = tmp_path / "stories.jsonl", tmp_path / "killed"
    path.write_text(
        "".join(json.dumps({"id": n, "text": f"{n} {story}"}) + "\n" for n in range(80))
    )

    def kill_own_executor_once(batches):
        """Waits for a task's first results, so that the executor dies with work half done."""
        for batch in batches:
            if pyspark.TaskContext.get().partitionId() == 3 and not mark.exists():
                daemon = Path(f"/proc/{os.getppid()}/stat").read_text()
                executor = int(daemon.rpartition(")")[2].split()[1])
                command = Path(f"/proc/{executor}/cmdline").read_text()
                assert "CoarseGrainedExecutorBackend" in command
                mark.write_text(str(executor))
                os.kill(executor, signal.SIGKILL)
            yield batch

    articles = sayso.spark.extract(spark.read.json(str(path)).repartition(6)).articles
    watched = articles.mapInArrow(kill_own_executor_once, articles.schema)
    watched.write.parquet(str(tmp_path / "out"))
    assert not Path("/proc", mark.read_text()).exists()
    found = [article.to_dict() for article in sayso.parquet.read(tmp_path / "out")]
    assert sorted(found, key=lambda record: int(record["id"])) == program("extract", path)


def test_the_job_writes_parquet_that_loads_into_an_archive(crawl, program, tmp_path):
    where = [sys.executable, "-m", "sayso.spark_job", "--where"]
    job = subprocess.check_output(where, text=True).strip()
    submit = [Path(ENVIRONMENT["SPARK_HOME"], "bin", "spark-submit"), "--master", "local[2]"]
    submit += [part for pair in SETTINGS.items() for part in ("--conf", "=".join(pair))]
    done = subprocess.run(
        [*submit, job, "--output", tmp_path / "out", crawl[0].parent],
        env={**os.environ, **ENVIRONMENT},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert "sayso: 5 articles analysed, 1 rows with an error" in done.stdout, done.stdout
    assert list((tmp_path / "out/statements").glob("*.parquet"))

    with sayso.Archive(tmp_path / "spark.db", "c") as archive:
        assert archive.add(sayso.parquet.read(tmp_path / "out")).added == 5
        assert archive.ingest(crawl, on_error=print) == sayso.Stored(unchanged=5)
        assert len(archive.search("crossings", speaker="Ana Ruiz")) == 5


def test_a_saved_pages_own_folder_and_lock_files_are_no_inputs(tmp_path):
    for name in ("a.html", "a_files/advert.html", "b_files/story.txt", "~$c.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = sayso.spark._files_within(str(tmp_path))
    assert list(found) == [str(tmp_path / "a.html"), str(tmp_path / "b_files/story.txt")]
