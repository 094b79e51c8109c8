"""Has spaCy's English pipelines parse sayso's own tokens and sentences."""

import functools
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from train import bridge
from train.bridge import Array, Record
from train.labels import PARTS_OF_SPEECH, SPACE_BEFORE, STARTS_PARAGRAPH, STARTS_SENTENCE
from train.parser.labels import LONGEST_ENDING, RELATIONS, edit_of

# A token's head is given as the distance to it, which is 0 for the root.
ARC = np.dtype([("head", "i2"), ("relation", "u1"), ("part", "u1"), ("edit", f"S{LONGEST_ENDING}")])
_RELATION_NUMBERS = {name: number for number, name in enumerate(RELATIONS)}


@functools.cache
def _pipeline(name: str) -> Any:
    return spacy.load(name, exclude=["ner", "senter"])


def _paragraphs(pipeline: Any, text: str) -> list[Doc]:
    tokens = bridge.tokenize(text)
    docs = []
    for own in np.split(tokens, np.flatnonzero(tokens["flags"] & STARTS_PARAGRAPH)[1:]):
        words = [text[start:end].replace("’", "'") for start, end in own[["start", "end"]].tolist()]
        spaces = np.roll(own["flags"] & SPACE_BEFORE > 0, -1).tolist()
        starts = (own["flags"] & STARTS_SENTENCE > 0).tolist()
        docs.append(Doc(pipeline.vocab, words, spaces, sent_starts=starts))
    return docs


def parse(name: str, articles: list[Record]) -> Array:
    """An ARC for each token of the articles, by the pipeline of that name."""
    pipeline = _pipeline(name)
    docs = [doc for article in articles for doc in _paragraphs(pipeline, article["text"])]
    # A transformer pads each batch to its longest, so like lengths go together.
    order = sorted(range(len(docs)), key=lambda index: len(docs[index]))
    parsed = pipeline.pipe((docs[i] for i in order), batch_size=8 if "trf" in name else 128)
    by_index = dict(zip(order, parsed, strict=True))
    rows = [
        (
            token.head.i - token.i,
            _RELATION_NUMBERS.get(token.dep_.lower(), 0),
            PARTS_OF_SPEECH.get(token.tag_, 0),
            edit_of(token.text, token.lemma_),
        )
        for index in range(len(docs))
        for token in by_index[index]
    ]
    return np.array(rows, ARC)
