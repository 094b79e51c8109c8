"""Learns the table of word endings that src/syntax/lemmas.c reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from train import bridge
from train.bridge import Array
from train.labels import PARTS_OF_SPEECH
from train.parser.labels import LONGEST_ENDING

INFLECTED = [PARTS_OF_SPEECH[tag] for tag in ("NNS", "RB", "MD", "VB", "VBZ", "VBD", "VBN", "VBG")]
Ending = tuple[int, ...]  # a part of speech, the characters from the last backwards, and then 0


def _edits_of_words(examples: Iterable[tuple[str, int, bytes]]) -> dict[Ending, bytes]:
    votes: dict[Ending, Counter[bytes]] = defaultdict(Counter)
    for (spelling, part, edit), count in Counter(examples).items():
        word = spelling.lower().replace("’", "'")
        # "Better" is no form of "well" for our purposes, but "n't" is one of "not".
        kept = edit if part != PARTS_OF_SPEECH["RB"] or word == "n't" else b""
        if word.isascii():
            votes[(part, *map(ord, reversed(word)), 0)][kept] += count
    return {word: own.most_common(1)[0][0] for word, own in votes.items()}


def ending_table(examples: Iterable[tuple[str, int, bytes]]) -> tuple[Array, Array, Array]:
    """Keys, their edits' numbers and the edits, from each word's part of speech and edit.

    An ending takes the edit of most words that have it. A longer one is kept only on the way to a
    word that the shorter gets wrong."""
    words = _edits_of_words(examples)
    votes: dict[Ending, Counter[bytes]] = defaultdict(Counter)
    for word, edit in words.items():
        for length in range(2, len(word) + 1):
            votes[word[:length]][edit] += 1
    best = {ending: own.most_common(1)[0][0] for ending, own in votes.items()}
    table: dict[int, bytes] = {}
    for ending, edit in best.items():
        shorter = ending[:-1]
        if edit != best.get(shorter, b""):
            table |= {
                bridge.ending_key(ending[:n]): best[ending[:n]] for n in range(2, len(ending) + 1)
            }
    edits, keys = sorted({b"", *table.values()}), sorted(table)
    numbers = [edits.index(table[key]) for key in keys]
    return np.array(keys, "u4"), np.array(numbers, "u2"), np.array(edits, f"S{LONGEST_ENDING + 1}")
