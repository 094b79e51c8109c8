"""Chooses the vocabulary, and the sentences that the teacher labels."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from eval.score import read_jsonl
from train.articles import read_lines, without_copies
from train.bridge import Array, Record
from train.corpus import Corpus
from train.labels import STARTS_SENTENCE
from train.vocabulary import commonest_words, word_rows

SHORTEST, LONGEST = 5, 40  # tokens
MOST_SENTENCES = 48000  # so many are always drawn, so that a longer run reuses a shorter one's
EVAL_CLAIMS = Path(__file__).parents[2] / "eval" / "trace-claims.jsonl"


@dataclass
class Lessons:
    vocabulary: Array
    spellings: list[str]  # of the vocabulary
    sentences: list[list[str]]
    rows: list[Array]  # of each sentence's words


def _unmeasured_articles(data: Path) -> list[Record]:
    claims = [*read_jsonl(str(data / "claims.jsonl")), *read_jsonl(str(EVAL_CLAIMS))]
    keys = ("carried_by", "unsure", "yes")
    measured = {name for claim in claims for key in keys for name in claim.get(key, [])}
    articles = read_lines(data / "news-allsides.jsonl.gz")
    held_out = [article for article in articles if article["id"] in measured]
    return without_copies(articles, held_out) + read_lines(data / "news-wikinews.jsonl.gz")


def _varied(rows: Array, starts: Array, count: int, seed: int) -> Array:
    """Draws sentences, with a leaning to rare words so that each of those is seen in use."""
    lengths = np.diff(starts, append=len(rows))
    rarity = np.where(rows > 0, np.bincount(rows)[rows] ** -0.6, 0)
    unknown = np.add.reduceat(rows == 0, starts, dtype="i4")
    fits = (lengths >= SHORTEST) & (lengths <= LONGEST) & (unknown * 8 <= lengths)
    shares = np.add.reduceat(rarity, starts) / lengths * fits
    chosen = np.random.default_rng(seed).choice(
        len(starts), MOST_SENTENCES, False, shares / shares.sum()
    )[:count]
    return np.stack([starts[chosen], starts[chosen] + lengths[chosen]], 1)


def choose_lessons(data: Path, words: int, sentences: int, seed: int) -> Lessons:
    corpus = Corpus.of(_unmeasured_articles(data))
    vocabulary, spellings = commonest_words(corpus, words)
    rows, tokens = word_rows(vocabulary, corpus), corpus.tokens
    lessons = Lessons(vocabulary, spellings, [], [])
    starts = np.flatnonzero(tokens["flags"] & STARTS_SENTENCE)
    for first, end in _varied(rows, starts, sentences, seed):
        text = corpus.articles[np.searchsorted(corpus.bounds, first, "right") - 1]["text"]
        spans = zip(tokens["start"][first:end], tokens["end"][first:end], strict=True)
        lessons.sentences.append([text[a:b].replace("’", "'") for a, b in spans])
        lessons.rows.append(rows[first:end].copy())
    return lessons
