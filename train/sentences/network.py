"""The network that src/nn/meaning.c runs."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from train.bridge import Array
from train.export import embedding_arrays, layer_arrays, linear_arrays
from train.muon import Muon
from train.student import normalize

WIDTH, HIDDEN, LAYERS = 128, 64, 2
WORD_DROPOUT = 0.01  # teaches the row of unknown words
SENTENCE_WEIGHT = 2.0  # of the sentence's vector in the loss, against 1 for its words'
COARSER = 127 / 10  # words keep 21 of their 255 levels, so that the file compresses


class MeaningEncoder(nn.Module):
    def __init__(self, word_vectors: Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding(len(word_vectors), WIDTH, sparse=True)
        self.lstms = nn.ModuleList(
            nn.LSTM(WIDTH, HIDDEN, bidirectional=True) for _ in range(LAYERS)
        )
        self.outputs = nn.ModuleList(nn.Linear(2 * HIDDEN, WIDTH) for _ in range(LAYERS))
        self.projection = nn.Linear(WIDTH, WIDTH)
        with torch.no_grad():  # it starts as the words' own vectors
            self.words.weight.copy_(word_vectors)
            self.projection.weight.copy_(0.8 * torch.eye(WIDTH))

    def forward(self, words: Tensor) -> Tensor:
        """From sentences of one length, a row for each, to a vector for each word."""
        if self.training:
            words = words * (torch.rand(words.shape) > WORD_DROPOUT)
        states = self.words(words.T)
        for lstm, output in zip(self.lstms, self.outputs, strict=True):
            states = states + output(lstm(normalize(states))[0])
        vectors: Tensor = self.projection(normalize(states)).transpose(0, 1)
        return vectors

    def loss(self, words: Tensor, targets: Tensor) -> Tensor:
        """`targets` has one more vector than each sentence has words: that of the whole."""
        vectors = self(words)
        alike = functional.cosine_similarity(vectors.mean(1), targets[:, -1])
        return functional.mse_loss(vectors, targets[:, :-1]) + SENTENCE_WEIGHT * (1 - alike.mean())

    def optimizers(self, rate: float) -> list[torch.optim.Optimizer]:
        others = [p for p in self.parameters() if p is not self.words.weight]
        return [
            Muon([p for p in others if p.ndim == 2], rate, decay=0.01),
            torch.optim.AdamW([p for p in others if p.ndim == 1], rate, weight_decay=0),
            torch.optim.SparseAdam([self.words.weight], 3 * rate),
        ]

    def arrays(self) -> Iterator[Array]:
        """In the order of src/nn/meaning.c."""
        levels, scales = embedding_arrays(self.words)
        yield from (np.rint(levels / COARSER).astype("i1"), scales * np.float32(COARSER))
        for lstm, output in zip(self.lstms, self.outputs, strict=True):
            yield from layer_arrays(lstm, output)
        yield from linear_arrays(self.projection)
