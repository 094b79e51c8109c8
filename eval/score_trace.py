"""Scores `sayso trace` on the model-labelled claims in trace-claims.jsonl.

For each claim, `yes` lists the articles with a sentence that makes, reports or disputes it, and
`no` the others that were read: all that trace gave, and all that the FTS5 query `pool` found.
An article that has no label counts against precision.
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path


def traced(sayso: str, archive: Path, claim: str) -> set[str]:
    command = [sayso, "trace", "--quiet", "--db", str(archive), "--format", "jsonl", claim]
    trace = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return {row["id"] for row in trace["appearances"] if row["relation"] != "response"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sayso")
    parser.add_argument("data", type=Path, help="the corpora's folder")
    parser.add_argument("folder", type=Path, help="for the archives, which are made if missing")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    totals: dict[tuple[str, str], Counter[str]] = {}
    for line in Path(__file__).with_name("trace-claims.jsonl").read_text().splitlines():
        case = json.loads(line)
        archive = options.folder / f"{case['corpus']}.db"
        if not archive.exists():
            corpus = options.data / f"{case['corpus']}.jsonl.gz"
            subprocess.run([options.sayso, "ingest", "--db", archive, corpus], check=True)
        found, yes = traced(options.sayso, archive, case["claim"]), set(case["yes"])
        totals.setdefault((case["set"], case["corpus"]), Counter()).update(
            claims=1,
            found=len(found),
            right=len(found & yes),
            carried=len(yes),
            unlabelled=len(found - yes - set(case["no"])),
        )
    print(
        "| Set | Corpus | Claims | Articles | Precision | Recall | Unlabelled |\n"
        + "|---" * 7
        + "|"
    )
    for (name, source), total in totals.items():
        print(
            f"| {name} | {source} | {total['claims']} | {total['carried']} "
            f"| {total['right'] / total['found']:.0%} | {total['right'] / total['carried']:.0%} "
            f"| {total['unlabelled']} |"
        )


if __name__ == "__main__":
    main()
