"""Speed, start-up, memory and growth of `sayso extract`, beside its peers in the same run."""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "BLIS")}
ROUNDS = 3
TURNS = 8  # of each sayso in a round: a run of one second can fall wholly in a slow spell
AWKWARD: dict[str, tuple[int, Callable[[int], str]]] = {
    "one line of %s bytes": (10**7, lambda n: "“It is safe,” Ana Ruiz said. " * (n // 33)),
    "one sentence of %s words": (10**5, lambda n: "Ruiz said that Vale and " * (n // 5)),
    "%s opening quotation marks": (10**5, lambda n: "“" * n),
    "%s sources": (10**4, lambda n: "".join(f"“No,” said Dr. Ana {name(i)}.\n" for i in range(n))),
}


@dataclass
class Cost:
    wall: float
    cpu: float
    mebibytes: float


def name(number: int) -> str:
    return "".join("bdgklmnrst"[int(digit)] + "a" for digit in f"{number:04}").title()


class Bench:
    def __init__(self, sayso: str, corpus: Path, folder: Path) -> None:
        self.sayso, self.corpus, self.folder = sayso, corpus, folder

    def run(self, *arguments: str | Path, program: str = "") -> Cost:
        """GNU time measures the memory, as a child of Python would count Python's own."""
        report = self.folder / "time"
        command = [
            program or self.sayso,
            "extract",
            "-q",
            "--format",
            "jsonl",
            *map(str, arguments),
        ]
        began = time.perf_counter()
        subprocess.run(
            ["time", "-f", "%U %S %M", "-o", report, *command],
            stdout=subprocess.DEVNULL,
            check=True,
        )
        wall = time.perf_counter() - began
        user, system, kibibytes = map(float, report.read_text().split())
        return Cost(wall, user + system, kibibytes / 1024)

    def sample(self, count: int, every: int = 1) -> tuple[Path, int]:
        """A file of articles, and its words."""
        path, words = self.folder / f"{count}-{every}.jsonl", 0
        with gzip.open(self.corpus) as lines, path.open("wb") as out:
            for line in islice(lines, 0, count * every, every):
                out.write(line)
                words += len(json.loads(line)["text"].split())
        return path, words

    def speed(self, python: str, spacy_model: str, release: str) -> None:
        """The contenders take turns on the same articles, and each keeps its best time."""
        path, words = self.sample(100, every=100)
        peer = [python, str(ROOT / "bench/textacy_peer.py"), spacy_model, str(path)]
        kernels = [name for name in ("vnni", "avx2", "dotprod", "neon") if self.has_kernel(name)]
        seconds: dict[str, list[float]] = defaultdict(list)
        for _ in range(ROUNDS):
            textacy, spacy = subprocess.check_output(peer, env=os.environ | ONE_THREAD).split()
            seconds["textacy"].append(float(textacy))
            seconds["spaCy's small pipeline"].append(float(spacy))
            for kernel in kernels * TURNS:
                options = ("--jobs", "1", "--kernel", kernel, path)
                if kernel != "dotprod":
                    seconds[f"sayso 0.1.0, {kernel}"].append(
                        self.run(*options, program=release).cpu
                    )
                seconds[f"sayso, {kernel}"].append(self.run(*options).cpu)
        best = {label: min(own) for label, own in seconds.items()}
        rows = []
        for label, own in best.items():
            before = best.get(label.replace("sayso,", "sayso 0.1.0,"), 0) if "sayso" in label else 0
            ratios = (f"{best['textacy'] / own:.1f}", f"{before / own:.2f}" if before else "")
            rows.append((label, f"{words / own:,.0f}", *ratios))
        table(("One thread", "Words a CPU second", "Times textacy", "Times 0.1.0"), rows)

    def has_kernel(self, name: str) -> bool:
        command = [self.sayso, "extract", "--kernel", name]
        return not subprocess.run(
            command, input=b"Yes.", capture_output=True, check=False
        ).returncode

    def footprint(self) -> None:
        path, _ = self.sample(1000)
        rounds = [[self.run("--jobs", jobs, path) for jobs in "12"] for _ in range(ROUNDS)]
        one, two = (min(cost.wall for cost in own) for own in zip(*rounds, strict=True))
        starts = [self.run(self.sample(1)[0]) for _ in range(21)]
        rows = [
            ("Two threads against one", f"{one / two:.2f} times as fast"),
            (
                "One article, from launch",
                f"{statistics.median(c.wall for c in starts) * 1000:.0f} ms",
            ),
            ("Memory for one article", f"{starts[0].mebibytes:.0f} MiB"),
            ("Memory for 1,000 articles on two threads", f"{rounds[0][1].mebibytes:.0f} MiB"),
            (
                "Memory for 12,000",
                f"{self.run('--jobs', '2', self.sample(12000)[0]).mebibytes:.0f} MiB",
            ),
        ]
        table(("Measure", "Result"), rows)

    def growth(self) -> None:
        rows, path = [], self.folder / "awkward.txt"
        for label, (size, text) in AWKWARD.items():
            seconds = []
            for own in (size // 2, size):
                path.write_text(text(own), encoding="utf-8")
                seconds.append(self.run("--input-format", "text", path).wall)
            rows.append((label % f"{size:,}", *(f"{own:.2f}" for own in seconds)))
        table(("One text of", "Seconds at half the size", "Seconds"), rows)


def table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> None:
    for row in (head, ("---",) * len(head), *rows):
        print("|", " | ".join(row), "|")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sayso")
    parser.add_argument("corpus", type=Path, help="gzipped JSON Lines with 12,000 articles")
    parser.add_argument("--peer", required=True, help="a Python that has textacy")
    parser.add_argument("--release", required=True, help="the program of release 0.1.0")
    parser.add_argument("--spacy-model", default="en_core_web_sm", help="its name or folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.sayso, options.corpus, Path(folder))
        bench.speed(options.peer, options.spacy_model, options.release)
        bench.footprint()
        bench.growth()


if __name__ == "__main__":
    main()
