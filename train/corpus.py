"""Articles as flat arrays, with one entry for each token."""

from dataclasses import dataclass

import numpy as np

from train import bridge
from train.bridge import Array, Record
from train.labels import ENTITY_TYPES, PARTS_OF_SPEECH, ROLES, TAG_COUNTS, UNKNOWN

# "role", "entity" and "part" hold tags or UNKNOWN. "link" is on a span's first token: the distance
# to the first token of the span that it points at, or 0. "shares" holds the teachers' role
# probabilities, or zeros.
Labels = dict[str, Array]


def no_labels(count: int) -> Labels:
    tags = {name: np.full(count, UNKNOWN, "u1") for name in TAG_COUNTS}
    shares = np.zeros((count, TAG_COUNTS["role"]), "u1")
    return tags | {"link": np.zeros(count, "i4"), "shares": shares}


def _tag_span(tags: Array, middles: Array, span: list[int], label: int) -> int | None:
    first, end = (int(index) for index in np.searchsorted(middles, span))
    if first == end:
        return None
    tags[first:end] = 2 * label
    tags[first] -= 1
    return first


def _label_statements(labels: Labels, middles: Array, statements: list[Record]) -> None:
    labels["role"][:] = 0
    for statement in statements:
        sources, cues, contents = (
            [
                first
                for span in statement.get(role) or []
                if (first := _tag_span(labels["role"], middles, span, label)) is not None
            ]
            for label, role in enumerate(ROLES, 1)
        )
        for content in contents if cues else []:
            labels["link"][content] = cues[0] - content
        if cues and sources:
            labels["link"][cues[0]] = sources[0] - cues[0]


def _labels_of(article: Record, tokens: Array) -> Labels:
    labels = no_labels(len(tokens))
    middles = (tokens["start"] + tokens["end"] - 1) // 2
    if "statements" in article:
        _label_statements(labels, middles, article["statements"])
    if "entities" in article:
        labels["entity"][:] = 0
        for entity in article["entities"]:
            if entity["type"] in ENTITY_TYPES:
                _tag_span(labels["entity"], middles, entity["span"], ENTITY_TYPES[entity["type"]])
    for start, end, tag in article.get("tokens", []):
        first, last = np.searchsorted(middles, [start, end])
        labels["part"][first:last] = PARTS_OF_SPEECH.get(tag, 0)
    return labels


@dataclass
class Corpus:
    articles: list[Record]
    bounds: Array  # article i has the tokens from bounds[i] to bounds[i + 1]
    tokens: Array
    labels: Labels

    @staticmethod
    def of(articles: list[Record]) -> "Corpus":
        tokens = [bridge.tokenize(article["text"]) for article in articles]
        labels = [_labels_of(article, own) for article, own in zip(articles, tokens, strict=True)]
        joined = {name: np.concatenate([own[name] for own in labels]) for name in labels[0]}
        return Corpus(articles, np.cumsum([0, *map(len, tokens)]), np.concatenate(tokens), joined)

    def statements(self, labels: Labels) -> list[Record]:
        """The articles with the statements that `labels` describe, in the scorer's form."""
        tags, links = labels["role"], labels["link"]
        starts = np.flatnonzero(tags % 2 == 1)
        breaks = np.append(np.flatnonzero((tags % 2 == 1) | (tags == 0)), len(tags))
        lasts = breaks[np.searchsorted(breaks, starts, "right")] - 1
        spans = {
            int(first): [int(self.tokens["start"][first]), int(self.tokens["end"][last])]
            for first, last in zip(starts, lasts, strict=True)
        }
        contents: dict[int, list[list[int]]] = {}
        for first in starts[(tags[starts] == TAG_COUNTS["role"] - 2) & (links[starts] != 0)]:
            contents.setdefault(first + links[first], []).append(spans[first])
        found: list[Record] = [{"id": article["id"], "statements": []} for article in self.articles]
        for cue, content in contents.items():
            source = [spans[cue + links[cue]]] if links[cue] else []
            statement = {"source": source, "cue": [spans[cue]], "content": content}
            found[int(np.searchsorted(self.bounds, cue, "right")) - 1]["statements"].append(
                statement
            )
        return found
