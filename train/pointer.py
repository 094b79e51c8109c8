"""Links each content span to its cue and each cue to its source, as src/nn/pointer.c does."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from train.labels import CONTENT, CUE, SOURCE

REACH = 4
RANK, SENTENCES, PARAGRAPHS, GAP, NOTHING, PAIR_ROWS = 0, 9, 16, 21, 47, 96
GAP_BOUNDS = (1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 100)


@dataclass
class Pairs:
    """The spans of a batch and what each may point at. Positions count through the flat batch."""

    first: Tensor
    last: Tensor
    asking: Tensor  # the indices of the cue and content spans
    candidates: Tensor  # for each of those, indices of spans
    allowed: Tensor
    rows: Tensor  # of the embeddings that measure each candidate's distance
    no_target_rows: Tensor

    @property
    def links(self) -> Tensor:
        """The link that each choice stands for; the first choice is none."""
        distances = self.first[self.candidates] - self.first[self.asking, None]
        return nn.functional.pad(distances, (1, 0))


def find_pairs(tags: Tensor, sentences: Tensor, paragraphs: Tensor) -> Pairs:
    length = tags.shape[1]
    tags, sentences, paragraphs = tags.flatten(), sentences.flatten(), paragraphs.flatten()
    first = torch.nonzero(tags % 2 == 1)[:, 0]
    ends_span = torch.ones(len(tags) + 1, dtype=torch.bool, device=tags.device)
    ends_span[:-1] = (tags % 2 == 1) | (tags == 0)
    ends_span[::length] = True
    breaks = torch.nonzero(ends_span)[:, 0]
    last = breaks[torch.searchsorted(breaks, first, right=True)] - 1
    roles = (tags[first] + 1) // 2
    asking = torch.nonzero(roles != SOURCE)[:, 0]
    wanted = torch.where(roles[asking] == CONTENT, CUE, SOURCE)

    # Sorted by role and then position, a span's candidates are neighbours.
    keys, order = torch.sort(roles * len(tags) + first)
    steps = torch.arange(-REACH, REACH, device=tags.device)
    places = torch.searchsorted(keys, wanted * len(tags) + first[asking])[:, None] + steps
    candidates = order[places.clamp(0, max(len(order) - 1, 0))]
    allowed = (places >= 0) & (places < len(order)) & (roles[candidates] == wanted[:, None])
    allowed &= first[candidates] // length == first[asking, None] // length

    before = steps < 0
    near = torch.where(before, first[asking, None], last[asking, None])
    far = torch.where(before, last[candidates], first[candidates])
    bounds = torch.tensor(GAP_BOUNDS, device=tags.device)
    gap = 1 + torch.bucketize((far - near).abs() - 1, bounds, right=True)
    rows = [
        (RANK + REACH + steps + ~before).expand_as(far),
        SENTENCES + 3 + (sentences[far] - sentences[near]).clamp(-3, 3),
        PARAGRAPHS + 2 + (paragraphs[far] - paragraphs[near]).clamp(-2, 2),
        GAP + 12 + torch.where(before, -gap, gap),
    ]
    half = (wanted == SOURCE) * (PAIR_ROWS // 2)
    stacked = torch.stack(rows, -1) + half[:, None, None]
    return Pairs(first, last, asking, candidates, allowed, stacked, half + NOTHING)


class Pointer(nn.Module):
    def __init__(self, width: int, link_width: int) -> None:
        super().__init__()
        self.first = nn.Linear(width, 2 * link_width)
        self.last = nn.Linear(width, 2 * link_width, bias=False)
        self.pair_rows = nn.Embedding(PAIR_ROWS, link_width)
        self.score = nn.Linear(link_width, 1, bias=False)
        nn.init.normal_(self.pair_rows.weight, std=0.5)

    def forward(self, states: Tensor, pairs: Pairs) -> Tensor:
        """Scores for each choice in `pairs.links`."""
        states = states.flatten(0, 1)
        vectors = self.first(states[pairs.first]) + self.last(states[pairs.last])
        queries, keys = vectors.float().chunk(2, -1)
        others = keys[pairs.candidates] + self.pair_rows(pairs.rows).sum(-2)
        choices = torch.cat([self.pair_rows(pairs.no_target_rows)[:, None], others], 1)
        scores: Tensor = self.score(torch.relu(queries[pairs.asking, None] + choices))[..., 0]
        return scores.float().masked_fill(nn.functional.pad(~pairs.allowed, (1, 0)), -1e4)
