"""Turns labels into examples, with the C code that describes them in use."""

import contextlib
import ctypes
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from train import bridge
from train.bridge import Array
from train.heads.labels import Label
from train.measuring import training_texts

SLOTS, SLOT_WIDTH, MOST_FEATURES, MOST_CLASSES = 12, 128, 256, 16
EXAMPLE = np.dtype(
    [("slots", "f4", (SLOTS, SLOT_WIDTH)), ("features", "u4", MOST_FEATURES), ("count", "u4")]
)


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
