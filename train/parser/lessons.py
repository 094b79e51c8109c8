"""A teacher's parses beside the encoder's states, drawn in batches of one sentence length."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from train import bridge
from train.bridge import Array, Record
from train.corpus import Corpus
from train.labels import CAPITALIZED, STARTS_SENTENCE
from train.parser.lemmas import INFLECTED, NOUN
from train.parser.network import Sentences
from train.restore import Restored
from train.vocabulary import word_rows

LONGEST_SENTENCE, ZERO_LEVEL = 100, 64
FEWEST_SIGHTINGS, MOST_CAPITALIZED = 8, 0.35


class Lessons:
    def __init__(self, articles: list[Record], arcs: Array, encoder: Restored, model: Path) -> None:
        self.corpus, self.arcs = Corpus.of(articles), arcs
        if len(arcs) != len(self.corpus.tokens):
            raise SystemExit("the parses were made from other articles; use a new --work folder")
        texts, width = [article["text"] for article in articles], encoder.student.shape.width
        self.levels, self.scales = bridge.states(model, width, texts, self.corpus.bounds)
        self.words = word_rows(encoder.vocabulary, self.corpus)
        starts = np.flatnonzero(self.corpus.tokens["flags"] & STARTS_SENTENCE)
        lengths = np.diff(starts, append=len(arcs))
        sentence = np.repeat(np.arange(len(starts)), lengths)
        crossing = sentence[sentence[np.arange(len(arcs)) + arcs["head"]] != sentence]
        usable = np.add.reduceat(arcs["head"] == 0, starts, dtype="i4") == 1
        usable[crossing] = False
        self.starts = [starts[usable & (lengths == n)] for n in range(LONGEST_SENTENCE + 1)]
        self.shares = torch.tensor([float(n * len(own)) for n, own in enumerate(self.starts)])

    def draw(self, length: int, tokens: int, fast: bool) -> Sentences:
        starts = self.starts[length]
        chosen = torch.randperm(len(starts))[: max(tokens // length, 1)].numpy()
        index = starts[chosen, None] + np.arange(length)
        arcs = self.arcs[index]
        numbers = {"word": self.words[index], "head": arcs["head"] + np.arange(length)}
        numbers |= {"relation": arcs["relation"], "part": arcs["part"]}
        states = (self.levels[index].astype("f4") - ZERO_LEVEL) * self.scales[index][..., None]
        return {name: torch.from_numpy(own.astype("i8")) for name, own in numbers.items()} | {
            "state": torch.from_numpy(states),
            "fast": torch.full((len(index),), float(fast)),
        }

    def common_words(self, rows: int) -> Array:
        """Whether each word, where its place asks for no capital, nearly always has none."""
        flags = self.corpus.tokens["flags"]
        inside = flags & STARTS_SENTENCE == 0
        seen = np.bincount(self.words[inside], minlength=rows)
        capitalized = np.bincount(self.words[inside & (flags & CAPITALIZED > 0)], minlength=rows)
        common = (seen >= FEWEST_SIGHTINGS) & (capitalized < MOST_CAPITALIZED * seen)
        common[0] = False
        return common.astype("u1")

    def lemmatized_words(self) -> Iterator[tuple[str, int, bytes]]:
        corpus = self.corpus
        for article, first, end in zip(
            corpus.articles, corpus.bounds[:-1], corpus.bounds[1:], strict=True
        ):
            chosen = first + np.flatnonzero(
                np.isin(self.arcs["part"][first:end], [*INFLECTED, NOUN])
            )
            spans = corpus.tokens[["start", "end"]][chosen].tolist()
            labels = self.arcs[["part", "edit"]][chosen].tolist()
            for (start, stop), (part, edit) in zip(spans, labels, strict=True):
                yield article["text"][start:stop], part, edit
