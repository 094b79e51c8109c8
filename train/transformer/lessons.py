"""Turns labels into passages, with the C code that describes them in use."""

import ctypes
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from train.bridge import Array
from train.heads.examples import Describer, byte_span
from train.heads.labels import (
    Label,
    invented_labels,
    read_classes,
    read_data_lines,
    real_labels,
)
from train.measuring import INVENTED, Key, training_texts

FOLDER = Path(__file__).parent
MOST_PIECES, MARKS, LONGEST_PASSAGE, MOST_PREDICATES = 128, 3, 62, 6
PASSAGE = np.dtype(
    [
        ("pieces", "u2", (MOST_PIECES, 1 + MARKS)),
        *((name, "u4") for name in ("count", "start", "end")),
        ("places", "u1", LONGEST_PASSAGE),
        ("response", "u1"),
    ],
    align=True,
)
MENTION = np.dtype(
    [
        *((name, "u4") for name in ("token", "start", "end", "passage", "phrase", "party")),
        ("pronoun", "u4"),
        ("predicates", "u4", MOST_PREDICATES),
        ("predicate_count", "u4"),
    ]
)
HELD_OUT_EVERY = 14


@dataclass
class Lesson:
    pieces: Array  # a row for each: its own, then its marks
    real: bool
    held_out: bool
    mentions: list[tuple[int, list[int], int]]  # a piece, those of its predicates, and its class
    reply: int | None = None
    response: int = 0  # its first piece


def _held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % HELD_OUT_EVERY == 0


def blame_labels() -> dict[Key, list[Label]]:
    """An invented line may have no mark, since every mention without one is `none`."""
    folder, found = FOLDER / "blame", defaultdict(list)
    classes = read_classes(folder)
    for line in read_data_lines(folder / "labels.tsv"):
        for label in real_labels(*line, classes):
            found[label.corpus, label.article].append(label)
    for path in sorted(folder.glob("invented*.txt")):
        for place, text in read_data_lines(path):
            labels = list(invented_labels(place, text, classes)) if "|" in text else []
            found[INVENTED, labels[0].article if labels else text] = labels
    return found


def reply_labels() -> Iterator[tuple[Label, Label]]:
    """Each accused mention, with each response."""
    folder = FOLDER / "reply"
    classes = read_classes(folder)
    for line in read_data_lines(folder / "labels.tsv"):
        accused, *responses = real_labels(*line, classes)
        yield from ((accused, response) for response in responses)
    accusation = ""
    for place, text in read_data_lines(folder / "invented.txt"):
        if found := re.fullmatch(r"([a-z]+): (.*)", text):
            words = re.sub(r"[][|]", "", found[2])
            accused, response = invented_labels(
                place, f"{accusation}\\n\\n[{words}|{found[1]}]", classes
            )
            yield accused, response
        else:
            accusation = text.replace("]", "|accused]", 1)


class LessonMaker(Describer):
    def __init__(self, hashes: Array) -> None:
        super().__init__()
        self.vocabulary = (hashes.ctypes, len(hashes))

    def _head(self, result: ctypes.c_void_p, text: str, label: Label) -> int:
        return int(self.library.bridge_head(result, *byte_span(text, label)))

    def _classes(
        self, result: ctypes.c_void_p, key: Key, text: str, labels: list[Label]
    ) -> tuple[Array, Array]:
        """The mentions whose class is known, and those classes."""
        mentions = np.zeros(len(text) + 1, MENTION)
        mentions = mentions[: self.library.bridge_mentions(result, mentions.ctypes)]
        values = np.full(len(mentions), 0 if key[0] == INVENTED else -1)
        marked = []
        for label in labels:
            own = mentions["token"] == self._head(result, text, label)
            start, end = byte_span(text, label)
            marked.append((own, label.value))
            if label.value and key[0] == INVENTED:
                # Other words for the same party are neither right nor wrong.
                parties = mentions["party"][own & (mentions["party"] > 0)]
                values[(mentions["start"] >= start) & (mentions["end"] <= end)] = -1
                values[np.isin(mentions["party"], parties) | (mentions["pronoun"] > 0)] = -1
                values[np.isin(mentions["phrase"], mentions["phrase"][own])] = label.value
                if not own.any():
                    values[:] = -1
        for own, value in marked:
            values[own] = value
        return mentions[values >= 0], values[values >= 0]

    def sentences(self, key: Key, text: str, labels: list[Label]) -> Iterator[Lesson]:
        with self.analysed(text) as result:
            known, values = self._classes(result, key, text, labels)
            for last in np.unique(known["passage"]):
                own, passage = known["passage"] == last, np.zeros((), PASSAGE)
                first = int(known["token"][own][0])
                self.library.bridge_sentence(result, *self.vocabulary, first, passage.ctypes)
                places = dict(
                    zip(range(passage["start"], last), passage["places"].tolist(), strict=False)
                )
                mentions = []
                for mention, value in zip(known[own], values[own], strict=True):
                    predicates = mention["predicates"][: mention["predicate_count"]]
                    within = [places[at] for at in predicates if at in places]
                    mentions.append((places[mention["token"]], within, int(value)))
                pieces = passage["pieces"][: passage["count"]].copy()
                yield Lesson(pieces, key[0] != INVENTED, _held_out(key[1]), mentions)

    def responses(self, text: str, pairs: list[tuple[Label, Label]]) -> Iterator[Lesson]:
        with self.analysed(text) as result:
            for accused, response in pairs:
                head, passage = self._head(result, text, accused), np.zeros((), PASSAGE)
                if head < 0:
                    continue
                edges, real = byte_span(text, response), accused.corpus != INVENTED
                self.library.bridge_response(result, *self.vocabulary, head, *edges, passage.ctypes)
                held_out = _held_out(accused.article.split("\n")[0])
                pieces = passage["pieces"][: passage["count"]].copy()
                yield Lesson(pieces, real, held_out, [], response.value, int(passage["response"]))


def read_lessons(data: Path, hashes: Array) -> list[Lesson]:
    maker, blames, replies = LessonMaker(hashes), blame_labels(), defaultdict(list)
    for accused, response in reply_labels():
        replies[accused.corpus, accused.article].append((accused, response))
    lessons: list[Lesson] = []
    for key, text in sorted(training_texts(data, {*blames, *replies}).items()):
        if key in blames:
            lessons += maker.sentences(key, text, blames[key])
        if key in replies:
            lessons += maker.responses(text, replies[key])
    return lessons
