"""What the teacher and the student share: the heads on an encoder, their loss, and prediction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from train import bridge
from train.bridge import Array
from train.corpus import Corpus, Labels, no_labels
from train.labels import TAG_COUNTS, UNKNOWN
from train.pointer import Pointer, find_pairs

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
LOSS_WEIGHTS = {"role": 1.0, "entity": 0.3, "part": 0.1, "link": 0.15}
SHARE_STEPS = 15  # the precision to which the teachers' role probabilities are kept

Columns = dict[str, Tensor]


def columns_of(corpus: Corpus, **more: Array) -> Columns:
    """A corpus's arrays on the device."""
    tokens = {n: corpus.tokens[n].astype("i4") for n in ("sentence", "paragraph", "features")}
    arrays = tokens | {"flags": corpus.tokens["flags"].copy()} | corpus.labels | more
    return {name: torch.from_numpy(array).to(DEVICE) for name, array in arrays.items()}


@dataclass
class Batch:
    columns: Columns
    index: Tensor  # of tokens, a row for each window
    counts: Tensor  # false for padding, and for tokens that are only context

    @staticmethod
    def of(columns: Columns, windows: Array) -> "Batch":
        """Windows are rows of (first token, end)."""
        edges = torch.from_numpy(windows).to(DEVICE)
        index = edges[:, :1] + torch.arange(int(np.diff(windows).max()), device=DEVICE)
        return Batch(columns, torch.minimum(index, edges[:, 1:] - 1), index < edges[:, 1:])

    def __getitem__(self, name: str) -> Tensor:
        return self.columns[name][self.index].long()


def _mean_where(values: Tensor, chosen: Tensor) -> Tensor:
    return (values * chosen).sum() / chosen.sum().clamp(min=1)


class Tagger(nn.Module):
    """A subclass's `forward` gives a state for each token of a batch."""

    def __init__(self, width: int, link_width: int) -> None:
        super().__init__()
        self.scores = nn.Linear(width, sum(TAG_COUNTS.values()))
        self.pointer = Pointer(width, link_width)

    def log_probabilities(self, states: Tensor) -> dict[str, Tensor]:
        scores = self.scores(states).float().split(list(TAG_COUNTS.values()), -1)
        return {name: own.log_softmax(-1) for name, own in zip(TAG_COUNTS, scores, strict=True)}

    def loss(self, batch: Batch) -> Tensor:
        states = self(batch)
        total = LOSS_WEIGHTS["link"] * self._link_loss(states, batch)
        for name, predicted in self.log_probabilities(states).items():
            tags = batch[name]
            known = batch.counts & (tags != UNKNOWN)
            losses = -predicted.gather(-1, (tags * known)[..., None])[..., 0]
            if name == "role":
                shares = batch["shares"].float()
                soft = -(predicted * shares).sum(-1) / shares.sum(-1).clamp(min=1)
                losses = torch.where(shares.sum(-1) > 0, 0.75 * soft + 0.25 * losses, losses)
            total = total + LOSS_WEIGHTS[name] * _mean_where(losses, known)
        return total

    def _link_loss(self, states: Tensor, batch: Batch) -> Tensor:
        tags = batch["role"]
        tags = tags * (batch.counts & (tags != UNKNOWN))
        pairs = find_pairs(tags, batch["sentence"], batch["paragraph"])
        right = pairs.links == batch["link"].flatten()[pairs.first[pairs.asking], None]
        right[:, 1:] &= pairs.allowed
        # The tagger sometimes misses a span, and the right choice is then to point at nothing.
        hidden = right[:, 1:] & (torch.rand(len(right), 1, device=DEVICE) < 0.03)
        pairs.allowed &= ~hidden
        right[:, 0] |= hidden.any(-1)
        scores = self.pointer(states, pairs)
        losses = functional.cross_entropy(scores, right.long().argmax(-1), reduction="none")
        return _mean_where(losses, right.any(-1))


def _predict_batch(models: Sequence[Tagger], batch: Batch) -> Columns:
    states = [model(batch) for model in models]
    votes = [model.log_probabilities(own) for model, own in zip(models, states, strict=True)]
    shares = {n: torch.stack([vote[n] for vote in votes]).exp().mean(0) for n in TAG_COUNTS}
    found = {"part": shares["part"].argmax(-1), "shares": (shares["role"] * SHARE_STEPS).round()}
    flags = batch["flags"].cpu().numpy()
    for name in ("role", "entity"):
        scores = (shares[name] + 1e-9).log() * batch.counts[..., None]
        tags = torch.from_numpy(bridge.best_tags(scores.cpu().numpy(), flags))
        found[name] = tags.to(DEVICE).long() * batch.counts
    pairs = find_pairs(found["role"], batch["sentence"], batch["paragraph"])
    choices = [m.pointer(own, pairs).softmax(-1) for m, own in zip(models, states, strict=True)]
    chosen = pairs.links.gather(1, torch.stack(choices).sum(0).argmax(-1, keepdim=True))
    found["link"] = torch.zeros_like(found["role"])
    found["link"].view(-1)[pairs.first[pairs.asking]] = chosen[:, 0]
    return found


@torch.no_grad()
def predict(models: Sequence[Tagger], batches: Iterable[Batch], token_count: int) -> Labels:
    """The labels that the models give together."""
    for model in models:
        model.eval()
    labels = no_labels(token_count)
    for batch in batches:
        index = batch.index[batch.counts].cpu().numpy()
        for name, values in _predict_batch(models, batch).items():
            labels[name][index] = values[batch.counts].int().cpu().numpy()
    return labels
