"""The words that get an embedding of their own."""

import numpy as np

from train.bridge import Array
from train.corpus import Corpus
from train.labels import STARTS_SENTENCE


def commonest_words(corpus: Corpus, size: int) -> tuple[Array, list[str]]:
    """Their hashes in ascending order, and a spelling of each from the middle of a sentence."""
    tokens = corpus.tokens
    hashes, examples, counts = np.unique(tokens["word"], return_index=True, return_counts=True)
    inside = np.flatnonzero(tokens["flags"] & STARTS_SENTENCE == 0)
    examples[np.searchsorted(hashes, tokens["word"][inside])] = inside
    chosen = np.sort(np.argsort(-counts, kind="stable")[:size])
    owners = np.searchsorted(corpus.bounds, examples[chosen], "right") - 1
    spellings = [
        corpus.articles[owner]["text"][token["start"] : token["end"]]
        for owner, token in zip(owners, tokens[examples[chosen]], strict=True)
    ]
    return hashes[chosen], spellings


def word_rows(vocabulary: Array, corpus: Corpus) -> Array:
    """Word i of the vocabulary has row i + 1, and any other word row 0."""
    words = corpus.tokens["word"]
    places = np.searchsorted(vocabulary, words).clip(max=len(vocabulary) - 1)
    return np.where(vocabulary[places] == words, places + 1, 0).astype("i4")
