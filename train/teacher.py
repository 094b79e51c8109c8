"""The teacher: a pretrained transformer, fine-tuned on the labelled data."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from train.bridge import FEATURE_ROWS, SPELLING_FEATURES, Array
from train.corpus import Corpus, Labels
from train.fitting import fit
from train.labels import UNKNOWN
from train.pieces import Pieces, spell
from train.tagger import DEVICE, Batch, Columns, Tagger, columns_of, predict

WINDOWS_A_STEP = 16
LEARNING_RATE, HEAD_RATE, RATE_KEPT_A_LAYER = 8e-5, 5e-4, 0.9


def _half_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=DEVICE.type == "cuda")


class Teacher(Tagger):
    def __init__(self, pretrained: str) -> None:
        encoder = AutoModel.from_pretrained(pretrained, add_pooling_layer=False)
        super().__init__(encoder.config.hidden_size, 256)
        self.encoder = encoder
        # It is told of the layout and the quotation marks too, starting from no effect.
        self.features = nn.Embedding(FEATURE_ROWS, encoder.config.hidden_size)
        nn.init.zeros_(self.features.weight)
        self.dropout = nn.Dropout(0.1)

    def forward(self, batch: Batch) -> Tensor:
        config, starts = self.encoder.config, batch.columns["piece_starts"]
        first, end = starts[batch.index[:, :1]], starts[batch.index[:, -1:] + 1]
        places = first - 1 + torch.arange(int((end - first).max()) + 2, device=DEVICE)
        inner = torch.minimum(torch.maximum(places, first), end - 1)
        ids = batch.columns["pieces"][inner].long().masked_fill(places == end, config.eos_token_id)
        ids[:, 0] = config.bos_token_id
        owners = torch.searchsorted(starts, inner, right=True) - 1
        layout = self.features(batch.columns["features"][owners][..., SPELLING_FEATURES:]).sum(-2)
        embeddings = self.encoder.get_input_embeddings()(ids) + 0.2 * layout
        states = self.encoder(inputs_embeds=embeddings, attention_mask=places <= end)[0]
        rows = torch.arange(len(ids), device=DEVICE)[:, None]
        chosen: Tensor = self.dropout(states[rows, batch["piece_heads"] - first + 1])
        return chosen

    def optimizer(self) -> torch.optim.Optimizer:
        layers = [self.encoder.embeddings, *self.encoder.encoder.layer]
        groups = [
            {"params": list(layer.parameters()), "lr": LEARNING_RATE * RATE_KEPT_A_LAYER**depth}
            for depth, layer in enumerate(reversed(layers))
        ]
        own = [p for name, p in self.named_parameters() if not name.startswith("encoder.")]
        return torch.optim.AdamW([*groups, {"params": own, "lr": HEAD_RATE}], fused=True)


def _columns(pieces: Pieces) -> Columns:
    return columns_of(
        pieces.corpus, pieces=pieces.ids, piece_starts=pieces.starts, piece_heads=pieces.heads
    )


def _plan(pieces: Pieces, epochs: int, seed: int) -> Iterator[Array]:
    """Each step's windows. An epoch has all the statements, and half of the names."""
    random = np.random.default_rng(seed)
    for _ in range(epochs):
        windows = pieces.windows(random)
        has_names = pieces.corpus.labels["entity"][windows[:, 0]] != UNKNOWN
        has_roles = pieces.corpus.labels["role"][windows[:, 0]] != UNKNOWN
        kept = windows[has_roles | ~has_names | (random.random(len(windows)) < 0.5)]
        yield from np.array_split(random.permutation(kept), -(-len(kept) // WINDOWS_A_STEP))


def train_teacher(corpus: Corpus, pretrained: str, epochs: int, seed: int, path: Path) -> Teacher:
    torch.manual_seed(seed)
    teacher = Teacher(pretrained).to(DEVICE)
    pieces = Pieces(corpus, pretrained)
    columns, plan = _columns(pieces), list(_plan(pieces, epochs, seed))

    def loss_at(step: int) -> Tensor:
        with _half_precision():
            return teacher.loss(Batch.of(columns, plan[step]))

    fit(teacher, [teacher.optimizer()], loss_at, len(plan), seed, path)
    return teacher


def label(teachers: Sequence[Teacher], corpus: Corpus, pretrained: str) -> Labels:
    pieces = Pieces(corpus, pretrained)
    columns, windows = _columns(pieces), pieces.windows()
    by_size = windows[np.argsort(np.diff(pieces.starts[windows])[:, 0], kind="stable")]
    groups = np.array_split(by_size, -(-len(windows) // (128 if DEVICE.type == "cuda" else 8)))
    with _half_precision():
        return predict(teachers, (Batch.of(columns, own) for own in groups), len(corpus.tokens))


@torch.no_grad()
def word_vectors(pretrained: str, words: list[str], width: int) -> Tensor:
    """The main directions of the teacher's embeddings of each word, as signed bytes."""
    table = AutoModel.from_pretrained(pretrained).get_input_embeddings().weight
    vectors = torch.stack(
        [table[ids].mean(0) for ids in spell(pretrained, [f" {w}" for w in words])]
    )
    vectors -= vectors.mean(0)
    reduced = vectors @ torch.linalg.eigh(vectors.T @ vectors)[1].flip(1)[:, :width]
    levels: Tensor = (reduced / reduced.std() * 12).round().clamp(-127, 127).to(torch.int8)
    return levels
