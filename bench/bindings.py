"""Python's and Spark's speed beside the command line's, on one corpus in one run (Linux)."""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pyspark
from pyspark.sql import SparkSession

import sayso
import sayso.spark

PROGRAM = Path(sayso.__file__).parent / "bin" / "sayso"
CORES = len(os.sched_getaffinity(0))
ESTIMATED_ARTICLES = 200_000_000


class Cost(NamedTuple):
    cpu: float
    wall: float
    java: float  # the part of `cpu` that Spark's JVMs took


def cpu_seconds(program: str = "") -> float:
    """Of this process and all below it, living or ended: Spark's JVMs and workers too."""
    parents, ticks = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            name, _, rest = stat.read_text().rpartition(")")
        except OSError:
            continue
        pid, fields = int(stat.parent.name), rest.split()
        parents[pid] = int(fields[1])
        ticks[pid] = sum(map(int, fields[11:15])) if name.endswith(program) else 0
    family = [os.getpid()]
    for pid in family:
        family += [child for child, parent in parents.items() if parent == pid]
    return sum(ticks[pid] for pid in family) / os.sysconf("SC_CLK_TCK")


def measure(work: Callable[[], object]) -> Cost:
    cpu, wall, java = cpu_seconds(), time.perf_counter(), cpu_seconds("java")
    work()
    return Cost(cpu_seconds() - cpu, time.perf_counter() - wall, cpu_seconds("java") - java)


def write_sample(corpus: Path, count: int, path: Path) -> tuple[int, int]:
    """Returns the articles and the words written."""
    articles = words = 0
    with path.open("w") as file:
        for document in itertools.islice(sayso.read(corpus), count):
            keys = ("id", "title", "date", "outlet", "text")
            print(
                json.dumps({k: getattr(document, k) for k in keys}, ensure_ascii=False), file=file
            )
            articles, words = articles + 1, words + len(document.text.split())
    return articles, words


def run_program(sample: Path) -> None:
    command: list[str | Path] = [PROGRAM, "extract", "--quiet", "--format", "jsonl", sample]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def run_python(sample: Path) -> int:
    return sum(len(article.statements) for article in sayso.extract_many(sample))


def measure_spark(sample: Path) -> dict[str, Cost]:
    """From JSON Lines to both Parquet tables, twice: Java compiles itself for the first minutes."""
    os.environ.update(
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_HOME=str(Path(pyspark.__file__).parent),
        PYSPARK_PYTHON=sys.executable,
    )
    builder = SparkSession.builder.master(f"local-cluster[{CORES},1,1024]")
    for name in ("spark.ui.enabled", "spark.ui.showConsoleProgress"):
        builder = builder.config(name, "false")
    # Otherwise the first executor may get all of the warming up.
    builder = builder.config("spark.cores.max", CORES)
    builder = builder.config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
    builder = builder.config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
    with builder.getOrCreate() as spark:
        stories = spark.read.json(str(sample))

        def run(fraction: float) -> None:
            results = sayso.spark.extract(stories.sample(fraction=fraction, seed=1))
            for name, frame in results._asdict().items():
                frame.write.parquet(str(sample.parent / name), mode="overwrite")
            spark.catalog.clearCache()

        run(0.05)
        return {f"Spark, {job} job": measure(lambda: run(1.0)) for job in ("first", "second")}


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def print_memory() -> None:
    marks = {}
    for call in range(1, 100_001):
        assert sayso.extract(f"“Ferry {call} is safe,” Ana Ruiz said.").statements
        if call in (1_000, 100_000):
            marks[call] = resident_mib()
    print(f"Resident memory grew by {marks[100_000] - marks[1_000]:.1f} MiB", end=" ")
    print("from call 1,000 of sayso.extract to call 100,000.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--articles", type=int, default=sys.maxsize)
    parser.add_argument("--skip", nargs="+", choices=["memory", "python", "spark"], default=[])
    arguments = parser.parse_args()
    if "memory" not in arguments.skip:
        print_memory()
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.jsonl")
        articles, words = write_sample(arguments.corpus, arguments.articles, sample)
        costs = {"Command line": measure(lambda: run_program(sample))}
        if "python" not in arguments.skip:
            costs["Python"] = measure(lambda: run_python(sample))
        if "spark" not in arguments.skip:
            costs |= measure_spark(sample)
    base = costs["Command line"]
    print(f"\n{articles:,} articles, {words:,} words, {CORES} cores\n")
    print("| | Words a CPU second | Of the command line | By the clock | In Java | Hours, 200M |")
    print("|---|---|---|---|---|---|")
    for name, cost in costs.items():
        hours = cost.cpu / articles * ESTIMATED_ARTICLES / 3600
        shares = f"{base.cpu / cost.cpu:.0%} | {base.wall / cost.wall:.0%}"
        shares += f" | {cost.java / cost.cpu:.0%}"
        print(f"| {name} | {words / cost.cpu:,.0f} | {shares} | {hours:,.0f} |")


if __name__ == "__main__":
    main()
