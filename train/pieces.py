"""The C library's tokens as a transformer's word pieces, and windows of them that it can read."""

from collections import defaultdict
from itertools import count

import numpy as np
from transformers import AutoTokenizer

from train.bridge import Array
from train.corpus import Corpus
from train.labels import CLOSE_QUOTE, OPEN_QUOTE, SPACE_BEFORE, STARTS_PARAGRAPH, STARTS_SENTENCE

MOST_PIECES = 510
PIECES_A_TOKEN = 6  # enough of a web address to know it for one


def spell(pretrained: str, spellings: list[str]) -> list[list[int]]:
    tokenizer = AutoTokenizer.from_pretrained(pretrained)
    plain = [spelling.replace("’", "'") for spelling in spellings]
    return [ids[:PIECES_A_TOKEN] for ids in tokenizer(plain, add_special_tokens=False).input_ids]


class Pieces:
    """Token i has `ids[starts[i]:starts[i + 1]]`, of which `heads[i]` opens its own text."""

    def __init__(self, corpus: Corpus, pretrained: str) -> None:
        self.corpus = corpus
        tokens = corpus.tokens
        opens_paragraph = tokens["flags"] & STARTS_PARAGRAPH > 0
        lead = np.where(opens_paragraph, 2, tokens["flags"] & SPACE_BEFORE > 0)
        words: dict[str, int] = defaultdict(count().__next__)
        words['"']  # noqa: B018 - number 0, which every quotation mark gets
        numbers = []
        for article, first, end in zip(
            corpus.articles, corpus.bounds, corpus.bounds[1:], strict=False
        ):
            text, own = article["text"], tokens[first:end]
            numbers += [
                words[text[a:b]]
                for a, b in zip(own["start"].tolist(), own["end"].tolist(), strict=True)
            ]
        quotes = np.isin(tokens["kind"], (OPEN_QUOTE, CLOSE_QUOTE))
        kinds, which = np.unique(np.where(quotes, 0, numbers) * 3 + lead, return_inverse=True)
        names = list(words)
        spelled = spell(pretrained, [("", " ", "\n")[k % 3] + names[k // 3] for k in kinds])
        table = np.array([ids + [-1] * (PIECES_A_TOKEN - len(ids)) for ids in spelled], "i4")[which]
        self.ids = table[table >= 0]
        self.starts = np.append(0, np.cumsum((table >= 0).sum(1)))
        self.heads = self.starts[:-1] + opens_paragraph

    def windows(self, random: np.random.Generator | None = None) -> Array:
        """Rows of (first token, end) that cover each article, cut at paragraphs where they can
        be. With `random`, the cuts differ from call to call."""
        flags = self.corpus.tokens["flags"]
        cuts = [np.flatnonzero(flags & flag) for flag in (STARTS_PARAGRAPH, STARTS_SENTENCE)]
        windows = []
        for first, last in zip(self.corpus.bounds, self.corpus.bounds[1:], strict=False):
            while first < last:
                room = random.integers(200, MOST_PIECES) if random else MOST_PIECES
                end = np.searchsorted(self.starts, self.starts[first] + room, "right") - 1
                if end < last:
                    options = (own[np.searchsorted(own, end, "right") - 1] for own in cuts)
                    end = next((cut for cut in options if cut > first), end)
                windows.append((first, min(end, last)))
                first = end
        return np.array(windows)
