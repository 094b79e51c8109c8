"""Learns the table of word endings that src/syntax/lemmas.c reads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from train import bridge
from train.bridge import Array
from train.labels import PARTS_OF_SPEECH
from train.parser.labels import LONGEST_ENDING, edit_of

NOUN, PLURAL, BASE_VERB = (PARTS_OF_SPEECH[tag] for tag in ("NN", "NNS", "VB"))
INFLECTED = [PARTS_OF_SPEECH[tag] for tag in ("NNS", "RB", "MD", "VB", "VBZ", "VBD", "VBN", "VBG")]
Ending = tuple[int, ...]  # a part of speech, the characters from the last backwards, and then 0

# One syllable that ends in one vowel and one consonant, which doubles: "hop", "hopped".
DOUBLING = re.compile("(qu|[^aeiou])*[aeiou][^aeiouwxy]")


def _regular_forms(lemma: str) -> set[str]:
    stem = lemma + lemma[-1:] if DOUBLING.fullmatch(lemma) else lemma.removesuffix("e")
    plural = lemma + "es" if re.search("([sxz]|[cs]h|..o)$", lemma) else lemma + "s"
    return {plural, stem + "ed", stem + "ing"}


def corrected(word: str, lemma: str, sightings: Counter[str]) -> str:
    """The teacher's lemma, or a likelier one of which the word is a regular form.

    The teacher takes the first lemma in its dictionary that a rule gives, so "raped" has "rap" and
    "taxes" has "taxis". `sightings` counts the dictionary forms of the word's class."""
    stem = re.sub("(e?s|ed|ing)$", "", word)
    if lemma == stem and DOUBLING.fullmatch(stem) and word not in _regular_forms(stem):
        return lemma if stem.endswith("s") else stem + "e"
    rivals = [own for own in (stem, stem + "e") if word in _regular_forms(own)]
    return max([lemma, *rivals], key=lambda own: sightings[own]) if lemma != word else lemma


def _edits_of_words(examples: Iterable[tuple[str, int, bytes]]) -> dict[Ending, bytes]:
    votes: dict[Ending, Counter[bytes]] = defaultdict(Counter)
    sightings: dict[int, Counter[str]] = defaultdict(Counter)
    counted = Counter((word.lower().replace("’", "'"), part, edit) for word, part, edit in examples)
    for (word, part, _), count in counted.items():
        sightings[part][word] += count
    for (word, part, edit), count in counted.items():
        if part not in INFLECTED or not word.isascii():
            continue
        # "Better" is no form of "well" for our purposes, but "n't" is one of "not".
        kept = edit if part != PARTS_OF_SPEECH["RB"] or word == "n't" else b""
        if kept:
            lemma = word[: len(word) - kept[0]] + kept[1:].decode()
            known = sightings[NOUN if part == PLURAL else BASE_VERB]
            kept = edit_of(word, corrected(word, lemma, known))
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
