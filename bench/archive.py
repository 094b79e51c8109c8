"""Measures the archive on a corpus, and on ten times that corpus.

Ingest is timed beside `extract` on the corpus itself. The larger archive is built without
analysing again, from varied copies of the corpus's results: see `vary`.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 10
# Two letters of the text and two capitals anywhere. None of them is part of a JSON escape.
SWAPS = ["", "lsBM", "hoCS", "imDH", "gsJP", "loGR", "isKL", "osAW", "hiFN", "moET"]

SEARCHES = [
    ["the"],
    ["impeachment"],
    ["border", "wall", "funding"],
    ['"no collusion"'],
    ['"of the"'],
    ["people", "--outlet", "Reuters", "--stance", "denies"],
    ["health", "care", "--speaker", "Bernie Sanders"],
    ["--kind", "anonymous", "--date", "2019-Q3"],
    ["president", "--section", "elections", "--until", "2018"],
    ["--sentences", "--oldest-first", "border", "wall"],
    ["U.S.-China (trade) AND $200"],
]
CLAIMS = [
    "Trump referred to Haiti and African nations as shithole countries",
    "Mexico will pay for the wall",
    "North Korea is no longer a nuclear threat",
    "the president said the people want a deal",
    "Russia offered bounties to Taliban militants to kill American troops in Afghanistan",
]
AUDITS = [
    [],
    *(["--by", by] for by in ("outlet", "section", "author", "month", "quarter", "tag", "sector")),
]


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float


def measure(command: list[str], feed: Callable[[int], None] | None = None) -> Cost:
    """Runs a command to its end. `feed` writes its standard input."""
    start = time.perf_counter()
    read_end, write_end = os.pipe()
    child = subprocess.Popen([*command, "--quiet"], stdin=read_end, stdout=subprocess.DEVNULL)
    os.close(read_end)
    if feed:
        feed(write_end)
    os.close(write_end)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{' '.join(command)} failed")
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def swap(pair: str) -> bytes:
    return bytes.maketrans(pair.encode(), pair[::-1].encode())


def vary(record: bytes, turn: int) -> bytes:
    """Makes a result into that of another article, four years earlier for each turn.

    Swapping two letters changes about half the words and keeps every span, so the text is no
    copy, the index gains new words, and the other words become more common. Swapping two
    capitals does the same for the sources' names.
    """
    if not turn:
        return record
    start, end = record.index(b'"text":"') + 8, record.index(b'","sources":')
    head = record[:start].replace(b'"id":"', b'"id":"%d-' % turn, 1)
    head = re.sub(rb'(?<="date":")\d{4}', lambda year: b"%d" % (int(year[0]) - 4 * turn), head)
    body = record[start:end].translate(swap(SWAPS[turn][:2])) + record[end:]
    return head + body.translate(swap(SWAPS[turn][2:]))


def load(sayso: str, results: Path, archive: Path, turn: int) -> Cost:
    def feed(descriptor: int) -> None:
        with results.open("rb") as lines, open(descriptor, "wb", closefd=False) as pipe:
            pipe.writelines(vary(line, turn) for line in lines)

    return measure([sayso, "ingest", "--analyzed", "--db", str(archive)], feed)


def time_questions(sayso: str, archive: Path) -> dict[str, str]:
    """Each figure is for a whole process, and the best of three runs of one question."""
    table = {}
    questions = {"search": SEARCHES, "trace": [[claim] for claim in CLAIMS], "audit": AUDITS}
    for name, calls in questions.items():
        costs = [
            [measure([sayso, name, "--db", str(archive), *call]) for _ in range(3)]
            for call in calls
        ]
        for unit, field in (("ms", "seconds"), ("CPU ms", "cpu_seconds")):
            best = [min(getattr(cost, field) for cost in runs) * 1000 for runs in costs]
            table[f"`{name}`, median / slowest of {len(calls)}, {unit}"] = (
                f"{statistics.median(best):,.0f} / {max(best):,.0f}"
            )
    return table


def describe(sayso: str, archive: Path, last: Cost, articles_a_turn: int) -> dict[str, str]:
    command = [sayso, "audit", "--db", str(archive), "--format", "jsonl"]
    audit = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    articles = audit["articles"] + audit["copies"]
    return {
        "Articles": f"{articles:,}",
        "Copies among them": f"{audit['copies']:,}",
        "Statements": f"{audit['statements']:,}",
        "Bytes an article": f"{archive.stat().st_size // articles:,}",
        "Loading the last turn, CPU ms an article": (
            f"{last.cpu_seconds / articles_a_turn * 1000:.2f}"
        ),
        "Its peak memory, MiB": f"{last.mebibytes:.0f}",
        **time_questions(sayso, archive),
    }


def remove(archive: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        Path(f"{archive}{ending}").unlink(missing_ok=True)


def compare_with_extract(sayso: str, corpus: Path, results: Path, archive: Path) -> None:
    extract = measure([sayso, "extract", "-f", "jsonl", "-o", str(results), str(corpus)])
    ingest = measure([sayso, "ingest", "--db", str(archive), str(corpus)])
    again = measure([sayso, "ingest", "--db", str(archive), str(corpus)])
    print("| | Seconds | CPU seconds | Peak MiB |\n|---|---|---|---|")
    for name, cost in (("`extract`", extract), ("`ingest`", ingest), ("`ingest` again", again)):
        print(f"| {name} | {cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.mebibytes:.0f} |")
    print(
        f"| `ingest`'s share of `extract`'s speed | {extract.seconds / ingest.seconds:.0%} "
        f"| {extract.cpu_seconds / ingest.cpu_seconds:.0%} | |\n",
        flush=True,
    )


def grow(sayso: str, results: Path, archive: Path) -> None:
    with results.open("rb") as lines:
        count = sum(1 for _ in lines)
    costs, columns = [], []
    for turn in range(ROUNDS):
        costs.append(load(sayso, results, archive, turn))
        if turn in (0, ROUNDS - 1):
            columns.append(describe(sayso, archive, costs[-1], count))
    print(f"| | The corpus | {ROUNDS} times |\n|---|---|---|")
    for name in columns[0]:
        print(f"| {name} | {columns[0][name]} | {columns[1][name]} |")
    print("\nCPU seconds for each turn:", ", ".join(f"{cost.cpu_seconds:.1f}" for cost in costs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sayso")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path, help="for the files that this makes")
    parser.add_argument("--results", type=Path, help="extract's output: skips the first table")
    parser.add_argument("--keep", action="store_true", help="leave the large archive")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    archive = options.folder / "bench.db"
    results = options.results or options.folder / "results.jsonl"
    remove(archive)
    if not options.results:
        compare_with_extract(options.sayso, options.corpus, results, archive)
        remove(archive)
    grow(options.sayso, results, archive)
    if not options.keep:
        remove(archive)


if __name__ == "__main__":
    main()
