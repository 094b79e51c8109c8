"""The student: the network that src/nn/network.c runs."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from train.bridge import FEATURE_ROWS, SPELLING_FEATURES
from train.labels import CAPITALIZED, PERSON
from train.muon import Muon
from train.tagger import Batch, Tagger

WORD_DROPOUT, NAME_SWAPS = 0.03, 0.4


@dataclass(frozen=True)
class Shape:
    width: int
    hidden: int
    layers: int
    link_width: int = 96


def normalize(states: Tensor) -> Tensor:
    return nn.functional.rms_norm(states, states.shape[-1:], eps=1e-6)


class Student(Tagger):
    def __init__(self, shape: Shape, word_vectors: Tensor, dropout: float) -> None:
        super().__init__(shape.width, shape.link_width)
        self.shape = shape
        self.words = nn.Embedding(len(word_vectors) + 1, shape.width)
        self.features = nn.Embedding(FEATURE_ROWS, shape.width)
        self.window = nn.Linear(3 * shape.width, shape.width)
        self.lstms = nn.ModuleList(
            nn.LSTM(shape.width, shape.hidden, bidirectional=True) for _ in range(shape.layers)
        )
        self.outputs = nn.ModuleList(
            nn.Linear(2 * shape.hidden, shape.width) for _ in range(shape.layers)
        )
        self.dropout = nn.Dropout(dropout)
        with torch.no_grad():
            start = word_vectors[:, : shape.width].float()
            self.words.weight.zero_()[1:, : start.shape[1]] = 0.4 * start / start.std()
            self.features.weight.normal_(std=0.08)

    def _inputs(self, batch: Batch) -> tuple[Tensor, Tensor]:
        if not self.training:
            return batch["word"], batch["features"]
        # In some windows each name becomes another from the world's news, the same throughout.
        words, names = batch["word"], batch.columns["names"]
        draws = torch.rand(len(words), 1, device=words.device)
        is_name = ((batch["entity"] + 1) // 2 == PERSON) & (batch["flags"] & CAPITALIZED > 0)
        others = names[(words * 7919 + (draws * 2**24).long()) % len(names)]
        shown = torch.where(is_name & (draws < NAME_SWAPS), others, batch.index)
        features = batch["features"]
        features[..., :SPELLING_FEATURES] = batch.columns["features"][shown, :SPELLING_FEATURES]
        kept = torch.rand(words.shape, device=words.device) > WORD_DROPOUT
        return batch.columns["word"][shown] * kept, features

    def forward(self, batch: Batch) -> Tensor:
        words, features = (values.transpose(0, 1) for values in self._inputs(batch))
        states = self.dropout(self.words(words) + self.features(features).sum(-2))
        padded = nn.functional.pad(normalize(states), (0, 0, 0, 0, 1, 1))
        neighbours = torch.cat([padded[:-2], padded[1:-1], padded[2:]], -1)
        states = states + torch.relu(self.window(neighbours))
        for lstm, output in zip(self.lstms, self.outputs, strict=True):
            states = states + output(self.dropout(lstm(normalize(states))[0]))
        return normalize(states).transpose(0, 1)

    def optimizers(self, rate: float, word_rate: float) -> list[torch.optim.Optimizer]:
        """Muon for the inner matrices, which it trains in fewer steps, and AdamW for the rest."""
        modules = (self.window, self.lstms, self.outputs)
        inner = [p for module in modules for p in module.parameters() if p.ndim == 2]
        tables = [self.words.weight, self.features.weight]
        rest = [p for p in self.parameters() if all(p is not other for other in inner + tables)]
        groups = [
            {"params": [self.words.weight], "lr": word_rate * rate, "weight_decay": 0},
            {"params": [self.features.weight], "lr": 2 * rate},
            {"params": rest},
        ]
        return [
            Muon(inner, rate, decay=0.05),
            torch.optim.AdamW(groups, rate, weight_decay=0.05, fused=True),
        ]
