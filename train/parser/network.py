"""The network that src/nn/parser.c runs, on top of the frozen encoder."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from train.bridge import Array
from train.export import embedding_arrays, float_array, layer_arrays, linear_arrays
from train.labels import TAG_COUNTS
from train.muon import Muon
from train.parser.labels import RELATIONS
from train.student import normalize

LAYERS, ARC_WIDTH, DISTANCES, POS_SCORES, RELATION_SCORES = 2, 64, 32, 32, 64
WIDE_HIDDEN, HIDDEN = 64, 48  # the network is taught wide, and then narrowed
DISTANCE_BOUNDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24, 32)
WORD_LEVELS = 16  # more gain no accuracy
WORD_DROPOUT, DROPOUT, POS_WEIGHT = 0.05, 0.08, 0.3

Sentences = dict[str, Tensor]  # of one length, a row for each


def _distance_classes(length: int) -> Tensor:
    """For each dependent and head."""
    offsets = torch.arange(length) - torch.arange(length)[:, None]
    classes = torch.bucketize(offsets.abs(), torch.tensor(DISTANCE_BOUNDS), right=True)
    return classes + (offsets < 0) * (DISTANCES // 2)


class Parser(nn.Module):
    def __init__(self, word_vectors: Tensor, hidden: int, dropout: bool) -> None:
        super().__init__()
        width, self.uses_dropout = word_vectors.shape[1], dropout
        self.words = nn.Embedding(len(word_vectors), width, sparse=True)
        # Marks the fast teacher's sentences, so that its habits are not learned as the other's.
        self.fast_teacher = nn.Parameter(torch.zeros(2, width))
        self.lstms = nn.ModuleList(
            nn.LSTM(width, hidden, bidirectional=True) for _ in range(LAYERS)
        )
        self.outputs = nn.ModuleList(nn.Linear(2 * hidden, width) for _ in range(LAYERS))
        self.mixer = nn.Linear(width, width)
        self.features = nn.Linear(width, 4 * ARC_WIDTH + DISTANCES + POS_SCORES)
        self.relations = nn.Linear(ARC_WIDTH, len(RELATIONS))
        self.distances = nn.Embedding(DISTANCES, ARC_WIDTH)
        with torch.no_grad():
            self.words.weight.copy_(0.7 * word_vectors / word_vectors.std())
            self.distances.weight.mul_(0.3)
            self.features.weight[: 2 * ARC_WIDTH].mul_(0.3)

    def _dropout(self, states: Tensor) -> Tensor:
        """One mask for a whole sentence: drawing one for each token would take much of the time."""
        if not (self.training and self.uses_dropout):
            return states
        return states * functional.dropout(torch.ones_like(states[:1]), DROPOUT)

    def _encode(self, batch: Sentences) -> Tensor:
        words, fast = batch["word"].T, batch["fast"][:, None]
        if self.training and self.uses_dropout:
            words = words * (torch.rand(words.shape) > WORD_DROPOUT)
        states = batch["state"].transpose(0, 1) + self.words(words) + fast * self.fast_teacher[0]
        for lstm, output in zip(self.lstms, self.outputs, strict=True):
            states = states + output(self._dropout(lstm(self._dropout(normalize(states)))[0]))
        states = states + fast * self.fast_teacher[1]
        states = states + torch.relu(self.mixer(normalize(states)))
        features: Tensor = self.features(normalize(states)).transpose(0, 1)
        return features

    def forward(self, batch: Sentences) -> dict[str, Tensor]:
        """Scores for each token's head, its relation to the given head or else to the best, and its
        part of speech."""
        query, key, as_dependent, as_head, distance, pos = self._encode(batch).split(
            [ARC_WIDTH] * 4 + [DISTANCES, POS_SCORES], -1
        )
        classes = _distance_classes(query.shape[1]).expand(len(query), -1, -1)
        arcs = query @ key.mT + distance.gather(2, classes)
        heads = (batch["head"] if "head" in batch else arcs.argmax(-1))[..., None]
        pair = as_dependent + as_head.gather(1, heads.expand_as(as_head))
        hidden = torch.relu(pair + self.distances(classes.gather(2, heads)[..., 0]))
        return {
            "head": arcs,
            "relation": self.relations(normalize(hidden)),
            "part": pos[..., : TAG_COUNTS["part"]],
        }

    def loss(self, batch: Sentences) -> Tensor:
        losses = {
            name: functional.cross_entropy(scores.flatten(0, 1), batch[name].flatten())
            for name, scores in self(batch).items()
        }
        return losses["head"] + losses["relation"] + POS_WEIGHT * losses["part"]

    def optimizers(self, rate: float) -> list[torch.optim.Optimizer]:
        modules = (self.lstms, self.outputs, self.mixer, self.features)
        inner = [p for module in modules for p in module.parameters() if p.ndim == 2]
        rest = [
            p for p in self.parameters() if all(p is not q for q in [*inner, self.words.weight])
        ]
        return [
            Muon(inner, rate, decay=0.05),
            torch.optim.AdamW(rest, rate, weight_decay=0.01),
            torch.optim.SparseAdam([self.words.weight], 2 * rate),
        ]

    def arrays(self) -> Iterator[Array]:
        """In the order of src/nn/parser_weights.c."""
        yield from embedding_arrays(self.words, WORD_LEVELS)
        for lstm, output in zip(self.lstms, self.outputs, strict=True):
            yield from layer_arrays(lstm, output)
        yield from linear_arrays(self.mixer) + linear_arrays(self.features)
        yield from linear_arrays(self.relations, RELATION_SCORES)
        yield float_array(self.distances.weight)
