"""Scores `sayso trace` on claims typed from memory. Each figure is a mean over claims.

A line has the "claim", the ids of the articles that carry it ("carried_by"), ids to ignore
("unsure") and the "first_date". Precision and recall are of the articles among the appearances.
`first` is right if it is a carrying article of that date. A claim that no article carries counts
only as an invented one, for which any `first` is wrong.
"""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import mean


def score(sayso: str, archive: str, claims: Path) -> dict[str, float]:
    precisions, recalls, firsts, invented = [], [], [], []
    for claim in map(json.loads, claims.read_text().splitlines()):
        command = [sayso, "trace", "--quiet", "--db", archive, "--format", "jsonl", claim["claim"]]
        trace = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        wanted, unsure = set(claim["carried_by"]), set(claim["unsure"])
        found, first = {row["id"] for row in trace["appearances"]} - unsure, trace["first"]
        if not wanted:
            invented.append(float(first is not None))
            continue
        if found:
            precisions.append(len(wanted & found) / len(found))
        recalls.append(len(wanted & found) / len(wanted))
        carries = first is not None and first["id"] in wanted | unsure
        firsts.append(float(carries and (first["date"] or "9") <= claim["first_date"]))
    rows = {"precision": precisions, "recall": recalls, "first": firsts}
    rows["invented with a first"] = invented
    return {name: 100 * mean(own) for name, own in rows.items() if own}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sayso")
    parser.add_argument("archive")
    parser.add_argument("claims", type=Path, nargs="+")
    options = parser.parse_args()
    for claims in options.claims:
        rows = score(options.sayso, options.archive, claims)
        print(f"{claims}:", ", ".join(f"{name} {value:.1f}" for name, value in rows.items()))


if __name__ == "__main__":
    main()
