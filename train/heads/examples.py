"""Turns labels into examples, with the C code that describes them in use."""

import contextlib
import ctypes
import functools
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from train import bridge
from train.articles import read_lines, without_copies
from train.bridge import Array, Record
from train.heads.labels import INVENTED, Label

SLOTS, SLOT_WIDTH, MOST_FEATURES, MOST_CLASSES = 12, 128, 256, 16
EXAMPLE = np.dtype(
    [("slots", "f4", (SLOTS, SLOT_WIDTH)), ("features", "u4", MOST_FEATURES), ("count", "u4")]
)
MEASURING_CORPORA = (
    "gum", "names-worldwide-dev", "polnear-dev", "speakers-basil", "speakers-santa-clara",
)  # fmt: skip
Key = tuple[str, str]  # a corpus and an article's id


@functools.cache
def _corpus(data: Path, name: str) -> dict[str, Record]:
    return {article["id"]: article for article in read_lines(data / f"{name}.jsonl.gz")}


def _measuring_articles(data: Path) -> Iterator[Record]:
    for name in MEASURING_CORPORA:
        yield from _corpus(data, name).values()
    for name in ("arcs.jsonl.gz", "credits.jsonl", "sectors.jsonl"):
        for label in read_records(data / name):
            yield _corpus(data, label["corpus"])[label["id"]]
    for claim in read_records(data / "claims.jsonl"):
        for article in claim["carried_by"] + claim["unsure"]:
            yield _corpus(data, "news-allsides")[article]


def read_records(path: Path) -> list[Record]:
    content = path.read_bytes()
    lines = (gzip.decompress(content) if path.suffix == ".gz" else content).splitlines()
    return [json.loads(line) for line in lines]


def training_texts(data: Path, keys: Iterable[Key]) -> dict[Key, str]:
    """The articles' texts, less those that are in a measuring set or copy one that is."""
    texts = {key: key[1] for key in keys}
    real = [_corpus(data, key[0])[key[1]] | {"key": key} for key in texts if key[0] != INVENTED]
    measuring = {a["text"]: a for a in _measuring_articles(data)} if real else {}
    kept = without_copies((a for a in real if a["text"] not in measuring), measuring.values())
    invented = {key: text for key, text in texts.items() if key[0] == INVENTED}
    return invented | {article["key"]: article["text"] for article in kept}


def byte_span(text: str, label: Label) -> list[int]:
    return [len(text[:at].encode(errors="replace")) for at in (label.start, label.end)]


class Describer:
    """The built-in model and an analyzer, which live as long as the process."""

    def __init__(self) -> None:
        self.library, self.model = bridge.library(), ctypes.c_void_p()
        self.analyzer = ctypes.c_void_p()
        self.library.bridge_analyze.restype = ctypes.c_void_p
        self.library.bridge_describe.restype = ctypes.c_bool
        self.library.sayso_model_hash.restype = ctypes.c_char_p
        if self.library.sayso_model_builtin(
            ctypes.byref(self.model), None
        ) or self.library.sayso_analyzer_new(self.model, ctypes.byref(self.analyzer), None):
            raise MemoryError
        self.encoder = int(self.library.sayso_model_hash(self.model), 16)

    @contextlib.contextmanager
    def analysed(self, text: str) -> Iterator[ctypes.c_void_p]:
        data = text.encode(errors="replace")
        size = ctypes.c_size_t(len(data))
        result = ctypes.c_void_p(self.library.bridge_analyze(self.analyzer, data, size))
        if not result:
            raise MemoryError
        try:
            yield result
        finally:
            self.library.sayso_result_free(result)

    def describe(self, text: str, wanted: list[tuple[str, Label]]) -> list[Array | None]:
        """An example for each head and label, or None where the analysis has nothing there."""
        examples: list[Array | None] = []
        with self.analysed(text) as result:
            for head, label in wanted:
                example = np.zeros((), EXAMPLE)
                describer, edges = self.library[f"bridge_example_{head}"], byte_span(text, label)
                found = self.library.bridge_describe(result, describer, *edges, example.ctypes)
                examples.append(example if found else None)
        return examples


def describe_all(
    describer: Describer, data: Path, labels: dict[str, list[Label]]
) -> dict[str, list[tuple[Label, Array]]]:
    """Each head's examples. An article is analysed once for all heads."""
    wanted = defaultdict(list)
    for head, own in labels.items():
        for label in own:
            wanted[label.corpus, label.article].append((head, label))
    found: dict[str, list[tuple[Label, Array]]] = {head: [] for head in labels}
    for key, text in sorted(training_texts(data, wanted).items()):
        examples = describer.describe(text, wanted[key])
        for (head, label), example in zip(wanted[key], examples, strict=True):
            if example is not None:
                found[head].append((label, example))
    return found
