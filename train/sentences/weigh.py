"""Fit one of the two scorers of `trace`, and put it into their file.

The clues of context come from the sentence scorer that the bridge was built with, so fit that one
first and build again. After a change to the clues, `resize` comes before both."""

import ctypes
import json
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from eval.score import read_jsonl
from train import bridge
from train.command import command_line, run
from train.files import write_weights
from train.sentences.scorer import OF_KEYWORD, OF_WHOLE, Article, Scorer, fit

HERE = Path(__file__).parent
WEIGHTS = HERE.parents[1] / "models" / "claims.weights"
SCORERS = ("sentence", "context")
MOST_SENTENCES, MOST_ARTICLES = 3, 55  # the likeliest of an article, and of a claim
USUAL_CARRIERS = 8  # the articles of a claim that has more weigh less
FIRST_DAY_WEIGHT = 2  # is shared among the articles that `first` may be
ABSENT_WEIGHT = 1.5
RETELLING_WEIGHT = 5  # they are few, and their labels are exact

_FLOATS = ctypes.POINTER(ctypes.c_float)
_OBSERVER = ctypes.CFUNCTYPE(
    None, ctypes.c_char_p, ctypes.c_char_p, _FLOATS, _FLOATS, ctypes.c_uint32
)

Found = dict[tuple[str, str], list[tuple[Tensor, Tensor]]]  # by an article's id and date


def parsed(archive: Path, claim: str, outlet: str | None = None) -> Found:
    found: Found = {}

    def observe(article: bytes, date: bytes, whole: Any, keywords: Any, count: int) -> None:
        sentences = found.setdefault((article.decode(), date.decode()), [])
        if count and len(sentences) < MOST_SENTENCES:
            rows = torch.tensor(keywords[: count * len(OF_KEYWORD)]).view(count, -1)
            sentences.append((rows, torch.tensor(whole[: len(OF_WHOLE)])))

    ask = bridge.library().bridge_claim_clues
    ask.restype = ctypes.c_bool
    if not ask(bytes(archive), claim.encode(), outlet and outlet.encode(), _OBSERVER(observe)):
        raise SystemExit(f"{archive}: could not trace “{claim}”")
    return found


def from_news(archive: Path) -> Iterator[Article]:
    for case in read_jsonl(str(HERE / "claims.jsonl")):
        found, carriers = parsed(archive, case["claim"]), case["carried_by"]
        firsts = [name for name, date in found if name in carriers and date == case["first_date"]]
        for rank, ((name, _), sentences) in enumerate(found.items()):
            if name in carriers:
                weight = min(1, USUAL_CARRIERS / len(carriers)) ** 0.5
                weight += FIRST_DAY_WEIGHT / len(firsts) if name in firsts else 0
                yield Article(True, weight, sentences)
            elif name not in case["unsure"] and rank < MOST_ARTICLES:
                yield Article(False, 1 if carriers else ABSENT_WEIGHT, sentences)


def small_archives() -> Iterator[tuple[str, list[str]]]:
    """Each claim with all its lines, with the wrong ones only, and with one of each."""
    claims: dict[str, list[str]] = {}
    for line in (HERE / "retellings.txt").read_text().splitlines():
        if line[0] in "+-":
            claims[next(reversed(claims))].append(line)
        elif line[0] != "#":
            claims[line] = []
    for claim, lines in claims.items():
        wrong = [line for line in lines if line[0] == "-"]
        pairs = ([line, random.choice(wrong)] for line in lines if line[0] == "+")
        yield from ((claim, own) for own in (lines, wrong, *pairs))


def from_retellings(sayso: Path) -> Iterator[Article]:
    """An outlet stands for each small archive, and every third has no dates."""
    random.seed(1)
    groups = list(small_archives())
    records = (
        {"id": f"{line[0]}{number}.{i}", "outlet": f"paper{number}", "text": line[2:]}
        | ({"date": f"2024-03-0{random.randint(1, 5)}"} if number % 3 else {})
        for number, (_, lines) in enumerate(groups)
        for i, line in enumerate(lines)
    )
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "retellings.db"
        command = [str(sayso), "ingest", "-q", "--db", str(archive), "--input-format", "jsonl"]
        subprocess.run(command, input="\n".join(map(json.dumps, records)), text=True, check=True)
        for number, (claim, _) in enumerate(groups):
            for (name, _), sentences in parsed(archive, claim, f"paper{number}").items():
                yield Article(name[0] == "+", RETELLING_WEIGHT, sentences)


def save(scorer: str, weights: bytes) -> None:
    """The sentence scorer stands in for the other until that is fitted."""
    first = weights if scorer == SCORERS[0] else WEIGHTS.read_bytes()[: len(weights)]
    write_weights(WEIGHTS, first + weights)


def resize() -> None:
    """The bridge runs only with weights that fit the clues. Zeros take every sentence alike."""
    size = len(SCORERS) * len(Scorer(context=True).to_bytes())
    if WEIGHTS.stat().st_size != size:
        write_weights(WEIGHTS, bytes(size))


def main() -> None:
    parser = command_line("train.sentences.weigh", __doc__)
    parser.add_argument("scorer", choices=(*SCORERS, "resize"))
    parser.add_argument("sayso", type=Path)
    parser.add_argument("archive", type=Path, help="of news-allsides")
    options = parser.parse_args()
    if options.scorer == "resize":
        return resize()
    articles = [*from_news(options.archive), *from_retellings(options.sayso)]
    save(options.scorer, fit(articles, context=options.scorer == SCORERS[1]).to_bytes())


if __name__ == "__main__":
    run(main)
